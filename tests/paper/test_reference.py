"""The authors' files, at the border."""

import pytest
from studies import card_row, load_results, merge_study, toy_record, toy_release

from myopia.analysis.leaderboard import leaderboard
from myopia.analysis.paper.walks import failure_breakdown
from myopia.config.schema import StudyConfig
from myopia.errors import MyopiaError
from myopia.records import SourceReceipt
from myopia.tables.build import study_tables

COT = "cot_baseline/mnist_gpt_4o_cot.csv"
COT_HEADER = "dataset,model,image_path,true_class,predicted_class,correct,response\n"


def load(root, rows, records=(), receipt=None, **settings):
    study = StudyConfig(datasets=["mnist"], reference=True, **settings)
    return load_results(
        *merge_study(root, "mine", study, [toy_release(root, rows, **receipt or {})], records)
    )


def archive_with(root, name, text):
    path = root / "archive/MYOPIA/data" / name
    path.parent.mkdir(parents=True)
    path.write_text(text)
    return {"archive": SourceReceipt(source="toy", folder=str(root / "archive"))}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"image_id": "i1", "label": 1}, "row 3: repeats the key of row 2"),
        ({"image_id": "nowhere"}, 'row 3: names image "nowhere"'),
        ({"label": 77}, "row 3: has the unknown label 77"),
        ({"label": 0}, 'row 3: gives "i2" the label 0, not 2'),
        ({"model": None}, "row 3: has no model"),
        ({"run_id": 0.5}, "row 3: run_id is not of type int64"),
        ({"include_description": 5}, "row 3: has include_description 5"),
        ({"tree_path": '[{"question": "Is it'}, "row 3: tree_path is not valid JSON"),
        ({"tree_path": '[{"answer": "yes"}]'}, "row 3: tree_path step 1 is not"),
    ],
)
def test_a_bad_row_is_named(tmp_path, changes, message):
    with pytest.raises(MyopiaError, match=f"mnist.parquet, {message}"):
        load(tmp_path, [card_row(0), card_row(1), card_row(2, **changes)])


def test_a_missing_column_is_named(tmp_path):
    row = card_row(0)
    del row["tree_prediction"]
    with pytest.raises(MyopiaError, match=r"mnist\.parquet: has no column tree_prediction"):
        load(tmp_path, [row])


def test_a_path_that_is_no_list_of_steps_is_classed_by_the_stored_prediction(tmp_path):
    rows = [
        card_row(0, tree_path="[]"),
        card_row(1, tree_path='{"a": 1}', tree_prediction=-1),
        card_row(2, tree_path="failed", tree_prediction=3),
        card_row(3, tree_path="", tree_prediction=None),
    ]
    results = load(tmp_path, rows)
    counts = failure_breakdown(results).iloc[0]
    assert counts[["correct", "unparsed", "wrong", "total"]].tolist() == [1, 1, 1, 3]
    assert results.decisions.empty
    assert leaderboard(results).set_index("condition").loc["tree", ["n", "accuracy"]].tolist() == [4, 25]


def test_only_the_half_of_a_row_that_its_settings_name_is_scored(tmp_path):
    rows = [card_row(0, include_memory=True), card_row(0, include_description=2, tree_path=None)]
    results = load(tmp_path, rows, conditions=["zero_shot", "zero_shot_described", "tree", "tree_history"])
    assert sorted(results.predictions["condition"]) == ["tree_history", "zero_shot_described"]


def test_walks_of_unlisted_settings_count_only_in_the_scope_all(tmp_path):
    both = {"include_memory": True, "include_description": 1}
    receipt = toy_release(tmp_path, [card_row(0), card_row(0, run_id=1), card_row(0, **both)])
    study = StudyConfig(datasets=["mnist"], reference=True)
    results = load_results(*merge_study(tmp_path, "paper", study, [receipt]))
    assert failure_breakdown(results).set_index("scope")["total"].to_dict() == {"primary": 1, "all": 3}
    assert len(study_tables(study, results)["leaderboard"].rows) == 2


def test_reference_models_are_compared_on_the_images_that_the_study_has(tmp_path):
    own = [toy_record("zero_shot", image, dataset="mnist") for image in range(7)]
    own += [toy_record("tree", image, dataset="mnist") for image in range(3)]
    receipt = {"selected": [f"i{image}" for image in range(8)], "dead": ["i7"]}
    results = load(
        tmp_path, [card_row(i) for i in range(20)], own, receipt, models=["small"], limits={"tree": 3}
    )
    assert leaderboard(results).set_index(["model", "condition"])["n"].to_dict() == {
        (model, condition): n
        for model in ("small", "paper/gpt-4o")
        for condition, n in (("zero_shot", 7), ("tree", 3))
    }
    assert results.marks() == ["MNIST: 1 of 8 images are left out because their URLs are gone."]


def test_without_the_archive_only_the_tables_that_need_it_say_so(tmp_path):
    results = load(tmp_path, [card_row(0)], conditions=["zero_shot", "tree", "clip"])
    tables = study_tables(StudyConfig(datasets=["mnist"], conditions=["zero_shot", "tree", "clip"]), results)
    assert "archive could not be had" in tables["table3"].marks[0]
    assert (tables["table3"].rows, tables["table2"].marks) == ([], [])


def test_cot_rows_are_scored_as_stored_and_find_their_images(tmp_path):
    text = COT_HEADER + 'MNIST,gpt-4o,a/mnist_i1.png,1,1,True,"one\n1"\nMNIST,gpt-4o,a/i2.png,2,100,False,\n'
    results = load(tmp_path, [card_row(0)], receipt=archive_with(tmp_path, COT, text), conditions=["cot"])
    rows = results.predictions[["image_id", "prediction", "correct"]].to_numpy().tolist()
    assert rows == [["i1", 1, True], ["i2", -1, False]]
    assert len(results.marks(["cot"])) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (COT_HEADER + "MNIST,gpt-4o,i1.png,1,1,perhaps,x\n", ', row 1: "perhaps" is not a valid correct'),
        (COT_HEADER + "MNIST,gpt-4o,i1.png,9,1,True,x\n", ', row 1: "9" is not a valid true_class'),
        ("<html>Not found</html>", ": has no column dataset"),
    ],
)
def test_a_bad_archive_file_is_named(tmp_path, text, message):
    with pytest.raises(MyopiaError, match=COT + message):
        load(tmp_path, [card_row(0)], receipt=archive_with(tmp_path, COT, text), conditions=["cot"])
