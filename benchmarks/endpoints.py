"""Paid runs against a loopback endpoint, beside other clients. Rates are counted at the server."""

import argparse
import json
import os
import random
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
from measure import HERE, MYOPIA, Server, measure, scratch, serving
from PIL import Image


def make_datasets(release: Path, folder: Path, photos: int) -> None:
    """`signs` holds the GTSRB subset. `photos` holds COCO-sized images with the same classes."""
    rows = pq.read_table(release / "data/gtsrb/test.parquet").to_pylist()
    tree = json.loads((release / "trees/gtsrb.json").read_text())
    (folder / "tree.json").write_text(json.dumps(tree))
    grain = np.random.default_rng(0).normal(0, 12, (480, 640, 3))
    for number, row in enumerate(rows):
        path = folder / "signs" / str(row["label"]) / f"{number}.jpg"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(row["image"]["bytes"])
    signs = sorted((folder / "signs").rglob("*.jpg"), key=lambda path: int(path.stem))
    for number in range(photos):
        enlarged = np.asarray(Image.open(signs[number % len(signs)]).resize((640, 480)))
        path = folder / "photos" / str(number % 43) / f"{number}.jpg"
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray((enlarged + np.roll(grain, number, 1)).clip(0, 255).astype("uint8")).save(path)


def run_command(server: Server, dataset: str, concurrency: int, repeats: int, out: str) -> list[object]:
    flags = [
        "--dataset",
        dataset,
        "--tree",
        "tree.json",
        "--method",
        "tree",
        "--out",
        out,
        "--journal",
        f"replies-of-{out}",  # or a part would find the replies of those before it
        "--repeats",
        repeats,
    ]
    return [*MYOPIA, "run", *flags, "--model", "m", "--base-url", server.url, "--concurrency", concurrency]


def peer_command(
    python: str, peer: str, server: Server, dataset: str, concurrency: int, repeats: int
) -> list[object]:
    return [python, HERE / "peers.py", peer, server.url, "tree.json", dataset, concurrency, repeats]


def compare(server: Server, folder: Path, commands: dict[str, list[object]]) -> None:
    """The first command is the one that the others are measured against."""
    baseline = None
    for name, command in commands.items():
        usage, counts = measure(command, folder), server.take_counts()
        rate = counts["rate"]
        baseline = baseline or rate
        cpu = 1000 * usage.cpu_seconds / counts["answered"]
        print(
            f"  {name:22}{counts['answered']:7} requests{rate:7.0f}/s{rate / baseline:7.2f}x"
            f"{cpu:7.2f} ms CPU each{usage.megabytes:6.0f} MB",
            flush=True,
        )


def answered(server: Server) -> int:
    with urllib.request.urlopen(f"{server.url}/counts?keep") as response:
        return int(json.load(response)["answered"])


def instant(folder: Path, inspect_python: str) -> None:
    print("An endpoint that answers at once, 32 in flight")
    with serving() as server:
        peers = {"inspect": (inspect_python, 1), "sdk": (sys.executable, 1), "aiohttp": (sys.executable, 8)}
        commands = {
            name: peer_command(python, name, server, "signs", 32, n) for name, (python, n) in peers.items()
        }
        compare(
            server,
            folder,
            commands | {"myopia run": run_command(server, "signs", 32, 8, "instant.jsonl")},
        )


