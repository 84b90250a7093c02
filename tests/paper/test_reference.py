"""The authors' files, at the border."""

import json
import re

import pandas as pd
import pytest
from studies import (
    card_row,
    load_results,
    merge_study,
    release_receipt,
    study_tables,
    toy_record,
    toy_release,
)

from myopia.analysis.accuracy import leaderboard
from myopia.config.schema import StudyConfig
from myopia.errors import MyopiaError
from myopia.paper.checking import check_release, released_card
from myopia.paper.reference import card_rows
from myopia.records import SourceReceipt
from myopia.tables.paper.walks import failure_breakdown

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
        ({"image_id": "i1", "label": 1}, 'image_id, row 3: "i1" has an earlier row with the same'),
        ({"image_id": "nowhere"}, 'image_id, row 3: "nowhere" is not an image of MNIST'),
        ({"label": 0}, 'label, row 3: "0" is not its image'),
        ({"model": None}, "model, row 3: the value is empty"),
        ({"model": "gpt-4o-mini"}, 'model, row 3: "gpt-4o-mini" is not one of the models'),
        ({"dataset": "CIFAR-10"}, 'dataset, row 3: "CIFAR-10" is not MNIST'),
        ({"temperature": 7.0}, "temperature, row 3"),
        ({"run_id": 0.5}, 'run_id, row 3: "0.5" is not a whole number'),
        ({"include_description": 5}, "include_description, row 3"),
        ({"include_zero_shot_label": True}, "include_zero_shot_label, row 3"),
        ({"tree_prediction": 77}, "tree_prediction, row 3"),
        ({"tree_path": '[{"question": "Is it'}, "tree_path, row 3: .* is not a list of steps"),
        ({"tree_path": "Is it alive? -> yes"}, "tree_path, row 3: .* is not a list of steps"),
        ({"tree_path": '{"a": 1}'}, "tree_path, row 3: .* is not a list of steps"),
        ({"tree_path": '[{"answer": "yes"}]'}, "tree_path, row 3: .* is not a list of steps"),
    ],
)
def test_a_bad_row_is_named_as_the_release_is_fetched(tmp_path, changes, message):
    with pytest.raises(MyopiaError, match=f"mnist.parquet, column {message}.* It comes from toy"):
        check_release(toy_release(tmp_path, [card_row(0), card_row(1), card_row(2, **changes)]))


def test_a_release_that_lacks_rows_is_refused(shared, tmp_path):
    receipt = release_receipt(shared, "mnist")
    check_release(receipt)
    rows = pd.read_parquet(shared / "release/predictions/mnist.parquet")
    (tmp_path / "predictions").mkdir()
    rows[rows["model"] != "qwen-vl-max"].to_parquet(tmp_path / "predictions/mnist.parquet")
    receipt.release.folder = str(tmp_path)
    with pytest.raises(MyopiaError, match=r"qwen-vl-max has 0 rows of its main run .* not 1,000"):
        check_release(receipt)
    with pytest.raises(MyopiaError, match=re.escape("data/mnist/test.parquet: has 20 rows, not 1,000")):
        check_release(toy_release(tmp_path, [card_row(0)]))


def by_field(steps):
    return {name: [step[name] for step in steps] for name in ("question", "answer")}


FORMS = {
    "model": [str.upper, "openai/{}".format, lambda _: "GPT_4o "],
    "tree_path": [json.loads, json.dumps, lambda p: str(json.loads(p)), lambda p: by_field(json.loads(p))],
    "include_memory": [int, str],
    "tree_prediction": [float, str],
    "zero_shot_output": [int],
    "dataset": [str.lower],
}


@pytest.mark.parametrize(("column", "form"), [(name, f) for name, forms in FORMS.items() for f in forms])
def test_a_harmless_form_gives_the_same_rows(tmp_path, column, form):
    rows = [card_row(image) for image in range(3)]
    plain, other = (
        card_rows(released_card(receipt), receipt)
        for name, own in (("a", rows), ("b", [row | {column: form(row[column])} for row in rows]))
        for receipt in [toy_release(tmp_path / name, own)]
    )
    assert len(plain.decisions) == 6
    pd.testing.assert_frame_equal(plain.predictions, other.predictions)
    pd.testing.assert_frame_equal(plain.decisions, other.decisions)


