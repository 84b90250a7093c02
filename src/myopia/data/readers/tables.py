"""What a labels file or Parquet file lists: from its rows to image files, URLs and embedded images."""

import os
import posixpath
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from myopia.config.schema import DatasetConfig
from myopia.data.class_lookup import fold, parse_id, tidy
from myopia.data.images.image_files import FileFinder
from myopia.data.readers.annotation_files import is_cubs, read_annotations, read_cub
from myopia.data.readers.label_sheets import RIVAL_LABELS, Places, find_columns, read_image_sheet, read_labels
from myopia.data.readers.listings import Entry, Listing, image_id
from myopia.data.readers.parquet_files import ParquetTable
from myopia.data.sheets import JSON_SUFFIXES, NESTED, WORKBOOK_SUFFIXES, Record, Sheet, cell_text, header_key
from myopia.data.splits import folder_of, folders_in_split, split_levels
from myopia.errors import MyopiaError, Problem, listed, suggest
from myopia.io.web import check_url

PARQUET_SUFFIXES = (".parquet", ".pq")
SHEET_SUFFIXES = (".csv", ".tsv", ".txt", *JSON_SUFFIXES, *WORKBOOK_SUFFIXES, *PARQUET_SUFFIXES)
_SEVERAL_LABELS = (NESTED, '{"', '["', "['")


def list_table(
    path: Path, base: Path, options: DatasetConfig, unpack_under: Path | None, id_prefix: str = ""
) -> Listing:
    """Its paths start in `base`. Without `unpack_under`, embedded images may be left out."""
    base = base / "images" if is_cubs(path) and (base / "images").is_dir() else base
    reader = _TableReader(path, base, options)
    if path.suffix.lower() in PARQUET_SUFFIXES:
        reader.add_parquet(unpack_under, id_prefix)
    else:
        reader.add_sheet()
    if reader.finder.moved_from:
        reader.listing.warnings.append(f'In {path}, "{reader.finder.moved_from}" is read as "{base}".')
    return reader.listing


