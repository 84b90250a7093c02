"""What a user's folder, labels file or Parquet file lists, before its labels are turned into classes."""

import hashlib
import os
import posixpath
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from myopia.datasets.class_lookup import fold, parse_id, tidy
from myopia.datasets.image_files import FileFinder, images_under, read_image_file
from myopia.datasets.parquet_files import ParquetTable
from myopia.datasets.spreadsheets import Columns, cell_text, match_columns, read_rows
from myopia.errors import MyopiaError, suggest
from myopia.fetching.hub_splits import fetch_split
from myopia.fetching.locations import check_base, check_url, is_hub, is_url

_PARQUET_SUFFIXES = (".parquet", ".pq")
_TABLE_SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson", *_PARQUET_SUFFIXES)
_SPLIT_FOLDERS = {"train", "training", "test", "testing", "val", "valid", "validation", "dev"}
_OTHER_HEADERS = {
    "image": ("image_path", "path", "file", "file_name", "file_path", "img", "image_url", "url"),
    "label": ("class", "class_id", "class_name", "category", "labels", "label_name"),
}


@dataclass(slots=True)
class Entry:
    where: str  # the file and row
    id: str
    label: str  # as typed
    read: Callable[[], bytes] | None = None  # None for a URL, and for a file that was not found
    url: str | None = None
    file: str | None = None


@dataclass
class Listing:
    entries: list[Entry] = field(default_factory=list)
    names: dict[int, str] = field(default_factory=dict)  # those that the data gives for its numeric labels
    problems: list[str] = field(default_factory=list)


def list_dataset(
    images: str | None,
    labels: str | None,
    image_column: str,
    label_column: str,
    split: str | None,
    downloads: Path,
) -> Listing:
    table, base = _table_and_base(images, labels)
    if table is None:
        return _list_folder(base, split)
    reader = _TableReader(base, _columns(image_column, label_column))
    if is_hub(table):
        for name, path in fetch_split(table, split, downloads).items():
            reader.add_parquet(path, downloads / "unpacked", id_prefix=name.removesuffix(".parquet") + "/")
    elif table.lower().endswith(_PARQUET_SUFFIXES):
        reader.add_parquet(Path(table), downloads / "unpacked", split)
    else:
        reader.add_text(Path(table), split)
    return reader.listing


def own_dataset_files(images: str | None, labels: str | None, image_column: str = "image") -> list[Path]:
    """The files on this machine that a dataset is made of. It never raises: loading reports what is wrong."""
    return [Path(file) for file in sorted(_own_files(images, labels, image_column))]


def own_dataset_signature(images: str | None, labels: str | None, image_column: str = "image") -> str:
    """Changes when one of the dataset's files is changed, added or removed. It opens no image."""
    signature = hashlib.sha256()
    for file in sorted(_own_files(images, labels, image_column)):
        with suppress(OSError):
            status = os.stat(file)  # noqa: PTH116 (a Path for each of 50,000 files would double the time)
            signature.update(os.fsencode(f"{file}\0{status.st_size}\0{status.st_mtime_ns}\0"))
    return signature.hexdigest()[:16]


def _own_files(images: str | None, labels: str | None, image_column: str) -> set[str]:
    files: set[str] = set()
    with suppress(MyopiaError):
        table, base = _table_and_base(images, labels)
        if table is None:
            files.update(f"{base}/{path}" for path in images_under(base) if "/" in path)
        elif Path(table).is_file():
            files.add(table)
            typed = (path for path in _typed_paths(Path(table), image_column) if path and not is_url(path))
            files.update(filter(None, map(FileFinder(base).find, typed)))
    return files


def _typed_paths(table: Path, image_column: str) -> Iterator[str]:
    columns = {"image": _columns(image_column, "")["image"]}
    if table.suffix.lower() not in _PARQUET_SUFFIXES:
        yield from (row.get("image", "") for _, row in read_rows(table, columns, ["image"], []))
    elif not _mentions_embedded_images(table):
        parquet = ParquetTable(table)
        for place in match_columns(parquet.columns, columns).values():
            yield from map(cell_text, parquet.image_paths(parquet.columns[place]))


def _mentions_embedded_images(table: Path) -> bool:
    """Whether the footer names a `bytes` field. It spares each start of Snakemake the import of pyarrow."""
    try:
        with table.open("rb") as file:
            file.seek(-8, os.SEEK_END)
            footer_size = int.from_bytes(file.read(4), "little")
            file.seek(-8 - footer_size, os.SEEK_END)
            return b"\x05bytes" in file.read(footer_size)  # Thrift puts a name's length before it
    except OSError:
        return False


def _table_and_base(images: str | None, labels: str | None) -> tuple[str | None, Path]:
    """The table that lists the images, if there is one, and the folder in which paths start."""
    for key, location in (("images", images), ("labels", labels)):
        if location and "://" in location and not is_hub(location):
            check_base(location, key)
            raise MyopiaError(f"{key}: {location} is a URL. Download it, or list URLs in a labels file.")
    if labels:
        if images and not Path(images).is_dir():
            raise MyopiaError(f"{images}: not a folder. Beside `labels`, `images` is where its paths start.")
        return labels, Path(images) if images else Path(labels).parent
    if not images:
        raise MyopiaError("A dataset needs `images` (a folder, Parquet file or Hub dataset) or `labels`.")
    if Path(images).is_dir():
        return None, Path(images)
    if is_hub(images) or images.lower().endswith(_TABLE_SUFFIXES):
        return images, Path(images).parent
    raise MyopiaError(f"{images}: no such folder. Give a folder of class folders, or a Parquet file.")


