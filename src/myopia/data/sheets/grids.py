"""A file's cells, before it is known which row is the header: CSV, plain lists, JSON rows and workbooks."""

import csv
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from myopia.data.class_lookup import fold
from myopia.data.images.image_files import IMAGE_SUFFIXES
from myopia.errors import MyopiaError, Problem
from myopia.io.files import MEGABYTE, read_text

MAX_MEGABYTES = 200  # a workbook's, unpacked
MAX_ROWS = 2_000_000
MAX_CELLS = 50_000_000
MAX_JSON_VALUES = 10_000_000
MAX_ROWS_ABOVE_HEADER = 20
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
OTHER_WORKBOOKS = (".xls", ".ods", ".numbers")
CELL_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES, *OTHER_WORKBOOKS)
JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
NESTED = "[...]"  # stands for a JSON list or object in a cell
_LONGEST_LINE = 10  # MB
_DELIMITERS = ",;\t|"
_END = "\0"  # a last row of our own: the csv module lets an open quote swallow the rest in silence
_PATH_FIRST = re.compile(rf"(.{{1,1000}}?(?:{'|'.join(map(re.escape, IMAGE_SUFFIXES))}))(?:\s+(.*))?", re.I)

Cells = tuple[int, list[str]]  # the row's number in the file, and its texts


@dataclass
class Grid:
    """One way to cut a file into cells, or one sheet of a workbook."""

    path: Path
    _cut: Callable[[], Iterator[Cells]]
    delimiter: str | None = None
    worksheet: str | None = None

    def rows(self) -> Iterator[Cells]:
        """The rows that hold anything."""
        cells_seen = 0
        for number, cells in self._cut():
            cells_seen += len(cells)
            if number > MAX_ROWS or cells_seen > MAX_CELLS:
                raise self._too_large()
            if any(cells):
                yield number, cells

    def padded(self, rows: list[Cells], width: int) -> list[Cells]:
        if width * len(rows) > MAX_CELLS:
            raise self._too_large()
        return [(number, cells[:width] + [""] * (width - len(cells))) for number, cells in rows]

    def _too_large(self) -> MyopiaError:
        return MyopiaError(f"{self.path}: more than the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells.")

    @cached_property
    def top(self) -> list[Cells]:
        """The rows in which a header is looked for, and one more."""
        top: list[Cells] = []
        try:
            for row in islice(self.rows(), MAX_ROWS_ABOVE_HEADER + 2):
                top.append(row)
        except _OpenQuote:
            pass  # it may be the wrong delimiter, and if it is the right one, reading on reports it
        return top


class _OpenQuote(MyopiaError):
    pass


def read_grids(path: Path, encoding: str | None, problems: list[str], insist: bool = False) -> list[Grid]:
    """The likeliest first. A line that is not valid JSON is added to `problems`."""
    suffix = path.suffix.lower()
    if suffix in WORKBOOK_SUFFIXES:
        with _workbook(path) as book:
            names = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
        return [Grid(path, partial(_worksheet_rows, path, name), worksheet=name) for name in names]
    if suffix in OTHER_WORKBOOKS:
        raise MyopiaError(f"{path}: a {suffix} workbook cannot be read. Save it as .xlsx or CSV (UTF-8).")
    text = read_text(path, MAX_MEGABYTES, encoding, insist)
    if suffix in JSON_SUFFIXES:
        return [records_grid(path, _json_records(text, path, problems), problems)]
    grids = [Grid(path, partial(_csv_rows, text, delimiter, path), delimiter) for delimiter in _DELIMITERS]
    return [*grids, Grid(path, partial(_spaced_rows, text, path), " ")]


def header_key(header: str) -> str:
    return re.sub(r"[ -]", "", fold(header[:200]))


def cell_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | dict):
        return NESTED
    return "" if value is None else str(value).strip()


def _lines(text: str, path: Path) -> Iterator[str]:
    """With their ends, and without a copy of the whole text for each way to cut it."""
    for line in re.finditer(r".+\n?|\n", text):
        if line.end() - line.start() > _LONGEST_LINE * MEGABYTE:
            raise MyopiaError(f"{path}: a line is longer than the limit of {_LONGEST_LINE} MB.")
        yield line[0]


