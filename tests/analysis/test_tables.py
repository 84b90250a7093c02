"""Tables of live runs, with numbers that can be worked out by hand."""

import re
import subprocess
import sys

import pandas as pd
import pytest
from studies import (
    ARMS,
    build_tables,
    every_condition,
    read_values,
    rows,
    run,
    tables,
    toy_record,
    toy_study,
    values,
)
from toy import REPOSITORY

from myopia.analysis.long_tables import predictions_frame
from myopia.analysis.scoring import score
from myopia.config.schema import StudyConfig
from myopia.errors import MyopiaError
from myopia.methods.conditions import CONDITIONS
from myopia.tables.catalogue import catalogue, figures_for, tables_for

TABLES = catalogue([]).tables


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    records = every_condition(models=("small", "big"), trees=("", "chain"), repeats=2)
    study = toy_study(tmp_path_factory.mktemp("everything"), records, repeats=2)
    build_tables(*study)
    return study


@pytest.mark.slow
def test_a_study_of_every_condition_fills_every_table(everything):
    layout = everything[2]
    empty = [name for name in TABLES if pd.read_csv(layout.table(name, "csv")).empty]
    assert empty == ["s4", "reader_controls"]  # every sweep is full, and no made-up fit has a reader
    for name in TABLES:
        table = pd.read_csv(layout.table(name, "csv"))
        assert "value" not in table or not table.drop(columns="value").duplicated().any(), name


def test_what_the_paper_held_fixed_becomes_a_key(everything):
    header = everything[2].table("s5", "csv").read_text().splitlines()[0]
    assert header == "dataset,model,tree,condition,metric,value"
    assert ("Toy", "big", "tree@chain", "tree", "accuracy") in read_values(
        everything[2].table("methods", "csv")
    )


