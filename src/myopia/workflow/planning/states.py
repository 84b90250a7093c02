"""Short states of what cannot be a rule's input: datasets, journals, drafts and our own code.

Snakemake watches each as a param, and so reruns a job when it changes.
"""

import time
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path

from myopia.config.schema import Config, DatasetConfig, Drafted, PatchedTree, StudyConfig
from myopia.data.own_datasets import own_dataset_signature
from myopia.io.files import digest, file_sha256, workflow_root, write_text
from myopia.io.paths import BOOKKEEPING, DRAFTS, draft_file, stamp
from myopia.methods.conditions import CONDITIONS
from myopia.paper import archive
from myopia.paper.names import PAPER_DATASETS

FILE_KEYS = ("labels", "classes", "descriptions", "prompts", "tree", "questions", "traits")
_RELEASE_PARTS = ("SYNTHETIC", "data", "trees", "prompts", "predictions")
_ARCHIVE_PARTS = ("SYNTHETIC", "MYOPIA")
_NOTES = BOOKKEEPING / "written"
PACKAGE = Path(__file__).parents[2]
_USED_BY_NO_STEP = {"api.py", "cli", "classifier", "bundle"}
_AFTER_INFERENCE = {"analysis", "tables", "figures", "report"}
_ASKING_STEPS = ("weights", "draft", "fetch", "buy", "infer")
_SHIPPED_FILES = ("prompts/default.yaml", "trees/irrelevant.questions.yaml")


def archive_files(study: StudyConfig, dataset: str, live: Collection[str]) -> list[str]:
    """`live` are the conditions that one of the study's models runs."""
    if dataset not in PAPER_DATASETS:
        return []
    results = sorted(
        file.path for file in archive.result_files(dataset, study.conditions if study.reference else [])
    )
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
        return states | {"images": own_dataset_signature(entry)}
    sources = {"release": (config.release, _RELEASE_PARTS), "archive": (config.archive, _ARCHIVE_PARTS)}
    for name, (location, parts) in sources.items():
        if location and "://" not in location:
            places = [Path(location, part) for part in parts]
            states[name] = stamps(path for place in places for path in [place, *place.rglob("*")])
    return states


def stamps(paths: Iterable[Path]) -> str:
    """Changes when one of the files is edited, replaced, added or removed."""
    return digest([(str(path), stamp(path)) for path in sorted(paths) if path.is_file()])[:12]


def _notes_on(place: Path) -> Path:
    return _NOTES / digest(str(place))[:12]


def note_as_written(files: Iterable[Path]) -> None:
    for file in files:
        write_text(_notes_on(file.parent) / file.name, stamp(file))


def outside_changes(folder: Path) -> str:
    """A digest of the files in one journal folder that were put there, changed or removed by others.

    A job's own replies fill gaps, and so alter no finished result. So jobs note the files that they write.
    """
    present = {file.name: stamp(file) for file in folder.glob("*.jsonl")}
    written = {note.name: note.read_text(encoding="utf-8") for note in _notes_on(folder).glob("[!.]*")}
    unexplained = {
        name: present.get(name) for name in present | written if present.get(name) != written.get(name)
    }
    return digest(unexplained)[:12] if unexplained else "as written"


def _checksum_beside(draft: Path) -> Path:
    return draft.with_name(f".{draft.name}.sha256")


def note_as_drafted(file: Path) -> None:
    """By its content, since Snakemake touches an output after its job."""
    write_text(_checksum_beside(file), file_sha256(file))


def is_as_drafted(file: Path) -> bool:
    """A draft that is yet to be written counts as unedited, so that the run after it has nothing to do."""
    note = _checksum_beside(file)
    return not file.is_file() or (note.is_file() and note.read_text("utf-8") == file_sha256(file))


@cache
def code_digest(step: str) -> str:
    return digest([_sha256(path) for path in files_run_by(step)])[:12]


def files_run_by(step: str) -> list[Path]:
    """All of the package, apart from the folders that the step cannot use."""
    later = _AFTER_INFERENCE if step in _ASKING_STEPS else set() if step == "report" else {"report"}
    places = [place for place in PACKAGE.iterdir() if place.name not in _USED_BY_NO_STEP | later]
    places += [workflow_root() / name for name in _SHIPPED_FILES]
    places += [] if step in _ASKING_STEPS else [workflow_root() / "data/published"]
    return [path for place in sorted(places) for path in _files_at(place)]


@cache
def _files_at(place: Path) -> list[Path]:
    if place.name == "__pycache__" or place.name.startswith("."):
        return []
    if not place.is_dir():
        return [place]
    return [path for each in sorted(place.iterdir()) for path in _files_at(each)]


_sha256 = cache(file_sha256)
