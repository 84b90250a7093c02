import pandas as pd
import pyarrow.parquet as pq
import pytest
from studies import every_condition, load_results, run, toy_receipt, toy_record, toy_study
from toy import cli

from myopia.config.schema import ModelConfig
from myopia.errors import MyopiaError
from myopia.marks import Mark
from myopia.paper.card import SCHEMA, read_card
from myopia.paper.export import export_predictions, export_run_files
from myopia.paper.reference import card_rows
from myopia.tables.score_files import score_files

HELD = ["zero_shot", "zero_shot_described", "prompt_sweep", "tree", "tree_history", "tree_described"]


def comparable(rows, *columns):
    rows = rows[rows["condition"].isin(HELD) & (rows["tree"] == "") & (rows["repeat"] == 0)]
    rows = rows[(rows["condition"] != "prompt_sweep") | (rows["prompt"] > 0)]
    keys = ["model", "condition", "temperature", "prompt", "image_id", *columns]
    return rows[keys].astype("str").sort_values(keys, ignore_index=True)


def test_an_export_reads_back_as_the_same_rows(tmp_path, caplog):
    study = toy_study(tmp_path, every_condition(images=8, trees=("", "chain"), repeats=2))
    [path] = export_predictions(*study, tmp_path / "out")
    assert pq.read_schema(path).equals(SCHEMA)
    ours, back = load_results(*study), card_rows(read_card(path), toy_receipt())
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
    back = card_rows(read_card(path), toy_receipt()).predictions
    assert back["correct"].tolist() == [True, True]
    assert set(back["model"]) == {"maker/small-1b"}


def test_a_run_file_is_exported_and_scores_the_same(tmp_path):
    records = run("zero_shot", 13) + run("tree", 7)
    (tmp_path / "run.jsonl").write_text("".join(record.line() for record in records))
    [path] = export_run_files([tmp_path / "run.jsonl"], tmp_path / "out")
    assert score_files([path]) == score_files([tmp_path / "run.jsonl"])
    assert "65.00" in score_files([path])
    assert read_card(path).frame()["tree_path"][0] == (("Is it alive?", "yes"), ("Does it bark?", "no"))


def test_a_prompt_of_the_users_does_not_pass_for_the_papers(tmp_path):
    reworded = run("tree", 7, marks=[Mark("Off-protocol: the prompts are not the paper's.")])
    [path] = export_predictions(*toy_study(tmp_path, run("zero_shot", 13) + reworded), tmp_path / "out")
    rows = pd.read_parquet(path)
    assert set(rows.dropna(subset="tree_path")["run_id"]) == {100}
    assert set(rows.dropna(subset="zero_shot_output")["run_id"]) == {0}
    assert "35.00" in score_files([path])


def test_a_study_with_nothing_to_export_is_told_so(tmp_path):
    with pytest.raises(MyopiaError, match="nothing that the card's schema can hold"):
        export_predictions(*toy_study(tmp_path, [toy_record("cot", 0)]), tmp_path / "out")


def test_the_commands_run_export_and_score_follow_each_other(shared, endpoint, tmp_path):
    (tmp_path / "mine.yaml").write_text('zero_shot: ["Which of these: {class_names_str}?"]')
    endpoint.script = lambda request: "3"
    common = f"--dataset cifar10 --release {shared}/release --model toy --base-url {endpoint.url} --limit 10"
    for name, flags, run_id in (("paper", "", 0), ("mine", "--prompts mine.yaml", 100)):
        cli(f"run {common} --method zero_shot {flags} --out {name}.jsonl")
        cli(f"export {name}.jsonl --out {name}")
        assert set(pd.read_parquet(f"{name}/cifar10.parquet")["run_id"]) == {run_id}
        assert "10.00" in cli(f"score {name}/cifar10.parquet")
