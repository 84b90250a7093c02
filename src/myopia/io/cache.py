"""Caches: ours, in an SQLite file that jobs share, and the folder for those of other programs."""

import os
import sqlite3
import threading
import weakref
from contextlib import suppress
from pathlib import Path

_WRITES_AT_ONCE = 500


def use_a_writable_cache_folder() -> None:
    """Snakemake keeps its cache in the home folder, which a cluster's nodes may mount read-only."""
    folder = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser()
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        if os.access(folder / "huggingface", os.R_OK):  # its models and token can still be read
            os.environ.setdefault("HF_HOME", str(folder / "huggingface"))
        os.environ["XDG_CACHE_HOME"] = str(Path(".snakemake/cache").absolute())


class Cache:
    """Losing a value only costs time. So where the file cannot be used, a temporary one takes its place."""

    def __init__(self, path: Path) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._database = _connect(str(path))
        except (OSError, sqlite3.Error):
            self._database = _connect("")
        self._lock = threading.Lock()
        self._unsaved: dict[str, bytes] = {}
        weakref.finalize(self, _close, self._database, self._unsaved)

    def get(self, key: str) -> bytes | None:
        with self._lock, suppress(sqlite3.Error):
            if key in self._unsaved:
                return self._unsaved[key]
            for (value,) in self._database.execute("SELECT value FROM cache WHERE key = ?", [key]).fetchall():
                return bytes(value)
        return None

    def put(self, key: str, value: bytes) -> None:
        with self._lock:
            self._unsaved[key] = value
            if len(self._unsaved) % _WRITES_AT_ONCE == 0:
                _save(self._database, self._unsaved)


def _connect(file: str) -> sqlite3.Connection:
    database = sqlite3.connect(file, check_same_thread=False)
    database.execute("CREATE TABLE IF NOT EXISTS cache (key TEXT PRIMARY KEY, value BLOB)")
    return database


def _save(database: sqlite3.Connection, unsaved: dict[str, bytes]) -> None:
    with suppress(sqlite3.Error):
        with database:
            database.executemany("REPLACE INTO cache VALUES (?, ?)", unsaved.items())
        unsaved.clear()


def _close(database: sqlite3.Connection, unsaved: dict[str, bytes]) -> None:
    _save(database, unsaved)
    database.close()
