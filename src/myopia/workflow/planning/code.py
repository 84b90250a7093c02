"""A digest of the code that a step runs, since Snakemake does not see edits to a library."""

from functools import cache
from pathlib import Path

from myopia.io.files import digest, file_sha256, workflow_root

PACKAGE = Path(__file__).parents[2]
_USED_BY_NO_STEP = {"api.py", "cli", "classifier", "pack", "bundle"}
_AFTER_INFERENCE = {"analysis", "tables", "figures", "report"}
_ASKING_STEPS = ("weights", "draft", "fetch", "buy", "infer")
_SHIPPED_FILES = ("prompts/default.yaml", "trees/irrelevant.questions.yaml")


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
