"""The rows of a sheet or list of images, with or without a header."""

import posixpath
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from myopia.data.class_lookup import fold, is_synset, parse_id, tidy
from myopia.data.images.image_files import IMAGE_SUFFIXES, FileFinder, is_image_name
from myopia.data.options import Options
from myopia.data.readers.listings import Listing
from myopia.data.readers.sheet_columns import (
    STEM_HEADERS,
    Places,
    check_label_column,
    find_places,
    label_columns,
    names_an_image,
    no_column,
    one_hot_labels,
)
from myopia.data.sheets.grids import Cells, Grid, header_key, read_grids
from myopia.data.sheets.spreadsheets import Row, Sheet, find_row, match_columns, no_header, sheet_under
from myopia.data.splits import split_kind, without_split_word
from myopia.errors import MyopiaError, raise_problems, shorten

_PATH = rf".{{1,1000}}?(?:{'|'.join(map(re.escape, IMAGE_SUFFIXES))})"
_NUMBER_AND_PATH = re.compile(rf"(\d+)\s+({_PATH})", re.IGNORECASE)
_PATH_AND_REST = re.compile(rf"({_PATH})(?:\s+(.*))?", re.IGNORECASE)
_COMMENT = re.compile(rf"#\s|(?!{_PATH})#", re.IGNORECASE)
_NUMBER = re.compile(r"-?[\d.]*\d([eE][-+]?\d+)?")


def read_label_rows(path: Path, options: Options, finder: FileFinder, listing: Listing) -> list[Row]:
    """Rows with the fields of `label_columns`. Problems, warnings and class names go to the listing."""
    sheet = read_sheet(path, options, finder, listing.problems)
    places = find_places(sheet, options, finder)
    rows = sheet.by_field(places)
    if "label" in places:
        check_label_column(sheet, places, options)
    else:
        if sheet.is_list:
            labels = _list_labels(sheet, places, listing)
        else:
            labels, listing.names = one_hot_labels(sheet, places, listing.problems)
        rows = [(number, row | {"label": label}) for (number, row), label in zip(rows, labels, strict=True)]
    if sheet.is_list:
        listing.names = names_from_folders((row["image"], row["label"]) for _, row in rows)
    if header_key(header := sheet.header[places["image"]]).endswith("url"):  # iNaturalist's `url` is a page
        empty = [f"row {number}" for number, row in rows if not row["image"]]
        listing.note_left_out(empty, f'{path}: rows with no "{header}"')
        rows = [(number, row) for number, row in rows if row["image"]]
    if options.split and fold(sheet.worksheet or "") == fold(options.split):
        return [(number, row | {"split": options.split}) for number, row in rows]
    return rows


def read_sheet(path: Path, options: Options, finder: FileFinder, problems: list[str]) -> Sheet:
    """Under the row that names its columns, or else from the first row that names an image."""
    grids = read_grids(path, options.encoding, problems, insist=True)
    grids = [_cut_at_spaces(grid, finder) for grid in grids]
    columns = label_columns(options)
    known = {"image": (*columns["image"], *STEM_HEADERS), "label": columns["label"]}
    known = {key: [name for name in names if not name.isdecimal()] for key, names in known.items()}
    is_wide = any(_filled(cells) > 1 for grid in grids for _, cells in grid.top)

    def is_a_title(cells: list[str]) -> bool:
        return is_wide and _filled(cells) == 1

    def named_columns(cells: list[str]) -> int:
        return 0 if is_a_title(cells) or any(map(names_an_image, cells)) else len(match_columns(cells, known))

    def lists_an_image(cells: list[str]) -> bool:
        return any(names_an_image(finder.find(cell) or cell) for cell in cells if cell)

    if found := find_row(grids, named_columns, options.split):
        grid, header = found
        is_list = grid.delimiter == " "
    elif found := find_row(grids, lists_an_image, options.split):
        grid, header = found[0], _header_above(*found)
        is_list = header not in grid.top
    else:
        raise_problems(f"{path} cannot be read", problems)
        remedy = "Add one, or set `image_column` and `label_column`."
        raise MyopiaError(f"{no_header(path, grids, [options.image_column, options.label_column])} {remedy}")
    for cells in (cells for number, cells in grid.top if number < header[0] and not is_a_title(cells)):
        if any(is_image_name(finder.find(cell) or cell) for cell in cells):
            row = shorten(",".join(cells))
            raise MyopiaError(f'{path}: "{row}" names an image, but stands above the header. Move it.')
    return replace(sheet_under(grid, header, problems), is_list=is_list)


