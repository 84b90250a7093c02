"""The manual's commands. Blocks marked `bash` run as written.

The others need a cluster, the Hub or an installation, and here they are only parsed.
"""

import asyncio
import importlib.util
import json
import re
import shlex
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

import pandas as pd
import pytest
import typer
from endpoint import Endpoint, image_url, texts
from toy import REPOSITORY, environment

import myopia
from myopia.cli.main import application
from myopia.config import schema as config
from myopia.methods.conditions import CONDITIONS

EXAMPLE_URL = "http://localhost:8000/v1"
PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (REPOSITORY / "docs" / page).read_text(), re.DOTALL)


def halving(prompt):
    """Questions that part the classes in a drafting prompt by the bits of their ids."""
    ids = [int(label) for label in json.loads(re.search(r'\{"\d+": .*?\}', prompt)[0])]
    splits = [[[label for label in ids if label >> bit & 1 == side] for side in (0, 1)] for bit in range(4)]
    if "Give each question two to eight" in prompt:
        return [{"question": f"Is it pool {bit}?", "answers": ["yes", "no"]} for bit in range(4)]
    return [
        {
            "question": f"Is it kind {bit}?",
            "answers": [{"key": "yes", "value": yes}, {"key": "no", "value": no}],
        }
        for bit, (yes, no) in enumerate(splits)
        if yes and no
    ]


def stand_in(body):
    """Drafts validly, and answers a question with one of the answers that it offers."""
    prompt = texts(body)[-1]
    if "Reply with JSON only" in prompt:
        return json.dumps({"questions": halving(prompt), "evaluations": []})
    if "or say unknown" in prompt:
        return "unknown"
    offered = re.split(r"Answer |these answers: ", prompt)[-1]
    answers = re.findall(r"'(.+?)'", offered) or re.split(r", | or ", offered.rstrip("."))
    return answers[zlib.crc32(f"{image_url(body)}{prompt}".encode()) % len(answers)]


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Endpoint(stand_in) as endpoint:
        yield endpoint


def run_as_written(commands, server):
    variables = environment()
    variables["PATH"] = f"{Path(sys.executable).parent}:{variables['PATH']}"
    script = "\n".join(commands).replace(EXAMPLE_URL, server.url)
    done = subprocess.run(["bash", "-ec", script], env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    "page",
    [p.name for p in PAGES[1:] if blocks(p.name, "bash") and p.name not in ("tutorial.md", "follow-up.md")],
)
def test_a_pages_commands_run(page, server):
    for name, photo in (("gull", "435283392.jpg"), ("owl", "107592979.jpg")):
        Path("photos", name).mkdir(parents=True)
        shutil.copy(REPOSITORY / "data/starter/flowers/images" / photo, Path("photos", name))
    written = set(Path().iterdir())
    assert run_as_written(blocks(page, "bash"), server) or set(Path().iterdir()) != written


def test_the_follow_up_goes_from_a_method_to_a_compiled_table_and_a_pack(server):
    commands = "\n".join(blocks("follow-up.md", "bash"))
    has_latex = bool(shutil.which("pdflatex"))
    printed = run_as_written([commands if has_latex else commands.replace("pdflatex", "true")], server)
    assert all(name in printed for name in ("Ask twice", "Terse tree", "small", "large"))
    summary = Path("results/follow-up/tables/summary.tex")
    assert (Path("co-author") / summary).read_text() == summary.read_text()
    assert server.repeated == 0
    assert not has_latex or "Overfull" not in Path("paper.log").read_text()


def test_the_tutorial_goes_from_photos_to_a_key_with_no_model(server):
    printed = run_as_written(blocks("tutorial.md", "bash")[:-1], server)
    assert "1. What colour are the petals?" in printed
    scored = pd.read_json("scored.jsonl", lines=True)
    assert (len(scored), scored["group"].notna().any()) == (200, True)
    study = pd.read_parquet("results/mine/predictions/starter-flowers.parquet").query(
        "condition == 'tree_key' and model == 'smolvlm-500m'"
    )
    assert study["prediction"].tolist() == scored["prediction"].tolist()
    assert all(Path(name).stat().st_size > 1000 for name in ("key.pdf", "scored.html"))
    assert (server.bodies, Path("data/replies").exists()) == ([], False)


@pytest.mark.real_model
@pytest.mark.skipif(not importlib.util.find_spec("torch"), reason="needs the extra `local`")
def test_the_tutorials_last_step_with_the_real_model(tmp_path):
    shutil.copytree(REPOSITORY / "data/starter/flowers", tmp_path / "flowers")
    for suffix in (".yaml", ".fit.npz"):
        shutil.copy(REPOSITORY / f"trees/keys/flowers{suffix}", tmp_path / f"key{suffix}")
    script = f"PATH={Path(sys.executable).parent}:$PATH\n{blocks('tutorial.md', 'bash')[-1]}"
    subprocess.run(["bash", "-ec", script], cwd=tmp_path, check=True)
    assert pd.read_csv(tmp_path / "new.csv")[["prediction", "status"]].values.tolist() == [["daisy", "ok"]]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_other_command_names_flags_targets_and_files_that_exist(page):
    code = "".join(re.findall(r"```\w*\n(.*?)```", page.read_text(), re.DOTALL))
    for line in re.findall(r"^(?:\$ )?((?:myopia|make|snakemake|python benchmarks).*)", code, re.MULTILINE):
        program, *words = shlex.split(line, comments=True)
        shipped = re.findall(r"\b(?:config/examples|benchmarks|trees|profiles)/[\w./-]+", line)
        assert [path for path in shipped if not (REPOSITORY / path).exists()] == []
        if program == "make":
            targets = re.search(r"\.PHONY:(.*)", (REPOSITORY / "Makefile").read_text())[1].split()
            assert {word for word in words if "=" not in word} <= set(targets)
        elif program == "myopia" and words[0] != "workflow":
            command = typer.main.get_command(application())
            while hasattr(command, "commands"):
                command = command.commands[words.pop(0)]
            flags = {flag for parameter in command.params for flag in parameter.opts}
            assert {word for word in words if word.startswith("--")} <= flags, line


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
