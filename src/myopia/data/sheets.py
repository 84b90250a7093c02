"""Sheets as spreadsheets and people save them: CSV, plain lists, JSON rows and workbooks."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from itertools import dropwhile, islice
from pathlib import Path
from typing import Any

from myopia.data.class_lookup import fold
from myopia.errors import MyopiaError, Problem, listed, raise_problems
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

Row = tuple[int, list[str]]  # its number in the file, and its cells
Record = tuple[int, dict[str, str]]  # the same, with the cells by field


@dataclass(frozen=True, eq=False)
class Sheet:
    """The rows that hold anything, of a text file or of one worksheet. `under` gives it a header."""

    path: Path
    rows: list[Row]
    header: list[str] = field(default_factory=list)
    delimiter: str | None = None
    worksheet: str | None = None
    is_a_list: bool = False  # it has no header, or only spaces between its cells

    @property
    def top(self) -> list[Row]:
        """Where a header is looked for."""
        return self.rows[:_TOP_ROWS]

    def under(self, header_row: Row) -> "Sheet":
        """The header may recur, as where two files were joined. A workbook may have notes at the side."""
        start, header = header_row
        width = len(header)
        rows = []
        problems = []
        for number, cells in self.rows:
            if number <= start or cells == header:
                continue
            if self.delimiter and any(cells[width:]):
                what = f"more cells than the header has. Put quotes around text with {self.delimiter!r}."
                problems.append(Problem(f"row {number}", what))
            elif any(cells[:width]):
                rows.append((number, cells[:width] + [""] * (width - len(cells))))
        raise_problems(str(self.path), problems)
        return replace(self, rows=rows, header=header)

    def column(self, place: int) -> list[str]:
        return [cells[place] for _, cells in self.rows]

    def called(self, names: Iterable[str]) -> list[int]:
        return columns_called(self.header, names)

    def records(self, places: Mapping[str, int]) -> list[Record]:
        """`places` has the column of each field."""
        for name in (self.header[at] for at in places.values()):
            if name and len(self.called([name])) > 1:
                raise MyopiaError(f'{self.path}: two columns are called "{name}". Keep one.')
        return [(number, {key: cells[at] for key, at in places.items()}) for number, cells in self.rows]


def read_sheets(path: Path, encoding: str | None = None, insist: bool = False) -> list[Sheet]:
    """One for a text file, or one for each worksheet."""
    suffix = path.suffix.lower()
    if suffix in WORKBOOK_SUFFIXES:
        return _worksheets(path)
    if suffix in (".xls", ".ods", ".numbers"):
        raise MyopiaError(f"{path}: a {suffix} workbook cannot be read. Save it as .xlsx or CSV (UTF-8).")
    text = read_text(path, MAX_MEGABYTES, encoding, insist)
    if suffix in JSON_SUFFIXES:
        return [sheet_of_objects(path, _json_objects(text, path))]
    if delimiter := _delimiter(text) or ("," if suffix == ".csv" else None):
        return [Sheet(path, _filled(path, _csv_rows(text, delimiter, path)), delimiter=delimiter)]
    return [Sheet(path, _filled(path, enumerate(([line.strip()] for line in io.StringIO(text)), start=1)))]


def find_row(
    sheets: Sequence[Sheet], score: Callable[[list[str]], int], worksheet: str | None = None
) -> tuple[Sheet, Row] | None:
    """The first of the top rows with the best score above 0. `worksheet` chooses among several that tie."""
    scored = [(score(row[1]), sheet, row) for sheet in sheets for row in sheet.top]
    best = max((points for points, _, _ in scored), default=0)
    firsts = {sheet: row for points, sheet, row in reversed(scored) if points == best > 0}
    fitting = [sheet for sheet in sheets if sheet in firsts]
    if worksheet:
        fitting = [sheet for sheet in fitting if fold(sheet.worksheet or "") == fold(worksheet)] or fitting
    if len(fitting) > 1:
        raise MyopiaError(
            f"{sheets[0].path}: several worksheets fit ({listed([str(s.worksheet) for s in fitting])}). "
            "Keep one. For a labels file, `split` may name it instead."
        )
    return (fitting[0], firsts[fitting[0]]) if fitting else None


def columns_called(header: Sequence[str], names: Iterable[str]) -> list[int]:
    """In the order of `names`."""
    keys = list(map(header_key, header))
    return [at for name in map(header_key, names) for at, key in enumerate(keys) if key == name]


def header_key(header: str) -> str:
    return re.sub(r"[ -]", "", fold(header[:200]))


def cell_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | dict | bytes):
        return NESTED
    return "" if value is None else str(value).strip()


def _filled(path: Path, rows: Iterable[Row]) -> list[Row]:
    kept = []
    width = 0
    for number, cells in rows:
        width = max(width, len(cells))
        if any(cells):
            kept.append((number, cells))
        if number > MAX_ROWS or width * len(kept) > MAX_CELLS:
            raise MyopiaError(f"{path}: more than the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells.")
    return kept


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


def _csv_rows(text: str, delimiter: str, path: Path) -> Iterator[Row]:
    rows, number = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True), 0
    try:
        for number, row in enumerate(rows, start=1):
            yield number, [cell.strip() for cell in row]
    except csv.Error as error:
        remedy = "Look for a quote left open, or for text after a closing one."
        raise MyopiaError(f"{path}, row {number + 1}: {error}. {remedy}") from error


def _worksheets(path: Path) -> list[Sheet]:
    from openpyxl import load_workbook

    def read(worksheet: Any) -> Sheet:
        worksheet.reset_dimensions()  # some programs write a wrong size, at which reading would stop
        rows = (list(map(cell_text, row)) for row in worksheet.iter_rows(values_only=True))
        return Sheet(path, _filled(path, enumerate(rows, start=1)), worksheet=worksheet.title)

    warnings.filterwarnings("ignore", module="openpyxl")  # about styles and the like, which hold no data
    try:
        with zipfile.ZipFile(path) as archive:
            size = sum(part.file_size for part in archive.infolist() if "xl/media/" not in part.filename)
        if size > MAX_MEGABYTES * MEGABYTE:
            raise MyopiaError(f"{path}: unpacks to more than {MAX_MEGABYTES} MB. Save it as CSV.")
        with closing(load_workbook(path, read_only=True, data_only=True)) as book:
            return [read(worksheet) for worksheet in book.worksheets if worksheet.sheet_state == "visible"]
    except MyopiaError:
        raise
    except OSError as error:
        raise MyopiaError(f"{path}: cannot be read ({error.strerror or error}).") from error
    except Exception as error:  # the ZIP and XML readers each have their own
        raise MyopiaError(f"{path}: not a readable workbook. Save it again, without a password.") from error


def _json_objects(text: str, path: Path) -> Iterable[tuple[int, Any]]:
    """One list of rows, or else a row on each line."""
    if text.lstrip().startswith("["):
        return enumerate(parse_json(text, path), start=1)
    if re.match(r"\s*{[^}\n]*\n", text):
        raise MyopiaError(f'{path}: expected a list of rows, as in [{{"image": "a.png", "label": "owl"}}].')
    lines = enumerate(io.StringIO(text), start=1)
    return ((number, parse_json(line.rstrip(), path, number)) for number, line in lines if line.strip())


def sheet_of_objects(path: Path, objects: Iterable[tuple[int, Any]]) -> Sheet:
    """Its row 0 has all their keys."""
    header: dict[str, str] = {}  # the first spelling of each key

    def row(number: int, fields: Any) -> Row:
        if not isinstance(fields, dict):
            raise MyopiaError(f"{path}, row {number}: expected one JSON object.")
        header.update((key.lower(), key) for key in fields if key.lower() not in header)
        cells = lower_keys(fields, path)
        return number, [cell_text(cells.get(key)) for key in header]

    body = _filled(path, (row(*each) for each in objects))
    return Sheet(path, [(0, list(header.values())), *body])
