"""A study, a fit and a prediction against real servers with real weights.

MYOPIA_TEST_SERVERS names those to run, and run_all.sh sets it. MYOPIA_KEEP_REPLIES=1 renews replies/.
"""

import csv
import json
import os
from contextlib import ExitStack
from pathlib import Path

import pytest
import yaml
from PIL import Image, ImageDraw
from servers import real_servers
from toy import workflow, write_config
from typer.testing import CliRunner

from myopia.cli.main import application
from myopia.models.journal.files import read_entries

WEIGHTS = "SmolVLM-256M"
PROMPT = "{question} Answer {choices}."
COLOUR = {"question": "What color is the circle?", "answers": ["red", "blue"]}
FRUIT = {"red": "cherry", "blue": "plum"}
IMAGE_TOKENS = 64


@pytest.fixture(params=["ollama", "llama.cpp", "litellm"])
def real(request):
    if request.param not in os.environ.get("MYOPIA_TEST_SERVERS", "").split():
        pytest.skip(f"needs a real {request.param} server: `make servers` installs and starts it")
    start = real_servers.ollama if request.param == "ollama" else real_servers.llama_cpp
    with ExitStack() as running:
        server = running.enter_context(start(WEIGHTS))
        if request.param == "litellm":
            server = running.enter_context(real_servers.litellm(server))
        yield request.param, server


def draw_circle(path, colour, margin):
    image = Image.new("RGB", (128, 128), "white")
    ImageDraw.Draw(image).ellipse((margin, margin, 128 - margin, 128 - margin), colour)
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path)


def command(*arguments):
    result = CliRunner().invoke(
        application(), [*arguments, "--configfile", "my.yaml"], catch_exceptions=False
    )
    assert result.exit_code == 0, result.output


def table(path):
    return list(csv.DictReader(Path(path).read_text().splitlines()))


def entries():
    paths = Path("data/replies").glob("*/*.jsonl")
    return [entry for path in paths for entry in read_entries(path) if "key" in entry]


def test_a_study_a_fit_and_a_prediction(real, tmp_path, monkeypatch):
    name, server = real
    monkeypatch.chdir(tmp_path)
    for colour, fruit in FRUIT.items():
        for margin in (10, 20):
            draw_circle(Path("circles", fruit, f"{margin}.png"), colour, margin)
    draw_circle(Path("new/a.png"), "blue", 15)
    tree = {"prompt": PROMPT, "question": COLOUR["question"], "answers": FRUIT}
    Path("tree.yaml").write_text(yaml.safe_dump(tree, sort_keys=False))
    Path("pool.yaml").write_text(yaml.safe_dump({"prompt": PROMPT, "questions": [COLOUR]}))
    study = {"datasets": "circles", "models": "small", "conditions": ["tree", "tree_constrained"]}
    write_config(
        tmp_path,
        models={"small": server.entry | {"timeout": 900}},
        datasets={"circles": {"images": "circles", "tree": "tree.yaml", "questions": "pool.yaml"}},
        studies={"mine": study | {"image": {"first": True}}},
    )

    workflow("tables", cwd=tmp_path)
    stored = entries()
    if os.environ.get("MYOPIA_KEEP_REPLIES"):
        keep(name, stored)
    assert Path("results/mine/tables/methods.csv").is_file()
    # Where the model opens with "Answer:", samples are bought besides these eight.
    assert len(stored) >= 8
    assert {bool(entry["reply"].get("plain_sampling")) for entry in stored} == {name != "ollama"}
    if name == "llama.cpp":
        encoded = [entry for entry in stored if entry["reply"]["raw"]["timings"]["prompt_n"] > IMAGE_TOKENS]
        assert len(encoded) <= 4

    command("fit", "--dataset", "circles", "--model", "small", "--out", "grown.yaml")
    assert len(entries()) == len(stored)
    command("predict", "grown.yaml", "new", "--model", "small", "--out", "new.csv")
    assert [row["prediction"] for row in table("new.csv")] == ["plum"]


def keep(name, stored):
    """About a blue circle: a reply without logprobs, and one whose likeliest first token is the answer."""
    kept = {}
    for body in (entry["reply"]["raw"] for entry in stored if "plum" in entry["image"]):
        if not (logprobs := body["choices"][0].get("logprobs")):
            kept.setdefault("plain", body)
        elif logprobs["content"][0]["top_logprobs"][0]["token"] == " Blue":
            kept["logprobs"] = body
    path = Path(__file__).with_name("replies") / f"{name}.json"
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(kept, separators=(",", ":")) + "\n")
