import os
import re
import shutil
import signal
import threading
from pathlib import Path

import pandas as pd
import pytest
from toy import environment, myopia, start, wait_until, workflow, write_config

KEY = "sk-dummy-0123456789abcdef"


@pytest.fixture
def configure(colours, model, tmp_path):
    def write(models=None, **study):
        models = models or {"toy": model}
        study = {"datasets": ["colours"], "models": list(models), "conditions": ["zero_shot", "tree"]} | study
        write_config(tmp_path, models=models, datasets={"colours": colours}, studies={"mine": study})

    return write


def predictions():
    return pd.read_parquet("results/mine/predictions/colours.parquet")


def total_planned(tmp_path):
    total = next(
        line
        for line in myopia("plan", "--configfile", "my.yaml", cwd=tmp_path).split("\n")
        if " total " in line
    )
    return int(total.split()[2])


def test_nothing_is_bought_twice_and_no_key_is_written(configure, endpoint, model, tmp_path):
    endpoint.delay = 0.05
    keyed = model | {"api_key_env": "MY_KEY", "concurrency": 3}
    with_key = environment(MY_KEY=KEY)
    configure({"toy": keyed}, limit=4, shards=2)
    assert total_planned(tmp_path) == 12
    assert endpoint.bodies == []
    output = workflow("tables", "--printshellcmds", cwd=tmp_path, env=with_key)
    assert re.search(
        r"Walk a fixed tree, answering freely +100\.0 (.*\n)+Tables: +results/mine/tables", output
    )
    assert (len(endpoint.bodies), endpoint.most_in_flight) == (12, 3)
    assert KEY not in output
    assert [
        path for path in tmp_path.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()
    ] == []

    configure({"toy": keyed | {"concurrency": 9}}, limit=4, shards=2)
    assert "Nothing to be done" in workflow("tables", cwd=tmp_path)
    shutil.rmtree("results")
    assert "Reason:" in workflow("predictions", "--forceall", "--snakemake-output", cwd=tmp_path)
    assert len(endpoint.bodies) == 12

    configure({"toy": keyed, "other": model | {"id": "other"}}, limit=8)
    workflow("predictions", cwd=tmp_path, env=with_key)
    assert (len(endpoint.bodies), endpoint.repeated) == (48, 0)
    assert predictions()["correct"].tolist() == [True] * 32


def test_the_last_words_are_of_the_working_directory_or_else_the_error(colours, model, tmp_path):
    study = {"datasets": ["colours"], "models": ["toy"], "conditions": ["zero_shot"]}
    write_config(tmp_path, models={"toy": model}, datasets={"colours": colours}, studies={"mine": study})
    (elsewhere := tmp_path / "elsewhere").mkdir()
    more = (
        "results/mine/headline.txt",
        "--directory",
        str(tmp_path),
        "--configfile",
        str(tmp_path / "my.yaml"),
    )
    assert "100.0" in workflow(*more, cwd=elsewhere).split("Study mine")[1]
    assert "Study mine" not in workflow(*more, "--touch", cwd=elsewhere)
    Path("colours/red/0.png").write_text("no image")
    said = workflow(*more, "--snakemake-output", cwd=elsewhere, ok=False)
    assert "red/0.png" in said.splitlines()[-1]


def test_asking_for_one_shard_buys_nothing_else(configure, endpoint, tmp_path):
    configure()
    workflow("fetch", "results/shards/mine/colours/toy/zero_shot.1of1.jsonl", cwd=tmp_path)
    assert len(endpoint.bodies) == 12
    assert "Asking toy for mine" in workflow("results/mine/headline.txt", "--dry-run", cwd=tmp_path)


