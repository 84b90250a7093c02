"""The journal: every reply, appended to JSON Lines as it arrives, and never rewritten."""

import contextlib
import json
import logging
import os
import threading
import time
import uuid
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, Any, NamedTuple

from cachetools import LRUCache
from pydantic_core import from_json

from myopia.errors import MyopiaError
from myopia.models.interface import Reply, Stopped
from myopia.models.journal.reserve import Reserve

JOURNAL_VERSION = 1
LINE_START = b'{"version":'
SYNC_SECONDS = 1.0
ROUNDING = 0.05  # of a probability, in half precision
WRITER = uuid.uuid4().hex[:8]  # in the name of every file that this process writes
_REPLY_FIELDS = frozenset(Reply.__dataclass_fields__)

log = logging.getLogger(__name__)


def journal_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.jsonl") if path.is_file())


def dataset_folders(model_folder: Path) -> list[Path]:
    return sorted(model_folder.glob("*/"))


def identity_of(entry: Mapping[str, Any]) -> int:
    """The same for an entry and its copies, and different for a second purchase of the same request."""
    what = (entry["key"], entry["reply"].get("text")) if "key" in entry else entry["unanswered"]
    return hash(repr((entry.get("time"), what)))


def what_was_said(reply: Mapping[str, Any]) -> tuple[object, ...]:
    """Of a stored reply: its text, outcome and logprobs."""
    choices = reply["raw"].get("choices") if isinstance(reply.get("raw"), dict) else None
    choice = choices[0] if isinstance(choices, list) and choices and isinstance(choices[0], dict) else {}
    logprobs = choice.get("logprobs") or reply.get("first_tokens")
    return reply.get("text"), reply.get("outcome", "answered"), logprobs


def _are_rivals(one: Mapping[str, Any], other: Mapping[str, Any]) -> bool:
    """Two local jobs may work out the same likelihoods, and round them differently."""
    pairs = zip(one.get("likelihoods") or [], other.get("likelihoods") or [], strict=False)
    return what_was_said(one) != what_was_said(other) or any(abs(a - b) > ROUNDING for a, b in pairs)


def as_line(entry: Mapping[str, Any]) -> bytes:
    return json.dumps(entry, separators=(",", ":")).encode() + b"\n"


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
    is_attempt = "key" not in entry and isinstance(entry.get("unanswered"), dict)
    return entry if is_reply or is_attempt else None


class Stored(NamedTuple):
    reply: Reply
    recorded: bool = False  # it comes from a read-only folder of recorded replies
    origin: str | None = None  # where it was bought, which the first release did not note


