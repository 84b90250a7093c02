"""Summaries of journal files, cached so that a job need not read a model's whole history to start."""

import re
import zipfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from myopia.io.files import MEGABYTE, digest, replacing
from myopia.io.paths import JOURNAL_CACHE, stamp
from myopia.models.journal.lines import parse_line

INDEX_VERSION = 1
MIN_BYTES_CACHED = 2 * MEGABYTE
_KEY = re.compile(rb'"key": ?"([0-9a-f]{16})')

Rows = NDArray[Any]


def summaries(files: Sequence[Path], summarise: Callable[[Path], Rows], name: object) -> list[Rows]:
    """`summarise` of each file. `name` must differ wherever its result could."""
    cache = JOURNAL_CACHE / f"{digest([INDEX_VERSION, name])[:16]}.npz"
    stamps = {path: f"{path} {stamp(path)}" for path in files}
    known = _read(cache)
    unread = [path for path in files if stamps[path] not in known]
    known |= {stamps[path]: summarise(path) for path in unread}
    rows = [known[stamps[path]] for path in files]
    if sum(path.stat().st_size for path in unread) > MIN_BYTES_CACHED:
        with suppress(OSError), replacing(cache) as draft:
            ends = np.cumsum(list(map(len, rows)))
            np.savez(draft, stamps=list(stamps.values()), ends=ends, rows=np.concatenate(rows))
    return rows


def _read(cache: Path) -> dict[str, Rows]:
    try:
        with np.load(cache) as saved:
            return dict(zip(saved["stamps"].tolist(), np.split(saved["rows"], saved["ends"]), strict=False))
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
        return {}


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
