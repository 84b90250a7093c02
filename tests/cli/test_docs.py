"""The manual's commands, run as written."""

import asyncio
import re
import subprocess
import sys
import zlib
from pathlib import Path

import pandas as pd
import pytest
from endpoint import Endpoint, image_url, texts
from toy import REPOSITORY, decoded, environment

import myopia
from myopia.conditions import CONDITIONS
from myopia.study.config import schema as config

EXAMPLE_URL = "http://localhost:8000/v1"
PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (REPOSITORY / "docs" / page).read_text(), re.DOTALL)


def by_the_corners(body):
    """Rightly for the tutorial's shapes, which differ in area, and arbitrarily for anything else."""
    prompt, image = texts(body)[-1], decoded(image_url(body)).convert("L")
    area = sum(image.histogram()[:215])
    corners = 3 if area < 2200 else 4 if area < 3100 else 6 if area < 3800 else 0
    rules = {"have corners": corners > 0, "more than four": corners == 6, "right angles": corners == 4}
    holds = next(
        (holds for words, holds in rules.items() if words in prompt), zlib.crc32(image.tobytes()) % 2
    )
    if "?" not in prompt or "number" in prompt:
        return "0"
    return "yes" if holds else "no"


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Endpoint(by_the_corners) as endpoint:
        yield endpoint


def test_the_tutorial_goes_from_a_folder_to_a_classifier(server):
    script = "\n".join(blocks("tutorial.md", "bash")).replace(EXAMPLE_URL, server.url)
    variables = environment()
    variables["PATH"] = f"{Path(sys.executable).parent}:{variables['PATH']}"
    done = subprocess.run(["bash", "-ec", script], env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    table = pd.read_csv("results/mine/tables/table1.csv")
    assert table.set_index("condition")["value"].to_dict() == {"ZS": 25, "Tree": 100}
    assert Path("results/mine/report.html").is_file()
    assert pd.read_csv("new.csv")["prediction"].tolist() == ["triangle", "square", "hexagon", "disc"]


def test_the_python_examples_run_inside_an_event_loop(server):
    names = {}

    async def notebook():
        exec("\n".join(blocks("python.md", "python")).replace(EXAMPLE_URL, server.url), names)

    asyncio.run(notebook())
    assert myopia.score(names["predictions"])["n"].tolist() == [20]
    assert names["mine"]["condition"].unique().tolist() == ["ask_twice"]
    assert myopia.score(names["baseline"])["accuracy"].tolist() == [10]


def test_every_public_name_key_and_condition_is_documented():
    sections = [
        each for each in vars(config).values() if isinstance(each, type) and issubclass(each, config.Section)
    ]
    keys = {key for section in sections for key in section.model_fields}
    methods = [name for name, each in CONDITIONS.items() if not each.control]
    for page, names in [("python.md", myopia.__all__), ("config.md", keys), ("conditions.md", methods)]:
        text = (REPOSITORY / "docs" / page).read_text()
        assert [name for name in names if not re.search(rf"\b{name}\b", text)] == []
    assert all(getattr(myopia, name) for name in myopia.__all__)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
