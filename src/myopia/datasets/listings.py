"""What a user's labels file or Parquet file lists, before its labels are turned into classes."""

import os
import posixpath
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from myopia.datasets.class_lookup import fold, parse_id, tidy
from myopia.datasets.grids import NESTED, cell_text
from myopia.datasets.image_files import FileFinder, read_image_file
from myopia.datasets.label_sheets import NoLabelColumn, label_columns, read_labels
from myopia.datasets.locating import PARQUET_SUFFIXES, Table
from myopia.datasets.options import Options
from myopia.datasets.parquet_files import ParquetTable
from myopia.datasets.splits import split_kind
from myopia.datasets.spreadsheets import Row, match_columns
from myopia.errors import MyopiaError, Problem, listed, suggest
from myopia.fetching.locations import check_url

_SEVERAL_LABELS = (NESTED, '{"', '["', "['")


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
    warnings: list[str] = field(default_factory=list)


def list_table(table: Table, options: Options, unpack_under: Path | None, id_prefix: str = "") -> Listing:
    """Without `unpack_under`, only the rows that name a file are sure to be listed."""
    reader, path = _TableReader(table.base, options), Path(table.location)
    if path.suffix.lower() in PARQUET_SUFFIXES:
        reader.add_parquet(path, unpack_under, id_prefix)
    else:
        reader.add_sheet(path)
    reader.note_moved_files(path)
    return reader.listing


class _TableReader:
    def __init__(self, base: Path, options: Options) -> None:
        self.listing = Listing()
        self.options = options
        self.finder = FileFinder(base)
        self.moved: dict[str, str] = {}  # by file: the path typed, where only its end was found
        self.remedy_for_missing: str | None = None

    def add_sheet(self, path: Path) -> None:
        found = read_labels(path, self.options, self.listing.problems)
        self.listing.names |= found.names
        self.listing.warnings += found.warnings
        for number, row in found.rows if found.is_one_split else self._in_split(found.rows, path):
            self._add(f"{path}, row {number}", row)

    def add_parquet(self, path: Path, unpack_under: Path | None, id_prefix: str) -> None:
        table, columns = ParquetTable(path), label_columns(self.options)
        found = {key: table.columns[at] for key, at in match_columns(table.columns, columns).items()}
        for key in ("image", "label"):
            if key not in found:
                wanted = columns[key][0]
                error = NoLabelColumn if key == wanted == "label" else MyopiaError
                raise error(
                    f'{path}: has no column "{wanted}". Set `{key}_column`. {suggest(wanted, table.columns)}'
                )
        if unpack_under is None and table.embeds_every_image(found["image"]):
            return
        self.listing.names.update(enumerate(map(tidy, table.class_names(found["label"]) or [])))
        cells = {
            key: table.image_paths(column) if key == "image" else table.values(column)
            for key, column in found.items()
        }
        if any(isinstance(label, list | dict | bytes) for label in cells["label"]):
            raise MyopiaError(
                f'{path}: "{found["label"]}" must hold one class name or id in each row. Set `label_column`.'
            )
        rows = [(at, {key: cell_text(cells[key][at]) for key in cells}) for at in range(table.rows)]
        readers = table.image_readers(found["image"], unpack_under) if unpack_under else [None] * table.rows
        for at, row in self._in_split(rows, path):
            self._add(f"{path}, row {at + 1}", row, readers[at], f"{id_prefix}{at}")

    def note_moved_files(self, path: Path) -> None:
        for file, typed in self.moved.items():
            count = (
                f"{len(self.moved):,} paths in {path} are" if len(self.moved) > 1 else f"A path in {path} is"
            )
            self.listing.warnings.append(f"{count} matched by the end alone, as {typed} is to {file}.")
            break

    def _in_split(self, rows: Sequence[Row], path: Path) -> Sequence[Row]:
        """By the column `split`, or without one by the folders in each image's path."""
        split = self.options.split
        splits = sorted({row["split"] for _, row in rows if row.get("split")})
        if split is None:
            tops = {
                row.get("image", "").replace("\\", "/").partition("/")[0] for _, row in rows if not splits
            }
            if tops and all(map(split_kind, tops)) and len(set(map(split_kind, tops))) > 1:
                splits = sorted(tops)
            if len(splits) > 1:
                self.listing.warnings.append(
                    f"The splits {listed(splits)} in {path} are taken together. Set `split` to use one."
                )
            return rows
        wanted = fold(split)
        if chosen := [(number, row) for number, row in rows if wanted in _splits_of(row, bool(splits))]:
            return chosen
        remedy = suggest(split, splits) if splits else "Leave `split` out."
        raise MyopiaError(f'{path}: no row has "{split}" in a column called split, or as a folder. {remedy}')

    def _add(
        self,
        where: str,
        row: Mapping[str, str],
        embedded: Callable[[], bytes] | None = None,
        row_id: str = "",
    ) -> None:
        entry = Entry(where, "", tidy(row.get("label", "")), embedded)
        if entry.label.startswith(_SEVERAL_LABELS):
            self.listing.problems.append(Problem(where, "the label must be one text or number."))
            return
        own_id = row_id if embedded else self._locate(entry, row.get("image") or row.get("url", ""))
        entry.id = row.get("id") or own_id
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
        entry.file = self.finder.find(typed)
        if entry.file is None:
            entry.file = self.finder.find_moved(typed)
            if entry.file is None:
                return self._note(
                    entry, f"{self.finder.why_not_found(typed)} {self._remedy(typed)}", "missing"
                )
            if (other := self.moved.setdefault(entry.file, typed)) != typed:
                what = (
                    f'"{typed}" and "{other}" both end in {entry.file}. Set `images` to a folder above both.'
                )
                return self._note(entry, what, "same end")
        entry.read = partial(read_image_file, entry.file)
        return path_id(entry.file, self.finder.base)

    def _remedy(self, typed: str) -> str:
        if self.remedy_for_missing is None:
            folders = [f"`images: {folder}`" for folder in self.finder.folders_with(typed)[:3]]
            self.remedy_for_missing = f"Correct it, or set {' or '.join(folders) or '`images`'}."
        return self.remedy_for_missing

    def _note(self, entry: Entry, problem: str, kind: str | None = None) -> str:
        self.listing.problems.append(Problem(entry.where, problem, kind))
        return ""


def path_id(file: str, base: Path) -> str:
    """A file's path from `base`, written alike on every system."""
    inside = file.removeprefix(f"{base}{os.sep}")
    if os.path.isabs(inside):  # noqa: PTH117
        with suppress(ValueError):
            inside = str(Path(inside).relative_to(base.absolute()))
    return unicodedata.normalize("NFC", posixpath.normpath(inside.replace(os.sep, "/")))


def _splits_of(row: Mapping[str, str], has_column: bool) -> list[str]:
    if has_column:
        return [fold(row.get("split", ""))]
    return [fold(step) for step in row.get("image", "").replace("\\", "/").split("/")[:-1]]
