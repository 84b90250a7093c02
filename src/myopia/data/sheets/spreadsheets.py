"""Sheets as spreadsheets and people save them: finding the header, and the columns under it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from myopia.data.class_lookup import fold
from myopia.data.sheets.grids import Cells, Grid, header_key, read_grids
from myopia.errors import MyopiaError, Problem, listed, shorten

Columns = Mapping[str, Sequence[str]]  # for each field, the headers that it may have, best first
Row = tuple[int, dict[str, str]]  # the row's number in the file, and its text by field


@dataclass
class Sheet:
    path: Path
    header: list[str]
    rows: list[Cells]  # each as long as the header
    worksheet: str | None = None
    above: list[Cells] = field(default_factory=list)  # the rows that were passed over
    is_list: bool = False  # it has no header, or only spaces between its cells

    def column(self, place: int) -> list[str]:
        return [cells[place] for _, cells in self.rows]

    def by_field(self, places: Mapping[str, int]) -> list[Row]:
        keys = [header_key(name) for name in self.header]
        for place in places.values():
            if keys[place] and keys.count(keys[place]) > 1:
                raise MyopiaError(f'{self.path}: two columns are called "{self.header[place]}". Keep one.')
        return [(number, {key: cells[at] for key, at in places.items()}) for number, cells in self.rows]


def match_columns(headers: Sequence[str], columns: Columns) -> dict[str, int]:
    """The position of each field that is present. No column serves two fields."""
    keys = [header_key(header) for header in headers]
    found: dict[str, int] = {}
    for name, names in columns.items():
        places = (keys.index(key) for key in map(header_key, names) if key in keys)
        if (place := next((place for place in places if place not in found.values()), None)) is not None:
            found[name] = place
    return found


def read_rows(
    path: Path, columns: Columns, required: Sequence[str], problems: list[str], encoding: str | None = None
) -> list[Row]:
    """The rows that hold anything. A malformed row is added to `problems`."""
    grids = read_grids(path, encoding, problems)
    sheet = find_sheet(grids, lambda cells: match_columns(cells, columns).keys() >= set(required), problems)
    if sheet is None:
        raise no_header(path, grids, [columns[key][0] for key in required])
    return sheet.by_field(match_columns(sheet.header, columns))


def no_header(path: Path, grids: Sequence[Grid], wanted: Iterable[str]) -> MyopiaError:
    names = " and ".join(f'"{name}"' for name in wanted)
    first = next((",".join(cells) for grid in grids for _, cells in grid.top), "")
    return MyopiaError(f"{path}: no header row with the columns {names}. The file starts: {shorten(first)!r}")


def find_sheet(
    grids: Sequence[Grid],
    is_header: Callable[[list[str]], bool],
    problems: list[str],
    split: str | None = None,
) -> Sheet | None:
    """What stands under the earliest header. In a workbook, `split` may name one of several worksheets."""
    found = [
        (grid, row) for grid in grids for row in islice((row for row in grid.top if is_header(row[1])), 1)
    ]
    if found and grids[0].worksheet is None:
        return sheet_under(*min(found, key=lambda each: each[1][0]), problems)
    found = [each for each in found if fold(str(each[0].worksheet)) == fold(split or "")] or found
    if len(found) > 1:
        names = listed([str(grid.worksheet) for grid, _ in found])
        raise MyopiaError(
            f"{grids[0].path}: several worksheets fit ({names}). "
            "Keep one. For a labels file, `split` may name it instead."
        )
    return sheet_under(*found[0], problems) if found else None


def sheet_under(grid: Grid, header_row: Cells, problems: list[str]) -> Sheet:
    start, header = header_row
    width, rows = len(header), []
    for number, cells in grid.rows():
        if number <= start or cells == header:
            continue
        if grid.delimiter == " " and width == 2:  # then the label may hold spaces
            cells = [cells[0], " ".join(cells[1:])]
        if grid.delimiter and any(cells[width:]):
            remedy = (
                "Use commas between cells."
                if grid.delimiter == " "
                else f"Put quotes around text that holds {grid.delimiter!r}."
            )
            problems.append(
                Problem(f"{grid.path}, row {number}", f"more cells than the header has. {remedy}")
            )
        elif any(cells[:width]):
            rows.append((number, cells))
    above = [row for row in grid.top if row[0] < start]
    return Sheet(grid.path, header, grid.padded(rows, width), grid.worksheet, above, grid.delimiter == " ")
