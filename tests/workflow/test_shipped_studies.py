import shutil
import subprocess
import sys

import pandas as pd
import pytest
from file_server import FileServer
from toy import REPOSITORY, environment, myopia, workflow


def same_rows(built, expected):
    tables = [pd.read_csv(path, dtype=str) for path in (built, expected)]
    return sorted(map(tuple, tables[0].to_numpy())) == sorted(map(tuple, tables[1].to_numpy()))


def accuracies(folder):
    rows = pd.read_csv(folder / "tables/methods.csv").query("metric == 'accuracy'")
    return rows.set_index(["dataset", "method"])["value"]


def test_offline_the_starter_is_built_and_the_paper_is_skipped(tmp_path):
    (tmp_path / "no_torch").mkdir()
    (tmp_path / "no_torch/torch.py").write_text("raise ImportError('the starter must not need torch')")
    output = workflow("tables", cwd=tmp_path, env=environment(PYTHONPATH=str(tmp_path / "no_torch")))
    ending = output[output.index("Study starter") :]
    assert "recorded" in ending
    assert "Skipped the study `paper`" in ending
    assert "release=FOLDER" in ending
    assert not (tmp_path / "data/replies").exists()
    printed = (tmp_path / "results/starter/headline.txt").read_text()
    shown = (REPOSITORY / "README.md").read_text().split("```")[3].strip().splitlines()
    assert shown
    assert set(shown) <= set(printed.splitlines()), "the README shows what is printed"
    assert set(
        pd.read_csv(tmp_path / "results/starter/tables/methods.csv").query("metric == 'n'")["value"]
    ) == {100}

    workflow("tables", "--report", "snakemake.html", cwd=tmp_path)
    assert "leaderboard" in (tmp_path / "snakemake.html").read_text()
    assert "cannot get" in workflow("fetch", "--config", "study=paper", cwd=tmp_path, ok=False)


def test_the_paper_is_rebuilt_from_the_hub_and_verified(shared, tmp_path):
    with FileServer(shared / "release", repo="IslamMesabah/myopia-benchmark") as hub:
        online = environment(HF_ENDPOINT=hub.url, HF_HOME=str(tmp_path / "hub"))
        output = workflow("tables", "--config", "study=paper", cwd=tmp_path, env=online)
        assert not any("prompts/" in path for path in hub.requests), "only what the target needs is fetched"
    tables = tmp_path / "results/paper/tables"
    assert same_rows(tables / "table1.csv", shared / "expected/table1.csv")
    assert "archive cannot be reached. The paper's rows are left out of table3" in output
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
    for folder in ("config", "prompts"):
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


def test_recorded_answers_give_the_documented_figures(shared, tmp_path):
    config = [
        "--configfile",
        REPOSITORY / "config/examples/gap.yaml",
        "--config",
        f"release={shared / 'release'}",
    ]
    myopia("workflow", "tables", "--cores", "4", *config, cwd=tmp_path)
    built = accuracies(tmp_path / "results/gap")
    documented = [
        line.split("|") for line in (REPOSITORY / "docs/closing-the-gap.md").read_text().split("\n")
    ]
    rows = [cells for cells in documented if len(cells) == 6 and cells[1].strip().startswith("`")]
    assert len(rows) > 12
    for _, method, *figures, _ in rows:
        for dataset, figure in zip(["MNIST", "CIFAR-10", "GTSRB"], figures, strict=True):
            if figure.strip():
                expected = float(figure.replace("*", "").split()[0])
                assert built[dataset, method.split("`")[1]] == pytest.approx(expected, abs=0.4)
