"""What a labels file or Parquet file lists: from its rows to image files, URLs and embedded images."""

import os
import posixpath
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from myopia.data.class_lookup import fold, parse_id, tidy
from myopia.data.images.image_files import FileFinder, read_image_file
from myopia.data.options import Options
from myopia.data.readers.annotation_files import is_cubs, read_annotations, read_cub
from myopia.data.readers.label_sheets import read_label_rows
from myopia.data.readers.listings import Entry, Listing, image_id
from myopia.data.readers.parquet_files import ParquetTable
from myopia.data.readers.sheet_columns import RIVAL_LABELS, check_label_column, named_places, no_column
from myopia.data.sheets.grids import JSON_SUFFIXES, NESTED, WORKBOOK_SUFFIXES, Cells, cell_text, header_key
from myopia.data.sheets.spreadsheets import Row, Sheet
from myopia.data.splits import are_splits, folder_of, folders_in_split, names_at
from myopia.errors import MyopiaError, Problem, listed, suggest
from myopia.io.locations import check_url

PARQUET_SUFFIXES = (".parquet", ".pq")
SHEET_SUFFIXES = (".csv", ".tsv", ".txt", *JSON_SUFFIXES, *WORKBOOK_SUFFIXES, *PARQUET_SUFFIXES)
_SEVERAL_LABELS = (NESTED, '{"', '["', "['")


def list_table(
    path: Path, base: Path, options: Options, unpack_under: Path | None, id_prefix: str = ""
) -> Listing:
    """Its paths start in `base`. Without `unpack_under`, embedded images may be left out."""
    base = base / "images" if is_cubs(path) and (base / "images").is_dir() else base
    reader = _TableReader(base, options)
    if path.suffix.lower() in PARQUET_SUFFIXES:
        reader.add_parquet(path, unpack_under, id_prefix)
    else:
        reader.add_sheet(path)
    reader.listing.files.append(str(path))
    if reader.finder.moved_from:
        reader.listing.warnings.append(f'In {path}, "{reader.finder.moved_from}" is read as "{base}".')
    return reader.listing


class _TableReader:
    def __init__(self, base: Path, options: Options) -> None:
        self.listing = Listing()
        self.options = options
        self.finder = FileFinder(base, is_declared=bool(options.images and options.labels))

    def add_sheet(self, path: Path) -> None:
        if is_cubs(path):
            rows = read_cub(path, self.options, self.listing)
        elif (annotated := read_annotations(path, self.options, self.listing)) is None:
            rows = read_label_rows(path, self.options, self.finder, self.listing)
        else:  # such exports keep their images in a folder beside them
            rows, sample = annotated, [row["image"] for _, row in annotated[:100]]
            finders = (FileFinder(self.finder.base / name) for name in ("data", "images", path.stem))
            self.finder = next((f for f in (self.finder, *finders) if any(map(f.find, sample))), self.finder)
        for number, row in self._in_split(rows, path):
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
        sheet.rows = _parquet_rows(table, places, {*places.values(), *sheet.called(RIVAL_LABELS)})
        check_label_column(sheet, places, self.options)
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
        if embedded:
            entry.path = typed
        else:
            self._locate(entry, typed)
        entry.id, entry.group = row.get("id") or entry.path, row.get("group", "")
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
            entry.file, entry.read = file, partial(read_image_file, file)
            entry.path = path_id(file, self.finder.base)
        else:
            what = f"{self.finder.why_not_found(typed)} {self.finder.remedy(typed)}"
            entry.problem = Problem(entry.where, what, "missing")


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
