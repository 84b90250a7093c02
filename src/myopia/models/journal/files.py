"""A journal's folders, files and lines. A torn or corrupt line costs that one reply, and no other."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from myopia.errors import from_a_later_release

ANSWERS_SUFFIX = ".answers.jsonl"  # of a recorded answer table, which is no journal file
JOURNAL_VERSION = 2  # in version 1, a key depended on the image's id
LINE_START = b'{"version":'

Entry = dict[str, Any]


def journal_files(folder: Path) -> list[Path]:
    """Earlier releases kept a model's replies in a subfolder for each dataset."""
    files = [*sorted(folder.glob("*/*.jsonl")), *sorted(folder.glob("*.jsonl"))]
    return [path for path in files if path.is_file() and not path.name.endswith(ANSWERS_SUFFIX)]


@dataclass(frozen=True)
class JournalFolders:
    home: Path  # new replies go here
    earlier: tuple[Path, ...] = ()  # where earlier releases kept this model's replies, the likeliest first
    others: tuple[Path, ...] = ()  # where they kept some model's, which may be this one under another name
    recorded: Path | None = None  # a read-only folder, with a subfolder for each model

    @property
    def own(self) -> list[Path]:
        return _distinct([*self.earlier, self.home])

    def own_files(self) -> list[Path]:
        return [path for folder in self.own for path in journal_files(folder)]

    def other_files(self) -> list[Path]:
        others = _distinct([*self.own, *self.others])[len(self.own) :]
        return [path for folder in others for path in journal_files(folder) if path.parent != folder]

    def recorded_files(self) -> list[Path]:
        models = sorted(self.recorded.glob("*/")) if self.recorded else []
        return [path for folder in models for path in journal_files(folder)]


def _distinct(folders: Iterable[Path]) -> list[Path]:
    by_place: dict[Path, Path] = {}
    for folder in folders:
        by_place.setdefault(folder.resolve(), folder)
    return list(by_place.values())


def is_server(origin: str) -> bool:
    return origin.startswith(("http://", "https://"))


@dataclass(frozen=True)
class Origins:
    """An origin is what can change a reply and is not in its key: a server's address, or a local dtype."""

    own: str
    same: frozenset[str] = frozenset()  # where the user says that the same model was served
    any_server: bool = False  # the user says so of every server
    separate: frozenset[str] = frozenset()  # those of the config's other models with this id

    def is_same(self, origin: str) -> bool:
        return origin == self.own or origin in self.same or (self.any_server and self._is_unknown(origin))

    def is_in_doubt(self, origin: str) -> bool:
        """Another server may have run the same model or another, and only the user can say."""
        return self._is_unknown(origin) and not self.is_same(origin)

    def _is_unknown(self, origin: str) -> bool:
        return is_server(self.own) and is_server(origin) and origin not in self.separate


def as_line(entry: Mapping[str, Any]) -> bytes:
    return json.dumps(entry, separators=(",", ":")).encode() + b"\n"


def read_entries(path: Path) -> Iterator[Entry]:
    with path.open("rb") as file:
        yield from filter(None, (parse_line(line, path) for line in file))


def parse_line(line: bytes, path: Path) -> Entry | None:
    """A sound line may follow the stump of a torn one."""
    entry = _parse(line) or _parse(line[max(0, line.rfind(LINE_START)) :])
    if entry is None:
        return None
    if entry["version"] > JOURNAL_VERSION:
        raise from_a_later_release(path)
    is_reply = isinstance(entry.get("key"), str) and isinstance(entry.get("reply"), dict)
    is_attempt = "key" not in entry and isinstance(entry.get("unanswered"), dict)
    return entry if is_reply or is_attempt else None


def _parse(line: bytes) -> Entry | None:
    try:
        entry = from_json(line, cache_strings="keys")
    except ValueError:
        try:
            entry = json.loads(line)  # slower, but it accepts the half emoji that some servers send
        except (ValueError, RecursionError):
            return None
    return entry if isinstance(entry, dict) and isinstance(entry.get("version"), int) else None


def what_was_said(reply: Mapping[str, Any]) -> tuple[object, ...]:
    """Of a stored reply: its text, outcome and logprobs."""
    logprobs = within(reply, "raw", "choices", 0, "logprobs") or reply.get("first_tokens")
    return reply.get("text"), reply.get("outcome", "answered"), logprobs


def within(value: Any, *path: str | int) -> Any:
    """A part of a server's JSON, or None where that has another shape."""
    for step in path:
        if isinstance(step, int):
            value = value[step] if isinstance(value, list) and step < len(value) else None
        else:
            value = value.get(step) if isinstance(value, dict) else None
    return value


def amount(value: object) -> float | None:
    """A server's count or price, unless it is no such thing."""
    return value if isinstance(value, int | float) and 0 <= value < 1e15 else None
