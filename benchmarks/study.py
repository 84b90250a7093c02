"""Whole studies against a loopback endpoint: capacity used, memory, and batches under faults and kills."""

import argparse
import asyncio
import contextlib
import json
import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import yaml
from measure import HERE, MYOPIA, Server, measure, scratch, serving
from PIL import Image
from server import answer_to, prompt_and_image

from myopia.cli.given import config_from
from myopia.config.schema import ModelConfig
from myopia.io.files import digest
from myopia.methods.conditions import CONDITIONS as ROWS
from myopia.models.interface import Backend, Reply, Request
from myopia.runner.experiment import Experiment
from myopia.runner.inputs import DatasetInputs
from myopia.runner.runner import Runner

sys.path.append(str(HERE.parent / "tests"))
from batch_endpoint import BatchEndpoint

DATASETS = ["gtsrb", "mnist", "cifar10"]
CONDITIONS = [
    *("zero_shot", "zero_shot_named", "zero_shot_described", "cot", "prompt_sweep"),
    *("tree", "tree_history", "tree_described", "label_probe", "image_probe"),
]
CONCURRENCY = 64
STORED = 300_000
BUYER = "results/s/bought/m.txt"
LATENCIES: dict[str, dict[str, Any]] = {
    "steady": {"latency": 1},
    "uneven": {"latency": 1, "spread": 0.6, "stragglers": [2000, 4500, 7000]},
}


def workflow(folder: Path, release: Path, target: str, model: dict[str, Any], **study: Any) -> list[object]:
    config = {
        "release": str(release.resolve()),
        "archive": "",
        "coco": "coco",
        "models": {"m": {"id": "m", **model}},
        "studies": {"s": {"datasets": DATASETS, "conditions": CONDITIONS, **study, "models": ["m"]}},
    }
    folder.mkdir(exist_ok=True)
    (folder / "study.json").write_text(json.dumps(config))
    return [*MYOPIA, "workflow", target, "--cores", 2, "--configfile", "study.json"]


def predictions(folder: Path) -> pd.DataFrame:
    return pd.concat(map(pd.read_parquet, sorted(folder.glob("results/s/predictions/*.parquet"))))


def report_use(client: str, server: Server) -> None:
    counts = server.take_counts()
    used = counts["busy_seconds"] / (CONCURRENCY * counts["seconds"])
    print(
        f"  {client:12}{counts['answered']:6} requests in {counts['seconds']:4.0f} s: {used:.1%} of "
        f"capacity, at most {counts['most_in_flight']} in flight",
        flush=True,
    )


class LikeTheServer(Backend):
    async def ask(self, request: Request) -> Reply:
        prompt = [part for part in request.parts if isinstance(part, str)][-1]
        return Reply(answer_to(prompt, request.picture.data_url()[-400:] if request.picture else ""))


async def write_the_peers_work(folder: Path) -> None:
    """Each of our records becomes a sample, with its image and as many requests in turn as it has steps."""
    images, tasks = {}, {}
    with contextlib.chdir(folder):
        config = config_from([Path("study.json")])
        for dataset in DATASETS:
            inputs = DatasetInputs(config, dataset)
            for condition in CONDITIONS:
                experiment, records = (
                    Experiment(inputs, config.studies["s"], ROWS[condition]),
                    [],
                )
                await Runner(LikeTheServer(), "m", ModelConfig(id="m")).classify(experiment, records.append)
                tasks[f"{dataset}_{condition}"] = [
                    {"image": f"{dataset}/{each.image_id}", "requests": len(each.steps)} for each in records
                ]
                for example in experiment.examples:
                    if example.id and f"{dataset}/{example.id}" not in images:
                        images[f"{dataset}/{example.id}"] = experiment.picture(example).data_url()
    (folder / "work.json").write_text(json.dumps({"images": images, "tasks": tasks}))


def capacity(folder: Path, release: Path, inspect_python: str | None, latencies: str) -> None:
    print(f"3 datasets x 10 conditions x 100 images, concurrency {CONCURRENCY}, {LATENCIES[latencies]}")
    with serving(**LATENCIES[latencies]) as server:
        model = {"base_url": server.url, "concurrency": CONCURRENCY}
        measure(workflow(folder, release, BUYER, model, limit=100), folder)
        report_use("myopia", server)
        if inspect_python:
            asyncio.run(write_the_peers_work(folder))
            measure([inspect_python, HERE / "peer_study.py", server.url, "work.json", CONCURRENCY], folder)
            report_use("Inspect AI", server)


def steady(folder: Path, release: Path, inspect_python: str | None) -> None:
    capacity(folder, release, inspect_python, "steady")


