"""A file's cells, before it is known which row is the header: CSV, plain lists, JSON rows and workbooks."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import dropwhile, islice
from pathlib import Path
from typing import Any

from myopia.data.class_lookup import fold
from myopia.errors import MyopiaError, Problem
from myopia.io.documents import lower_keys, parse_json
from myopia.io.files import MEGABYTE, read_text

MAX_MEGABYTES = 200  # a workbook's, unpacked
MAX_ROWS = 2_000_000
MAX_CELLS = 50_000_000
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
CELL_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES, ".xls", ".ods", ".numbers")
JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
NESTED = "[...]"  # stands for a JSON list or object in a cell
_TOP_ROWS = 22  # up to 20 title rows, the header and one row under it

Cells = tuple[int, list[str]]  # the row's number in the file, and its texts


class Grid:
    """The rows that hold anything, of a text file or of one worksheet."""

    def __init__(
        self, path: Path, rows: Iterable[Cells], delimiter: str | None = None, worksheet: str | None = None
    ) -> None:
        self.path, self.delimiter, self.worksheet = path, delimiter, worksheet
        self.rows: list[Cells] = []
        width = 0
        for number, cells in rows:
            width = max(width, len(cells))
            if any(cells):
                self.rows.append((number, cells))
            if number > MAX_ROWS or width * len(self.rows) > MAX_CELLS:
                raise MyopiaError(f"{path}: more than the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells.")
        self.top = self.rows[:_TOP_ROWS]  # where a header is looked for


def read_grids(path: Path, encoding: str | None, problems: list[str], insist: bool = False) -> list[Grid]:
    """One for a text file, or one for each worksheet. A bad line of JSON is added to `problems`."""
    suffix = path.suffix.lower()
    if suffix in WORKBOOK_SUFFIXES:
        return _worksheets(path)
    if suffix in (".xls", ".ods", ".numbers"):
        raise MyopiaError(f"{path}: a {suffix} workbook cannot be read. Save it as .xlsx or CSV (UTF-8).")
    text = read_text(path, MAX_MEGABYTES, encoding, insist)
    if suffix in JSON_SUFFIXES:
        return [records_grid(path, _json_records(text, path, problems), problems)]
    if delimiter := _delimiter(text) or ("," if suffix == ".csv" else None):
        return [Grid(path, _csv_rows(text, delimiter, path), delimiter)]
    return [Grid(path, enumerate(([line.strip()] for line in io.StringIO(text)), start=1))]


def header_key(header: str) -> str:
    return re.sub(r"[ -]", "", fold(header[:200]))


def cell_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | dict):
        return NESTED
    return "" if value is None else str(value).strip()


def _delimiter(text: str) -> str | None:
    """The one that leaves fewest of the top rows whole, and then cuts them most evenly.

    It must cut two rows, and most of those under the title. Commas come last, since text holds them too.
    """
    flaws = {}
    for delimiter in "\t;|,":
        rows = csv.reader(io.StringIO(text[:MEGABYTE]), delimiter=delimiter, skipinitialspace=True)
        widths: list[int] = []
        with suppress(csv.Error):  # which reading in earnest reports
            widths.extend(islice((len(row) for row in rows if "".join(row).strip()), 2 * _TOP_ROWS))
        cut = Counter(width for width in widths if width > 1)
        under_title = list(dropwhile(lambda width: width == 1, widths))
        if cut.total() >= min(2, len(widths)) and 2 * cut.total() > len(under_title):
            flaws[delimiter] = widths.count(1), cut.total() - max(cut.values())
    return min(flaws, key=flaws.__getitem__, default=None)


def _csv_rows(text: str, delimiter: str, path: Path) -> Iterator[Cells]:
    rows, number = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True), 0
    try:
        for number, row in enumerate(rows, start=1):
            yield number, [cell.strip() for cell in row]
    except csv.Error as error:
        remedy = "Look for a quote left open, or for text after a closing one."
        raise MyopiaError(f"{path}, row {number + 1}: {error}. {remedy}") from error


def _worksheets(path: Path) -> list[Grid]:
    from openpyxl import load_workbook

    def rows(sheet: Any) -> Iterator[Cells]:
        sheet.reset_dimensions()  # some programs write a wrong size, at which reading would stop
        return enumerate((list(map(cell_text, row)) for row in sheet.iter_rows(values_only=True)), start=1)

    warnings.filterwarnings("ignore", module="openpyxl")  # about styles and the like, which hold no data
    try:
        with zipfile.ZipFile(path) as archive:
            size = sum(part.file_size for part in archive.infolist() if "xl/media/" not in part.filename)
        if size > MAX_MEGABYTES * MEGABYTE:
            raise MyopiaError(f"{path}: unpacks to more than {MAX_MEGABYTES} MB. Save it as CSV.")
        with closing(load_workbook(path, read_only=True, data_only=True)) as book:
            visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
            return [Grid(path, rows(sheet), worksheet=sheet.title) for sheet in visible]
    except MyopiaError:
        raise
    except OSError as error:
        raise MyopiaError(f"{path}: cannot be read ({error.strerror or error}).") from error
    except Exception as error:  # the ZIP and XML readers each have their own
        raise MyopiaError(f"{path}: not a readable workbook. Save it again, without a password.") from error


def _json_records(text: str, path: Path, problems: list[str]) -> Iterator[tuple[int, Any]]:
    """One list of rows, or else a row on each line."""
    if text.lstrip().startswith("["):
        yield from enumerate(parse_json(text, path), start=1)
        return
    if re.match(r"\s*{[^}\n]*\n", text):
        raise MyopiaError(f'{path}: expected a list of rows, as in [{{"image": "a.png", "label": "owl"}}].')
    for number, line in enumerate(io.StringIO(text), start=1):
        try:
            if line.strip():
                yield number, parse_json(line.rstrip(), path, number)
        except MyopiaError as error:
            where, _, what = str(error).rpartition(": ")
            problems.append(Problem(where, what))


def records_grid(path: Path, records: Iterable[tuple[int, Any]], problems: list[str]) -> Grid:
    """Objects as rows, under a header of all their keys, which is row 0."""
    header: dict[str, str] = {}  # the first spelling of each key

    def rows() -> Iterator[Cells]:
        for number, record in records:
            if not isinstance(record, dict):
                what = "expected one JSON object, with no repeated key."
                problems.append(Problem(f"{path}, row {number}", what))
                continue
            cells = lower_keys(record, path)
            header.update((key.lower(), key) for key in record if key.lower() not in header)
            yield number, [cell_text(cells.get(key)) for key in header]

    body = Grid(path, rows()).rows
    return Grid(path, [(0, list(header.values())), *body])
