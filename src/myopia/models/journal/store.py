"""The journal of one model: every reply that it gave, found by what was sent."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from myopia.io.files import MEGABYTE, digest, replacing
from myopia.io.paths import JOURNAL_CACHE, stamp
from myopia.models.interface import Order, Reply, Stopped
from myopia.models.journal.files import (
    Entry,
    JournalFolders,
    Origins,
    as_line,
    is_server,
    journal_files,
    parse_line,
    read_entries,
    what_was_said,
)
from myopia.models.journal.writer import Writer

INDEX_VERSION = 1
MIN_BYTES_CACHED = 2 * MEGABYTE
_KEY = re.compile(rb'"key": ?"([0-9a-f]{16})')
Rows = NDArray[Any]
MAX_OPEN_FILES = 64
ROUNDING = 0.05  # of a probability, in half precision
_REPLY_FIELDS = frozenset(Reply.__dataclass_fields__)


def summaries(files: Sequence[Path], summarise: Callable[[Path], Rows], name: object) -> list[Rows]:
    """`summarise` of each file. `name` must differ wherever its result could."""
    cache = JOURNAL_CACHE / f"{digest([INDEX_VERSION, name])[:16]}.npz"
    stamps = {path: f"{path} {stamp(path)}" for path in files}
    known: dict[str, Rows] = {}
    with suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile), np.load(cache) as saved:
        known = dict(zip(saved["stamps"].tolist(), np.split(saved["rows"], saved["ends"]), strict=False))
    unread = [path for path in files if stamps[path] not in known]
    known |= {stamps[path]: summarise(path) for path in unread}
    rows = [known[stamps[path]] for path in files]
    if sum(path.stat().st_size for path in unread) > MIN_BYTES_CACHED:
        with suppress(OSError), replacing(cache) as draft:
            ends = np.cumsum(list(map(len, rows)))
            np.savez(draft, stamps=list(stamps.values()), ends=ends, rows=np.concatenate(rows))
    return rows


class KeyIndex:
    """Where in these files a key may be. Only the start of each key is kept, so check the line."""

    def __init__(self, files: Sequence[Path], name: object) -> None:
        parts = summaries(files, _keys_and_offsets, ["keys", name])
        rows = np.concatenate([np.empty((0, 2), np.uint64), *parts])
        self._files = files
        self._ends = np.cumsum(list(map(len, parts)))
        self._offsets = rows[:, 1]
        self._order = np.argsort(rows[:, 0])
        self._keys = rows[self._order, 0]

    def places(self, key: str) -> list[tuple[Path, int]]:
        start = np.uint64(int(key[:16], 16))
        first = last = self._keys.searchsorted(start)
        while last < len(self._keys) and self._keys[last] == start:
            last += 1
        rows = sorted(self._order[first:last])
        return [(self._files[self._ends.searchsorted(row, "right")], int(self._offsets[row])) for row in rows]


def _keys_and_offsets(path: Path) -> Rows:
    """Without parsing the lines, which would take ten times as long."""
    parts, start = [np.empty((0, 2), np.uint64)], 0
    with path.open("rb") as file:
        parse_line(file.readline(), path)  # which refuses a later release's file
        file.seek(0)
        while text := file.read(MEGABYTE) + file.readline():
            found = list(_KEY.finditer(text))
            keys = np.frombuffer(bytes.fromhex(b"".join(each[1] for each in found).decode()), ">u8")
            lines = np.append(0, np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n")) + 1)
            offsets = start + lines[lines.searchsorted([each.start() for each in found], "right") - 1]
            parts.append(np.column_stack([keys.astype(np.uint64), offsets.astype(np.uint64)]))
            start += len(text)
    return np.concatenate(parts)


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
        found = self.entries(order.key, order.first_key)
        usable = [each for each in found if self._is_of_this_model(each)]
        for entry, path in found:
            is_needed = not usable or (entry.get("merged") == "preferred" and path not in self._recorded)
            if is_needed and self._origins.is_in_doubt(origin := entry.get("origin", "")):
                raise Stopped(
                    f"The stored replies to these requests came from {origin}, and you named "
                    f"{self._origins.own}. If it is the same model, use them with `earlier_urls: [{origin}]` "
                    "(--same-model). If it is another, buy its own under a `sample` label (--sample LABEL)."
                )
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


@dataclass
class Merge:
    new: int = 0
    same: int = 0
    conflicts: int = 0
    damaged: int = 0  # lines
    added: list[Entry] = field(default_factory=list)


def merge_journals(
    theirs: Path, own: JournalFolders, distinct: Collection[str], *, prefer_theirs: bool, dry_run: bool
) -> Merge:
    """`theirs` is one model's folder. Merging again adds nothing.

    `distinct` are the origins of the config's models with this id, whose replies do not stand for each other.
    """
    merge, done = Merge(), set[tuple[Path, str, str]]()
    added: dict[Path, list[bytes]] = defaultdict(list)  # by subfolder
    with (
        closing(Journal(own, Origins(""))) as ours,
        closing(Journal(JournalFolders(theirs), Origins(""))) as others,
    ):
        for path in journal_files(theirs):
            with path.open("rb") as lines:
                merge.damaged += sum(bool(line.strip()) for line in lines)
            for key, origin in ((each.get("key"), each.get("origin", "")) for each in read_entries(path)):
                merge.damaged -= 1
                if key is None or (path.parent, key, origin) in done:
                    continue
                done.add((path.parent, key, origin))
                beside = [each for each in others.entries(key) if each.path.parent == path.parent]
                entry = in_use([each for each in beside if each.entry.get("origin", "") == origin]).entry
                stored = [one for one in ours.entries(key) if _may_be_one_model(one.entry, origin, distinct)]
                if not stored:
                    merge.new += 1
                elif _content(in_use(stored).entry["reply"]) == _content(entry["reply"]):
                    merge.same += 1
                    continue
                else:
                    merge.conflicts += 1
                if prefer_theirs or not stored:
                    entry.pop("spare", None)
                    merge.added.append(entry)
                    line = as_line(entry | {"merged": "preferred" if prefer_theirs else "new"})
                    added[path.parent.relative_to(theirs)].append(line)
    name = f"~merged-{datetime.now(UTC):%Y%m%dT%H%M%S.%f}"
    for subfolder, lines_added in () if dry_run else added.items():
        # A running job reads every .jsonl file, and must not see one that is half written.
        with replacing(unread := own.home / subfolder / f"{name}.draft") as draft:
            draft.write_bytes(b"".join(lines_added))
        unread.replace(unread.with_suffix(".jsonl"))
    return merge


def _may_be_one_model(entry: Entry, origin: str, distinct: Collection[str]) -> bool:
    other = entry.get("origin")
    if not (origin and other) or origin == other:
        return True
    return is_server(origin) and is_server(other) and not (origin in distinct and other in distinct)


def _content(reply: Mapping[str, Any]) -> tuple[object, ...]:
    return *what_was_said(reply), reply.get("likelihoods"), reply.get("embedding")
