"""What is known of each image, kept on disk so that it is opened again only to be sent."""

import hashlib
import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

import PIL

from myopia.data.dataset import Example
from myopia.data.images.photos import Size, adjustment, size_and_turn
from myopia.errors import MyopiaError
from myopia.io.cache import Cache
from myopia.io.paths import file_state

INDEX = Path("data/cache/images-1.sqlite")  # a change to how images are decoded needs a new number
SETTLED_SECONDS = 2  # a file system's clock may tick this slowly, and so miss a second change

_embedded_checksums: WeakKeyDictionary[Example, str] = WeakKeyDictionary()


class Header(NamedTuple):
    size: Size
    is_turned: bool  # as a photo, by a quarter
    adjusted: str | None  # as a photo


class IndexedImage:
    """An example's entry. A file's state leads to its checksum, and the checksum to all the rest."""

    def __init__(self, example: Example) -> None:
        self._example = example
        self._index = _index_in(os.getcwd())  # noqa: PTH109 (a string is quicker to look up)
        self._data: bytes | None = None
        self.sha256 = self._checksum()

    def header(self) -> Header:
        def read(data: bytes) -> bytes:
            return json.dumps([*size_and_turn(data), adjustment(data)]).encode()

        (width, height), is_turned, adjusted = json.loads(self.remembered("header", read))
        return Header((width, height), is_turned, adjusted)

    def remembered(self, name: str, work_out: Callable[[bytes], bytes]) -> bytes:
        """What `work_out` makes of the image's bytes. Another release of Pillow may decode them otherwise."""
        key = f"{self.sha256} {name}, Pillow {PIL.__version__}"
        if (value := self._index.get(key)) is None:
            self._data = self._data or read_unchanged(self._example, self.sha256)
            self._index.put(key, value := work_out(self._data))
        return value

    def _checksum(self) -> str:
        example, key = self._example, None
        if example.file is None:
            return _embedded_checksums.get(example) or _embedded_checksums.setdefault(example, self._read())
        with suppress(OSError):  # reading the file says what is wrong
            status = os.stat(example.file)  # noqa: PTH116
            if time.time() - status.st_ctime > SETTLED_SECONDS:
                key = f"{os.path.abspath(example.file)!a} {status.st_ino} {file_state(status)}"  # noqa: PTH100
        if key and (known := self._index.get(key)):
            return known.decode()
        checksum = self._read()
        if key:
            self._index.put(key, checksum.encode())
        return checksum

    def _read(self) -> str:
        self._data = self._example.read()
        return hashlib.sha256(self._data).hexdigest()


def read_unchanged(example: Example, sha256: str) -> bytes:
    """Replies are stored under the checksum, so they must be about the bytes that it is of."""
    data = example.read()
    if hashlib.sha256(data).hexdigest() != sha256:
        raise MyopiaError(f"Image {example.id} changed while it was in use. Run the command again.")
    return data


@lru_cache(maxsize=1)
def _index_in(folder: str) -> Cache:
    return Cache(folder / INDEX)
