"""Which cells of a labels file name the image, and which its label."""

import posixpath
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from myopia.datasets.class_lookup import fold, is_synset, parse_id, tidy
from myopia.datasets.grids import JSON_SUFFIXES, Cells, Grid, read_grids
from myopia.datasets.image_files import is_image_name
from myopia.datasets.options import Options
from myopia.datasets.splits import split_kind
from myopia.datasets.spreadsheets import (
    Columns,
    Row,
    Sheet,
    find_sheet,
    match_columns,
    no_header,
    sheet_under,
)
from myopia.errors import MyopiaError, Problem, listed, raise_problems, shorten
from myopia.fetching.locations import is_url

CUB_LABELS, CUB_IMAGES, CUB_SPLITS = "image_class_labels.txt", "images.txt", "train_test_split.txt"
_OTHER_HEADERS = {
    "image": ("image_path", "path", "file", "file_name", "file_path", "img", "image_url", "url"),
    "label": ("class", "class_id", "class_name", "category", "labels", "label_name", "choice"),
}
_ID_HEADERS = ("image_id", "id")
_NAME_HEADERS = ("image_name", "img_name", "img_path", "id_code")  # for the image, if nothing else is
_WORDS_FOR_TICKS = {"true": 1, "false": 0, "": 0}
_ID_WITHOUT_SUFFIX = re.compile(r"[\w./-]*[\d/][\w./-]*")


class NoLabelColumn(MyopiaError):
    """The sheet lists images, and no column is known to hold their labels."""


@dataclass
class LabelRows:
    rows: list[Row]
    names: dict[int, str] = field(default_factory=dict)  # those that the file gives for its numeric labels
    warnings: list[str] = field(default_factory=list)
    is_one_split: bool = False  # the worksheet that `split` names


def label_columns(options: Options) -> Columns:
    chosen = {"image": options.image_column, "label": options.label_column}
    return {
        **{key: (name, *(_OTHER_HEADERS[key] if name == key else ())) for key, name in chosen.items()},
        "id": _ID_HEADERS,
        "url": ("image_url", "url"),
        "name": ("label_name", "class_name"),
        "split": ("split",),
    }


def companions(path: Path) -> list[Path]:
    """The further files that are read with a labels file."""
    if path.name != CUB_LABELS or not path.with_name(CUB_IMAGES).is_file():
        return []
    return [path.with_name(name) for name in (CUB_IMAGES, CUB_SPLITS) if path.with_name(name).is_file()]


def read_labels(path: Path, options: Options, problems: list[str]) -> LabelRows:
    """Rows with the fields of `label_columns`. What is wrong with a row is added to `problems`."""
    if companions(path):
        return _cub(path, options, problems)
    sheet, is_list = _sheet(path, options, ("image", "label"), problems)
    places = _places(sheet, options)
    if "label" in places:
        found = LabelRows(sheet.by_field(places), warnings=_one_of_many(sheet, places))
    elif options.label_column != "label":
        raise _no_column(sheet, "label", options.label_column, places)
    else:
        found = _list_labels(sheet, places) if is_list else _one_hot(sheet, places, problems)
    if is_list:
        found.names = names_from_folders((row["image"], row["label"]) for _, row in found.rows)
    if sheet.title:
        found.warnings.append(f'{path}: "{shorten(sheet.title)}" is taken for a title, and names no image.')
    found.is_one_split = bool(options.split) and fold(sheet.worksheet or "") == fold(options.split or "")
    return found


def read_image_column(path: Path, options: Options, problems: list[str]) -> list[Row]:
    sheet, _ = _sheet(path, options, ("image",), problems)
    return sheet.by_field({"image": _places(sheet, options)["image"]})


def names_from_folders(rows: Iterable[tuple[str, str]]) -> dict[int, str]:
    """Names for numeric labels, if each has a folder to itself. A row is a path and its label."""
    pairs = {(parse_id(label), _folder_of(path)) for path, label in rows}
    names = {
        label: tidy(folder)
        for label, folder in pairs
        if label is not None and folder and not split_kind(folder)
    }
    one_to_one = len(pairs) == len(names) == len(set(names.values())) > 1
    return names if one_to_one and not all(name.isdecimal() for name in names.values()) else {}


