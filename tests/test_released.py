"""What the releases wrote, and a config and a program written against the first.

Everything in released/ is from commit a5e335f, apart from two folders that are named after theirs.
The replies are scripted. Their endpoints are gone, so any request would fail. The second's config
says `earlier_urls`, since it names an address at which nothing listens.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from batch_endpoint import BatchEndpoint
from endpoint import image_url
from studies import build_report, build_tables
from toy import label_by_colour, myopia, workflow
from workflow.modelled import Modelled

from myopia import load_classifier, load_dataset, run
from myopia.cli.main import application
from myopia.config.config_files import read_config_file
from myopia.config.loading import load_config
from myopia.io.paths import Layout
from myopia.records import read_records

RELEASED = Path(__file__).with_name("released")
RUN = "run --dataset colours --tree tree.yaml --method tree --model toy-1 --base-url http://127.0.0.1:9/v1"


@pytest.fixture
def project(tmp_path, monkeypatch):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def assert_tables_are_as_released():
    for file in Path("built/tables").iterdir():
        released, rebuilt = (
            pd.read_csv(each, dtype=str) for each in (file, f"results/mine/tables/{file.name}")
        )
        pd.testing.assert_frame_equal(rebuilt[released.columns], released, obj=file.name)


def assert_long_tables_are_as_released():
    """A new fit calibrates its confidence in another way, and calibrated methods keep to equal priors."""
    for table in ("predictions", "decisions"):
        released = pd.read_parquet(f"built/{table}/colours.parquet").drop(
            columns="confidence", errors="ignore"
        )
        rebuilt = pd.read_parquet(f"results/mine/{table}/colours.parquet")
        released, rebuilt = (
            rows[~rows["condition"].str.contains("calibrated")].reset_index(drop=True)
            for rows in (released, rebuilt)
        )
        pd.testing.assert_frame_equal(rebuilt[released.columns], released)


def assert_long_tables_open():
    shutil.copytree("built", "results/mine", ignore=shutil.ignore_patterns("tables"))
    study = load_config(read_config_file(Path("my.yaml"))), "mine", Layout("mine")
    build_tables(*study)
    assert_tables_are_as_released()
    build_report(*study)
    assert Path("results/mine/report.html").stat().st_size > 10_000


def run_file():
    return sorted((r.image_id, r.prediction, r.steps[0].reply) for r in read_records(Path("run.jsonl")))


def test_its_config_and_journal_give_the_same_files_and_buy_nothing(project):
    workflow("tables", cwd=project)
    assert_tables_are_as_released()
    outputs = [path for path in Path("built/outputs.txt").read_text().split() if "answer_table" not in path]
    assert [path for path in outputs if not Path(path).is_file()] == []
    assert_long_tables_are_as_released()


@pytest.mark.slow
def test_its_long_tables_and_provenance_open_whole(project):
    assert_long_tables_open()


@pytest.mark.parametrize("has_journal", [True, False])
def test_its_run_file_resumes_even_when_torn_inside_a_character(has_journal, project):
    before, whole = run_file(), Path("run.jsonl").read_bytes()
    assert before[0][2].endswith("(café)")
    Path("run.jsonl").write_bytes(whole + whole[: whole.index("é".encode()) + 1])
    if not has_journal:
        shutil.rmtree("run.replies")
    myopia(*RUN.split(), "--out", "run.jsonl", cwd=project)
    assert run_file() == before


def test_its_program_prints_the_same(project):
    printed = subprocess.check_output([sys.executable, "program.py"], text=True)
    assert printed == Path("program.txt").read_text()


@pytest.fixture
def second(tmp_path, monkeypatch):
    shutil.copytree(RELEASED / "82ce314", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def command(line):
    application()([*line.split(), "--configfile", "my.yaml"], standalone_mode=False)


@pytest.mark.slow
def test_the_second_releases_journal_gives_the_same_results_and_buys_nothing(second):
    assert Modelled("results/mine/headline.txt").build() == {}
    assert_long_tables_are_as_released()


@pytest.mark.slow
def test_the_second_releases_long_tables_and_provenance_open_whole(second):
    assert_long_tables_open()


@pytest.mark.parametrize("has_journal", [True, False])
def test_the_second_releases_run_file_stays_as_it_is(has_journal, second):
    before = run_file()
    if not has_journal:
        shutil.rmtree("journal")
    command("run --dataset colours --model toy --method tree --out run.jsonl")
    assert (run_file(), len(before)) == (before, 20)


@pytest.mark.parametrize(
    "name", ["tree_grown.yaml", "tree_calibrated.yaml", "zero_shot_calibrated.yaml", "pool_learned.json"]
)
def test_the_second_releases_classifiers_predict_the_same(name, second):
    file = Path("classifiers", name)
    command(f"predict {file} new --out out.csv")
    released = pd.read_csv(file.with_suffix(".csv"))
    pd.testing.assert_frame_equal(pd.read_csv("out.csv").iloc[:, :4], released)
    command(f"fit --dataset colours --model toy --method {file.stem} --out again.yaml")  # from the journal


def test_the_second_releases_open_batch_is_collected_and_not_bought_again(second):
    [record] = Path("journal/batched/_batches").glob("*.batch.json")
    with BatchEndpoint(lambda body: str(label_by_colour(image_url(body)))) as provider:
        batch = json.loads(Path("batch_at_the_provider.json").read_text())
        provider.batches[batch["id"]] = batch | {"fate": "complete"}
        record.write_text(json.dumps(json.loads(record.read_text()) | {"origin": provider.url}))
        model = {"id": "toy-batched", "base_url": provider.url, "batch": True, "earlier_urls": "any"}
        rows = run("zero_shot", model, load_dataset("colours"), journal="journal/batched", limit=8)
    assert (provider.bodies, provider.sizes) == ([], [7])
    assert (len(rows), rows["correct"].sum() >= 7) == (8, True)


@pytest.fixture
def third(tmp_path, monkeypatch):
    shutil.copytree(RELEASED / "d508c25", tmp_path, dirs_exist_ok=True)
    for photos in ("colours", "new"):
        shutil.copytree(RELEASED / "82ce314" / photos, tmp_path / photos)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("method", ["tree_key", "tree_key_centred"])
def test_the_third_releases_keys_predict_the_same_and_its_table_and_journal_fit_another(method, third):
    load_classifier(f"{method}.yaml").save("again.yaml")
    for file in (f"{method}.yaml", "again.yaml"):
        command(f"predict {file} new --out out.csv")
        pd.testing.assert_frame_equal(pd.read_csv("out.csv"), pd.read_csv(f"{method}.csv"))
    command(f"fit --dataset colours --model toy --method {method} --out refitted.yaml")


def test_the_third_releases_run_file_opens_with_its_fits(third, capsys):
    fits = [record.fit for record in read_records(Path("run.jsonl")) if record.fit]
    assert [bool(fit.tree and fit.traits and fit.random_keys) for fit in fits] == [True] * 10
    application()(["score", "run.jsonl"], standalone_mode=False)
    assert "100.0" in capsys.readouterr().out


def test_the_third_releases_shipped_key_scores_the_same_on_its_recorded_answers(third):
    """The answers are those of the 20 photos that were scored. A step with no lead now says so."""
    Path("my.yaml").write_text("studies: {starter: {recorded: recorded}}\npartial: true")
    command("evaluate flowers.yaml --dataset starter-flowers --limit 20 --out again.jsonl")
    pairs = list(zip(*(read_records(Path(name)) for name in ("flowers.jsonl", "again.jsonl")), strict=True))
    assert len(pairs) == 20
    for old, new in pairs:
        assert (old.prediction, [s.answer for s in old.steps]) == (
            new.prediction,
            [s.answer for s in new.steps],
        )
        assert new.status == "no_lead" or (old.status, old.confidence) == (new.status, new.confidence)
    assert sum(new.confidence is not None for _, new in pairs) > 10
