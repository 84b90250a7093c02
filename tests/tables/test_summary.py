"""The table to paste into a paper, and what every table says of its images."""

from dataclasses import replace

import pytest
from scipy.stats import binomtest
from statsmodels.stats.multitest import multipletests
from studies import (
    build_figures,
    build_tables,
    card_row,
    load_results,
    merge_study,
    rows,
    run,
    tables,
    toy_receipt,
    toy_record,
    toy_release,
    toy_study,
    values,
)

from myopia.config.schema import StudyConfig
from myopia.methods.conditions import CONDITIONS
from myopia.tables.build import study_table
from myopia.tables.latex import to_latex


def beside_the_paper(root, name, card, records, dataset="mnist"):
    conditions = list(dict.fromkeys(record.condition for record in records))
    study = StudyConfig(datasets=[dataset], models=["small"], conditions=conditions, reference=True)
    records = [record.model_copy(update={"dataset": dataset}) for record in records]
    return load_results(*merge_study(root, name, study, [toy_release(root, card, dataset)], records))


def test_p_is_corrected_over_ones_own_rows_whatever_else_is_shown(tmp_path):
    card = [card_row(image, tree_prediction=-1) for image in range(20)]
    results = beside_the_paper(tmp_path, "mine", card, run("zero_shot", 10) + run("tree", 17) + run("cot", 4))
    table = study_table("summary", results)
    zero_shot, *own, _, theirs = rows(table)
    assert (zero_shot["n"], zero_shot["accuracy"], zero_shot["ci_low"]) == ("20", "50.00", "29.93")
    assert [(row["condition"], row["delta"]) for row in own] == [("cot", "-30.00"), ("tree", "35.00")]
    corrected = multipletests([binomtest(0, count).pvalue for count in (6, 7)], method="holm")[1]
    for each in (own, rows(study_table("mcnemar", results))[:2]):
        assert [float(row["p_holm"]) for row in each] == pytest.approx(corrected)
    assert (theirs["model"], theirs["p"]) == ("paper/gpt-4o", theirs["p_holm"])
    assert "Holm's correction over the 2 tests of this study's models" in table.title


def test_every_form_of_every_table_says_that_it_is_of_a_subset(tmp_path):
    receipt = toy_receipt(selected=[f"i{image}" for image in range(12)])
    study = toy_study(tmp_path, run("zero_shot", 9, 12) + run("tree", 3, 8), receipt, limits={"tree": 8})
    build_tables(*study)
    files = [*study[2].folder.glob("tables/*"), study[2].headline]
    assert len(files) > 40
    for file in (file for file in files if file.name != "comparisons.csv"):  # which has no rows
        assert "12 of 20 images, Tree on 8" in file.read_text(), file.name
    whole = toy_study(tmp_path, run("zero_shot", 9))
    build_tables(*whole)
    assert not any("subset" in file.read_text() for file in whole[2].folder.glob("tables/*"))


def test_in_the_papers_own_study_a_row_of_2025_is_marked_and_meets_no_other_model(tmp_path):
    card = [card_row(image, include_memory=memory) for image in range(20) for memory in (False, True)]
    results = beside_the_paper(tmp_path, "paper", card, run("tree", 9) + run("tree_history", 9), "cifar10")
    for name in ("table1", "s1", "summary"):
        table = study_table(name, results)
        assert [cell.text for row in table.rows for cell in row if cell.superscript == "§"] != []
        assert any("protocol of 2025" in note for note in table.notes)
    assert [row["condition"] for row in rows(study_table("comparisons", results))] == ["tree"]


def test_conditions_that_a_config_adds_reach_the_tables_and_figures(tmp_path, monkeypatch):
    monkeypatch.setitem(CONDITIONS, "terse", replace(CONDITIONS["tree"], name="terse"))
    own = {"name": "mine", "label": "My way", "family": "other", "kind": "search", "is_own_function": True}
    monkeypatch.setitem(CONDITIONS, "mine", replace(CONDITIONS["zero_shot"], **own))
    records = run("zero_shot", 10) + run("tree", 8) + run("terse", 12) + run("mine", 19)
    study = toy_study(tmp_path, records)
    build_figures(*study)
    built = tables(tmp_path, records)
    deltas = {"tree": "-10.00", "terse": "10.00", "mine": "45.00"}
    assert {row["condition"]: row["delta"] for row in rows(built["summary"])[1:]} == deltas
    assert {
        key[2]: value for key, value in values(built["methods"]).items() if key[4] == "delta_raw"
    } == deltas
    assert [column.heading for column in built["table1"].columns[2:]] == ["ZS", "Tree", "terse", "My way"]
    naming = [row for row in rows(built["verdicts"]) if row["rival"] == "naming"]  # "mine" may do either
    assert {(row["condition"], row["against_condition"]) for row in naming} == {
        ("tree", "zero_shot"),
        ("terse", "zero_shot"),
    }
    assert {row["condition"] for row in rows(built["blame"])} == {"tree", "terse"}


def test_replies_that_the_strict_reading_takes_differently_are_counted(tmp_path):
    records = [toy_record(name, image) for name in ("tree", "tree_constrained") for image in range(4)]
    for record in (records[2], records[6]):
        record.steps[0].reply = "I'm sorry, I have no way to view images."
    counts = values(tables(tmp_path, records)["failure_breakdown"])
    assert [counts["all", "Toy", name] for name in ("total", "replies", "read_differently")] == [
        "8",
        "8",
        "1",
    ]


def test_a_sign_is_explained_once_where_a_mark_names_its_runs(tmp_path):
    records = run("zero_shot", 15) + run("tree", 5) + run("cot", 4) + run("tree_history", 3)
    assert to_latex(tables(tmp_path, records)["summary"]).count("No better than") == 1
    assert "{*} No better than" in to_latex(tables(tmp_path, records[:40])["summary"])