def test_a_budget_stops_one_model_and_partial_shows_what_was_bought(configure, endpoint, model, tmp_path):
    capped = model | {"price": {"input": 1000, "output": 0}, "budget": 1}
    dead = {"id": "dead", "base_url": "http://127.0.0.1:9/v1"}
    configure({"toy": capped, "dead": dead, "free": model | {"id": "free"}}, conditions=["zero_shot"])
    output = workflow("tables", cwd=tmp_path, ok=False)
    assert "budget of $1 is used up" in output
    assert "Check that it is up" in output
    assert "Error in rule buy" in output
    assert re.search(r"toy: \d+/12 done, .* of \$1.00 spent\n\d+ of \d+ steps done", output)
    assert not re.search("Reason:|Building DAG|Finished jobid|\x1b", output)
    assert "Finished jobid" in next(Path(".snakemake/log").iterdir()).read_text()
    bought = sum(body["model"] == "toy" for body in endpoint.bodies)
    assert (0 < bought <= 10, len(endpoint.bodies)) == (True, bought + 12)

    status = myopia("status", "--configfile", "my.yaml", cwd=tmp_path)
    assert re.search(
        rf"toy +zero_shot +{bought}/12 .*\n.*dead .* 0/12.*\n.*free .* 12/12 +0.0% +unknown",
        status,
    )
    assert total_planned(tmp_path) == 12 - bought
    workflow("tables", "--config", "partial=true", cwd=tmp_path)
    assert predictions()["model"].value_counts().to_dict() == {"free": 12, "toy": bought}
    assert "PARTIAL" in Path("results/mine/tables/leaderboard.md").read_text()
    assert len(endpoint.bodies) == bought + 12


@pytest.mark.parametrize(("kill", "most_repeated"), [(signal.SIGKILL, 2), (signal.SIGINT, 0)])
def test_the_same_command_resumes_after_a_kill(kill, most_repeated, configure, endpoint, model, tmp_path):
    endpoint.delay = 0.5
    configure({"toy": model | {"concurrency": 2}}, conditions=["tree"])
    process = start("workflow", "predictions", "--cores", "4", "--configfile", "my.yaml", cwd=tmp_path)
    wait_until(lambda: len(endpoint.bodies) >= 5)
    os.killpg(process.pid, kill)
    process.communicate()
    endpoint.delay = 0
    assert len(endpoint.bodies) < 24
    workflow("predictions", cwd=tmp_path)
    assert endpoint.repeated <= most_repeated
    assert predictions()["correct"].tolist() == [True] * 12


def test_a_second_workflow_waits_for_the_first_and_a_dry_run_does_not(configure, endpoint, tmp_path):
    answer, may_answer = endpoint.script, threading.Event()
    endpoint.script = lambda body: may_answer.wait(600) and answer(body)
    configure(conditions=["zero_shot"])
    arguments = ["workflow", "predictions", "--cores", "4", "--configfile", "my.yaml"]
    first = start(*arguments, cwd=tmp_path)
    try:
        wait_until(lambda: endpoint.bodies, seconds=600)
        second, impatient = start(*arguments, cwd=tmp_path), start(*arguments, cwd=tmp_path)
        for process in (second, impatient):
            assert any("Another workflow is building the study mine" in line for line in process.stdout)
        impatient.send_signal(signal.SIGINT)
        impatient.communicate(timeout=60)
        assert "Asking toy" in workflow("predictions", "--dry-run", cwd=tmp_path)
    finally:
        may_answer.set()
    first.communicate()
    assert "Nothing to be done" in second.stdout.read()
    assert (first.returncode, second.wait(), len(predictions())) == (0, 0, 12)


def test_the_help_is_one_page_about_myopia(tmp_path):
    page = myopia("workflow", "--help", cwd=tmp_path)
    assert ("partial=true" in page, len(page.splitlines()) < 30) == (True, True)


def test_a_config_error_is_short(configure, tmp_path):
    configure(limt=3)
    output = workflow("tables", cwd=tmp_path, ok=False)
    assert 'studies.mine.limt: not a setting. Did you mean "limit"?' in output
    assert len(output.split("\n")) < 6
