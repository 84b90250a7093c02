"""The run file is written from the journal."""

import shutil
from pathlib import Path

import pytest
from endpoint import Endpoint, texts
from toy import write_config
from typer.testing import CliRunner

from myopia.cli.main import application
from myopia.records import read_records
from myopia.runner.run_file import KEPT


@pytest.fixture
def run(colours, model, tmp_path):
    write_config(tmp_path, models={"toy": model}, datasets={"colours": colours})

    def command(more):
        line = f"run --dataset colours --method tree --model toy --configfile my.yaml {more}"
        CliRunner().invoke(application(), line.split(), catch_exceptions=False)
        return {record.image_id: record for record in read_records(Path(more.split()[-1]))}

    return command


def predictions(records):
    return {image: record.prediction for image, record in records.items()}


def test_a_merged_reply_that_leads_to_a_new_question_replaces_the_line_and_undoing_it_restores_it(
    run, endpoint
):
    first, oracle = predictions(run("--out run.jsonl")), endpoint.script
    endpoint.script = lambda body: "yes" if "warm" in texts(body)[0] else oracle(body)
    run("--journal theirs/toy --out theirs.jsonl")
    for path in Path("theirs").rglob("*.jsonl"):
        kept = [line for line in path.read_text().splitlines(keepends=True) if '"text":"unsure"' not in line]
        path.write_text("".join(kept))
    CliRunner().invoke(application(), ["journal", "merge", "theirs", "--theirs"], catch_exceptions=False)

    assert len(run("--limit 4 --out run.jsonl")) < 12, "a line outside the limit is not left stale"
    assert predictions(run("--out run.jsonl")) == predictions(run("--out fresh.jsonl")) != first
    for path in Path("data/replies").rglob("~merged*"):
        path.unlink()
    assert predictions(run("--out run.jsonl")) == first


def test_a_line_whose_replies_are_gone_is_kept_and_marked_until_they_return(run, endpoint):
    first, bought = run("--out run.jsonl"), len(endpoint.bodies)
    shutil.move("data/replies", "away")
    kept = run("--out run.jsonl")
    assert (predictions(kept), len(endpoint.bodies)) == (predictions(first), bought)
    assert all(record.marks == [KEPT] for record in kept.values())
    shutil.copytree("away", "data/replies", dirs_exist_ok=True)
    assert run("--out run.jsonl") == first


def test_the_lines_of_one_server_are_not_kept_for_another(run, colours, model, tmp_path):
    first = predictions(run("--out run.jsonl"))
    with Endpoint(lambda body: "no") as other:
        models = {"toy": model | {"base_url": other.url}}
        write_config(tmp_path, models=models, datasets={"colours": colours})
        assert predictions(run("--journal empty --same-model --out run.jsonl")) == first
        assert predictions(run("--journal empty --out run.jsonl")) != first


def test_an_earlier_releases_lines_are_not_kept_where_two_models_share_their_id(
    run, colours, model, tmp_path
):
    first = run("--out run.jsonl")
    Path("run.jsonl").write_text(
        "".join(each.model_copy(update={"server": None}).line() for each in first.values())
    )
    with Endpoint(lambda body: "no") as other:
        models = {"toy": model | {"base_url": other.url}, "first": model}
        write_config(tmp_path, models=models, datasets={"colours": colours})
        assert predictions(run("--out run.jsonl")) != predictions(first)
