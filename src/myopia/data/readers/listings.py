"""What a user's labels file or Parquet file lists, before its labels are turned into classes."""

import os
import posixpath
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from myopia.data.class_lookup import fold, parse_id, tidy
from myopia.data.images.image_files import FileFinder, read_image_file
from myopia.data.options import Options
from myopia.data.readers.label_sheets import read_labels
from myopia.data.readers.locating import PARQUET_SUFFIXES, Table
from myopia.data.readers.parquet_files import ParquetTable
from myopia.data.readers.sheet_columns import (
    RIVAL_LABELS,
    called,
    check_label_column,
    named_places,
    no_column,
)
from myopia.data.sheets.grids import NESTED, Cells, cell_text, header_key
from myopia.data.sheets.spreadsheets import Row, Sheet
from myopia.data.splits import are_splits, folder_of, folders_in_split, names_at
from myopia.errors import MyopiaError, Problem, listed, suggest
from myopia.io.files import as_text
from myopia.io.locations import check_url

_SEVERAL_LABELS = (NESTED, '{"', '["', "['")


@dataclass(slots=True)
class Entry:
    where: str  # the file and row
    id: str
    label: str  # as typed
    read: Callable[[], bytes] | None = None  # None for a URL, and for a file that was not found
    url: str | None = None
    file: str | None = None
    path: str = ""  # from the folder of images, or the URL: what `group_pattern` searches
    group: str = ""
    problem: str | None = None  # reported only if the image's class is kept


@dataclass
class Listing:
    entries: list[Entry] = field(default_factory=list)
    names: dict[int, str] = field(default_factory=dict)  # those that the data gives for its numeric labels
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def spell_out(self, names: Mapping[int, str]) -> None:
        """Put these names in place of numeric labels."""
        for entry in self.entries:
            if (label := parse_id(entry.label)) is not None and label in names:
                entry.label = names[label]
        self.names = {}


def joined(parts: Sequence[Listing], by_name: bool = False) -> Listing:
    """Files that give one number different names can be joined only by name."""
    pairs = {(label, fold(name)) for part in parts for label, name in part.names.items()}
    whole = Listing()
    for part in parts:
        if by_name or len(pairs) > len(dict(pairs)):
            part.spell_out(part.names)
        whole.entries += part.entries
        whole.names |= part.names
        whole.problems += part.problems
        whole.warnings += part.warnings
    return whole


def list_table(table: Table, options: Options, unpack_under: Path | None, id_prefix: str = "") -> Listing:
    """Without `unpack_under`, only the rows that name a file are sure to be listed."""
    reader, path = _TableReader(table.base, options), Path(table.location)
    if path.suffix.lower() in PARQUET_SUFFIXES:
        reader.add_parquet(path, unpack_under, id_prefix)
    else:
        reader.add_sheet(path)
    if moved := reader.moved:
        file, typed = next(iter(moved.items()))
        said = f"{len(moved):,} of the paths in {path} matched by the end alone, as {typed} did {file}."
        reader.listing.warnings.append(said)
    return reader.listing