class _TableReader:
    def __init__(self, path: Path, base: Path, options: DatasetConfig) -> None:
        self.path = path
        self.options = options
        self.listing = Listing(files=[str(path)])
        self.finder = FileFinder(base, is_declared=bool(options.images and options.labels))

    def add_sheet(self) -> None:
        if is_cubs(self.path):
            rows = read_cub(self.path, self.options, self.listing)
        elif (annotated := read_annotations(self.path, self.options, self.listing)) is not None:
            # Such exports keep their images in a folder beside them.
            rows, sample = annotated, [row["image"] for _, row in annotated[:100]]
            finders = (FileFinder(self.finder.base / name) for name in ("data", "images", self.path.stem))
            self.finder = next((f for f in (self.finder, *finders) if any(map(f.find, sample))), self.finder)
        else:
            sheet = read_image_sheet(self.path, self.options, self.finder)
            places = find_columns(sheet, self.options, self.finder)
            rows = self._records(sheet, places)
            header = sheet.header[places["image"]]
            if self.options.split and fold(sheet.worksheet or "") == fold(self.options.split):
                rows = [(number, row | {"split": self.options.split}) for number, row in rows]
            if header_key(header).endswith("url"):  # in iNaturalist's rows with no photo, `url` is a page
                empty = [f"row {number}" for number, row in rows if not row["image"]]
                self.listing.note_left_out(empty, f'{self.path}: rows with no "{header}"')
                rows = [(number, row) for number, row in rows if row["image"]]
        for number, row in self._in_split(rows):
            self._add(number, row)

    def add_parquet(self, unpack_under: Path | None, id_prefix: str) -> None:
        table = ParquetTable(self.path)
        sheet = Sheet(self.path, [], table.columns)
        places = find_columns(sheet, self.options, self.finder)
        image = table.columns[places["image"]]
        if unpack_under is None and table.embeds_every_image(image):
            return
        # The other columns are left empty, since they may hold further images.
        columns = [[None] * table.rows] * len(table.columns)
        for at in {*places.values(), *sheet.called(RIVAL_LABELS)}:
            columns[at] = (table.image_paths if at == places["image"] else table.values)(table.columns[at])
        rows = [(n, list(map(cell_text, row))) for n, row in enumerate(zip(*columns, strict=True), start=1)]
        if header_key(image).endswith("url"):
            places.pop("url", None)  # a page about it
        records = self._records(replace(sheet, rows=rows), places)
        names = table.class_names(table.columns[places["label"]]) if "label" in places else []
        self.listing.names |= enumerate(map(tidy, names))
        readers = table.image_readers(image, unpack_under) if unpack_under else [None] * table.rows
        for number, row in self._in_split(records):
            if embedded := readers[number - 1]:
                row["id"] = row.get("id") or f"{id_prefix}{number - 1}"
            self._add(number, row, embedded)

    def _records(self, sheet: Sheet, places: Places) -> list[Record]:
        rows = sheet.records(places)
        for (_, row), label in zip(rows, read_labels(sheet, places, self.options, self.listing), strict=True):
            row["label"] = label
        return rows

    def _in_split(self, rows: Sequence[Record]) -> Sequence[Record]:
        """By the column `split`, or without one by the folders in each image's path."""
        split, splits = self.options.split, sorted({row.get("split", "") for _, row in rows} - {""})
        places = [
            (row.get("split", ""),) if splits else folder_of(row["image"].replace("\\", "/"))
            for _, row in rows
        ]
        folders = set(places)
        if split is None:
            if len(splits := splits or next(iter(split_levels(folders).values()), [])) > 1:
                said = f"The splits {listed(splits)} in {self.path} are taken together."
                self.listing.warnings.append(f"{said} Set `split` to use one.")
            return rows
        names = {name for steps in folders for name in steps if fold(name) == fold(split)}
        if chosen := folders_in_split(folders, names):
            return [row for row, place in zip(rows, places, strict=True) if place in chosen]
        remedy = suggest(split, splits) if splits else "Leave `split` out."
        raise MyopiaError(f'{self.path}: no row has "{split}" as its split, or as a folder. {remedy}')

    def _add(self, number: int, row: Mapping[str, str], embedded: Callable[[], bytes] | None = None) -> None:
        where = f"{self.path}, row {number}"
        entry = Entry(where, "", tidy(row["label"]), embedded, group=row.get("group", ""))
        if entry.label.startswith(_SEVERAL_LABELS):
            self.listing.problems.append(Problem(where, "the label must be one text or number."))
            return
        typed = row["image"] or row.get("id" if embedded else "url", "")
        if embedded:
            entry.path = typed
        else:
            self._locate(entry, typed)
        entry.id = row.get("id") or entry.path
        self.listing.entries.append(entry)
        if (name := tidy(row.get("name", ""))) and (label := parse_id(entry.label)) is not None:
            known = self.listing.names.setdefault(label, name)
            if known != name and fold(known) != fold(name):
                what = f'class {label} is called "{name}" here and "{known}" elsewhere. Choose one.'
                self.listing.problems.append(Problem(where, what))

    def _locate(self, entry: Entry, typed: str) -> None:
        """Point the entry at its image."""
        if not typed:
            what = f'no image. Give a path or URL under "{self.options.image_column}".'
            entry.problem = Problem(entry.where, what)
        elif "://" in typed:
            try:
                check_url(typed)
                entry.url = entry.path = typed
            except MyopiaError as error:
                entry.problem = Problem(entry.where, str(error))
        elif file := self.finder.find(typed) or self.finder.find_moved(typed):
            entry.file = file
            entry.path = path_id(file, self.finder.base)
        else:
            remedy = "Correct it, or set `images` to the folder that holds it."
            entry.problem = Problem(entry.where, f"{self.finder.why_not_found(typed)} {remedy}", "missing")


def path_id(file: str, base: Path) -> str:
    """A file's path from `base`, written alike on every system."""
    inside = file.removeprefix(f"{base}{os.sep}")
    if os.path.isabs(inside):  # noqa: PTH117
        with suppress(ValueError):
            inside = str(Path(inside).relative_to(base.absolute()))
    return image_id(posixpath.normpath(inside.replace(os.sep, "/")))
