"""Parquet files with an image column, named and laid out as the Hub's `datasets` library writes them."""

import json
import os
import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from pathlib import Path, PurePosixPath
from typing import Any

from myopia.errors import MyopiaError, listed, suggest
from myopia.io.files import digest, replacing
from myopia.io.sources import HubLocation, Source
from myopia.io.web import is_hub

_PACK_VERSION = 1
_IMAGES_AT_ONCE = 16

_DEFAULT_SPLITS = ("test", "validation", "valid", "val", "dev", "train")
_SHARD_NUMBERS = re.compile(r"(^|[-_])\d+-of-\d+.*|^(part-)?\d+$|-\d{4,}$")


class ParquetTable:
    def __init__(self, path: Path, remedy: str = "Save it again.") -> None:
        self.path = path
        self._remedy = remedy
        with self._open() as file:
            self._schema = file.schema_arrow
            self._metadata = file.metadata
        self.rows: int = self._metadata.num_rows
        self.columns: list[str] = self._schema.names

    @contextmanager
    def _open(self) -> Iterator[Any]:
        import pyarrow as pa
        import pyarrow.parquet as pq

        try:
            # Read through a small buffer: by default a whole row group of images is loaded at once.
            with pq.ParquetFile(self.path, buffer_size=1 << 20, pre_buffer=False) as file:
                yield file
        except FileNotFoundError as error:
            raise MyopiaError(f"{self.path}: no such file. Check the path.") from error
        except (pa.ArrowException, OSError, UnicodeError) as error:
            raise MyopiaError(f"{self.path}: not a readable Parquet file ({error}). {self._remedy}") from None

    def values(self, column: str) -> list[Any]:
        with self._open() as file:
            return list(file.read([column]).column(0).to_pylist())

    def class_names(self, column: str) -> list[str]:
        """The names of a ClassLabel column."""
        try:
            names = json.loads(self._schema.metadata[b"huggingface"])["info"]["features"][column]["names"]
        except (KeyError, TypeError, ValueError):
            return []
        return [str(name) for name in names] if isinstance(names, list) else []

    def _parts(self, column: str) -> list[str]:
        import pyarrow as pa

        kind = self._schema.field(column).type
        return [part.name for part in kind] if pa.types.is_struct(kind) else []

    def _is_binary(self, column: str) -> bool:
        return str(self._schema.field(column).type) in ("binary", "large_binary", "binary_view")

    def embeds_images(self, column: str) -> bool:
        return self._is_binary(column) or "bytes" in self._parts(column)

    def embeds_every_image(self, column: str) -> bool:
        """Told from the footer. A row without bytes names a file by its path."""
        if self._is_binary(column) or self._parts(column) == ["bytes"]:
            return True
        groups = map(self._metadata.row_group, range(self._metadata.num_row_groups))
        chunks = (group.column(at) for group in groups for at in range(group.num_columns))
        statistics = (chunk.statistics for chunk in chunks if chunk.path_in_schema == f"{column}.bytes")
        return self.embeds_images(column) and all(each and each.null_count == 0 for each in statistics)

    def image_paths(self, column: str) -> list[Any]:
        """The path or URL in each row, or None, without reading the images."""
        if "path" in self._parts(column):
            return [cell and cell["path"] for cell in self.values(f"{column}.path")]
        return [None] * self.rows if self.embeds_images(column) else self.values(column)

    def images(self, column: str) -> Iterator[bytes]:
        """The bytes in each row, which are empty where the row embeds no image."""
        if not self.embeds_images(column):
            yield from [b""] * self.rows
            return
        with self._open() as file:
            for batch in file.iter_batches(_IMAGES_AT_ONCE, columns=[column], use_threads=False):
                for cell in batch.column(0).to_pylist():
                    yield (cell["bytes"] if isinstance(cell, dict) else cell) or b""

    def image_readers(self, column: str, unpack_under: Path) -> list[Callable[[], bytes] | None]:
        """A thread-safe reader for each embedded image.

        Parquet cannot give one row cheaply, so the images are copied once into a pack: their bytes, end to
        end, and then the offsets between them.
        """
        if not self.embeds_images(column):
            return [None] * self.rows
        status = self.path.stat()
        origin = digest([str(self.path.resolve()), column])[:16]
        state = digest([_PACK_VERSION, status.st_size, status.st_mtime_ns, status.st_ctime_ns, self.rows])
        pack = unpack_under.absolute() / f"{origin}-{state[:16]}.pack"
        offsets = array("q")
        try:
            if not pack.is_file():
                self._unpack(column, pack, origin)
            with pack.open("rb") as file:
                file.seek(-offsets.itemsize * (self.rows + 1), os.SEEK_END)
                images_end = file.tell()
                offsets.fromfile(file, self.rows + 1)
        except OSError as error:
            raise MyopiaError(
                f"{self.path}: cannot be unpacked to {pack} ({error.strerror}). "
                "Delete that file if it is there, and check the free space."
            ) from error
        if offsets[0] != 0 or offsets[-1] != images_end:
            raise MyopiaError(f"{pack}: damaged. Delete it, and it is made again from {self.path}.")
        spans = pairwise(offsets)
        return [partial(_read_span, pack, start, end) if end > start else None for start, end in spans]

    def _unpack(self, column: str, pack: Path, origin: str) -> None:
        from filelock import FileLock

        pack.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(pack.with_name(f"{origin}.lock")):
            if pack.is_file():
                return
            for outdated in pack.parent.glob(f"{origin}-*.pack"):
                outdated.unlink()
            with replacing(pack) as draft, draft.open("wb") as file:
                offsets = array("q", [0])
                for image in self.images(column):
                    offsets.append(offsets[-1] + file.write(image))
                offsets.tofile(file)


def _read_span(pack: Path, start: int, end: int) -> bytes:
    try:
        with pack.open("rb") as file:
            file.seek(start)
            return file.read(end - start)
    except OSError as error:
        raise MyopiaError(f"{pack}: cannot be read ({error.strerror}). Run the command again.") from error


def fetch_split(location: str, split: str | None, cache: Path) -> dict[str, Path]:
    """The downloaded files, by their path in the repository."""
    hub = HubLocation.of(location)
    source = Source(hub.root, cache)
    parquet = (path for path in source.list_files() if path.endswith(".parquet"))
    paths = [path for path in parquet if PurePosixPath(path).is_relative_to(hub.inside)]
    if not paths:
        raise MyopiaError(
            f"{location}: has no Parquet file. The Hub's own conversion may be at "
            f"hf://datasets/{hub.repo}@refs/convert/parquet."
        )
    return {path: source.get(path) for path in choose_split(paths, split, location)}


def choose_split(paths: list[str], split: str | None, location: str) -> list[str]:
    by_split: dict[str, list[str]] = defaultdict(list)
    for path in map(PurePosixPath, paths):
        name = _SHARD_NUMBERS.sub("", path.stem)
        in_split_folder = not name or path.parent.name in (split, *_DEFAULT_SPLITS)
        by_split[path.parent.name if in_split_folder else name].append(str(path))
    usual = list(by_split) if len(by_split) == 1 else [name for name in _DEFAULT_SPLITS if name in by_split]
    if (split := split or next(iter(usual), "")) not in by_split:
        raise MyopiaError(f"{location}: set `split` to one of its splits. {suggest(split, by_split)}")
    folders = sorted({str(PurePosixPath(path).parent) for path in by_split[split]})
    if len(folders) > 1:
        root = HubLocation.of(location).root if is_hub(location) else location
        raise MyopiaError(f"{location}: name a subset ({listed(folders)}), as in {root}/{folders[0]}.")
    return by_split[split]