class Journal:
    """One model's replies on one dataset. It reads every file there, and appends to a new one of its own."""

    def __init__(self, folder: Path, recorded: Sequence[Path] = (), reserve: Reserve | None = None) -> None:
        self.folder = folder
        self._folders = [*recorded, folder]
        self._paths: list[Path] = []
        self._numbers: dict[Path, int] = {}
        self._read_to: dict[Path, int] = {}
        # Replies stay on disk. A key's first half maps to its file and offset, packed into one integer.
        self._places: dict[str, int] = {}
        self._readers: LRUCache[int, IO[bytes]] = _OpenFiles(64)
        self._writer: tuple[int, int] | None = None  # the descriptor, and the file's number
        self._written = 0
        self._synced_at = time.monotonic()
        self._reserve = reserve
        self._unwritten: list[tuple[str | None, bytes]] = []
        self.failure: Stopped | None = None
        self.rivals: dict[str, tuple[Path, Path]] = {}  # by key, the files of the reply in use and of another
        self.refresh()

    def refresh(self) -> None:
        """Take in what other writers have added."""
        for path in (path for folder in self._folders for path in journal_files(folder)):
            number = self._number(path)
            for begin, end, entry in read_entries(path, self._read_to[path]):
                self._read_to[path] = end
                if "key" in entry:
                    self._index(entry, begin << 20 | number)

    def __contains__(self, key: str) -> bool:
        return key[:32] in self._places

    def has_rival(self, key: str) -> bool:
        return key[:32] in self.rivals

    def is_in_use(self, key: str, path: Path, offset: int) -> bool:
        """Whether the entry at this place is the one that is replayed."""
        return self._places.get(key[:32]) == offset << 20 | self._number(path)

    def get(self, key: str) -> Stored | None:
        """The first reply stored under a key, unless a merge has put another in its place.

        A spare reply, which arrived when its key had one already, is used only once that other is gone.
        """
        place = self._places.get(key[:32])
        if place is None:
            return None
        entry, path = self._entry_at(place)
        fields = {name: value for name, value in entry["reply"].items() if name in _REPLY_FIELDS}
        return Stored(Reply(**fields), path.parent != self.folder, entry.get("origin"))

    def keys_from_batch(self, name: str) -> set[str]:
        """It reads every file. Earlier releases did not note which batch a reply came from."""
        return {
            entry["key"]
            for path in journal_files(self.folder)
            for _, _, entry in read_entries(path)
            if "key" in entry
            and entry["reply"].get("tier") == "batch"
            and (entry["batch"] == name if "batch" in entry else "merged" not in entry)
        }

    def _index(self, entry: Mapping[str, Any], place: int) -> None:
        key = entry["key"][:32]
        first = self._places.setdefault(key, place)
        if first == place:
            return
        path = self._paths[place & 0xFFFFF]
        earlier, earlier_path = self._entry_at(first)
        if earlier_path.parent != path.parent:
            return
        if entry.get("merged") == "preferred" or (earlier.get("spare") and not entry.get("spare")):
            self._places[key] = place
            self.rivals.pop(key, None)
        elif not entry.keys() & {"merged", "spare"} and _are_rivals(earlier["reply"], entry["reply"]):
            self.rivals[key] = earlier_path, path

    def _entry_at(self, place: int) -> tuple[dict[str, Any], Path]:
        number = place & 0xFFFFF
        path = self._paths[number]
        if number not in self._readers:
            self._readers[number] = path.open("rb")
        reader = self._readers[number]
        reader.seek(place >> 20)
        entry = _parse(reader.readline(), path)
        if entry is None:
            raise Stopped(f"{path} was changed while it was being read. Run the same command again.")
        return entry, path

    def append(self, key: str, reply: Reply, **context: object) -> None:
        fields = {name: value for name, value in vars(reply).items() if value is not None}
        if fields.pop("tokens", None):
            fields.pop("first_tokens", None)  # both are read from the raw body
        spare = {"spare": True} if key in self else {}
        self._add(key, {"key": key, **context, **spare, "reply": fields})

    def append_unanswered(self, **estimate: object) -> None:
        """An attempt that gave no reply but may have been billed."""
        self._add(None, {"unanswered": estimate})

    def sync(self) -> None:
        """Wait until all that was written is on the disk."""
        if self._writer is not None:
            _sync_and_close(os.dup(self._writer[0]))

    def close(self, patience: float = 0) -> None:
        deadline = time.monotonic() + patience
        while self._unwritten and not self._flush() and time.monotonic() < deadline:
            log.warning("%d paid replies are only in memory. Free some disk space now.", len(self._unwritten))
            time.sleep(5)
        self._close_writer()
        for reader in self._readers.values():
            reader.close()

    def _add(self, key: str | None, entry: dict[str, object]) -> None:
        line = as_line({"version": JOURNAL_VERSION, "time": round(time.time(), 3), **entry})
        self._unwritten.append((key, line))
        if not self._flush():
            self._flush()  # into a new file, with the reserved space
        elif self._reserve:
            try:
                self._reserve.fit(len(line))
            except OSError as error:
                self._fail(error)

    def _flush(self) -> bool:
        try:
            while self._unwritten:
                self._write(*self._unwritten[0])
                del self._unwritten[0]
        except OSError as error:
            self._fail(error)
            self._close_writer()  # its last line may be torn
            return False
        return True

    def _write(self, key: str | None, line: bytes) -> None:
        if self._writer is None:
            self.folder.mkdir(parents=True, exist_ok=True)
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
        if path not in self._numbers:
            self._numbers[path], self._read_to[path] = len(self._paths), 0
            self._paths.append(path)
        return self._numbers[path]

    def _close_writer(self) -> None:
        if self._writer is not None:
            _sync_and_close(self._writer[0])
            self._writer = None

    def _fail(self, error: OSError) -> None:
        self.failure = cannot_write(self.folder, error)
        if self._reserve:
            self._reserve.release()


def cannot_write(folder: Path, error: OSError) -> Stopped:
    return Stopped(
        f"The journal in {folder} cannot be written ({error.strerror}), so nothing more is sent. "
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
