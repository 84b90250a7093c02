import pandas as pd
import pytest
from scipy.stats import binomtest
from statsmodels.stats.multitest import multipletests
from studies import build_tables, card_row, merge_study, toy_record, toy_release, toy_study

from myopia.config.loading import load_config
from myopia.config.schema import ModelConfig, StudyConfig

RUNS = ["kind", "model", "condition", "tree", "against_model", "against_condition", "against_tree"]


def run(condition, right, images=20, **settings):
    return [toy_record(condition, i, None if i < right else (i + 2) % 4, **settings) for i in range(images)]


def compared(study):
    build_tables(*study)
    return pd.read_csv(study[2].table("comparisons", "csv"), keep_default_na=False)


def test_trees_models_and_named_pairs_are_paired_by_image(tmp_path):
    records = run("tree", 6) + run("tree", 16, tree="chain") + run("zero_shot", 10)
    records += run("tree", 2, 12, model="big")
    pairs = [["tree@chain", "zero_shot"], ["big/tree", "small/tree"]]
    table = compared(toy_study(tmp_path, records, compare=pairs))
    assert table[[*RUNS, "n", "wins", "losses"]].to_numpy().tolist() == [
        ["compare", "small", "tree", "chain", "small", "zero_shot", "", 20, 6, 0],
        ["compare", "big", "tree", "", "small", "tree", "", 12, 0, 4],
        ["trees", "small", "tree", "chain", "small", "tree", "", 20, 10, 0],
    ]
    assert table["delta"].tolist() == [30, -33.33, 50]
    assert (table["ci_low"] < table["delta"]).all()
    assert (table["delta"] < table["ci_high"]).all()
    exact = [binomtest(0, count).pvalue for count in (6, 4, 10)]
    assert table["p"].tolist() == pytest.approx(exact, rel=1e-5)
    assert table["p_holm"].tolist() == pytest.approx(multipletests(exact, method="holm")[1], rel=1e-5)
    assert table["significant"].tolist() == [0, 0, 1]


def test_a_model_meets_the_papers_under_their_titles(tmp_path):
    llama = "llama3.2-vision:11b-instruct-fp16"
    rows = [card_row(image, model=model) for image in range(20) for model in ("gpt-4o", llama)]
    settings = StudyConfig(datasets=["mnist"], models=["small"], conditions=["tree"], reference=True)
    models = {"small": ModelConfig(id="x", title="Small & Co")}
    records = run("tree", 15, dataset="mnist")
    study = merge_study(tmp_path, "mine", settings, [toy_release(tmp_path, rows)], records, models=models)
    assert compared(study)[["kind", "model", "against_model", "delta"]].to_numpy().tolist() == [
        ["models", "small", "paper/gpt-4o", -25],
        ["models", "small", f"paper/{llama}", -25],
    ]
    printed = [path.read_text() for suffix in ("md", "tex") for path in tmp_path.rglob(f"*.{suffix}")]
    assert not any(name in text for text in printed for name in ("paper/", "| small", "& small"))
    assert r"Small \& Co, Tree" in study[2].table("comparisons", "tex").read_text()


def test_repeats_are_not_more_images(tmp_path):
    records = [
        record
        for repeat in range(5)
        for model, right in (("small", 12), ("big", 9))
        for record in run("tree", right, model=model, repeat=repeat)
    ]
    [row] = compared(toy_study(tmp_path, records, repeats=5)).itertuples()
    assert (row.n, row.wins, row.p) == (20, 3, 0.25)


def test_a_method_can_be_set_against_its_control(tmp_path):
    pair = ["tree_learned", "tree_learned_irrelevant"]
    study = {"datasets": ["mnist"], "models": ["smolvlm-500m"], "conditions": pair[:1], "controls": True}
    load_config({"studies": {"mine": study | {"compare": [pair]}}})
    table = compared(toy_study(tmp_path, run(pair[0], 16) + run(pair[1], 6), compare=[pair]))
    assert table[["against_condition", "wins"]].to_numpy().tolist() == [[pair[1], 10]]
