"""JSON and YAML files in which every scalar stays the text typed, and repeated keys are noticed."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from myopia.errors import MyopiaError
from myopia.files import read_text

MOST_VALUES = 500_000  # with YAML aliases written out
MOST_NESTING = 400

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


class Entries(dict[str, Any]):
    """A mapping that keeps the first value of a repeated key, and lists such keys."""

    def __init__(self, pairs: Iterable[tuple[str, Any]] = (), line: int | None = None) -> None:
        self.line = line
        self.repeated: list[str] = []
        for key, value in pairs:
            if key in self:
                self.repeated.append(key)
            else:
                self[key] = value


def read_document(path: Path) -> Any:
    """Nested `Entries`, lists and strings. Only JSON has None, True and False; an empty YAML file is ""."""
    text = read_text(path)
    return parse_json(text, path) if path.suffix.lower() == ".json" else _parse_yaml(text, path)


def parse_json(text: str, path: Path, first_line: int = 1) -> Any:
    try:
        value = json.loads(
            text, object_pairs_hook=Entries, parse_int=str, parse_float=str, parse_constant=str
        )
        if _SURROGATE_ESCAPE.search(text):
            json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise MyopiaError(f"{path}, line {line}: not valid JSON ({error.msg}).") from error
    except UnicodeEncodeError as error:
        raise MyopiaError(f"{path}: a \\u escape is half of a character. Type the character.") from error
    except RecursionError as error:
        raise MyopiaError(f"{path}: nested too deeply to be read.") from error
    return value


@dataclass
class _OpenCollection:
    start: Any  # the event that opened it
    values_before: int
    items: list[Any] = field(default_factory=list)


def _parse_yaml(text: str, path: Path) -> Any:
    text = text.replace("\xa0", " ")  # text pasted from a web page is indented with no-break spaces
    try:
        return _build(yaml.parse(text, Loader=_LOADER), path)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        if "nesting depth" in str(error.problem):  # recent releases of libyaml have a limit of their own
            raise MyopiaError(f"{path}, line {line}: nested too deeply to be read.") from error
        lines = text.split("\n")[line - 1 : line]
        remedy = (
            "Indent with spaces, not tabs."
            if lines and "\t" in lines[0]
            else "Check the indentation, and put quotes around text that holds any of : # { } [ ] , ?"
        )
        raise MyopiaError(f"{path}, line {line}: not valid YAML ({error.problem}). {remedy}") from error
    except (yaml.YAMLError, UnicodeError) as error:
        raise MyopiaError(f"{path}: holds a control character, which YAML forbids. Remove it.") from error


def _build(events: Iterable[Any], path: Path) -> Any:
    """Works from the parser's events, so that a file past a limit is refused before it is expanded."""
    top = _OpenCollection(None, 0)
    stack = [top]
    anchors: dict[str, tuple[Any, int]] = {}
    values = 0
    value: Any
    for event in events:
        line = event.start_mark.line + 1
        if isinstance(event, yaml.CollectionStartEvent):
            stack.append(_OpenCollection(event, values))
            if len(stack) > MOST_NESTING:
                raise MyopiaError(f"{path}, line {line}: nested too deeply (limit: {MOST_NESTING} levels).")
            continue
        before = values
        if isinstance(event, yaml.ScalarEvent):
            value, anchor = event.value, event.anchor
            values += 1 + len(event.value) // 100  # aliases to one long text multiply it too
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise MyopiaError(
                    f"{path}, line {line}: the alias *{event.anchor} must come after the end of "
                    f"&{event.anchor}. If it is meant as text, put it in quotes."
                )
            (value, size), anchor = anchors[event.anchor], None
            values += size
        elif isinstance(event, yaml.CollectionEndEvent):
            closed = stack.pop()
            value, anchor, before = _close(closed, path), closed.start.anchor, closed.values_before
            values += 1
        else:
            continue
        if values > MOST_VALUES:
            raise MyopiaError(f"{path}: more than the limit of {MOST_VALUES:,} values, counting aliases.")
        if anchor:
            anchors[anchor] = value, values - before
        stack[-1].items.append(value)
    documents = [document for document in top.items if document != ""]
    if len(documents) > 1:
        raise MyopiaError(f"{path}: holds several YAML documents, separated by ---. Keep one.")
    return documents[0] if documents else ""


def _close(collection: _OpenCollection, path: Path) -> Entries | list[Any]:
    if isinstance(collection.start, yaml.SequenceStartEvent):
        return collection.items
    keys, line = collection.items[::2], collection.start.start_mark.line + 1
    if not all(isinstance(key, str) for key in keys):
        raise MyopiaError(f"{path}, line {line}: a key here starts with [ or {{. Put it in quotes.")
    return Entries(zip(keys, collection.items[1::2], strict=True), line)
