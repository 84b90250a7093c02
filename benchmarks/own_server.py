"""One question about a photo, and twenty about another, through real servers and through the local back end.

Usage: own_server.py PHOTOS [ollama] [llama.cpp], after tests/servers/install.sh with those and SmolVLM-256M.
All run the same weights, on one thread and one tile an image. Figures are CPU seconds of server and client.
"""

import asyncio
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

os.environ["OMP_NUM_THREADS"] = "1"
sys.path.append(str(Path(__file__).resolve().parents[1] / "tests/servers"))

import real_servers
from measure import scratch

from myopia.config.schema import ImageConfig, ModelConfig
from myopia.data.dataset import Example
from myopia.data.pictures import Picture
from myopia.methods.scored.answer_table import Query, all_of, read_answer
from myopia.methods.task import Task
from myopia.models.journal.files import JournalFolders
from myopia.runner.client import ModelClient
from myopia.trees.prompts import default_prompts
from myopia.trees.tree import Question

WEIGHTS = "SmolVLM-256M"
PARTS = "petals leaves thorns stems seeds buds spots stripes grass sky water insects people pots fences soil"
QUESTIONS = [
    Question("What color is the flower?", ("white", "yellow", "red", "pink")),
    Question("What color is its center?", ("yellow", "brown", "green")),
    Question("What shape is the flower?", ("cup", "disc", "ball")),
    Question("How many flowers are there?", ("one", "two", "many")),
    *(Question(f"Does the photo show {part}?", ("yes", "no")) for part in PARTS.split()),
]
QUERIES = [Query(each, f"{each.text} Answer {' or '.join(each.answers)}.") for each in QUESTIONS]
TASK = Task({0: "flower"}, default_prompts())
PHOTOS = sorted(Path(sys.argv[1]).resolve().rglob("*.jpg"))[:3]
SERVERS = {"llama.cpp": real_servers.llama_cpp, "ollama": real_servers.ollama}


async def report(
    name: str,
    entry: dict[str, Any],
    server_seconds: Callable[[], float] = lambda: 0,
    local: float | None = None,
) -> float:
    """The first photo only warms up. Each is new to the server and to every cache."""
    seconds = []
    client = ModelClient(ModelConfig(**entry), JournalFolders(Path(name)), name)
    async with client.session("photos") as (model, _):
        for photo, queries in zip(PHOTOS, (QUERIES[:1], QUERIES[:1], QUERIES), strict=True):
            picture = Picture(Example(photo.name, 0, photo.read_bytes), ImageConfig())
            began = time.process_time() + server_seconds()
            row = await all_of(read_answer(model, TASK, picture, query) for query in queries)
            seconds.append(time.process_time() + server_seconds() - began)
    _, one, twenty = seconds
    print(
        f"{name}: one question {one:.1f} s; twenty {twenty:.1f} s, which is {twenty / one:.1f} times one and "
        f"{twenty / (local or twenty):.1f} times local; {sum(not all(cell.seen) for cell in row)} with an "
        f"unseen answer; {sum(cell.basis == 'samples' for cell in row)} from samples",
        flush=True,
    )
    return twenty


with scratch() as work:
    os.chdir(work)
    local = asyncio.run(report("local", {"id": f"HuggingFaceTB/{WEIGHTS}-Instruct", "backend": "local"}))
    for name in sys.argv[2:] or SERVERS:
        with SERVERS[name](WEIGHTS) as server:
            entry = server.entry | {"provider": name, "timeout": 3600}
            asyncio.run(report(name, entry, lambda server=server: server.cpu_seconds, local))
