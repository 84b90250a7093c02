"""The journal: every reply, appended to JSON Lines as it arrives, and never rewritten."""

import contextlib
import json
import logging
import os
import tempfile
import threading
import time
import uuid
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any

from cachetools import LRUCache
from pydantic_core import from_json

from myopia.errors import MyopiaError
from myopia.models.interface import Reply, Stopped

JOURNAL_VERSION = 1
LINE_START = b'{"version":'
RESERVED_BYTES_FOR_A_REPLY = 16_384
SYNC_SECONDS = 1.0
WRITER = uuid.uuid4().hex[:8]  # in the name of every file that this process writes
_REPLY_FIELDS = frozenset(Reply.__dataclass_fields__)

log = logging.getLogger(__name__)


def journal_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.jsonl"))


def read_entries(path: Path, start: int = 0) -> Iterator[tuple[int, int, dict[str, Any]]]:
    """Each sound line's start, end and content. A torn or corrupt line costs that one reply, no other."""
    with path.open("rb") as file:
        file.seek(start)
        end = start
        for line in file:
            begin, end = end, end + len(line)
            entry = _parse(line, path)
            if entry is None and (salvaged := line.rfind(LINE_START)) > 0:
                begin, entry = begin + salvaged, _parse(line[salvaged:], path)
            if entry is not None:
                yield begin, end, entry


def _parse(line: bytes, path: Path) -> dict[str, Any] | None:
    try:
        entry = from_json(line, cache_strings="keys")
    except ValueError:
        try:
            entry = json.loads(line)  # slower, but it accepts the half emoji that some servers send
        except (ValueError, RecursionError):
            return None
    if not isinstance(entry, dict) or not isinstance(entry.get("version"), int):
        return None
    if entry["version"] > JOURNAL_VERSION:
        raise MyopiaError(f"{path}: written by a later release. Upgrade myopia to read it.")
    is_reply = isinstance(entry.get("key"), str) and isinstance(entry.get("reply"), dict)
    return entry if is_reply or isinstance(entry.get("unanswered"), dict) else None


