"""Time and peak memory at the paper's size and at ten times it. All the data here is made up."""

import argparse
import json
import shutil
from collections.abc import Callable
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from measure import MYOPIA, Usage, measure, scratch, serving
from PIL import Image

from myopia.trees.tree import Leaf, Node, Tree
from myopia.trees.tree_files import write_tree


def tenths(labels: range) -> Node | Leaf:
    if len(labels) == 1:
        return Leaf(labels[0])
    size = len(labels) // 10
    parts = {f"part {letter}": tenths(labels[n * size :][:size]) for n, letter in enumerate("abcdefghij")}
    return Node(f"Which tenth of {labels[0]} to {labels[-1]} is it in?", parts)


def make_dataset(folder: Path, images: int, classes: int) -> None:
    for number in range(images):
        path = folder / "images" / f"class{number % classes:04}" / f"{number}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (32, 32), (number * 5 % 256, number * 11 // 256 % 256, number * 3 % 251)).save(path)
    root = tenths(range(classes))
    assert isinstance(root, Node)
    write_tree(
        Tree(root, names={label: f"class{label:04}" for label in range(classes)}), folder / "tree.json"
    )


def run_flags(url: str, out: str) -> list[object]:
    flags = [
        "--dataset",
        "images",
        "--tree",
        "tree.json",
        "--method",
        "tree",
        "--model",
        "m",
        "--base-url",
        url,
    ]
    return [*MYOPIA, "run", *flags, "--concurrency", 64, "--journal", "journal", "--out", out]


def inference(folder: Path, factor: int, release: Path) -> dict[str, Usage]:
    """5,000 images and 100 classes, and then a resume from that journal and as many replies again."""
    make_dataset(folder, 5000 * factor, 100 * factor)
    with serving() as server:
        first = measure(run_flags(server.url, "first.jsonl"), folder)
        bought = server.take_counts()["answered"]
    [journal] = (folder / "journal").glob("*.jsonl")
    with journal.open() as lines, journal.with_name("0.jsonl").open("w") as others:
        entry = json.loads(next(lines))
        for number in range(100_000 * factor - bought):
            others.write(json.dumps(entry | {"key": f"{number:064x}"[::-1]}) + "\n")
    resumed = measure(run_flags(server.url, "again.jsonl"), folder)
    return {f"inference, {bought:,} requests": first, f"resume, {100_000 * factor:,} replies": resumed}


def limited(folder: Path, factor: int, release: Path) -> dict[str, Usage]:
    """A second run on 50 images should hardly notice how many others the folder holds."""
    make_dataset(folder, 5000 * factor, 10)
    with serving() as server:
        runs = [measure([*run_flags(server.url, f"{n}.jsonl"), "--limit", 50], folder) for n in range(2)]
    return {f"second run on 50 of {5000 * factor:,} images": runs[1]}


def planner(folder: Path, factor: int, release: Path) -> dict[str, Usage]:
    study = {"datasets": ["starter-mnist"], "models": ["m"], "shards": 100 * factor}
    config = {"models": {"m": {"id": "m", "base_url": "http://127.0.0.1:9/v1"}}, "studies": {"s": study}}
    (folder / "config.json").write_text(json.dumps(config))
    dry_run = [*MYOPIA, "workflow", "tables", "--dry-run", "--configfile", "config.json"]
    return {f"planner, {200 * factor:,} shards": measure(dry_run, folder)}


def analysis(folder: Path, factor: int, release: Path) -> dict[str, Usage]:
    """The release, with each image and all its predictions repeated under new ids."""
    shutil.copytree(release, folder / "release", copy_function=shutil.copyfile)
    (folder / "release/SYNTHETIC").touch()  # so that it need not have the card's sizes
    rows = 0
    for path in [
        *(folder / "release").glob("data/*/test.parquet"),
        *(folder / "release").glob("predictions/*.parquet"),
    ]:
        table = pq.read_table(path)
        column, ids = table.schema.get_field_index("image_id"), table["image_id"].to_pylist()
        copies = [
            table.set_column(column, "image_id", pa.array([f"{i}-{n}" for i in ids])) for n in range(factor)
        ]
        pq.write_table(pa.concat_tables(copies), path)
        rows += factor * len(table) * (path.parent.name == "predictions")
    options = ["--cores", 2, "--config", "study=paper", "release=release", "archive="]
    return {
        f"{target}, {rows:,} rows": measure([*MYOPIA, "workflow", target, *options], folder)
        for target in ("tables", "report")
    }


if __name__ == "__main__":
    parts: dict[str, Callable[[Path, int, Path], dict[str, Usage]]] = {
        part.__name__: part for part in (planner, analysis, inference, limited)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path, help="a folder with the dataset card's layout")
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    for name in arguments.only:
        with scratch() as small, scratch() as large:
            results = parts[name](small, 1, arguments.release), parts[name](large, 10, arguments.release)
        for (name_1, one), (name_10, ten) in zip(results[0].items(), results[1].items(), strict=True):
            print(f"{name_1}: {one.cpu_seconds:.1f} CPU s, {one.megabytes:.0f} MB")
            print(
                f"{name_10}: {ten.cpu_seconds:.1f} CPU s ({ten.cpu_seconds / one.cpu_seconds:.1f} times), "
                f"{ten.megabytes:.0f} MB ({ten.megabytes / one.megabytes:.1f} times)",
                flush=True,
            )