def crowded(folder: Path, inspect_python: str) -> None:
    """CPU time from a client's first request to its last, which holds on a busy machine too. For Linux."""
    print("An endpoint that answers at once, 128 in flight")
    with serving() as server:
        commands = {
            "inspect": peer_command(inspect_python, "inspect", server, "signs", 128, 1),
            "myopia run": run_command(server, "signs", 128, 8, "crowded.jsonl"),
        }
        for name, command in commands.items():
            cpu_seconds: dict[int, float] = {}  # by the requests answered
            with subprocess.Popen(map(str, command), cwd=folder, stderr=subprocess.DEVNULL) as process:
                while process.poll() is None:
                    ticks = Path(f"/proc/{process.pid}/stat").read_text().split()[13:15]
                    cpu_seconds.setdefault(answered(server), sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"))
                    time.sleep(0.2)
            server.take_counts()
            first, last = min(filter(None, cpu_seconds)), max(cpu_seconds)
            print(f"  {name:22}{(last - first) / (cpu_seconds[last] - cpu_seconds[first]):7.0f} a CPU second")


def slow(folder: Path, inspect_python: str) -> None:
    print("0.5 s latency, 256 in flight, 640 x 480 photos")
    with serving(latency=0.5) as server:
        config = {
            "models": {"m": {"id": "m", "base_url": server.url, "concurrency": 256}},
            "datasets": {"photos": {"images": "photos", "tree": "tree.json"}},
            "studies": {"s": {"datasets": ["photos"], "models": ["m"], "conditions": ["tree"], "repeats": 6}},
        }
        (folder / "slow.json").write_text(json.dumps(config))
        commands = {
            "aiohttp": peer_command(sys.executable, "aiohttp", server, "photos", 256, 6),
            "myopia workflow": [
                *MYOPIA,
                "workflow",
                "predictions",
                "--cores",
                8,
                "--configfile",
                "slow.json",
            ],
        }
        compare(server, folder, commands)


def limited(folder: Path, inspect_python: str) -> None:
    print("An endpoint that admits 40 at a time, 0.25 s latency, Retry-After: 1, concurrency 256")
    with serving(latency=0.25, admits=40) as server:
        measure(run_command(server, "signs", 256, 2, "limited.jsonl"), folder)
        counts = server.take_counts()
    refused = counts["refused"] / (counts["refused"] + counts["answered"])
    print(f"  {counts['rate'] / 160:.0%} of its capacity, {refused:.1%} of requests refused")


def faulty(folder: Path, inspect_python: str) -> None:
    print("20% of requests fail in five ways, ten kill -9s, 16 in flight")

    def predictions(out: str) -> dict[str, int]:
        records = map(json.loads, (folder / out).read_text().splitlines())
        return {record["image_id"]: record["prediction"] for record in records}

    with serving() as server:
        measure(run_command(server, "signs", 16, 1, "clean.jsonl"), folder)
        needed = server.take_counts()["answered"]
    with serving(latency=0.02, failing=0.2) as server:
        command = run_command(server, "signs", 16, 1, "faulty.jsonl")
        for moment in sorted(random.sample(range(1, int(0.9 * needed)), 10)):
            with subprocess.Popen(map(str, command), cwd=folder, stderr=subprocess.DEVNULL) as process:
                before = answered(server)
                while answered(server) < max(moment, before + 1) and process.poll() is None:
                    time.sleep(0.01)
                process.kill()
        measure(command, folder)
        twice = server.take_counts()["answered"] - needed
    same = predictions("faulty.jsonl") == predictions("clean.jsonl")
    print(f"  equal to a clean run: {same}; {twice} of {needed} bought twice, of at most 160 in flight")


def memory(folder: Path, inspect_python: str) -> None:
    print("Peak memory on photos, 256 in flight")
    with serving(latency=0.05) as server:
        for limit in (500, 2000):
            usage = measure(
                [*run_command(server, "photos", 256, 1, f"{limit}.jsonl"), "--limit", limit], folder
            )
            print(f"  {limit} photos: {usage.megabytes:.0f} MB")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (instant, crowded, slow, limited, faulty, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path, help="a folder with the dataset card's layout")
    parser.add_argument(
        "--inspect-python", default=sys.executable, help="a Python that has inspect_ai and openai"
    )
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    with scratch() as work:
        make_datasets(arguments.release, work, photos=2000 if {"slow", "memory"} & set(arguments.only) else 0)
        for name in arguments.only:
            parts[name](work, arguments.inspect_python)
