"""A config's YAML or JSON, in which names stay as typed and a repeated key is an error.

YAML would read `010` as 8, `1.10` as 1.1 and `no` as false. Here such values stay text, and the schema turns
text into a number or a truth value where a key takes one.
"""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from myopia.config.schema import Config
from myopia.errors import MyopiaError
from myopia.io.documents import TAG, parse_json, parse_yaml
from myopia.io.files import read_text

MAX_MEGABYTES = 2
MAX_VALUES = 200_000
MAX_LEVELS = 20
_UNTYPED_IN_THE_SCHEMA = {("models", "extra_body"), ("models", "provider")}
_ALL_TEXT = {("datasets", "classes"), ("datasets", "descriptions")}
_SAMPLE = ("studies", "sample")  # part of each reply's key, so a number is read as it always was
_MERGE = "<<"
_TEMPLATED = "__use_yte__"  # such a file holds code, which only Snakemake runs


def read_config_file(path: Path) -> dict[str, Any]:
    text = read_text(path, MAX_MEGABYTES)
    parse = parse_json if _is_json(path, text) else parse_yaml
    content = _values(parse(text, path, scalar=lambda node: node) or {}, str(path), ())
    if not isinstance(content, dict | None):
        raise MyopiaError(f"{path}: expected `key: value` lines, as `myopia init` writes them.")
    return content or {}


def _is_json(path: Path, text: str) -> bool:
    return path.suffix.lower() == ".json" and text.lstrip().startswith("{")


def read_config_value(key: str, text: str) -> Any:
    """The value in `--config KEY=VALUE`."""
    if not text.startswith(("[", "{")):
        return text
    source = f"--config {key}"
    return _values(parse_yaml(text, source, scalar=lambda node: node), source, (key,))


def overlaid(base: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    """Mappings are joined key by key, and any other value is replaced."""
    values = dict(base)
    for key, value in over.items():
        both_map = isinstance(values.get(key), Mapping) and isinstance(value, Mapping | None)
        values[key] = overlaid(values[key], value or {}) if both_map else value
    return values


def check_size(values: object, source: str = "config") -> None:
    stack, seen = [(values, 0)], 0
    while stack:
        value, level = stack.pop()
        seen += 1
        if level > MAX_LEVELS or seen > MAX_VALUES:
            raise MyopiaError(f"{source}: more than {MAX_VALUES:,} values or {MAX_LEVELS} levels of nesting.")
        inside = value.values() if isinstance(value, Mapping) else value if isinstance(value, list) else []
        stack.extend((each, level + 1) for each in inside)


def _values(document: Any, source: str, keys: tuple[str, ...]) -> Any:
    check_size(document, source)

    def convert(value: Any, keys: tuple[str, ...]) -> Any:
        if isinstance(value, dict):
            return {key: convert(inside, (*keys, key)) for key, inside in _merged(value, source).items()}
        if isinstance(value, list):
            return [convert(inside, (*keys, "")) for inside in value]
        return _scalar(value, keys) if isinstance(value, yaml.ScalarNode) else value

    return convert(document, keys)


def _merged(entries: dict[str, Any], source: str) -> dict[str, Any]:
    """With the entries that `<<: *name` brings in. The mapping's own win, and then the first named."""
    given = entries.get(_MERGE, [])
    merged: dict[str, Any] = {}
    for base in reversed(given if isinstance(given, list) else [given]):
        if not isinstance(base, dict):
            raise MyopiaError(f"{source}: << takes the alias of a mapping, as in *name.")
        merged |= _merged(base, source)
    return merged | {key: value for key, value in entries.items() if key != _MERGE}


def _scalar(node: yaml.ScalarNode, keys: tuple[str, ...]) -> Any:
    setting, kind, text = keys[0:3:2], node.tag.removeprefix(TAG), node.value
    if kind not in ("null", "bool", "int", "float") or (setting in _ALL_TEXT and len(keys) > 3):
        return text
    try:
        value = yaml.constructor.SafeConstructor().construct_object(node)
    except (ValueError, KeyError, IndexError):
        return text
    if value is None or setting in _UNTYPED_IN_THE_SCHEMA:
        return value
    if isinstance(value, bool):
        return text
    return value if str(value) == text or setting == _SAMPLE else text


def check_for_snakemake(file: Path) -> None:
    """Raise our error for a file that Snakemake would fail on or misread."""
    if _TEMPLATED not in read_text(file, MAX_MEGABYTES):
        read_config_file(file)
    try:
        file.read_text("utf-8")
    except UnicodeDecodeError:
        raise MyopiaError(f"{file}: Snakemake reads only UTF-8. Save it in that encoding.") from None


def as_typed(values: Mapping[str, Any], files: Sequence[Path]) -> Mapping[str, Any]:
    """Snakemake has read these files as plain YAML. This puts back our reading of what came from them.

    `values` may also hold some from --config, or be one section of a larger workflow's config.
    """
    check_size(values)
    ours: dict[str, Any] = {}
    theirs: dict[str, Any] = {}
    for file in files:
        if file.is_file() and _TEMPLATED not in (text := read_text(file, MAX_MEGABYTES)):  # a pipe is spent
            ours = overlaid(ours, read_config_file(file))
            plain = json.loads(text) if _is_json(file, text) else yaml.safe_load(text)
            theirs = overlaid(theirs, plain or {})
    for section in ours.keys() & theirs.keys() - Config.model_fields.keys():
        values = _retyped(values, theirs[section], ours[section])
    return dict(_retyped(values, theirs, ours))


def _retyped(value: Any, theirs: Any, ours: Any) -> Any:
    if value == theirs:
        return ours
    if not all(isinstance(each, Mapping) for each in (value, theirs, ours)):
        return value
    misread = [key for key in theirs if key not in ours]
    typed = dict(zip(misread, (key for key in ours if key not in theirs), strict=False))
    value, theirs = ({typed.get(key, key): each[key] for key in each} for each in (value, theirs))
    return {key: _retyped(inside, theirs.get(key), ours.get(key)) for key, inside in value.items()}
