"""Rows of CSV, TSV and JSON Lines files, as spreadsheets and people save them."""

import csv
import io
import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from myopia.datasets.class_lookup import fold
from myopia.errors import MyopiaError
from myopia.files import read_text

MOST_MEGABYTES = 200
_DELIMITERS = ",;\t|"
_MOST_ROWS_ABOVE_HEADER = 20
_END = "\0"  # a last row of our own: the csv module lets an open quote swallow the rest in silence

Columns = Mapping[str, Sequence[str]]  # for each field, the headers that it may have, best first
Row = tuple[int, dict[str, str]]  # the row's number in the file, and its text by field


class NoHeader(MyopiaError):
    """No row names the columns that are needed."""


def match_columns(headers: Sequence[str], columns: Columns) -> dict[str, int]:
    """The position of each field that is present. No column serves two fields."""
    keys = [_header_key(header) for header in headers]
    found: dict[str, int] = {}
    for field, names in columns.items():
        places = (keys.index(key) for key in map(_header_key, names) if key in keys)
        if (place := next((place for place in places if place not in found.values()), None)) is not None:
            found[field] = place
    return found


def read_rows(path: Path, columns: Columns, required: Sequence[str], problems: list[str]) -> Iterator[Row]:
    """The rows that hold anything. A malformed row is added to `problems`."""
    suffix = path.suffix.lower()
    if suffix in (".xlsx", ".xls", ".ods", ".numbers"):
        raise MyopiaError(f"{path}: a workbook cannot be read. Save the sheet as CSV (UTF-8).")
    text = read_text(path, MOST_MEGABYTES)
    if suffix in (".jsonl", ".ndjson", ".json"):
        return _json_rows(text, path, columns, problems)
    return _csv_rows(text, path, columns, required, problems)


def _header_key(header: str) -> str:
    return re.sub(r"[ -]", "", fold(header))


def _cells(text: str, delimiter: str) -> Iterator[list[str]]:
    for row in csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True):
        yield [cell.strip() for cell in row]


def _find_header(text: str, path: Path, columns: Columns, required: Sequence[str]) -> tuple[str, int]:
    top = text[:100_000]  # below the csv module's limit for one field
    for delimiter in _DELIMITERS:
        for number, cells in enumerate(itertools.islice(_cells(top, delimiter), _MOST_ROWS_ABOVE_HEADER + 1)):
            if match_columns(cells, columns).keys() >= set(required):
                return delimiter, number + 1
    wanted = " and ".join(f'"{columns[field][0]}"' for field in required)
    first = top.strip().partition("\n")[0][:100]
    raise NoHeader(f"{path}: no header row with the columns {wanted}. Add one. The file starts: {first!r}")


def _csv_rows(
    text: str, path: Path, columns: Columns, required: Sequence[str], problems: list[str]
) -> Iterator[Row]:
    delimiter, number = _find_header(text, path, columns, required)
    rows = _cells(f"{text}\n{_END}", delimiter)
    header = next(itertools.islice(rows, number - 1, None), [])
    places = match_columns(header, columns)
    keys = [_header_key(name) for name in header]
    for place in places.values():
        if keys.count(keys[place]) > 1:
            raise MyopiaError(f'{path}, row {number}: two columns are called "{header[place]}". Keep one.')
    try:
        for cells in rows:
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise csv.Error("the cell never ends")
            number += 1
            if any(cells[len(header) :]):
                problems.append(
                    f"{path}, row {number}: more cells than the header has. "
                    f"Put quotes around text that holds {delimiter!r}."
                )
            elif any(cells) and cells != header:
                yield number, {field: cells[at] if at < len(cells) else "" for field, at in places.items()}
    except csv.Error as error:
        raise MyopiaError(f"{path}, row {number + 1}: {error}. Look for a quote left open.") from error


def _json_rows(text: str, path: Path, columns: Columns, problems: list[str]) -> Iterator[Row]:
    from myopia.documents import Entries, parse_json

    is_one_list = text.lstrip().startswith("[") and path.suffix.lower() == ".json"
    places_by_keys: dict[tuple[str, ...], dict[str, int]] = {}
    for number, item in enumerate(parse_json(text, path) if is_one_list else text.split("\n"), start=1):
        if isinstance(item, str) and not item.strip():
            continue
        try:
            row = item if is_one_list else parse_json(item, path, number)
        except MyopiaError as error:
            problems.append(str(error))
            continue
        if not isinstance(row, Entries) or row.repeated:
            problems.append(f"{path}, row {number}: expected one JSON object, with no repeated key.")
            continue
        keys, values = tuple(row), list(row.values())
        if keys not in places_by_keys:
            places_by_keys[keys] = match_columns(keys, columns)
        cells = {field: values[at] for field, at in places_by_keys[keys].items()}
        if nested := [field for field, value in cells.items() if isinstance(value, list | dict)]:
            problems.append(f"{path}, row {number}: the {nested[0]} must be one text or number.")
        else:
            yield number, {field: cell_text(value) for field, value in cells.items()}


def cell_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value).strip()
