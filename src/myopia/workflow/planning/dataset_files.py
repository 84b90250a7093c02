"""The files behind a dataset, and a short state for each that changes when the file does."""

import time
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from myopia.config.naming import reading_options
from myopia.config.schema import Config, DatasetConfig, Drafted, PatchedTree, StudyConfig
from myopia.data.own_datasets import own_dataset_signature
from myopia.io.files import file_sha256
from myopia.io.paths import DRAFTS, draft_file
from myopia.methods.conditions import CONDITIONS
from myopia.paper import archive
from myopia.paper.names import PAPER_DATASETS
from myopia.workflow.planning.journal_state import stamps

FILE_KEYS = ("labels", "classes", "descriptions", "prompts", "tree", "questions", "traits")
_RELEASE_PARTS = ("SYNTHETIC", "data", "trees", "prompts", "predictions")
_ARCHIVE_PARTS = ("SYNTHETIC", "MYOPIA")


def archive_files(study: StudyConfig, dataset: str, live: Collection[str]) -> list[str]:
    """`live` are the conditions that one of the study's models runs."""
    if dataset not in PAPER_DATASETS:
        return []
    results = archive.result_files(dataset, study.conditions) if study.reference else []
    return results + archive.prompt_files(live)


def named_files(entry: DatasetConfig) -> dict[str, Path]:
    """The files that exist of those that a dataset's entry names, apart from its images, by key."""
    named = {key: getattr(entry, key) for key in FILE_KEYS}
    for name, tree in entry.other_trees.items():
        named[f"other_trees.{name}"] = tree.patch if isinstance(tree, PatchedTree) else tree
    return {key: Path(path) for key, path in named.items() if isinstance(path, str) and Path(path).is_file()}


def drafted_files(entry: DatasetConfig, dataset: str, conditions: Collection[str]) -> dict[str, Path]:
    """What a model is to write before these conditions can run, by key."""
    rows = [CONDITIONS[name] for name in conditions]
    is_needed = {
        "tree": any(row.uses_tree for row in rows),
        "questions": any(row.uses_pool for row in rows),
        "traits": any(row.uses_traits for row in rows),
    }
    drafted = (key for key in DRAFTS if isinstance(getattr(entry, key), Drafted))
    return {key: draft_file(key, dataset) for key in drafted if is_needed[key]}


def is_dated_in_the_future(path: Path) -> bool:
    """Snakemake fails a job whose output is older than such an input, as after a copy between time zones."""
    return path.exists() and max(path.stat().st_mtime, path.lstat().st_mtime) > time.time()


def file_states(config: Config, dataset: str) -> dict[str, str]:
    """Snakemake compares times, and so would miss a file that is replaced with an older one."""
    entry = config.datasets.get(dataset, DatasetConfig())
    states = {key: file_sha256(path)[:12] for key, path in named_files(entry).items()}
    if dataset not in PAPER_DATASETS:
        options = reading_options(entry)
        if entry.fit_split:
            states["fit_split"] = own_dataset_signature(replace(options, split=entry.fit_split))
        return states | {"images": own_dataset_signature(options)}
    sources = {"release": (config.release, _RELEASE_PARTS), "archive": (config.archive, _ARCHIVE_PARTS)}
    for name, (location, parts) in sources.items():
        if location and "://" not in location:
            places = [Path(location, part) for part in parts]
            states[name] = stamps(path for place in places for path in [place, *place.rglob("*")])
    return states
