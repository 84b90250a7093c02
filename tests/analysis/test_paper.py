"""The paper study on the stand-in release and archive."""

import shutil
from collections import Counter

import pandas as pd
import pytest
from studies import (
    PAPER,
    TITLES,
    build_tables,
    load_results,
    merge_study,
    paper_study,
    read_values,
    release_receipt,
    verification_summary,
    write_verification,
)

from myopia.analysis.walks import NODE, structure
from myopia.io.files import workflow_root
from myopia.records import SourceReceipt
from myopia.tables.build import study_table
from myopia.tables.headline import headline_text
from myopia.tables.paper.audit import fit_regressions, summarise_nodes

pytestmark = pytest.mark.slow

PUBLISHED = workflow_root() / "data/published"
UNROUNDED = {"class_accuracy", "depth_profile", "audit_node_model", "audit_grounding", "audit_regression"}


@pytest.fixture(scope="module")
def paper(tmp_path_factory, shared):
    study = paper_study(tmp_path_factory.mktemp("paper"), shared)
    build_tables(*study)
    return study


def limit(key):
    if len(key) == 4 and key[1].startswith("mixed"):
        return 0.01 if key[3] == "p" else 1e-3
    return 1e-8


def test_every_expected_table_is_matched(paper, shared):
    files = sorted((shared / "expected").glob("*.csv"))
    assert len(files) == 24
    for file in files:
        built = paper[2].table(file.stem, "csv")
        assert built.read_text().splitlines()[0] == file.read_text().splitlines()[0]
        ours, expected = read_values(built), read_values(file)
        assert len(ours) == len(built.read_text().splitlines()) - 1
        if file.stem in UNROUNDED:
            ours = {key: float(value) for key, value in ours.items()}
            expected = {key: pytest.approx(float(value), abs=limit(key)) for key, value in expected.items()}
        ours = {key: value for key, value in ours.items() if key[-1] not in ("replies", "read_differently")}
        assert ours == expected, file.name


def test_the_headline_counts_the_cells_that_match_the_card(paper):
    assert "24 of the dataset card's 24 headline cells match." in paper[2].headline.read_text()
    results = load_results(*paper, free_text=False)
    rows = results.predictions
    rows.loc[(rows["model"] == "gpt-4o") & (rows["condition"] == "tree"), "correct"] = False
    assert "20 of the dataset card's 24" in headline_text(results, {"table1": study_table("table1", results)})


def test_every_table_says_that_it_is_synthetic(paper):
    files = [*paper[2].folder.glob("tables/*.md"), *paper[2].folder.glob("tables/*.tex"), paper[2].headline]
    assert len(files) > 50
    assert all("SYNTHETIC" in file.read_text() for file in files)


def test_the_published_node_table_gives_the_published_regressions_and_quotes(paper):
    results = load_results(*paper, free_text=False)
    published = pd.read_csv(PUBLISHED / "audit_node_model.csv")
    nodes = published.pivot(
        index=["dataset", "node", "model"], columns="metric", values="value"
    ).reset_index()
    nodes = nodes.astype({name: results.predictions[name].dtype for name in ("dataset", "model")})
    nodes = nodes.assign(tree="", n_right=nodes["accuracy"] * nodes["n_resolved"]).merge(
        structure(results), on=NODE
    )

    terms = {model: name.term for model, name in results.models.items()}
    fits = fit_regressions(nodes, terms).set_index(["family", "method", "term"])
    for key, value in read_values(PUBLISHED / "audit_regression.csv").items():
        if key[1] != "mixed_dataset" or key[3] == "beta":
            assert fits.loc[key[:3], key[3]] == pytest.approx(float(value), abs=limit(key)), key
    quotes = summarise_nodes(nodes).set_index("group")
    for key, value in read_values(PUBLISHED / "audit_text.csv").items():
        assert f"{quotes.loc[key]:.{len(value.partition('.')[2])}f}" == value, key


def test_verify_finds_the_differences_of_the_stand_ins_and_no_others(paper):
    config, _, layout = paper
    write_verification(config, layout)
    rows = pd.read_csv(layout.verify("csv"))
    differing = rows[rows["status"] == "differs"]
    audit = {"audit_node_model", "audit_regression", "audit_text", "s9"}
    assert set(differing["table"]) == {"depth_profile", "failure_breakdown", *audit}
    assert not differing["key"].str.contains("scope=primary").any()
    assert set(rows.loc[rows["status"] == "within tolerance", "table"]) <= {"s2", "audit_regression"}
    summary, agrees = verification_summary(layout)
    assert f"{len(differing)} differs" in summary
    assert "SYNTHETIC" in summary
    assert not agrees


def test_missing_archive_files_are_named_and_are_no_difference(tmp_path, shared):
    archive = shutil.copytree(shared / "archive-synthetic", tmp_path / "archive")
    for path in archive.rglob("*:*"):
        path.rename(path.with_name(path.name.replace(":", "_")))
    (archive / "MYOPIA/data/cot_baseline/mnist_gpt_4o_cot.csv").unlink()
    receipt = release_receipt(shared, "mnist", archive=SourceReceipt(source="copy", folder=str(archive)))
    config, _, layout = study = merge_study(
        tmp_path, "paper", PAPER.model_copy(update={"datasets": ["mnist"]}), [receipt]
    )
    build_tables(*study)
    assert "mnist_gpt_4o_cot.csv" in layout.table("s1", "md").read_text()
    assert "Missing" not in layout.table("table4", "md").read_text()
    assert Counter(key[0] for key in read_values(layout.table("table4", "csv")))[TITLES["mnist"]] == 12

    write_verification(config, layout)
    s1 = pd.read_csv(layout.verify("csv")).query("table == 's1'")
    assert set(s1["status"]) == {"match", "no data"}
