"""A digest of the code that a step runs, since Snakemake does not see edits to a library."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from myopia.io.files import digest, file_sha256, workflow_root

PACKAGE = Path(__file__).parents[2]
# Parsing would be exact, but takes a third of Snakemake's own start-up.
_IMPORT = re.compile(r"^ *(?:from (myopia[\w.]*) import (\([^)]*\)|.*)|import (myopia[\w.]*))", re.MULTILINE)
_RESOLVED_BY_NAME = re.compile(r'f"(myopia[\w.]*)\.\{')
_SHIPPED_DATA = re.compile(r'workflow_root\(\) / "((?:prompts|trees|data)/[^"]+)"')


@cache
def code_digest(step: str) -> str:
    return digest([_sha256(path) for path in sorted(files_run_by(f"myopia.workflow.steps.{step}"))])[:12]


def files_run_by(module: str) -> set[Path]:
    """The modules that it can import, at any depth, with the data files beside them and those they name."""
    found: set[Path] = set()
    waiting = _source_of(module)
    while waiting:
        path = waiting.pop()
        if path not in found:
            found.add(path)
            waiting += _used_by(path)
    return found


@cache
def _used_by(path: Path) -> list[Path]:
    if path.suffix != ".py":
        return []
    if path.name == "__init__.py":  # these import nothing until asked
        return list(_data_beside(path.parent))
    text = path.read_text(encoding="utf-8")
    used = [folder / "__init__.py" for folder in path.parents if folder.is_relative_to(PACKAGE)]
    for package, names, module in _IMPORT.findall(text):
        used += _source_of(package or module)
        if package and _place(package).is_dir():
            used += [file for name in re.findall(r"\w+", names) for file in _source_of(f"{package}.{name}")]
    for package in _RESOLVED_BY_NAME.findall(text):
        used += _place(package).rglob("*.py")
    for name in _SHIPPED_DATA.findall(text):
        used += _files_at(workflow_root() / name)
    return used


def _place(module: str) -> Path:
    return PACKAGE.joinpath(*module.split(".")[1:])


def _source_of(module: str) -> list[Path]:
    path = _place(module).with_suffix(".py")
    return [path] if path.is_file() else []


def _data_beside(package: Path) -> Iterator[Path]:
    for path in package.iterdir():
        is_code = path.suffix == ".py" or (path / "__init__.py").is_file()
        if not is_code and path.name not in ("__pycache__", "bundle") and not path.name.startswith("."):
            yield from _files_at(path)


def _files_at(path: Path) -> list[Path]:
    return [file for file in [path, *path.rglob("*")] if file.is_file()]


_sha256 = cache(file_sha256)