def test_numbers_for_ids_and_a_file_in_parts_are_read(tmp_path):
    receipt = toy_release(tmp_path, [card_row(0, image_id=7), card_row(1, image_id=23499)])
    receipt.labels = {"000007": 0, "023499": 1}
    rows = pd.read_parquet(tmp_path / "release/predictions/mnist.parquet")
    for part in range(2):
        name = f"predictions/mnist-0000{part}-of-00002.parquet"
        rows.iloc[[1 - part]].to_parquet(tmp_path / "release" / name)
        receipt.release.sha256[name] = ""
    assert released_card(receipt).columns["image_id"].tolist() == ["023499", "000007"]


def test_a_zero_that_gave_no_class_was_not_run_where_zero_is_a_class(tmp_path):
    sentinel = {"zero_shot_output": "0", "zero_shot_prediction": -1}
    results = load(tmp_path, [card_row(i, **sentinel if i > 13 else {}) for i in range(20)])
    board = leaderboard(results).set_index("condition")
    assert board[["n", "accuracy", "full"]].T.to_dict("list") == {
        "tree": [20, 100, True],
        "zero_shot": [14, 100, False],
    }
    assert results.datasets["MNIST"].undecided_zeros == 4  # the right replies for class 0

    receipt = toy_release(tmp_path, [card_row(1), card_row(2, **sentinel)], classes={1: "a", 2: "b", 3: "c"})
    read = card_rows(released_card(receipt), receipt)
    assert read.predictions.query("condition == 'zero_shot'")["correct"].tolist() == [True, False]
    assert (read.marks, read.undecided_zeros) == ([], 1)


def test_a_missing_column_is_named(tmp_path):
    row = card_row(0)
    del row["tree_prediction"]
    with pytest.raises(MyopiaError, match=r"mnist\.parquet: has no column tree_prediction"):
        load(tmp_path, [row])


def test_an_empty_path_in_any_spelling_is_no_walk_and_keeps_its_prediction(tmp_path):
    rows = [card_row(i, tree_path=path, tree_prediction=None) for i, path in enumerate(["[]", "", "null"])]
    results = load(tmp_path, [*rows, card_row(3)])
    assert failure_breakdown(results).frame.iloc[0][["correct", "total"]].tolist() == [1, 1]
    assert leaderboard(results).set_index("condition").loc["tree", ["n", "accuracy"]].tolist() == [4, 25]


def test_rows_of_the_2025_protocol_meet_only_their_own_condition(tmp_path):
    receipt = toy_release(tmp_path, [card_row(0), card_row(0, include_memory=True)], dataset="cifar10")
    found = {}
    for name in ("tree_history", "tree_history_2025"):
        study = StudyConfig(datasets=["cifar10"], conditions=["tree", name], reference=True)
        results = load_results(*merge_study(tmp_path, "mine", study, [receipt]))
        found[name] = set(results.predictions["condition"]), len(results.marks([name]))
    assert found == {"tree_history": ({"tree"}, 1), "tree_history_2025": ({"tree", "tree_history_2025"}, 0)}


def test_only_the_half_of_a_row_that_its_settings_name_is_scored(tmp_path):
    rows = [card_row(0, include_memory=True), card_row(0, include_description=2, tree_path=None)]
    results = load(tmp_path, rows, conditions=["zero_shot", "zero_shot_described", "tree", "tree_history"])
    assert sorted(results.predictions["condition"]) == ["tree_history", "zero_shot_described"]


def test_walks_of_unlisted_settings_count_only_in_the_scope_all(tmp_path):
    both = {"include_memory": True, "include_description": 1}
    receipt = toy_release(tmp_path, [card_row(0), card_row(0, run_id=1), card_row(0, **both)])
    study = StudyConfig(datasets=["mnist"], reference=True)
    results = load_results(*merge_study(tmp_path, "paper", study, [receipt]))
    assert failure_breakdown(results).frame.set_index("scope")["total"].to_dict() == {"primary": 1, "all": 3}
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
    assert results.marks() == [
        "A subset: MNIST, 8 of 20 images, Tree on 3.",
        "MNIST: 1 of 8 images are left out because their URLs are gone.",
    ]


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
        (COT_HEADER + "MNIST,gpt-4o,i1.png,1,1,perhaps,x\n", ', column correct, row 2: "perhaps"'),
        (COT_HEADER + "MNIST,gpt-4o,i1.png,9,1,True,x\n", ', column true_class, row 2: "9"'),
        (COT_HEADER + "Digits,gpt-4o,i1.png,1,1,True,x\n", ', column dataset, row 2: "Digits"'),
        ("<html>Not found</html>", ": has no column dataset"),
    ],
)
def test_a_bad_archive_file_is_named(tmp_path, text, message):
    with pytest.raises(MyopiaError, match=COT + message):
        load(tmp_path, [card_row(0)], receipt=archive_with(tmp_path, COT, text), conditions=["cot"])
