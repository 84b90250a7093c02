"""An image as a model receives it, and the index on disk by which it is opened again only to be sent."""

import base64
import hashlib
import io
import json
import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast
from weakref import WeakKeyDictionary

import PIL
from PIL import Image

from myopia.config.schema import ImageConfig
from myopia.data.dataset import Example
from myopia.data.images import photos
from myopia.data.images.photos import Size, UnreadableImage
from myopia.errors import MyopiaError, Problem
from myopia.io.cache import Cache
from myopia.io.files import as_text
from myopia.io.paths import file_state

if TYPE_CHECKING:
    from myopia.data.images.near_copies import Look

INDEX = Path("data/cache/images-1.sqlite")  # a change to how images are decoded needs a new number
SETTLED_SECONDS = 2  # a file system's clock may tick this slowly, and so miss a second change
_DECODERS = 4  # each holds one decoded photo in memory
_IMAGES_AT_ONCE = 64
_LARGE_BYTES = 50_000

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
            return json.dumps([*photos.size_and_turn(data), photos.adjustment(data)]).encode()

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


class Picture:
    """One example under one set of settings. It is encoded at most once, and only if it is sent."""

    def __init__(self, example: Example, settings: ImageConfig, photo: bool = False) -> None:
        self.id = example.id
        self.settings = settings
        self._example = example
        self._photo = photo
        self._encoding = threading.Lock()
        self.encoded_url: str | None = None
        entry, adjusted = IndexedImage(example), None
        self.size = (1, 1)  # as it is sent
        with suppress(UnreadableImage):  # it is reported if the image is sent
            (width, height), is_turned, adjusted = entry.header()
            self.size = settings.size_for((height, width) if photo and is_turned else (width, height))
        # JPEG output differs between machines, so requests are keyed by the source bytes.
        self.identity = {
            "image": example.id,
            "sha256": entry.sha256,
            **{name: value for name, value in settings.changed().items() if name != "first"},
        }
        # A stored reply about the plain reading, which may be a blank picture, is not about this one.
        if photo and adjusted:
            self.identity["adjusted"] = adjusted

    def pixels(self) -> Image.Image:
        """RGB at the final size, before any lossy encoding."""
        try:
            return _pixels(read_unchanged(self._example, self.identity["sha256"]), self.settings, self._photo)
        except UnreadableImage as error:
            raise MyopiaError(f"Image {self.id}: {error}") from error

    def encode(self) -> bytes:
        encoded = io.BytesIO()
        self.pixels().save(encoded, self.settings.format)
        return encoded.getvalue()

    def data_url(self) -> str:
        with self._encoding:
            if self.encoded_url is None:
                payload = base64.b64encode(self.encode()).decode()
                self.encoded_url = f"data:image/{self.settings.format};base64,{payload}"
            return self.encoded_url


def look_at(example: Example, settings: ImageConfig, photo: bool) -> "Look":
    """From the index. An image that is not there yet is read once, for all that the index holds."""
    from myopia.data.images.near_copies import Look, packed_look

    entry = IndexedImage(example)
    name = f"{'photo' if photo else 'image'} from {settings.min_side} to {settings.max_side}"
    try:
        entry.header()
        packed = entry.remembered(name, lambda data: packed_look(_pixels(data, settings, photo)))
    except UnreadableImage as error:
        raise MyopiaError(Problem(as_text(example.file or f"Image {example.id}"), str(error))) from error
    return Look.unpacked(packed)


def look_at_all(
    examples: Iterable[Example], settings: ImageConfig, photo: bool
) -> Iterator[tuple[Example, "Look | str"]]:
    """Each example with its look, or else with what is wrong with its file."""

    def attempt(example: Example) -> "Look | str":
        try:
            return look_at(example, settings, photo)
        except MyopiaError as error:
            return cast(str, error.args[0])

    remaining = iter(examples)
    with ThreadPoolExecutor(_DECODERS) as pool:
        while batch := list(islice(remaining, _IMAGES_AT_ONCE)):
            each = pool.map if _is_large(batch[0]) else map
            yield from zip(batch, each(attempt, batch), strict=True)


def _is_large(example: Example) -> bool:
    """On small images, threads spend more on taking turns than on decoding."""
    with suppress(OSError):
        return example.file is not None and Path(example.file).stat().st_size > _LARGE_BYTES
    return False


def _pixels(data: bytes, settings: ImageConfig, photo: bool) -> Image.Image:
    if photo:
        return photos.open_photo(data, settings.size_for)
    image = photos.decode_image(data)
    rgb = image if image.mode == "RGB" else image.convert("RGB")
    return photos.resized(rgb, settings.size_for(image.size))
