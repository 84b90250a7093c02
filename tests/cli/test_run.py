import json
import os
import signal

import pytest
from toy import myopia, start, wait_until


@pytest.fixture
def flags(endpoint):
    return [
        "run",
        "--dataset",
        "colours",
        "--tree",
        "tree.yaml",
        "--method",
        "tree",
        "--model",
        "toy",
        "--base-url",
        endpoint.url,
    ]


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_run_resumes_extends_and_scores(flags, endpoint, tmp_path):
    out = tmp_path / "run.jsonl"
    myopia(*flags, "--out", out, "--limit", 4, cwd=tmp_path)
    out.write_text(out.read_text()[:-40])
    myopia(*flags, "--out", out, cwd=tmp_path)
    assert (len(endpoint.bodies), len(lines(out))) == (24, 12)
    red = next(line for line in lines(out) if line["image_id"] == "red/0.png")
    assert (red["dataset"], red["label"], red["prediction"]) == ("colours", 2, 2)
    assert [(s["question"], s["reply"], s["answer"]) for s in red["steps"]][1] == (
        "Is it bright?",
        "no",
        "no",
    )

    myopia(*flags, "--method", "image_probe", "--out", "probe.jsonl", cwd=tmp_path)
    table = myopia("score", out, "probe.jsonl", cwd=tmp_path).split("\n")
    assert {"12", "100.00", "75.75"} <= set(next(line for line in table if " tree " in line).split())
    assert {"24", "100.00"} <= set(next(line for line in table if "image_probe" in line).split())


@pytest.mark.parametrize(
    ("kill", "most_repeated"), [(signal.SIGKILL, 3), (signal.SIGINT, 0), (signal.SIGTERM, 0)]
)
def test_after_a_kill_only_what_was_in_flight_is_asked_again(kill, most_repeated, flags, endpoint, tmp_path):
    endpoint.delay = 0.3
    process = start(*flags, "--out", "run.jsonl", "--concurrency", 3, cwd=tmp_path)
    wait_until(lambda: len(endpoint.bodies) >= 6)
    os.killpg(process.pid, kill)
    output, _ = process.communicate()
    assert process.returncode != 0
    assert "Traceback" not in output
    endpoint.delay = 0
    myopia(*flags, "--out", "run.jsonl", cwd=tmp_path)
    assert endpoint.repeated <= most_repeated
    assert [line["prediction"] == line["label"] for line in lines(tmp_path / "run.jsonl")] == [True] * 12


def test_two_runs_at_once_buy_nothing_twice_and_share_the_concurrency(flags, endpoint, tmp_path):
    endpoint.delay = 0.2
    runs = [
        start(*flags, "--out", out, "--journal", "shared", "--concurrency", 2, cwd=tmp_path) for out in "aab"
    ]
    assert [run.wait() for run in runs] == [0, 0, 0], [run.stdout.read() for run in runs]
    assert (len(endpoint.bodies), endpoint.most_in_flight) == (24, 2)
    assert len(lines(tmp_path / "a")) == len(lines(tmp_path / "b")) == 12


def test_all_bad_images_are_reported_before_any_request(flags, endpoint, tmp_path):
    for name in ("red/0.png", "blue/1.png"):
        (tmp_path / "colours" / name).write_text("not an image")
    output = myopia(*flags, "--out", "run.jsonl", cwd=tmp_path, ok=False)
    assert "red/0.png" in output
    assert "blue/1.png" in output
    assert endpoint.bodies == []
