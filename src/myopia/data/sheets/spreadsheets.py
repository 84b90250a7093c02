"""Sheets as spreadsheets and people save them: finding the header, and the columns under it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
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
    is_list: bool = False  # it has no header, or only spaces between its cells

    def column(self, place: int) -> list[str]:
        return [cells[place] for _, cells in self.rows]

    def called(self, names: Iterable[str]) -> list[int]:
        """The columns that have one of these headers, in the order of `names`."""
        keys = list(map(header_key, self.header))
        return [at for name in map(header_key, names) for at, key in enumerate(keys) if key == name]

    def by_field(self, places: Mapping[str, int]) -> list[Row]:
        for name in (self.header[at] for at in places.values()):
            if name and len(self.called([name])) > 1:
                raise MyopiaError(f'{self.path}: two columns are called "{name}". Keep one.')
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


def read_rows(path: Path, columns: Columns, problems: list[str], encoding: str | None = None) -> list[Row]:
    """The rows under a header that has all these columns. A malformed row is added to `problems`."""
    grids = read_grids(path, encoding, problems)
    found = find_row(grids, lambda cells: len(match_columns(cells, columns)) == len(columns))
    if found is None:
        raise MyopiaError(no_header(path, grids, columns))
    sheet = sheet_under(*found, problems)
    return sheet.by_field(match_columns(sheet.header, columns))


def no_header(path: Path, grids: Sequence[Grid], wanted: Iterable[str]) -> str:
    names = " and ".join(f'"{name}"' for name in wanted)
    first = next((",".join(cells) for grid in grids for _, cells in grid.top), "")
    return f"{path}: no header row with the columns {names}. The file starts: {shorten(first)!r}."


def find_row(
    grids: Sequence[Grid], score: Callable[[list[str]], int], worksheet: str | None = None
) -> tuple[Grid, Cells] | None:
    """The first of the top rows with the best score above 0. `worksheet` chooses among several that tie."""
    scored = [(score(row[1]), grid, row) for grid in grids for row in grid.top]
    best = max((points for points, _, _ in scored), default=0)
    firsts = {grid: row for points, grid, row in reversed(scored) if points == best > 0}
    fitting = [grid for grid in grids if grid in firsts]
    if worksheet:
        fitting = [grid for grid in fitting if fold(grid.worksheet or "") == fold(worksheet)] or fitting
    if len(fitting) > 1:
        raise MyopiaError(
            f"{grids[0].path}: several worksheets fit ({listed([str(grid.worksheet) for grid in fitting])}). "
            "Keep one. For a labels file, `split` may name it instead."
        )
    return (fitting[0], firsts[fitting[0]]) if fitting else None


def sheet_under(grid: Grid, header_row: Cells, problems: list[str]) -> Sheet:
    """The header may recur, as where two files were joined. In a workbook, notes may stand at the side."""
    start, header = header_row
    width, rows = len(header), []
    for number, cells in grid.rows:
        if number <= start or cells == header:
            continue
        if grid.delimiter and any(cells[width:]):
            what = f"more cells than the header has. Put quotes around text that holds {grid.delimiter!r}."
            problems.append(Problem(f"{grid.path}, row {number}", what))
        elif any(cells[:width]):
            rows.append((number, cells[:width] + [""] * (width - len(cells))))
    return Sheet(grid.path, header, rows, grid.worksheet)
