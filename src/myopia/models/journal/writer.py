"""Appending to a journal. Each process writes a new file of its own, and no file is ever rewritten."""

import asyncio
import itertools
import os
import tempfile
import threading
import time
import uuid
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO

from filelock import FileLock, Timeout

from myopia.errors import log
from myopia.models.interface import Stopped
from myopia.models.journal.files import JOURNAL_VERSION, Entry, as_line

SYNC_SECONDS = 1.0
WRITER = uuid.uuid4().hex[:8]  # in the name of every file that this process writes
RESERVE_BLOCK_BYTES = 131_072  # at first, one block for each reply
MAX_RESERVE_BYTES = 1_000_000_000


class Writer:
    """It sets aside disk space for `in_flight` replies, so that they can be saved even if the disk fills."""

    def __init__(self, folder: Path, in_flight: int) -> None:
        self.places: dict[str, list[tuple[Path, int]]] = {}  # by key, the file and offset of each line
        self.failure: Stopped | None = None
        self._folder = folder
        self._in_flight = in_flight
        self._file: tuple[int, Path] | None = None  # with its descriptor
        self._written = 0
        self._synced_at = time.monotonic()
        self._unwritten: list[tuple[str | None, bytes]] = []
        self._reserve: IO[bytes] | None = None

    def prepare(self) -> None:
        """Fail now, before a reply is paid for."""
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            self._reserve = tempfile.TemporaryFile(dir=self._folder, suffix=".reserve")  # noqa: SIM115
            self._grow_reserve(0)
        except OSError as error:
            raise self._fail(error) from error

    def add(self, entry: Entry) -> None:
        line = as_line({"version": JOURNAL_VERSION, "time": round(time.time(), 3), **entry})
        self._unwritten.append((entry.get("key"), line))
        if not self._flush():
            self._flush()  # into a new file, with the reserved space
        try:
            self._grow_reserve(len(line))
        except OSError as error:
            self._fail(error)

    def sync(self) -> None:
        """Wait until all that was written is on the disk."""
        if self._file:
            _sync_and_close(os.dup(self._file[0]))

    def close(self, patience: float) -> None:
        self._release_reserve()
        deadline = time.monotonic() + patience
        while self._unwritten and not self._flush() and time.monotonic() < deadline:
            log.warning("%d paid replies are only in memory. Free some disk space now.", len(self._unwritten))
            time.sleep(5)
        self._close_file()

    def _flush(self) -> bool:
        try:
            while self._unwritten:
                self._write(*self._unwritten[0])
                del self._unwritten[0]
        except OSError as error:
            self._fail(error)
            self._close_file()  # its last line may be torn
            return False
        return True

    def _write(self, key: str | None, line: bytes) -> None:
        if self._file is None:
            self._folder.mkdir(parents=True, exist_ok=True)
            # Names sort by age, so that every reader picks the same reply if a key was ever answered twice.
            now = time.strftime("%Y%m%dT%H%M%S", time.gmtime())
            path = self._folder / f"{now}-{WRITER}{uuid.uuid4().hex[:4]}.jsonl"
            self._file = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o666), path
            self._written = 0
        descriptor, path = self._file
        rest = memoryview(line)
        while rest:
            rest = rest[os.write(descriptor, rest) :]
        if key is not None:
            self.places.setdefault(key, []).append((path, self._written))
        self._written += len(line)
        if time.monotonic() - self._synced_at > SYNC_SECONDS:
            self._synced_at = time.monotonic()
            threading.Thread(target=_sync_and_close, args=[os.dup(descriptor)]).start()

    def _close_file(self) -> None:
        if self._file:
            _sync_and_close(self._file[0])
            self._file = None

    def _grow_reserve(self, reply_bytes: int) -> None:
        """To hold replies of twice this size."""
        wanted = min(MAX_RESERVE_BYTES, (self._in_flight + 1) * max(RESERVE_BLOCK_BYTES, 2 * reply_bytes))
        if self._reserve and self._reserve.tell() < wanted:
            block = os.urandom(RESERVE_BLOCK_BYTES)  # zeros take no room on a disk that compresses
            while self._reserve.tell() < wanted:
                self._reserve.write(block)
            self._reserve.flush()

    def _release_reserve(self) -> None:
        if self._reserve:
            with suppress(OSError):
                self._reserve.close()
            self._reserve = None

    def _fail(self, error: OSError) -> Stopped:
        self.failure = cannot_write(self._folder, error)
        self._release_reserve()
        return self.failure


def cannot_write(folder: Path, error: OSError) -> Stopped:
    return Stopped(
        f"The journal in {folder} cannot be written ({error.strerror}), so nothing more is sent. "
        "Free some space or fix the folder's permissions."
    )


def _sync_and_close(descriptor: int) -> None:
    with suppress(OSError):
        os.fsync(descriptor)
    with suppress(OSError):
        os.close(descriptor)


async def lock(path: Path, check: Callable[[], None] = lambda: None) -> ExitStack:
    """One buyer at a time, so that two runs never pay for the same reply or share out one budget twice.

    It is held until the result is closed or the process dies. `check` may end the wait by raising.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    # A soft lock would outlive a job that is killed on another node.
    file_lock = FileLock(path, thread_local=False, fallback_to_soft=False)
    held = ExitStack()
    for attempt in itertools.count():
        check()
        try:
            held.enter_context(file_lock.acquire(blocking=False))
        except Timeout:
            if not attempt:
                log.info("Waiting for another job, which holds %s.", path)
            await asyncio.sleep(0.1)
            continue
        except OSError as error:
            if error.filename:
                raise  # the file could not be opened, which is no matter of locks
            log.warning("%s: this file system has no locks. Run one workflow at a time here.", path.parent)
        break
    return held
