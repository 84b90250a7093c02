import pandas as pd
import pyarrow.parquet as pq
import pytest
from studies import every_condition, load_results, toy_receipt, toy_record, toy_study

from myopia.config.schema import ModelConfig
from myopia.errors import MyopiaError
from myopia.paper.export import export_predictions
from myopia.paper.reference_predictions import CARD_SCHEMA, read_card_predictions

HELD = ["zero_shot", "zero_shot_described", "prompt_sweep", "tree", "tree_history", "tree_described"]


def comparable(rows, *columns):
    rows = rows[rows["condition"].isin(HELD) & (rows["tree"] == "") & (rows["repeat"] == 0)]
    rows = rows[(rows["condition"] != "prompt_sweep") | (rows["prompt"] > 0)]
    keys = ["model", "condition", "temperature", "prompt", "image_id", *columns]
    return rows[keys].astype("str").sort_values(keys, ignore_index=True)


def test_an_export_reads_back_as_the_same_rows(tmp_path, caplog):
    study = toy_study(tmp_path, every_condition(images=8, trees=("", "chain"), repeats=2))
    [path] = export_predictions(*study, tmp_path / "out")
    assert pq.read_schema(path).equals(CARD_SCHEMA)
    ours, back = load_results(*study), read_card_predictions(path, toy_receipt())
    for table, columns in (
        ("predictions", ["prediction", "outcome", "reply"]),
        ("decisions", ["node", "verdict"]),
    ):
        before, after = (comparable(getattr(each, table), *columns) for each in (ours, back))
        assert len(before) > 30
        pd.testing.assert_frame_equal(before, after)
    for name in ("cot", "label_probe", "the tree chain", "repeats after the first"):
        assert name in caplog.text


def test_a_half_that_was_not_run_does_not_come_back_as_wrong(tmp_path):
    ran_as = {"settings": {"id": "maker/small-1b"}}
    config, name, layout = toy_study(
        tmp_path, [toy_record("zero_shot", 0, **ran_as), toy_record("tree", 1, **ran_as)]
    )
    config = config.model_copy(update={"models": {"small": ModelConfig(id="edited/since-the-run")}})
    [path] = export_predictions(config, name, layout, tmp_path / "out")
    back = read_card_predictions(path, toy_receipt()).predictions
    assert back["correct"].tolist() == [True, True]
    assert set(back["model"]) == {"maker/small-1b"}


def test_a_study_with_nothing_to_export_is_told_so(tmp_path):
    with pytest.raises(MyopiaError, match="nothing that the card's schema can hold"):
        export_predictions(*toy_study(tmp_path, [toy_record("cot", 0)]), tmp_path / "out")