def _csv_rows(text: str, delimiter: str, path: Path) -> Iterator[Cells]:
    number = 0
    try:
        for row in csv.reader(chain(_lines(text, path), [_END]), delimiter=delimiter, skipinitialspace=True):
            if row == [_END]:
                return
            if row and row[-1].endswith(_END):
                raise csv.Error("the cell never ends")
            number += 1
            yield number, [cell.strip() for cell in row]
    except csv.Error as error:
        raise _OpenQuote(f"{path}, row {number + 1}: {error}. Look for a quote left open.") from error


def _spaced_rows(text: str, path: Path) -> Iterator[Cells]:
    """Cells between spaces. A path with an image's suffix is one cell, whatever spaces it holds."""
    for number, typed in enumerate(_lines(text, path), start=1):
        line = typed.strip()
        first, _, rest = line.replace("\t", " ").partition(" ")
        if first == "#":
            continue
        if first.isdecimal() and (named := _PATH_FIRST.fullmatch(rest.strip())) and not named[2]:
            yield number, [first, named[1]]
        elif named := _PATH_FIRST.fullmatch(line):
            yield number, [named[1], *(named[2] or "").split()]
        elif not line.startswith("#"):
            yield number, line.split()


@contextmanager
def _workbook(path: Path) -> Iterator[Any]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(path) as archive:
            parts = [part for part in archive.infolist() if not part.filename.startswith("xl/media/")]
        if sum(part.file_size for part in parts) > MAX_MEGABYTES * MEGABYTE:
            raise MyopiaError(
                f"{path}: unpacks to more than the limit of {MAX_MEGABYTES} MB. Save it as CSV."
            )
        warnings.filterwarnings("ignore", module="openpyxl")  # about styles and the like, which hold no data
        with closing(load_workbook(path, read_only=True, data_only=True)) as book:
            yield book
    except MyopiaError:
        raise
    except OSError as error:
        raise MyopiaError(f"{path}: cannot be read ({error.strerror or error}).") from error
    except Exception as error:  # the ZIP and XML readers each have their own
        raise MyopiaError(f"{path}: not a readable workbook. Save it again, without a password.") from error


def _worksheet_rows(path: Path, name: str) -> Iterator[Cells]:
    with _workbook(path) as book:
        sheet = book[name]
        sheet.reset_dimensions()  # some programs write a wrong size, at which reading would stop
        for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
            yield number, [cell_text(value) for value in values]


def _json_records(text: str, path: Path, problems: list[str]) -> Iterator[tuple[int, Any]]:
    from myopia.io.documents import parse_json

    first_line = text.lstrip().partition("\n")[0].strip()
    has_a_record_on_each_line = first_line.startswith("{") and first_line.endswith("}")
    if first_line.startswith("[") or (path.suffix.lower() == ".json" and not has_a_record_on_each_line):
        records = parse_json(text, path, most_values=MAX_JSON_VALUES)
        if not isinstance(records, list):
            raise MyopiaError(
                f'{path}: expected a list of rows, as in [{{"image": "a.png", "label": "owl"}}].'
            )
        yield from enumerate(records, start=1)
        return
    for number, line in enumerate(_lines(text, path), start=1):
        try:
            if line.strip():
                yield number, parse_json(line.rstrip(), path, number)
        except MyopiaError as error:
            where, _, what = str(error).rpartition(": ")
            problems.append(Problem(where, what))


def records_grid(path: Path, records: Iterator[tuple[int, Any]], problems: list[str]) -> Grid:
    """Objects as rows, under a header of all their keys."""
    from myopia.io.documents import Entries

    header: list[str] = []
    place_of_key: dict[str, int] = {}
    place_of_spelling: dict[str, int] = {}
    rows: list[Cells] = [(0, header)]
    cells_seen = 0
    for number, record in records:
        places = []
        for key in record if isinstance(record, Entries) else ():
            if key not in place_of_key:
                place_of_key[key] = place_of_spelling.setdefault(header_key(key), len(header))
                if place_of_key[key] == len(header):
                    header.append(key)
            places.append(place_of_key[key])
        if not isinstance(record, Entries) or record.repeated or len(set(places)) < len(places):
            problems.append(
                Problem(f"{path}, row {number}", "expected one JSON object, with no repeated key.")
            )
            continue
        cells = [""] * len(header)
        for place, value in zip(places, record.values(), strict=True):
            cells[place] = cell_text(value)
        rows.append((number, cells))
        cells_seen += len(cells)
        if number > MAX_ROWS or cells_seen > MAX_CELLS:
            break  # reading the rows reports the limit
    return Grid(path, rows.__iter__)
