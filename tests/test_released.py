"""What the first release (commit a5e335f) wrote, and a config and a program written against it.

Everything in released/ is from that release. Its endpoint is gone, so any request would fail.
"""

import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from studies import build_report, build_tables
from toy import myopia, workflow

from myopia.records import read_records
from myopia.study.config.loading import load_config, read_config_file
from myopia.study.planning.paths import Layout

RUN = "run --dataset colours --tree tree.yaml --method tree --model toy-1 --base-url http://127.0.0.1:9/v1"


@pytest.fixture
def project(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).with_name("released"), tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def assert_tables_are_as_released():
    for released in Path("built/tables").iterdir():
        assert Path("results/mine/tables", released.name).read_text() == released.read_text()


def test_its_config_and_journal_give_the_same_files_and_buy_nothing(project):
    workflow("tables", cwd=project)
    assert_tables_are_as_released()
    outputs = [path for path in Path("built/outputs.txt").read_text().split() if "answer_table" not in path]
    assert [path for path in outputs if not Path(path).is_file()] == []
    for table in ("predictions", "decisions"):
        released = pd.read_parquet(f"built/{table}/colours.parquet").drop(
            columns="confidence", errors="ignore"
        )
        rebuilt = pd.read_parquet(f"results/mine/{table}/colours.parquet")
        pd.testing.assert_frame_equal(rebuilt[released.columns], released)


def test_its_long_tables_and_provenance_open_whole(project):
    shutil.copytree("built", "results/mine", ignore=shutil.ignore_patterns("tables"))
    study = load_config(read_config_file(Path("my.yaml"))), "mine", Layout("mine")
    build_tables(*study)
    assert_tables_are_as_released()
    build_report(*study)
    assert Path("results/mine/report.html").stat().st_size > 10_000


@pytest.mark.parametrize("has_journal", [True, False])
def test_its_run_file_resumes_even_when_torn_inside_a_character(has_journal, project):
    def replies():
        return sorted((r.image_id, r.prediction, r.steps[0].reply) for r in read_records(Path("run.jsonl")))

    before, whole = replies(), Path("run.jsonl").read_bytes()
    assert before[0][2].endswith("(café)")
    Path("run.jsonl").write_bytes(whole + whole[: whole.index("é".encode()) + 1])
    if not has_journal:
        shutil.rmtree("run.replies")
    myopia(*RUN.split(), "--out", "run.jsonl", cwd=project)
    assert replies() == before


def test_its_program_prints_the_same(project):
    printed = subprocess.check_output([sys.executable, "program.py"], text=True)
    assert printed == Path("program.txt").read_text()