def _folder_of(path: str) -> str:
    return posixpath.basename(posixpath.dirname(path.replace("\\", "/")))


def _sheet(path: Path, options: Options, required: Sequence[str], problems: list[str]) -> tuple[Sheet, bool]:
    """The sheet, and whether it is a plain list. Without a header, its columns are called 1, 2 and so on."""
    grids, columns = read_grids(path, options.encoding, problems, insist=True), label_columns(options)
    by_name = {key: columns[key] for key in ("image", "label", "id")} | {"other": _NAME_HEADERS}

    def is_whole_header(cells: list[str]) -> bool:
        return match_columns(cells, columns).keys() >= set(required) and not any(map(_is_image, cells))

    def is_partial_header(cells: list[str]) -> bool:
        is_long_enough = sum(map(bool, cells)) >= len(required)
        return is_long_enough and bool(match_columns(cells, by_name)) and not any(map(_is_image, cells))

    is_numbered = options.image_column.isdecimal() or options.label_column.isdecimal()
    delimited = [grid for grid in grids if grid.delimiter != " "]
    spaced = [grid for grid in grids if grid.delimiter == " "]
    attempts: list[tuple[list[Grid], Callable[[list[str]], bool]]] = [
        (delimited, is_whole_header),
        (delimited, is_partial_header),
        (spaced, lambda cells: is_whole_header(cells) and len(cells) <= len(columns)),
    ]
    for candidates, is_header in attempts if not is_numbered else ():
        if sheet := find_sheet(candidates, is_header, problems, options.split):
            return sheet, candidates is spaced
    if path.suffix.lower() in JSON_SUFFIXES and grids[0].top:
        return sheet_under(grids[0], grids[0].top[0], problems), False
    if found := _by_content(grids, problems):
        return found
    if is_numbered and (sheet := find_sheet(delimited, is_partial_header, problems, options.split)):
        return sheet, False
    raise_problems(f"{path} cannot be read", problems)
    error = no_header(path, grids, [columns[key][0] for key in required])
    raise MyopiaError(f"{error}. Add one, or set `image_column` and `label_column`.")


def _by_content(grids: Sequence[Grid], problems: list[str]) -> tuple[Sheet, bool] | None:
    """The rows from the first that names an image. A row as wide as these above them is their header."""
    start = _first_row(grids, _has_image) or _first_row(grids, _starts_with_an_id)
    if start is None:
        return None
    grid, first = start
    above = [row for row in grid.top if row[0] < first[0]]
    if grid.delimiter != " " and above and _width(above[-1]) >= max(2, _width(first) - 1):
        return sheet_under(grid, above[-1], problems), False
    rows = [row for row in grid.rows() if row[0] >= first[0]]
    width = max(map(_width, rows))
    header = [str(number) for number in range(1, width + 1)]
    title = " ".join(above[-1][1]).strip() if above else ""
    sheet = Sheet(grid.path, header, grid.padded(rows, width), grid.worksheet, title)
    return (_with_whole_names(sheet) if grid.delimiter == " " else sheet), True


def _first_row(grids: Sequence[Grid], fits: Callable[[Grid, list[str]], bool]) -> tuple[Grid, Cells] | None:
    """Of the ways to cut the file, the one with the earliest row that fits, and then one that cuts at all."""
    found = [(grid, row) for grid in grids for row in grid.top if fits(grid, row[1])]
    if found and len(worksheets := {grid.worksheet for grid, _ in found}) > 1:
        raise MyopiaError(
            f"{grids[0].path}: {len(worksheets)} worksheets list images. Give each a header row."
        )
    return min(found, key=lambda each: (each[1][0], _width(each[1]) == 1), default=None)


def _width(row: Cells) -> int:
    return max(place for place, cell in enumerate(row[1], start=1) if cell)


