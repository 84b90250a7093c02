"""A tiny dataset of colours, an oracle that always answers rightly, and ways to run commands."""

import asyncio
import base64
import io
import os
import random
import re
import subprocess
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path

import yaml
from endpoint import image_url, texts
from PIL import Image
from typer.testing import CliRunner

from myopia.cli.main import application
from myopia.config.schema import ModelConfig
from myopia.models.journal.budget import Spend
from myopia.models.journal.files import JournalFolders, Origins
from myopia.models.local.model import LocalModel
from myopia.runner.client import ModelClient
from myopia.trees.tree_files import read_tree

REPOSITORY = Path(__file__).resolve().parents[1]
COLOURS = {"blue": (0, 0, 200), "green": (0, 200, 0), "red": (200, 0, 0), "yellow": (200, 200, 0)}
CLASSES = dict(enumerate(COLOURS))
TREE = """\
question: Is it warm?
answers:
  yes:
    question: Is it bright?
    answers: {yes: yellow, no: red}
  no:
    question: Where is it seen?
    answers: {sky: blue, lawn: green}
"""
TRAITS = """\
class,Is it warm?,Is it bright?,Where is it seen?
blue,no,,sky
green,no,,lawn
red,yes,no,
yellow,yes,yes,
"""


def speckled(colour, size):
    image, luck = Image.new("RGB", size, colour), random.Random(f"{colour} {size}")
    speckles = Image.frombytes("L", (8, 6), luck.randbytes(48))
    image.paste(speckles.resize((size[0], size[1] - 24), Image.Resampling.NEAREST), (0, 24))
    return image


def make_colours(folder, per_class=3):
    """Every image has its own size, so no two requests are alike, and its own speckles, so none is blank."""
    for name, colour in COLOURS.items():
        (folder / "colours" / name).mkdir(parents=True)
        for number in range(per_class):
            speckled(colour, (16 + number, 40)).save(folder / "colours" / name / f"{number}.png")
    (folder / "tree.yaml").write_text(TREE)
    (folder / "descriptions.yaml").write_text("".join(f"{name}: all {name}\n" for name in COLOURS))
    return {"images": "colours", "tree": "tree.yaml", "descriptions": "descriptions.yaml"}


def decoded(url):
    return Image.open(io.BytesIO(base64.b64decode(url.split(",")[1])))


def label_by_colour(url):
    seen = decoded(url).convert("RGB").getpixel((5, 5))
    return min(
        CLASSES, key=lambda label: sum(abs(a - b) for a, b in zip(seen, COLOURS[CLASSES[label]], strict=True))
    )


class Oracle:
    """Always gives the label, or the branch that leads to it, in the form that the prompt asks for."""

    def __init__(self, tree, label_of=label_by_colour):
        self.tree, self.label_of = tree, label_of

    @classmethod
    def for_colours(cls, folder):
        return cls(read_tree(folder / "tree.yaml", CLASSES))

    def __call__(self, body):
        prompt, names = texts(body)[-1], self.tree.names
        if url := image_url(body):
            label = self.label_of(url)
        else:
            label = next(label for label, name in names.items() if f"'{name}'" in texts(body)[0])
        if re.search("Describe what|visual dataset analyst", prompt):
            return "A picture {with braces}."
        if "Final answer" in prompt:
            return f"Step 1: look.\nFinal answer: {label}"
        if re.match("Classify the image as|Follow this|What is shown in", prompt):
            return names[label]
        asked = [(node, answer) for node, answer in self.tree.true_path(label) if node.text in prompt]
        if not asked:
            return "unsure" if "Choose one of these answers" in prompt else str(label)
        node, answer = max(asked, key=lambda step: len(step[0].text))
        is_numbered = f"\n1. {node.question.answers[0]}" in prompt
        return str(node.question.answers.index(answer) + 1) if is_numbered else answer


def cli(line):
    """A command in this process, and what it prints."""
    result = CliRunner().invoke(application(), line.split(), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def command(*arguments):
    return [sys.executable, "-m", "myopia", *map(str, arguments)]


def environment(**variables):
    """The default sources are made unreachable, so no test leaves loopback."""
    nowhere = "http://127.0.0.1:9"
    proxies = {
        "https_proxy": nowhere,
        "HTTPS_PROXY": nowhere,
        "no_proxy": "127.0.0.1",
        "NO_PROXY": "127.0.0.1",
    }
    return os.environ | proxies | {"HF_ENDPOINT": nowhere} | variables


def myopia(*arguments, cwd, ok=True, env=None):
    done = subprocess.run(
        command(*arguments),
        cwd=cwd,
        env=env or environment(),
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    assert (done.returncode == 0) == ok, done.stdout
    assert "Traceback" not in done.stdout, done.stdout
    return done.stdout


def start(*arguments, cwd, env=None):
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.Popen(
        command(*arguments), cwd=cwd, env=env or environment(), start_new_session=True, **output
    )


def write_config(folder, **config):
    (folder / "my.yaml").write_text(yaml.safe_dump(config, sort_keys=False))


def workflow(*arguments, cwd, **options):
    config = ["--configfile", "my.yaml"] if (cwd / "my.yaml").exists() else []
    return myopia("workflow", *arguments, "--cores", "4", *config, cwd=cwd, **options)


def wait_until(happened, seconds=120):
    deadline = time.monotonic() + seconds
    while not happened():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


def spend(folder="data/replies/toy", rates=None):
    return Spend.of(JournalFolders(Path(folder)), Origins("http://127.0.0.1"), rates)


@asynccontextmanager
async def replaying(settings, folder, dataset, recorded):
    client = ModelClient(settings, JournalFolders(folder, recorded=recorded), settings.id, send=False)
    async with client.connect() as connection:
        yield client.model_on(connection, dataset)


class BlockingModel(LocalModel):
    def answer(self, requests):
        """The replies to requests that are all asked at once."""

        async def ask_all():
            return await asyncio.gather(*map(self.ask, requests))

        return asyncio.run(ask_all())


def local_model(model_id, cache=None, **options):
    return BlockingModel(ModelConfig(id=model_id, **options), cache)
