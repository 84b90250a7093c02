"""Where downloads, drafts and a study's files go. A name may be a wildcard such as "{study}"."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

RELEASE_CACHE = Path("data/release")
ARCHIVE_CACHE = Path("data/archive")
DOWNLOADS = Path("data/downloads")
FEATURE_CACHE = Path("data/cache/features")
JOURNAL_CACHE = Path("data/cache/journal")
BOOKKEEPING = Path(".snakemake/myopia")
DRAFTS = {"tree": "{}.yaml", "questions": "pools/{}.yaml", "traits": "traits/{}.csv"}  # by a dataset's key


def stamp(path: Path) -> str:
    """Changes when the file is edited or replaced, even with an older one."""
    return file_state(path.stat())


def file_state(status: os.stat_result) -> str:
    """cp -p, rsync and unzip set the time of modification, and cannot set the time of change."""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def weights_note(model: str) -> Path:
    return Path("results/weights", f"{model}.txt")


class LongTables(NamedTuple):
    """A study's merged results: one file of each kind for each dataset."""

    predictions: Sequence[Path]
    decisions: Sequence[Path]
    provenance: Sequence[Path]


def is_of_one_dataset(path: Path) -> bool:
    return path.match("results/shards/*/*/*/*") or path.parent.name in ("inputs", *LongTables._fields)


@dataclass(frozen=True)
class Layout:
    study: str
    root: Path = Path()

    @property
    def folder(self) -> Path:
        return self.root / "results" / self.study

    def receipt(self, dataset: str) -> Path:
        return self.folder / "inputs" / f"{dataset}.json"

    def shard(self, dataset: str, model: str, condition: str, shard: str) -> Path:
        return self.root / "results/shards" / self.study / dataset / model / f"{condition}.{shard}.jsonl"

    def bought(self, model: str) -> Path:
        return self.folder / "bought" / f"{model}.txt"

    def long_tables(self, datasets: Sequence[str]) -> LongTables:
        kinds = zip(LongTables._fields, ("parquet", "parquet", "json"), strict=True)
        files = ([self.folder / kind / f"{name}.{suffix}" for name in datasets] for kind, suffix in kinds)
        return LongTables(*files)

    def table(self, name: str, suffix: str) -> Path:
        return self.folder / "tables" / f"{name}.{suffix}"

    def figure(self, name: str, suffix: str) -> Path:
        return self.folder / "figures" / f"{name}.{suffix}"

    def verify(self, suffix: str) -> Path:
        return self.folder / f"verify.{suffix}"

    @property
    def headline(self) -> Path:
        return self.folder / "headline.txt"

    @property
    def laid_out(self) -> Path:
        return self.folder / "tables.json"

    @property
    def report(self) -> Path:
        return self.folder / "report.html"


def draft_file(key: str, dataset: str) -> Path:
    return Path("results/trees", DRAFTS[key].format(dataset))
