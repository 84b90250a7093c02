import os
import re
import shutil
import subprocess
import sys

import pandas as pd
import pytest
from file_server import FileServer
from studies import TITLES
from toy import REPOSITORY, environment, myopia, workflow, write_config

# Growing a tree can magnify the last bits of the arithmetic, which differ between processors.
GROWN_SLACK = 2.5


def same_rows(built, expected):
    tables = [pd.read_csv(path, dtype=str) for path in (built, expected)]
    return sorted(map(tuple, tables[0].to_numpy())) == sorted(map(tuple, tables[1].to_numpy()))


def test_offline_the_starter_is_built_and_the_paper_is_skipped(starter):
    output = (starter / "output.txt").read_text()
    ending = output[output.index("Study starter") :]
    assert "recorded" in ending
    assert "Skipped the study `paper`" in ending
    assert "release=FOLDER" in ending
    assert not (starter / "data/replies").exists()
    printed = (starter / "results/starter/headline.txt").read_text()
    shown = (REPOSITORY / "README.md").read_text().split("```")[3].strip().splitlines()
    assert shown
    for line in shown:  # the README shows what is printed
        assert line in printed.splitlines()
    assert set(
        pd.read_csv(starter / "results/starter/tables/methods.csv").query("metric == 'n'")["value"]
    ) == {100}

    workflow("tables", "--report", "snakemake.html", cwd=starter)
    assert "leaderboard" in (starter / "snakemake.html").read_text()
    assert "cannot get" in workflow("fetch", "--config", "study=paper", cwd=starter, ok=False)


def test_the_paper_is_rebuilt_from_the_hub_and_verified(shared, tmp_path):
    with FileServer(shared / "release", repo="IslamMesabah/myopia-benchmark") as hub:
        online = environment(HF_ENDPOINT=hub.url, HF_HOME=str(tmp_path / "hub"))
        output = workflow("tables", "--config", "study=paper", cwd=tmp_path, env=online)
        assert not any("prompts/" in path for path in hub.requests), "only what the target needs is fetched"
    tables = tmp_path / "results/paper/tables"
    assert same_rows(tables / "table1.csv", shared / "expected/table1.csv")
    assert "archive cannot be reached. So tables lack the paper's rows for CoT" in output
    assert hub.head in (tmp_path / "results/paper/provenance/mnist.json").read_text()
    assert "Nothing to be done" in workflow("tables", "--config", "study=paper", cwd=tmp_path)

    with_archive = ["--config", "study=paper", f"archive={shared / 'archive-synthetic'}"]
    output = workflow("verify", *with_archive, cwd=tmp_path, ok=False)
    assert "SYNTHETIC" in output
    assert same_rows(tables / "s5.csv", shared / "expected/s5.csv")
    verdicts = (tmp_path / "results/paper/verify.md").read_text()
    assert "| table1 | 84 | 0 | 0 | 0 |" in verdicts
    assert "| s9 | 4 | 0 | 9 | 0 |" in verdicts, "a failed verify leaves its differences on disk"
    myopia("export", "--out", "card", *with_archive, cwd=tmp_path)
    assert len(pd.read_parquet(tmp_path / "card/mnist.parquet")) > 3000

    # A copy of the package with one more line of analysis code stands for an edit.
    edited = tmp_path / "edited"
    shutil.copytree(REPOSITORY / "src", edited / "src")
    for folder in ("config", "prompts", "trees", "data/published"):
        shutil.copytree(REPOSITORY / folder, edited / folder)
    dry_run = [
        sys.executable,
        "-m",
        "snakemake",
        "tables",
        "-n",
        "-s",
        REPOSITORY / "Snakefile",
        *with_archive,
    ]
    options = {"cwd": tmp_path, "env": environment(PYTHONPATH=str(edited / "src")), "text": True}
    assert "tabulate_paper" not in subprocess.check_output(dry_run, stderr=subprocess.STDOUT, **options)
    with (edited / "src/myopia/analysis/statistics.py").open("a") as file:
        file.write("# changed\n")
    assert "tabulate_paper" in subprocess.check_output(dry_run, stderr=subprocess.STDOUT, **options)


def documented(heading):
    """The first table under a heading of the results page, as {method: {dataset: accuracy}}."""
    section = (REPOSITORY / "docs/closing-the-gap.md").read_text().split(f"# {heading}\n")[1]
    table = section[section.index("| Method") :].split("\n\n")[0]
    (_, *datasets), _, *rows = (
        [cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()
    )
    return {
        name.split("`")[1]: {
            dataset: float(figure[0])
            for dataset, cell in zip(datasets, cells, strict=True)
            if (figure := re.search(r"\d+\.\d", cell))
        }
        for name, *cells in rows
        if name.strip("*").startswith("`")
    }


# Each dataset takes minutes. MYOPIA_GAP="mnist cifar10 gtsrb" checks all three.
@pytest.mark.parametrize("dataset", [*os.environ.get("MYOPIA_GAP", "cifar10").split(), "starter-flowers"])
def test_recorded_answers_give_the_documented_figures(shared, tmp_path, dataset):
    study, title = ("gap-flowers", "Flowers") if dataset == "starter-flowers" else ("gap", TITLES[dataset])
    write_config(
        tmp_path, release=str(shared / "release"), study=study, studies={study: {"datasets": dataset}}
    )
    config = ["--configfile", REPOSITORY / "config/examples/gap.yaml", "my.yaml"]
    no_model = environment(HF_HOME=str(tmp_path / "hub"), HF_HUB_OFFLINE="1")
    table = f"results/{study}/tables/methods.csv"
    output = myopia("workflow", table, "--cores", "4", *config, cwd=tmp_path, env=no_model)
    assert "SYNTHETIC" not in output
    assert not (tmp_path / "data/replies").exists()
    rows = pd.read_csv(tmp_path / table).query(
        "metric.str.startswith('accuracy') and model == 'smolvlm-500m'"
    )
    built = dict(
        zip(rows["method"] + rows["metric"].str.removeprefix("accuracy"), rows["value"], strict=True)
    )
    figures = documented("Keys") | (documented("Grown trees") if study == "gap" else {})
    stated = {name: row[title] for name, row in figures.items() if title in row}
    assert {"tree_key", "tree_key_centred", "tree_constrained", "zero_shot_scored"} <= stated.keys()
    for name, figure in stated.items():
        assert built[name] == pytest.approx(figure, abs=GROWN_SLACK if "grown" in name else 0.4), name
