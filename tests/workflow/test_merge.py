import pandas as pd
import pyarrow.parquet as pq
import pytest
from studies import every_condition, load_results, toy_record, toy_study

from myopia.errors import MyopiaError


def test_the_order_of_the_run_files_does_not_matter(tmp_path, monkeypatch):
    records = every_condition(images=4)
    _, _, first = toy_study(tmp_path / "a", records)
    monkeypatch.setattr("myopia.workflow.merge._ROWS_AT_ONCE", 50)
    _, _, second = toy_study(tmp_path / "b", records[::-1])
    for table in ("predictions", "decisions"):
        pd.testing.assert_frame_equal(
            *(pd.read_parquet(each.folder / table / "toy.parquet") for each in (first, second))
        )


def test_each_kind_of_record_goes_to_its_tables(tmp_path):
    results = load_results(
        *toy_study(tmp_path, [toy_record(c, 1) for c in ("zero_shot", "tree", "label_probe")])
    )
    assert results.predictions["condition"].tolist() == ["tree", "zero_shot"]
    assert results.predictions["reply"].tolist()[1] == "1"
    assert results.decisions["condition"].tolist() == ["label_probe"] * 2 + ["tree"] * 2
    assert results.decisions["image_id"].isna().tolist() == [True, True, False, False]


def test_the_steps_of_a_search_are_not_replayed_as_a_path(tmp_path):
    record = toy_record("tree_search", 1)
    record.steps = [*toy_record("tree", 1, 3).steps, record.steps[1]]
    record.steps[0].probabilities = {"yes": 0.4, "no": 0.6}
    results = load_results(*toy_study(tmp_path, [record]))
    assert results.decisions["verdict"].tolist() == ["wrong", "unscored", "right"]
    assert results.decisions["probabilities"][0] == '{"yes": 0.4, "no": 0.6}'
    assert results.predictions["correct"].all()
    assert results.predictions["outcome"].isna().all()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"image_id": "i0", "label": 0}, r"repeats the key of .*jsonl, row 1"),
        ({"image_id": "gone"}, 'names image "gone"'),
        ({"image_id": None}, "names no image"),
        ({"label": 9}, "has the unknown label 9"),
        ({"label": 2}, 'gives "i1" the label 2, not 1'),
        ({"prediction": 9}, "predicts the unknown class 9"),
        ({"condition": "tea_leaves"}, "has the unknown condition"),
        ({"tree": "oak"}, 'uses the tree "oak"'),
    ],
)
def test_a_bad_record_is_named(tmp_path, changes, message):
    with pytest.raises(MyopiaError, match=f"jsonl, row 2: {message}"):
        toy_study(tmp_path, [toy_record("tree", 0), toy_record("tree", 1).model_copy(update=changes)])


def test_a_mark_follows_the_runs_that_it_concerns(tmp_path):
    records = [
        toy_record("tree", 0, served=["a"], settings={"max_tokens": 9}),
        toy_record("tree", 1, served=["b"], settings={"max_tokens": 9}),
        toy_record("zero_shot", 0, model="big", marks=["Recorded."], served=["c"]),
    ]
    results = load_results(*toy_study(tmp_path, records, partial=True))
    assert [mark[:20] for mark in results.marks(["tree"])] == ["PARTIAL: built from ", "small: More than one"]
    assert [mark[:20] for mark in results.marks(["zero_shot"])] == ["PARTIAL: built from ", "big: Recorded."]
    run = results.datasets["Toy"].runs[1]
    assert (run.records, run.settings, run.served) == (2, [{"max_tokens": 9}], ["a", "b"])


def test_a_long_table_of_another_format_is_refused(tmp_path):
    study = toy_study(tmp_path, [toy_record("tree", 0)])
    path = study[2].folder / "predictions/toy.parquet"
    pq.write_table(pq.read_table(path).replace_schema_metadata({"myopia_format_version": "2"}), path)
    with pytest.raises(MyopiaError, match=r"toy\.parquet: has format version 2"):
        load_results(*study)


def test_image_settings_are_marked_and_another_tree_is_not(tmp_path):
    records = [
        toy_record("tree", 0, tree="chain"),
        toy_record("tree_vote", 0, tree="chain", variant="chain,first"),
    ]
    results = load_results(*toy_study(tmp_path, records))
    assert results.marks(["tree"]) == []
    assert results.marks(["tree_vote"]) == ["Run with settings that the paper did not use: first."]