def uneven(folder: Path, release: Path, inspect_python: str | None) -> None:
    capacity(folder, release, inspect_python, "uneven")


def memory(folder: Path, release: Path, inspect_python: str | None) -> None:
    print("The buyer of the whole paper, 128 in flight")
    whole_paper(folder, release, budget=1000)


def late_memory(folder: Path, release: Path, inspect_python: str | None) -> None:
    print(f"The same with {STORED:,} made-up replies in the journal, until a small budget stops it")
    for dataset in [*DATASETS, "mscoco"]:
        (folder / "data/replies/m" / dataset).mkdir(parents=True)
        with (folder / "data/replies/m" / dataset / "0.jsonl").open("w") as journal:
            for number in range(STORED // 4):
                key = digest([number, dataset])
                journal.write(f'{{"version":1,"time":{number},"key":"{key}","reply":{{"cost":0}}}}\n')
    whole_paper(folder, release, budget=0.8)


def whole_paper(folder: Path, release: Path, budget: float) -> None:
    """Made-up 640 x 480 photos stand in for COCO's."""
    grain = np.random.default_rng(0).normal(128, 14, (480, 640, 3)).clip(0, 255).astype("uint8")
    (folder / "coco").mkdir()
    for number, url in enumerate(
        pq.read_table(release / "data/mscoco/test.parquet")["image_url"].to_pylist()
    ):
        Image.fromarray(np.roll(grain, number, 1)).save(folder / "coco" / url.rsplit("/", 1)[-1])
    [paper] = yaml.safe_load((HERE.parent / "config/examples/whole-paper.yaml").read_text())[
        "studies"
    ].values()
    paper["conditions"] = [name for name in paper["conditions"] if not name.startswith(("clip", "chils"))]
    with serving() as server:
        model = {
            "base_url": server.url,
            "concurrency": 128,
            "price": {"input": 1, "output": 1},
            "budget": budget,
        }
        usage = measure(workflow(folder, release, BUYER, model, **paper), folder, may_say="is used up")
        print(f"  {server.take_counts()['answered']} requests, {usage.megabytes:.0f} MB")


def batches(folder: Path, release: Path, inspect_python: str | None) -> None:
    print("batch: true, with every fault of the Batch API and ten kill -9s")
    study = {
        "datasets": ["mnist", "cifar10"],
        "conditions": ["zero_shot", "tree", "tree_described"],
        "limit": 100,
    }

    def answer(body: dict[str, Any]) -> str:
        return answer_to(*prompt_and_image(body))

    with BatchEndpoint(answer) as live:
        measure(
            workflow(folder / "live", release, "predictions", {"base_url": live.url}, **study),
            folder / "live",
        )
    fates = ["expire", "queue_full", "late", "lose_reply", "cut_download", "complete"] * 3
    with BatchEndpoint(answer, fates, most_queued=300) as server:
        model = {"base_url": server.url, "batch": True, "provider": {"batch_requests": 80}}
        command = workflow(folder / "batch", release, "predictions", model, **study)
        chance = random.Random(0)
        for kill in range(10):
            # Every other kill comes between the creation of a batch and the reply that names it.
            _kill_after_a_creation(
                command, folder / "batch", server, chance.uniform(0, 0.5) if kill % 2 else 0
            )
        measure(command, folder / "batch")
        twice = server.billed_twice - live.billed_twice
    same = predictions(folder / "batch").equals(predictions(folder / "live"))
    print(
        f"  equal to a live run: {same}; {len(server.batched)} requests billed in {len(server.batches)} "
        f"batches and {len(server.bodies)} live, against {len(live.bodies)}; {twice} billed twice"
    )


def _kill_after_a_creation(
    command: list[object], folder: Path, server: BatchEndpoint, seconds: float
) -> None:
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(map(str, command), cwd=folder, start_new_session=True, **quiet) as process:
        before = len(server.batches)
        if not seconds:
            server.after_creating = lambda: os.killpg(process.pid, signal.SIGKILL)
        while len(server.batches) == before and process.poll() is None:
            time.sleep(0.005)
        if seconds:
            time.sleep(seconds)
            os.killpg(process.pid, signal.SIGKILL)
    server.after_creating = lambda: None
    if process.returncode != -signal.SIGKILL:
        sys.exit("The run ended before it could be killed.")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (steady, uneven, memory, late_memory, batches)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path, help="a folder with the dataset card's layout")
    parser.add_argument("--inspect-python", help="a Python that has inspect_ai and openai")
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    for name in arguments.only:
        with scratch() as work:
            parts[name](work, arguments.release, arguments.inspect_python)
