"""Snakemake reads config files before our code does, as plain YAML. This puts back what that loses."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from myopia.config.config_files import MAX_MEGABYTES, check_size, read_config_file
from myopia.errors import MyopiaError
from myopia.io.files import read_text

_Readings = tuple[Any, Any]  # one part of a file: as Snakemake reads it, and as we do
_TEMPLATED = "__use_yte__"  # such a file holds code, which only Snakemake runs
_CATALOGUES = ("models", "datasets", "studies")


def as_typed(values: Mapping[str, Any], files: Sequence[Path]) -> Mapping[str, Any]:
    """`values` with our reading of each part that came from one of the files. A repeated key is an error.

    They may also hold values from --config, or be one section of a larger workflow's config.
    """
    check_size(values)
    parts = [part for file in reversed(files) for part in _possible_configs(_read_twice(file))]
    return _retyped(values, parts) or {}


def check_for_snakemake(file: Path) -> None:
    """Raise our error for a file that Snakemake would fail on or misread."""
    if _TEMPLATED not in read_text(file, MAX_MEGABYTES):
        read_config_file(file)
    try:
        file.read_text("utf-8")
    except UnicodeDecodeError:
        raise MyopiaError(f"{file}: Snakemake reads only UTF-8. Save it in that encoding.") from None


def _read_twice(file: Path) -> _Readings:
    if not file.is_file() or _TEMPLATED in (text := read_text(file, MAX_MEGABYTES)):  # a pipe is spent
        return {}, {}
    ours = read_config_file(file)
    with suppress(ValueError):
        return json.loads(text), ours
    with suppress(ValueError, yaml.YAMLError):
        return yaml.safe_load(text), ours
    return {}, {}


def _possible_configs(readings: _Readings) -> Iterator[_Readings]:
    yield readings
    for key, _, inside in _entries(readings):
        if key not in _CATALOGUES:
            yield from _possible_configs(inside)


def _entries(readings: _Readings) -> Iterator[tuple[Any, str, _Readings]]:
    """Each key in both readings, with its value in both. They are in the same order."""
    theirs, ours = readings
    if isinstance(theirs, dict) and isinstance(ours, dict):
        same_keys = [key for key in theirs if key in ours]
        pairs = (
            zip(theirs, ours, strict=True)
            if len(theirs) == len(ours)
            else zip(same_keys, same_keys, strict=True)
        )
        yield from ((their_key, key, (theirs[their_key], ours[key])) for their_key, key in pairs)


def _retyped(value: Any, parts: Sequence[_Readings]) -> Any:
    """`parts` are what the files have at this place, the last file first."""
    for theirs, ours in parts:
        if theirs == value:
            return ours
    if not isinstance(value, Mapping):
        return value
    typed_keys: dict[Any, str] = {}
    below: dict[Any, list[_Readings]] = {key: [] for key in value}
    for their_key, key, inside in (entry for part in parts for entry in _entries(part)):
        if their_key in value:
            typed_keys.setdefault(their_key, key)
            below[their_key].append(inside)
    return {typed_keys.get(key, key): _retyped(inside, below[key]) for key, inside in value.items()}