class Journal:
    """One model's replies on one dataset. It reads every file there, and appends to a new one of its own."""

    def __init__(self, folder: Path, recorded: Sequence[Path] = ()) -> None:
        self.folder = folder
        self._folders = [*recorded, folder]
        self._paths: list[Path] = []
        self._read_to: dict[Path, int] = {}
        # Replies stay on disk. A key's first half maps to its file and offset, packed into one integer.
        self._places: dict[str, int] = {}
        self._readers: LRUCache[int, IO[bytes]] = _OpenFiles(64)
        self._writer: tuple[int, int] | None = None  # the descriptor, and the file's number
        self._written = 0
        self._synced_at = time.monotonic()
        self._reserve: IO[bytes] | None = None
        self._unwritten: list[tuple[str | None, bytes]] = []
        self.failure: Stopped | None = None
        self.replayed = 0
        self.refresh()

    def refresh(self) -> None:
        """Take in what other writers have added."""
        for path in (path for folder in self._folders for path in journal_files(folder)):
            number = self._number(path)
            for begin, end, entry in read_entries(path, self._read_to[path]):
                self._read_to[path] = end
                if "key" in entry:
                    self._places.setdefault(entry["key"][:32], begin << 20 | number)

    def get(self, key: str) -> tuple[Reply, bool] | None:
        """The first reply stored under a key, and whether it comes from a recorded folder."""
        place = self._places.get(key[:32])
        if place is None:
            return None
        number = place & 0xFFFFF
        path = self._paths[number]
        if number not in self._readers:
            self._readers[number] = path.open("rb")
        reader = self._readers[number]
        reader.seek(place >> 20)
        entry = _parse(reader.readline(), path)
        if entry is None:
            raise Stopped(f"{path} was changed while it was being read. Run the same command again.")
        self.replayed += 1
        fields = {name: value for name, value in entry["reply"].items() if name in _REPLY_FIELDS}
        return Reply(**fields), path.parent != self.folder

    def prepare_to_write(self, replies_in_flight: int) -> None:
        """Set aside disk space, so that the replies in flight can be saved even if the disk fills up."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            self._reserve = tempfile.TemporaryFile(dir=self.folder, suffix=".reserve")  # noqa: SIM115
            self._reserve.write(os.urandom(RESERVED_BYTES_FOR_A_REPLY * (replies_in_flight + 1)))
            self._reserve.flush()
        except OSError as error:
            self._release_reserve()
            raise self._cannot_write(error) from error

    def append(self, key: str, reply: Reply, **context: object) -> None:
        fields = {name: value for name, value in vars(reply).items() if value is not None}
        if fields.pop("tokens", None):
            fields.pop("first_tokens", None)  # both are read from the raw body
        self._add(key, {"key": key, **context, "reply": fields})

    def append_unanswered(self, **estimate: object) -> None:
        """An attempt that gave no reply but may have been billed."""
        self._add(None, {"unanswered": estimate})

    def close(self, patience: float = 0) -> None:
        deadline = time.monotonic() + patience
        while self._unwritten and not self._flush() and time.monotonic() < deadline:
            log.warning("%d paid replies are only in memory. Free some disk space now.", len(self._unwritten))
            time.sleep(5)
        self._release_reserve()
        self._close_writer()
        for reader in self._readers.values():
            reader.close()

    def _add(self, key: str | None, entry: dict[str, object]) -> None:
        line = {"version": JOURNAL_VERSION, "time": round(time.time(), 3), **entry}
        self._unwritten.append((key, json.dumps(line, separators=(",", ":")).encode() + b"\n"))
        if not self._flush():
            self._flush()  # into a new file, with the reserved space

    def _flush(self) -> bool:
        try:
            while self._unwritten:
                self._write(*self._unwritten[0])
                del self._unwritten[0]
        except OSError as error:
            self.failure = self._cannot_write(error)
            self._release_reserve()
            self._close_writer()  # its last line may be torn
            return False
        return True

    def _write(self, key: str | None, line: bytes) -> None:
        if self._writer is None:
            # Names sort by age, so that every reader picks the same reply if a key was ever answered twice.
            path = (
                self.folder
                / f"{time.strftime('%Y%m%dT%H%M%S', time.gmtime())}-{WRITER}{uuid.uuid4().hex[:4]}.jsonl"
            )
            self._writer = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o666), self._number(path)
            self._written = 0
        descriptor, number = self._writer
        rest = memoryview(line)
        while rest:
            rest = rest[os.write(descriptor, rest) :]
        if key is not None:
            self._places.setdefault(key[:32], self._written << 20 | number)
        self._written += len(line)
        if time.monotonic() - self._synced_at > SYNC_SECONDS:
            self._synced_at = time.monotonic()
            threading.Thread(target=_sync_and_close, args=[os.dup(descriptor)]).start()

    def _number(self, path: Path) -> int:
        if path in self._read_to:
            return self._paths.index(path)
        self._read_to[path] = 0
        self._paths.append(path)
        return len(self._paths) - 1

    def _close_writer(self) -> None:
        if self._writer is not None:
            _sync_and_close(self._writer[0])
            self._writer = None

    def _release_reserve(self) -> None:
        if self._reserve is not None:
            with contextlib.suppress(OSError):
                self._reserve.close()
            self._reserve = None

    def _cannot_write(self, error: OSError) -> Stopped:
        return Stopped(
            f"The journal in {self.folder} cannot be written ({error.strerror}), so nothing more is sent. "
            "Free some space or fix the folder's permissions."
        )


class _OpenFiles(LRUCache[int, IO[bytes]]):
    def popitem(self) -> tuple[int, IO[bytes]]:
        number, file = super().popitem()
        file.close()
        return number, file


def _sync_and_close(descriptor: int) -> None:
    with contextlib.suppress(OSError):
        os.fsync(descriptor)
    with contextlib.suppress(OSError):
        os.close(descriptor)
