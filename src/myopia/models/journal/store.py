"""The journal of one model: every reply that it gave, found by what was sent."""

from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, NamedTuple

from myopia.models.backend import Order
from myopia.models.interface import Reply, Stopped
from myopia.models.journal.folders import JournalFolders, Origins
from myopia.models.journal.index import KeyIndex
from myopia.models.journal.lines import Entry, parse_line, what_was_said
from myopia.models.journal.writer import Writer

MAX_OPEN_FILES = 64
ROUNDING = 0.05  # of a probability, in half precision
_REPLY_FIELDS = frozenset(Reply.__dataclass_fields__)


class Stored(NamedTuple):
    reply: Reply
    recorded: bool = False  # it comes from a read-only folder of recorded replies
    has_rival: bool = False  # a file beside its own holds a different reply


class Found(NamedTuple):
    entry: Entry
    path: Path


class Journal:
    def __init__(self, folders: JournalFolders, origins: Origins, in_flight: int = 1) -> None:
        self.folders = folders
        self.writer = Writer(folders.home, in_flight)
        self.on_use: Callable[[Found], None] = lambda found: None
        self._origins = origins
        self._readers: dict[Path, IO[bytes]] = {}
        self.refresh()

    def refresh(self) -> None:
        """Take in what other writers have added."""
        recorded, own = self.folders.recorded_files(), self.folders.own_files()
        self._recorded, self._own = set(recorded), set(own)
        files = list(dict.fromkeys([*recorded, *own, *self.folders.other_files()]))
        self._index = KeyIndex(files, str(self.folders.home.resolve()))
        own_folders = self.folders.own
        self._folder_ranks = {folder.name: own_folders.index(folder) for folder in reversed(own_folders)}

    def find(self, order: Order) -> Stored | None:
        """It stops the run if the only reply is from a server that may have run another model."""
        found = self.entries(*order.keys)
        usable = [each for each in found if self._is_of_this_model(each)]
        for entry, path in found:
            is_needed = not usable or (entry.get("merged") == "preferred" and path not in self._recorded)
            if is_needed and self._origins.is_in_doubt(origin := entry.get("origin", "")):
                raise _from_another_server(origin, self._origins.own)
        if not usable:
            return None
        used = in_use(sorted(usable, key=lambda each: self._distance(each, order)))
        self.on_use(used)
        fields = {name: value for name, value in used.entry["reply"].items() if name in _REPLY_FIELDS}
        has_rival = any(_are_rivals(used, other) for other in usable if other is not used)
        return Stored(Reply(**fields), used.path in self._recorded, has_rival)

    def entries(self, *keys: str) -> list[Found]:
        """All that is stored under these keys, from any origin."""
        written = self.writer.places
        places = [place for key in keys for place in (*self._index.places(key), *written.get(key, ()))]
        found = ((self._entry_at(*place), place[0]) for place in dict.fromkeys(places))
        return [Found(entry, path) for entry, path in found if entry and entry.get("key") in keys]

    def append(self, key: str, reply: Reply, **context: object) -> None:
        fields = {name: value for name, value in vars(reply).items() if value is not None}
        if fields.pop("tokens", None):
            fields.pop("first_tokens", None)  # both are read from the raw body
        context = {name: value for name, value in context.items() if value}
        self.writer.add({"key": key, "origin": self._origins.own, **context, "reply": fields})

    def append_unanswered(self, **estimate: object) -> None:
        """An attempt that gave no reply but may have been billed."""
        self.writer.add({"origin": self._origins.own, "unanswered": estimate})

    def close(self, patience: float = 0) -> None:
        self.writer.close(patience)
        while self._readers:
            self._readers.popitem()[1].close()

    def _is_of_this_model(self, found: Found) -> bool:
        if found.path in self._recorded:
            return True
        origin = found.entry.get("origin")
        return self._origins.is_same(origin) if origin else found.path in self._own

    def _distance(self, found: Found, order: Order) -> tuple[Any, ...]:
        """Earlier releases bought a reply again for each dataset, path and folder. Each keeps its own."""
        entry, path = found
        return (
            path not in self._recorded,
            entry["version"] > 1 or path.parent.name != order.dataset,
            entry.get("image") != order.image,
            self._folder_ranks.get(path.parent.parent.name, len(self._folder_ranks)),
            path.name,
        )

    def _entry_at(self, path: Path, offset: int) -> Entry | None:
        if path not in self._readers:
            if len(self._readers) == MAX_OPEN_FILES:
                self._readers.pop(next(iter(self._readers))).close()
            self._readers[path] = path.open("rb")
        self._readers[path].seek(offset)
        return parse_line(self._readers[path].readline(), path)


def in_use(found: list[Found]) -> Found:
    """The first, unless a merge has put another in its place.

    A spare reply, which a batch brought when its request had one already, comes after all others.
    """
    if preferred := [each for each in found if each.entry.get("merged") == "preferred"]:
        return max(preferred, key=lambda each: each.path.name)
    return min(found, key=lambda each: ("spare" in each.entry, "merged" in each.entry))


def _are_rivals(one: Found, other: Found) -> bool:
    """Two local jobs may work out the same likelihoods, and round them differently."""
    if one.path.parent != other.path.parent or one.entry.get("image") != other.entry.get("image"):
        return False
    if {"merged", "spare"} & {*one.entry, *other.entry}:
        return False
    first, second = one.entry["reply"], other.entry["reply"]
    pairs = zip(first.get("likelihoods") or [], second.get("likelihoods") or [], strict=False)
    return what_was_said(first) != what_was_said(second) or any(abs(a - b) > ROUNDING for a, b in pairs)


def _from_another_server(origin: str, named: str) -> Stopped:
    return Stopped(
        f"The stored replies to these requests came from {origin}, and you named {named}. "
        f"If it is the same model, use them with `earlier_urls: [{origin}]` (--same-model). "
        "If it is another, buy its own under a `sample` label (--sample LABEL)."
    )
