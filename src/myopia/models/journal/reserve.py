"""Disk space set aside, so that the replies in flight can be saved even if the disk fills up."""

import contextlib
import os
import tempfile
from pathlib import Path
from typing import IO

BLOCK_BYTES = 131_072  # at first, one block for each reply
MAX_BYTES = 1_000_000_000


class Reserve:
    def __init__(self, folder: Path, replies: int) -> None:
        self._folder = folder
        self._replies = replies + 1
        self._file: IO[bytes] | None = None
        self._bytes = 0
        self._is_released = False

    def fit(self, reply_bytes: int = 0) -> None:
        """Grow to hold replies of twice this size."""
        wanted = min(MAX_BYTES, self._replies * max(BLOCK_BYTES, 2 * reply_bytes))
        if self._is_released or wanted <= self._bytes:
            return
        if self._file is None:
            self._folder.mkdir(parents=True, exist_ok=True)
            self._file = tempfile.TemporaryFile(dir=self._folder, suffix=".reserve")  # noqa: SIM115
        block = os.urandom(BLOCK_BYTES)  # zeros take no room on a disk that compresses
        while self._bytes < wanted:
            self._bytes += self._file.write(block)
        self._file.flush()

    def release(self) -> None:
        self._is_released = True
        if self._file is not None:
            with contextlib.suppress(OSError):
                self._file.close()