def _is_image(cell: str) -> bool:
    return is_image_name(cell) or is_url(cell)


def _has_image(grid: Grid, cells: list[str]) -> bool:
    """A cell that still holds a delimiter, as `1;a.png` does, was cut the wrong way."""
    if len(cells) == 1 and ("," in cells[0] or (grid.delimiter != " " and re.match(r"\d+ ", cells[0]))):
        return False
    return any(_is_image(cell) and not re.search(r"[;\t|]", cell) for cell in cells)


def _starts_with_an_id(grid: Grid, cells: list[str]) -> bool:
    return bool(_ID_WITHOUT_SUFFIX.fullmatch(cells[0])) and (len(cells) > 1 or "/" in cells[0])


def _with_whole_names(sheet: Sheet) -> Sheet:
    """In `a.png barn owl` the label has two words. In `a.png 3 17` and `a.png owl train` it has not."""
    rests = [[cell for cell in cells[1:] if cell] for _, cells in sheet.rows]
    same_width = len({len(rest) for rest in rests}) == 1
    has_further_columns = same_width and all(
        parse_id(rest[-1]) is not None or split_kind(rest[-1]) for rest in rests if rest
    )
    if (
        len(sheet.header) <= 2
        or has_further_columns
        or all(parse_id(rest[0]) is not None for rest in rests if rest)
    ):
        return sheet
    rows = [
        (number, [cells[0], " ".join(rest)]) for (number, cells), rest in zip(sheet.rows, rests, strict=True)
    ]
    return replace(sheet, header=sheet.header[:2], rows=rows)


def _places(sheet: Sheet, options: Options) -> dict[str, int]:
    """Where no header names the image's column, it is the one that holds file names, or else the ids."""
    places = match_columns(sheet.header, label_columns(options))
    if "image" in places:
        return places
    if options.image_column != "image":
        raise _no_column(sheet, "image", options.image_column, places)
    free = [at for at in range(len(sheet.header)) if at != places.get("label")]
    with_images = [at for at in free if any(_is_image(cells[at]) for _, cells in sheet.rows[:100])]
    by_id = match_columns(sheet.header, {"image": (*_NAME_HEADERS, *_ID_HEADERS, "1")}).values()
    candidates = with_images or [at for at in by_id if at in free]
    if len(candidates) != 1:
        raise _no_column(sheet, "image", "image", places)
    return {key: at for key, at in places.items() if at != candidates[0]} | {"image": candidates[0]}


def _no_column(sheet: Sheet, key: str, wanted: str, places: dict[str, int]) -> MyopiaError:
    taken = [places.get("image" if key == "label" else "label")]
    examples = sheet.rows[0][1] if sheet.rows else [""] * len(sheet.header)
    others = [
        f"{name} ({shorten(example, 20)})" if example and "://" not in example else name
        for at, (name, example) in enumerate(zip(sheet.header, examples, strict=False))
        if name and at not in taken
    ]
    remedy = f"Set `{key}_column` to one of: {listed(others, 20)}." if others else "Add one."
    error = NoLabelColumn if key == wanted == "label" else MyopiaError
    return error(f'{sheet.path}: has no column "{wanted}". {remedy}')


def _list_labels(sheet: Sheet, places: dict[str, int]) -> LabelRows:
    """The label is the other column. In a list of paths alone, or numbered, it is each path's folder."""
    others = [at for at in range(len(sheet.header)) if at != places["image"]]
    synsets = [at for at in others if all(map(is_synset, sheet.column(at)))]
    paths = sheet.column(places["image"])
    is_numbered = (
        others == [0]
        and all(map(str.isdecimal, sheet.column(0)))
        and len(set(sheet.column(0))) == len(paths) > len(set(map(_folder_of, paths)))
    )
    if (not others or is_numbered) and all(map(_folder_of, paths)):
        rows = [(number, row | {"label": _folder_of(row["image"])}) for number, row in sheet.by_field(places)]
        return LabelRows(rows, warnings=[f"{sheet.path} has no labels, so each image's folder is its class."])
    if len(synsets or others) != 1 or (is_numbered and len(paths) > 2):
        raise _no_column(sheet, "label", "label", places)
    return LabelRows(sheet.by_field(places | {"label": (synsets or others)[0]}))