def test_another_process_builds_the_same_bytes_without_matplotlib(everything):
    config, _, layout = everything
    before = {path: path.read_bytes() for path in layout.folder.glob("tables/*")}
    script = (
        "import sys, pathlib, myopia.tables.catalogue, myopia.paper.verify\n"
        "assert 'pandas' not in sys.modules\n"
        f"sys.path.append({str(REPOSITORY / 'tests')!r})\n"
        "from studies import Config, Layout, build_tables\n"
        "config = Config.model_validate_json(sys.argv[1])\n"
        "build_tables(config, 'mine', Layout('mine', pathlib.Path(sys.argv[2])))\n"
        "assert 'matplotlib' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script, config.model_dump_json(), layout.root], check=True)
    assert {path: path.read_bytes() for path in layout.folder.glob("tables/*")} == before


@pytest.mark.slow
def test_with_no_replies_every_table_is_still_written(tmp_path):
    config, name, layout = toy_study(tmp_path, [], conditions=list(CONDITIONS), repeats=2, partial=True)
    build_tables(config, name, layout)
    for table in TABLES.keys() - {"s8"}:
        assert pd.read_csv(layout.table(table, "csv")).empty
        assert "there are no results for" in layout.table(table, "md").read_text()
    assert "PARTIAL" in layout.headline.read_text()


@pytest.mark.slow
@pytest.mark.parametrize(
    "condition", ["zero_shot_named", "tree", "tree_learned", "chils", "image_probe", "prompt_sweep"]
)
def test_a_study_of_one_condition_has_a_headline(tmp_path, condition):
    records = [
        record
        for prompt in range(2 if condition == "prompt_sweep" else 1)
        for record in run(condition, 20, prompt=prompt)
    ]
    study = toy_study(tmp_path, records)
    build_tables(*study)
    assert "100.0" in study[2].headline.read_text()


@pytest.mark.slow
def test_tables_of_an_earlier_config_are_removed(tmp_path):
    build_tables(*toy_study(tmp_path, run("tree", 5), partial=True))
    config, name, layout = toy_study(tmp_path, run("zero_shot", 15))
    build_tables(config, name, layout)
    assert {path.stem for path in layout.folder.glob("tables/*")} == set(tables_for(config.studies[name]))


def test_the_catalogue_follows_the_conditions():
    study = StudyConfig(datasets=["toy"], conditions=["zero_shot", "clip"])
    assert tables_for(study) == [
        "summary",
        "leaderboard",
        "table1",
        "table3",
        "s1",
        "methods",
        "per_class",
        "comparisons",
        "verdicts",
        "external_accuracy",
    ]
    assert figures_for(study) == ["accuracy", "confusion"]


def test_coverage_is_ninety_percent_of_each_conditions_limit_and_cot_is_exempt(tmp_path):
    records = run("zero_shot", 9, 18) + run("tree", 17, 17) + run("tree_history", 9, 9) + run("cot", 2, 4)
    built = tables(tmp_path, records, limits={"tree_history": 10})
    assert {key[-1]: value for key, value in values(built["table1"]).items()} == {
        "ZS": "50.00",
        "Tree+H": "100.00",
    }
    assert {key[-2]: value for key, value in values(built["s1"]).items() if key[-1] == "rank"} == {
        "Tree+H": "1",
        "ZS": "2",
        "CoT": "2",
    }
    assert [cell.superscript for cell in built["s1"].rows[0][3:]] == ["", "", "17", ""]
    assert (
        rows(built["leaderboard"])[-1] | {"rank": "", "condition": "tree"} == rows(built["leaderboard"])[-1]
    )


def test_macro_accuracy_weighs_classes_equally(tmp_path):
    records = [toy_record("zero_shot", image, 0) for image in (0, 4, 8, 1)]
    [row] = rows(tables(tmp_path, records)["leaderboard"])
    assert (row["accuracy"], row["macro_accuracy"]) == ("75.00", "50.00")


def test_repeats_do_not_count_as_more_images(tmp_path):
    built = tables(tmp_path, run("zero_shot", 8) + run("zero_shot", 12, repeat=1), repeats=2)
    [row] = rows(built["repeats"])
    expected = {"n": "20", "accuracy": "50.00", "ci_low": "29.93", "sd": "14.14", "agreement": "80.00"}
    assert {name: row[name] for name in expected} == expected


def test_paired_tables_use_the_shared_images(tmp_path):
    built = tables(tmp_path, run("zero_shot_named", 12) + run("tree", 4, 16))
    counts = {key[2]: value for key, value in values(built["table2"]).items() if key[1] == "small"}
    assert counts == {"n": "16", "both_right": "4", "both_wrong": "4", "tree_only": "0", "zs_only": "8"}
    assert values(built["s2"])["Toy", "small", "delta"] == "-50.00"
    assert "class name" in built["table2"].notes[0]


def test_mcnemar_counts_the_disagreements(tmp_path):
    [row] = rows(tables(tmp_path, run("zero_shot", 12) + run("tree", 4))["mcnemar"])
    assert (row["zs_only"], row["condition_only"], float(row["p"])) == ("8", "0", 2 * 0.5**8)


def test_methods_that_always_agree_do_not_differ_significantly(tmp_path):
    s2 = values(tables(tmp_path, run("zero_shot", 20) + run("tree", 20))["s2"])
    assert (s2["Toy", "small", "p"], s2["Toy", "small", "significant"]) == ("1.0000", "0")


def test_four_wins_are_not_significant_and_s2_agrees_with_mcnemar(tmp_path):
    built = tables(tmp_path, run("zero_shot", 0, 4) + run("tree", 4, 4))
    s2 = {key[-1]: float(value) for key, value in values(built["s2"]).items()}
    assert s2["p"] == s2["p_holm"] == float(rows(built["mcnemar"])[0]["p"]) == 0.125
    assert (s2["significant"], s2["floored"]) == (0, 0)
    assert s2["ci_low"] < 50  # resampling four wins would give 100 every time


@pytest.mark.parametrize(("cats", "flag"), [(1, "0"), (4, "0"), (5, "1")])
def test_a_few_wrong_answers_are_not_below_chance(tmp_path, cats, flag):
    worst = rows(tables(tmp_path, [toy_record("tree", 4 * cat, 1) for cat in range(cats)])["blame"])[0]
    assert (worst["accuracy"], worst["below_chance"]) == ("0.00", flag)


def test_table1_shows_the_spread_over_repeats_and_treats_ties_alike(tmp_path):
    rights = {"zero_shot": (8, 12), "tree": (10, 10), "tree_history": (4, 4)}
    records = [
        record
        for name, counts in rights.items()
        for repeat, right in enumerate(counts)
        for record in run(name, right, repeat=repeat)
    ]
    [row] = tables(tmp_path, records, repeats=2)["table1"].rows
    assert [(cell.text, cell.bold, cell.underline) for cell in row[2:]] == [
        ("50.00 ± 14.14", True, False),
        ("50.00 ± 0.00", True, False),
        ("20.00 ± 0.00", False, False),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("models", [1, 13])
def test_a_run_that_is_mostly_unresolved_says_so(tmp_path, models):
    records = [each for n in range(models) for each in run("zero_shot", 0, model=f"m{n}")]
    records += [each for n in range(1, models) for each in run("tree", 0, model=f"m{n}")]
    records += [toy_record("tree", image, -1 if image else 2, model="m0") for image in range(20)]
    study = toy_study(tmp_path, records)
    build_tables(*study)
    for path in (study[2].headline, study[2].table("table1", "md")):
        text = path.read_text()
        assert "Mostly unresolved" in text
        assert "m0, Tree on Toy: 95%." in " ".join(text.split())
        assert text.count("†") == 2


def test_every_latex_table_has_a_label_of_its_own(everything):
    for name in TABLES:
        assert re.findall(r"\\label\{(.*?)\}", everything[2].table(name, "tex").read_text()) == [
            f"tab:mine:{name}"
        ]


def test_blame_puts_a_reversed_node_first_and_flags_it(tmp_path):
    swapped = [toy_record("tree", image, {0: 1, 1: 0}.get(image % 4)) for image in range(19)]
    first, second, _ = rows(tables(tmp_path, [*swapped, toy_record("tree", 19, -1)])["blame"])
    assert (first["question"], first["lost"], first["below_chance"]) == ("Does it bark?", "10", "1")
    assert (second["node"], second["unresolved"], second["wrong"], second["below_chance"]) == (
        "/",
        "1",
        "0",
        "0",
    )


def test_methods_meet_the_best_raw_zero_shot_and_the_one_fitted_alike(tmp_path):
    records = run("zero_shot", 2) + run("zero_shot_named", 10) + run("zero_shot_learned", 18)
    table = tables(tmp_path, records + run("tree_learned", 15) + run("tree_centred", 10, 10))["methods"]
    assert table.tidy.header == ["dataset", "model", "method", "family", "metric", "value"]
    found = {(key[2], key[4]): float(value) for key, value in values(table).items()}
    assert [found["tree_learned", name] for name in ("delta_raw", "delta_fitted", "requests")] == [25, -15, 2]
    assert 0 < found["tree_learned", "delta_raw_ci_low"] < 25 < found["tree_learned", "delta_raw_ci_high"]
    assert (found["tree_centred", "delta_raw"], found["tree_centred", "delta_raw_n"]) == (0, 10)
    assert not {("tree_centred", "delta_fitted"), ("zero_shot_named", "delta_raw")} & found.keys()


def test_one_unknown_cost_makes_the_sum_unknown(tmp_path):
    spent = {"input_tokens": 90, "output_tokens": 10, "cost": 0.01}
    records = run("zero_shot", 10, **spent) + run("tree", 10, **spent)
    records[-1].cost = None
    table = tables(tmp_path, records)["cost"]
    zero_shot, tree = rows(table)
    assert (float(zero_shot["cost_per_correct"]), float(zero_shot["tokens_per_correct"])) == (0.02, 200)
    assert (tree["cost"], table.rows[1][-4].text) == ("", "unknown")


def test_a_small_sweep_is_scored_on_the_images_that_all_prompts_have(tmp_path):
    built = tables(tmp_path, run("prompt_sweep", 20) + run("prompt_sweep", 5, 10, prompt=1))
    s4 = {key[-1]: value for key, value in values(built["s4"]).items()}
    assert s4 == {"n": "10", "prompts": "2", "mean": "75.00", "sd": "35.36", "range": "50.00"}
    assert not built["s3"].rows


def test_live_probes_fill_the_probe_tables(tmp_path):
    free_form, constrained = ARMS["numbered_probe"]
    stopped = toy_record("numbered_probe", 0, -1, arm=free_form)
    records = [
        stopped,
        toy_record("numbered_probe", 1, arm=free_form),
        *run("numbered_probe", 3, 3, arm=constrained),
    ]
    built = tables(tmp_path, records + run("label_probe", 3, 4))
    s6, s7 = ({key[1:]: value for key, value in values(built[name]).items()} for name in ("s6", "s7"))
    assert [s6[free_form, name] for name in ("node_accuracy", "unresolved_rate", "image_accuracy")] == [
        "66.7",
        "33.3",
        "50.0",
    ]
    assert (s6["both", "n_images"], s7["both", "paired_nodes"], s7["both", "delta"]) == ("2", "3", "+33.3")
    assert values(built["table4"])["Toy", "small", "label", "micro"] == "87.50"


def test_score_gives_a_row_for_each_run():
    records = [
        *run("tree", 3, 3),
        toy_record("tree", 3, -1),
        *run("tree", 1, 4, temperature=0),
        toy_record("label_probe", 0),
    ]
    scores = score(predictions_frame(records))
    assert scores[["temperature", "n", "accuracy", "unresolved"]].to_numpy().tolist() == [
        [0, 4, 25, 0],
        [0.7, 4, 75, 25],
    ]
    assert scores.loc[1, ["ci_low", "ci_high"]].tolist() == pytest.approx([30.06, 95.44], abs=0.01)
    assert score(predictions_frame([])).empty


def test_score_refuses_an_image_that_occurs_twice():
    with pytest.raises(MyopiaError, match="i0 of toy occurs twice"):
        score(predictions_frame(run("tree", 1, 2) * 2))