def _header_above(grid: Grid, first: Cells) -> Cells:
    """The row above, if it is about as wide. Without a header, the columns are called 1, 2 and so on."""
    start = grid.top.index(first)
    if start and _filled(grid.top[start - 1][1]) >= max(2, _filled(first[1]) - 1):
        return grid.top[start - 1]
    width = max(at for _, cells in grid.rows[start:] for at, cell in enumerate(cells, start=1) if cell)
    return first[0] - 1, [str(number) for number in range(1, width + 1)]


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _cut_at_spaces(grid: Grid, finder: FileFinder) -> Grid:
    """A text file of one column that is not just paths. In `a.png barn owl` the label has two words."""
    if grid.worksheet or any(len(cells) > 1 or finder.find(cells[0]) for _, cells in grid.top):
        return grid
    rows = [(number, _words(line)) for number, (line, *_) in grid.rows if not _COMMENT.match(line)]
    rests = [cells[1:] for _, cells in rows[1:] or rows if cells[1:]]  # the first row may be a header
    are_numbers = all(parse_id(rest[0]) is not None for rest in rests)
    if not (are_numbers or all(_NUMBER.fullmatch(rest[-1]) or split_kind(rest[-1]) for rest in rests)):
        rows = [(number, [cells[0], " ".join(cells[1:])]) for number, cells in rows]
    elif not are_numbers and len({len(cells) for _, cells in rows}) > 1:
        raise MyopiaError(f"{grid.path}: a row's last word may or may not be in its label. Use commas.")
    return Grid(grid.path, rows, " ")


def _words(line: str) -> list[str]:
    """A path with an image's suffix is one word, whatever spaces it holds."""
    if match := _NUMBER_AND_PATH.fullmatch(line):
        return [match[1], match[2]]
    match = _PATH_AND_REST.fullmatch(line)
    return [match[1], *(match[2] or "").split()] if match else line.split()


def _list_labels(sheet: Sheet, places: Places, listing: Listing) -> list[str]:
    """The label is the other column. In a list of paths alone, or numbered, it is each path's folder."""
    others = [sheet.column(at) for at in range(len(sheet.header)) if at not in places.values()]
    folders = list(map(_folder_of, sheet.column(places["image"])))
    numbers = set(filter(str.isdecimal, sheet.column(0))) if places["image"] == len(others) == 1 else set()
    is_numbered = len(numbers) == len(folders) > len(set(folders))
    if all(folders) and (not others or (is_numbered and len(set(folders)) > 1)):
        listing.warnings.append(f"{sheet.path} has no labels, so each image's folder is its class.")
        return folders
    columns = [cells for cells in others if all(map(is_synset, cells))] or others  # Tiny ImageNet's
    if len(columns) != 1 or (is_numbered and len(folders) > 2) or all(map(_is_a_split, set(columns[0]))):
        raise no_column(sheet, "label", "label", places)
    return columns[0]


def _is_a_split(cell: str) -> bool:
    return bool(split_kind(cell)) and not without_split_word(cell)


def names_from_folders(rows: Iterable[tuple[str, str]]) -> dict[int, str]:
    """Names for numeric labels, if each has a folder to itself. A row is a path and its label."""
    pairs = {(parse_id(label), tidy(_folder_of(path))) for path, label in rows}
    names = {label: name for label, name in pairs if label is not None and name and not split_kind(name)}
    one_to_one = len(pairs) == len(names) == len(set(names.values())) > 1
    return names if one_to_one and not all(name.isdecimal() for name in names.values()) else {}


def _folder_of(path: str) -> str:
    return posixpath.basename(posixpath.dirname(path.replace("\\", "/")))