@lru_cache(100)
def _tick(cell: str) -> int | None:
    number = _WORDS_FOR_TICKS.get(cell.lower(), parse_id(cell))
    return number if number in (0, 1) else None


def _tick_columns(sheet: Sheet, taken: Iterable[int]) -> list[int]:
    """Those with 0 or 1 in nearly every row, so that a slip in one row is reported there."""
    columns = []
    for at in sorted(set(range(len(sheet.header))).difference(taken)):
        counts = Counter(sheet.column(at))
        slips = sum(count for cell, count in counts.items() if _tick(cell) is None)
        if sheet.header[at] and any(counts) and slips <= len(sheet.rows) // 20:
            columns.append(at)
    return columns


def _one_hot(sheet: Sheet, places: dict[str, int], problems: list[str]) -> LabelRows:
    """A column for each class, with a 1 in one of them. As for any names, ids follow the alphabet."""
    columns = sorted(_tick_columns(sheet, places.values()), key=lambda at: fold(sheet.header[at]))
    numbers = [number for at in columns if (number := parse_id(sheet.header[at])) is not None]
    ids = dict(
        zip(columns, numbers if len(set(numbers)) == len(columns) else range(len(columns)), strict=True)
    )
    ticked = [[at for at in columns if _tick(cells[at]) != 0] for _, cells in sheet.rows]
    if len(columns) < 2 or 2 * Counter(map(len, ticked))[1] < len(ticked):
        raise _no_column(sheet, "label", "label", places)
    rows = []
    for (number, row), (_, cells), ticks in zip(sheet.by_field(places), sheet.rows, ticked, strict=True):
        where, names = f"{sheet.path}, row {number}", listed([sheet.header[at] for at in ticks])
        if slips := [at for at in ticks if _tick(cells[at]) is None]:
            problems.append(Problem(where, f'"{sheet.header[slips[0]]}" must be 0 or 1. Correct it.'))
        elif len(ticks) > 1:
            what = f"has several classes ({names}). Keep one, or leave the row out."
            problems.append(Problem(where, what, kind="several ticks"))
        else:
            rows.append((number, row | {"label": str(ids[ticks[0]]) if ticks else ""}))
    return LabelRows(rows, {label: tidy(sheet.header[at]) for at, label in ids.items()})


def _one_of_many(sheet: Sheet, places: dict[str, int]) -> list[str]:
    if any(_tick(cell) is None for cell in set(sheet.column(places["label"]))):
        return []
    columns = _tick_columns(sheet, [places["image"]])
    if len(columns) < 2 or any(sum(_tick(cells[at]) == 1 for at in columns) != 1 for _, cells in sheet.rows):
        return []
    return [
        f'{sheet.path} seems to have a column for each class, and only "{sheet.header[places["label"]]}" '
        f"is read. Without `label_column`, the classes are {listed([sheet.header[at] for at in columns])}."
    ]


def _cub(path: Path, options: Options, problems: list[str]) -> LabelRows:
    """CUB-200 numbers its images in one list, and gives each number a label and a split in two more."""

    def pairs(file: Path) -> list[tuple[int, str, str]]:
        rows = read_grids(file, options.encoding, problems)[-1].rows()
        return [(number, cells[0], " ".join(cells[1:])) for number, cells in rows]

    beside = {file.name: {key: value for _, key, value in pairs(file)} for file in companions(path)}
    splits = {key: "train" if flag == "1" else "test" for key, flag in beside.get(CUB_SPLITS, {}).items()}
    rows = [
        (number, {"image": beside[CUB_IMAGES].get(key, ""), "label": label, "split": splits.get(key, "")})
        for number, key, label in pairs(path)
    ]
    return LabelRows(rows, names_from_folders((row["image"], row["label"]) for _, row in rows))
