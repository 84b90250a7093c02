"""Where a study's files go. The Snakefile passes wildcards such as "{study}" for the names."""

from dataclasses import dataclass
from pathlib import Path

RELEASE_CACHE = Path("data/release")
ARCHIVE_CACHE = Path("data/archive")
DOWNLOADS = Path("data/downloads")
FEATURE_CACHE = Path("data/cache/features")


def drafted_tree(dataset: str, root: Path = Path()) -> Path:
    return root / "results/trees" / f"{dataset}.yaml"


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

    def predictions(self, dataset: str) -> Path:
        return self.folder / "predictions" / f"{dataset}.parquet"

    def decisions(self, dataset: str) -> Path:
        return self.folder / "decisions" / f"{dataset}.parquet"

    def provenance(self, dataset: str) -> Path:
        return self.folder / "provenance" / f"{dataset}.json"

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
    def report(self) -> Path:
        return self.folder / "report.html"