class _TableReader:
    def __init__(self, base: Path, options: Options) -> None:
        self.listing = Listing()
        self.options = options
        self.finder = FileFinder(base)
        self.moved: dict[str, str] = {}  # by file: the path typed, where only its end was found
        self.remedy_for_missing: str | None = None

    def add_sheet(self, path: Path) -> None:
        found = read_labels(path, self.options, self.finder, self.listing.problems)
        self.listing.names |= found.names
        self.listing.warnings += found.warnings
        if found.subfolders and found.rows:
            finders = (FileFinder(self.finder.base / name) for name in ("", *found.subfolders))
            sample = [row["image"] for _, row in found.rows[:100]]
            self.finder = next((finder for finder in finders if any(map(finder.find, sample))), self.finder)
        for number, row in self._in_split(found.rows, path):
            self._add(f"{path}, row {number}", row)

    def add_parquet(self, path: Path, unpack_under: Path | None, id_prefix: str) -> None:
        table = ParquetTable(path)
        sheet = Sheet(path, table.columns, [])
        places = named_places(sheet, self.options)
        for key in sorted({"image", "label"} - places.keys()):
            raise no_column(sheet, key, key, places)
        image, label = table.columns[places["image"]], table.columns[places["label"]]
        if unpack_under is None and table.embeds_every_image(image):
            return
        if header_key(image).endswith("url"):
            places.pop("url", None)
        sheet.rows = _parquet_rows(table, places, {*places.values(), *called(sheet, RIVAL_LABELS)})
        self.listing.warnings += check_label_column(sheet, places, self.options)
        self.listing.names.update(enumerate(map(tidy, table.class_names(label) or [])))
        readers = table.image_readers(image, unpack_under) if unpack_under else [None] * table.rows
        for at, row in self._in_split(sheet.by_field(places), path):
            if readers[at]:
                row["id"] = row.get("id") or f"{id_prefix}{at}"
            self._add(f"{path}, row {at + 1}", row, readers[at])

    def _in_split(self, rows: Sequence[Row], path: Path) -> Sequence[Row]:
        """By the column `split`, or without one by the folders in each image's path."""
        split, splits = self.options.split, sorted({row.get("split", "") for _, row in rows} - {""})
        places = [
            (row.get("split", ""),) if splits else folder_of(row["image"].replace("\\", "/"))
            for _, row in rows
        ]
        folders = set(places)
        if split is None:
            levels = (sorted(names_at(folders, depth)) for depth in range(max(map(len, folders), default=0)))
            if len(splits := splits or next(filter(are_splits, levels), [])) > 1:
                said = f"The splits {listed(splits)} in {path} are taken together. Set `split` to use one."
                self.listing.warnings.append(said)
            return rows
        names = {name for steps in folders for name in steps if fold(name) == fold(split)}
        if chosen := folders_in_split(folders, names):
            return [row for row, place in zip(rows, places, strict=True) if place in chosen]
        remedy = suggest(split, splits) if splits else "Leave `split` out."
        raise MyopiaError(f'{path}: no row has "{split}" in a column called split, or as a folder. {remedy}')

    def _add(self, where: str, row: Mapping[str, str], embedded: Callable[[], bytes] | None = None) -> None:
        entry = Entry(where, "", tidy(row.get("label", "")), embedded)
        if entry.label.startswith(_SEVERAL_LABELS):
            self.listing.problems.append(Problem(where, "the label must be one text or number."))
            return
        typed = row["image"] or row.get("id" if embedded else "url", "")
        entry.path = typed if embedded else self._locate(entry, typed)
        entry.id, entry.group = row.get("id") or entry.path, row.get("group", "")
        self.listing.entries.append(entry)
        if (name := tidy(row.get("name", ""))) and (label := parse_id(entry.label)) is not None:
            known = self.listing.names.setdefault(label, name)
            if known != name and fold(known) != fold(name):
                what = f'class {label} is called "{name}" here and "{known}" elsewhere. Choose one.'
                self.listing.problems.append(Problem(where, what))

    def _locate(self, entry: Entry, typed: str) -> str:
        """Point the entry at its image, and return the id that this gives it."""
        if not typed:
            return self._note(entry, f'no image. Give a path or URL under "{self.options.image_column}".')
        if "://" in typed:
            try:
                check_url(typed)
            except MyopiaError as error:
                return self._note(entry, str(error))
            entry.url = typed
            return typed
        in_place = self.finder.find(typed)
        entry.file = in_place or self.finder.find_moved(typed)
        if entry.file is None:
            return self._note(entry, f"{self.finder.why_not_found(typed)} {self._remedy(typed)}", "missing")
        if not in_place and (other := self.moved.setdefault(entry.file, typed)) != typed:
            what = f'"{typed}" and "{other}" both end in {entry.file}. Set `images` to a folder above both.'
            return self._note(entry, what, "same end")
        entry.read = partial(read_image_file, entry.file)
        return path_id(entry.file, self.finder.base)

    def _remedy(self, typed: str) -> str:
        if self.remedy_for_missing is None:
            folders = [f"`images: {folder}`" for folder in self.finder.folders_with(typed)[:3]]
            self.remedy_for_missing = f"Correct it, or set {' or '.join(folders) or '`images`'}."
        return self.remedy_for_missing

    def _note(self, entry: Entry, problem: str, kind: str | None = None) -> str:
        entry.problem = Problem(entry.where, problem, kind)
        return ""


def _parquet_rows(table: ParquetTable, places: Mapping[str, int], wanted: set[int]) -> list[Cells]:
    """The other columns are left empty, since they may hold further images."""
    read = {at: table.image_paths if at == places["image"] else table.values for at in wanted}
    columns = [read[at](name) if at in read else [None] * table.rows for at, name in enumerate(table.columns)]
    if any(isinstance(label, list | dict | bytes) for label in columns[places["label"]]):
        what = f'"{table.columns[places["label"]]}" must hold one class name or id in each row'
        raise MyopiaError(f"{table.path}: {what}. Set `label_column`.")
    return [(at, list(map(cell_text, row))) for at, row in enumerate(zip(*columns, strict=True))]


def path_id(file: str, base: Path) -> str:
    """A file's path from `base`, written alike on every system."""
    inside = file.removeprefix(f"{base}{os.sep}")
    if os.path.isabs(inside):  # noqa: PTH117
        with suppress(ValueError):
            inside = str(Path(inside).relative_to(base.absolute()))
    return image_id(posixpath.normpath(inside.replace(os.sep, "/")))


def image_id(path: str) -> str:
    return unicodedata.normalize("NFC", as_text(path))