def _columns(image_column: str, label_column: str) -> Columns:
    chosen = {"image": image_column, "label": label_column}
    return {
        **{key: (name, *(_OTHER_HEADERS[key] if name == key else ())) for key, name in chosen.items()},
        "id": ("image_id", "id"),
        "url": ("image_url", "url"),
        "name": ("label_name", "class_name"),
        "split": ("split",),
    }


def _list_folder(folder: Path, split: str | None) -> Listing:
    if split:
        folder /= split
    listing = Listing()
    for path in images_under(folder):
        image_id, file = unicodedata.normalize("NFC", path), f"{folder}/{path}"
        if "/" not in path:
            continue
        if (readable := os.fsencode(file).decode(errors="replace")) != file:
            listing.problems.append(f"{readable}: the name is not UTF-8. Rename it.")
            continue
        label = tidy(image_id.partition("/")[0])
        listing.entries.append(Entry(file, image_id, label, partial(read_image_file, file), file=file))
    listing.entries.sort(key=lambda entry: entry.id)
    classes = {entry.label for entry in listing.entries}
    if not classes:
        raise MyopiaError(
            f"{folder}: has no class folder with images in it. "
            "Put each class in a folder of its own, or give a labels file."
        )
    if set(map(fold, classes)) <= _SPLIT_FOLDERS and all(e.id.count("/") > 1 for e in listing.entries):
        raise MyopiaError(f"{folder}: its folders are splits. Set `split`. {suggest('', classes)}")
    return listing


class _TableReader:
    def __init__(self, base: Path, columns: Columns) -> None:
        self.listing = Listing()
        self.columns = columns
        self.finder = FileFinder(base)

    def add_text(self, path: Path, split: str | None) -> None:
        rows = dict(read_rows(path, self.columns, ["image", "label"], self.listing.problems))
        for number in _rows_in_split(rows, split, path):
            self._add(f"{path}, row {number}", rows[number])

    def add_parquet(
        self, path: Path, unpack_under: Path, split: str | None = None, id_prefix: str = ""
    ) -> None:
        table = ParquetTable(path)
        found = {key: table.columns[at] for key, at in match_columns(table.columns, self.columns).items()}
        for key in ("image", "label"):
            if key not in found:
                wanted = self.columns[key][0]
                raise MyopiaError(
                    f'{path}: has no column "{wanted}". Set `{key}_column`. {suggest(wanted, table.columns)}'
                )
        self.listing.names.update(enumerate(table.class_names(found["label"]) or []))
        cells = {
            key: table.image_paths(column) if key == "image" else table.values(column)
            for key, column in found.items()
        }
        if any(isinstance(label, list | dict | bytes) for label in cells["label"]):
            raise MyopiaError(
                f'{path}: "{found["label"]}" must hold one class name or id in each row. Set `label_column`.'
            )
        rows = {at: {key: cell_text(cells[key][at]) for key in cells} for at in range(table.rows)}
        readers = table.image_readers(found["image"], unpack_under)
        for at in _rows_in_split(rows, split, path):
            self._add(f"{path}, row {at + 1}", rows[at], readers[at], f"{id_prefix}{at}")

    def _add(
        self,
        where: str,
        row: Mapping[str, str],
        embedded: Callable[[], bytes] | None = None,
        row_id: str = "",
    ) -> None:
        entry = Entry(where, "", tidy(row.get("label", "")), embedded)
        try:
            own_id = row_id if embedded else self._locate(entry, row.get("image") or row.get("url", ""))
            entry.id = row.get("id") or own_id
        except MyopiaError as error:
            self.listing.problems.append(f"{where}: {error}")
            entry.id = row.get("id", "")
        self.listing.entries.append(entry)
        if (name := tidy(row.get("name", ""))) and (label := parse_id(entry.label)) is not None:
            known = self.listing.names.setdefault(label, name)
            if known != name and fold(known) != fold(name):
                self.listing.problems.append(
                    f'{where}: class {label} is called "{name}" here and "{known}" elsewhere. Choose one.'
                )

    def _locate(self, entry: Entry, typed: str) -> str:
        """Point the entry at its image, and return the id that this gives it."""
        if not typed:
            raise MyopiaError(f'no image. Give a path or URL under "{self.columns["image"][0]}".')
        if "://" in typed:
            check_url(typed)
            entry.url = typed
            return typed
        entry.file = self.finder.find(typed)
        if entry.file is None:
            raise MyopiaError(f'"{typed}" is not a file in {self.finder.base}. Correct it, or set `images`.')
        entry.read = partial(read_image_file, entry.file)
        inside = entry.file.removeprefix(f"{self.finder.base}{os.sep}")
        if os.path.isabs(inside):  # noqa: PTH117
            with suppress(ValueError):
                inside = str(Path(inside).relative_to(self.finder.base.absolute()))
        return unicodedata.normalize("NFC", posixpath.normpath(inside.replace(os.sep, "/")))


def _rows_in_split(rows: Mapping[int, Mapping[str, str]], split: str | None, path: Path) -> list[int]:
    if split is None:
        return list(rows)
    wanted = fold(split)
    if chosen := [number for number, row in rows.items() if fold(row.get("split", "")) == wanted]:
        return chosen
    splits = {row["split"] for row in rows.values() if row.get("split")}
    raise MyopiaError(f'{path}: no row has "{split}" in a column called split. {suggest(split, splits)}')
