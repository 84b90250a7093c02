"""The rows of a labels file, with or without a header."""

import posixpath
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from myopia.data.class_lookup import fold, is_synset, parse_id, tidy
from myopia.data.images.image_files import FileFinder, is_image_name
from myopia.data.options import Options
from myopia.data.readers.annotation_files import Annotated, read_annotations
from myopia.data.readers.sheet_columns import (
    STEM_HEADERS,
    Places,
    check_label_column,
    find_places,
    label_columns,
    named_places,
    names_an_image,
    no_column,
    one_hot_labels,
)
from myopia.data.sheets.grids import JSON_SUFFIXES, Cells, Grid, cell_text, header_key, read_grids
from myopia.data.sheets.spreadsheets import Row, Sheet, find_sheet, match_columns, no_header, sheet_under
from myopia.data.splits import split_kind, without_split_word
from myopia.errors import MyopiaError, listed, raise_problems, shorten
from myopia.io.locations import is_url

CUB_LABELS, CUB_IMAGES, CUB_SPLITS = "image_class_labels.txt", "images.txt", "train_test_split.txt"
_ID_WITHOUT_SUFFIX = re.compile(r"[\w./-]*[\d/][\w./-]*")
_NUMBER = re.compile(r"-?[\d.]*\d([eE][-+]?\d+)?")


@dataclass
class LabelRows:
    rows: list[Row]
    names: dict[int, str] = field(default_factory=dict)  # those that the file gives for its numeric labels
    warnings: list[str] = field(default_factory=list)
    subfolders: Sequence[str] = ()  # in which the format may keep its images

    def leave_out(self, is_out: Callable[[dict[str, str]], bool], which: str) -> None:
        if out := [row["image"] or f"row {number}" for number, row in self.rows if is_out(row)]:
            self.warnings.append(f"{which} are left out, {len(out):,} in all: {listed(out, 5)}.")
            self.rows = [each for each in self.rows if not is_out(each[1])]


def companions(path: Path) -> list[Path]:
    """The further files that are read with a labels file."""
    if path.name != CUB_LABELS or not path.with_name(CUB_IMAGES).is_file():
        return []
    return [path.with_name(name) for name in (CUB_IMAGES, CUB_SPLITS) if path.with_name(name).is_file()]


def read_labels(path: Path, options: Options, finder: FileFinder, problems: list[str]) -> LabelRows:
    """Rows with the fields of `label_columns`. What is wrong with a row is added to `problems`."""
    if companions(path):
        return _cub(path, options, problems)
    if path.suffix.lower() == ".json" and (annotated := read_annotations(path, options)):
        return _one_class_each(annotated, path, options)
    sheet, places = read_sheet(path, options, ("image", "label"), finder, problems)
    found = LabelRows(sheet.by_field(places))
    if "label" in places:
        found.warnings += check_label_column(sheet, places, options)
    else:
        if sheet.is_list:
            labels = _list_labels(sheet, places, found.warnings)
        else:
            labels, found.names = one_hot_labels(sheet, places, problems)
        for (_, row), label in zip(found.rows, labels, strict=True):
            row["label"] = label
    if sheet.is_list:
        found.names = names_from_folders((row["image"], row["label"]) for _, row in found.rows)
    if sheet.is_list and sheet.above:
        title = shorten(" ".join(sheet.above[-1][1]).strip())
        found.warnings.append(f'{path}: "{title}" is taken for a title, and names no image.')
    if header_key(header := sheet.header[places["image"]]).endswith("url"):  # iNaturalist's `url` is a page
        found.leave_out(lambda row: not row["image"], f'{path}: rows with no "{header}"')
    if options.split and fold(sheet.worksheet or "") == fold(options.split):
        found.rows = [(number, row | {"split": options.split}) for number, row in found.rows]
    return found


def read_sheet(
    path: Path, options: Options, required: Sequence[str], finder: FileFinder, problems: list[str]
) -> tuple[Sheet, Places]:
    """A sheet that lists images. Without a header, its columns are called 1, 2 and so on."""
    sheet = _sheet(path, options, required, problems)
    places = find_places(sheet, options, finder)
    name = sheet.header[places["image"]]
    is_surely_a_header = name.isdecimal() or "image" in named_places(sheet, Options())
    for _, cells in [*sheet.above, *([] if is_surely_a_header else [(0, sheet.header)])]:
        typed = "".join(cells[places["image"] :][:1])
        file = typed if is_url(typed) else finder.find(typed) or finder.find_moved(typed) or ""
        if is_image_name(file) and sum(map(bool, cells)) >= min(2, len(sheet.header)):
            raise MyopiaError(
                f'{path}: "{shorten(typed)}" names an image, but would be taken for a title or header. '
                "Start the file with a header row, such as `image,label`."
            )
    return sheet, places


def _one_class_each(annotated: Annotated, path: Path, options: Options) -> LabelRows:
    """An image with no class or several is left out. Several boxes of one class are one class."""
    images, names = annotated
    keys = list(dict.fromkeys(["image", *(key for fields, _ in images for key in fields)]))
    named = named_places(Sheet(path, keys, []), Options(group_column=options.group_column))
    places = {key: named[key] for key in named.keys() & {"image", "split", "group"}}
    places |= match_columns(keys, {"id": ["id"]})
    found = LabelRows([], names, subfolders=("data", "images", path.stem))
    for number, (fields, labels) in enumerate(images, start=1):
        row = {name: cell_text(fields.get(keys[at])) for name, at in places.items()}
        found.rows.append((number, row | {"label": "\0".join(labels)}))
    found.leave_out(lambda row: not row["label"], f"{path}: images with no class")
    found.leave_out(lambda row: "\0" in row["label"], f"{path}: images with several classes")
    return found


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


def _sheet(path: Path, options: Options, required: Sequence[str], problems: list[str]) -> Sheet:
    grids = read_grids(path, options.encoding, problems, insist=True)
    if path.suffix.lower() in JSON_SUFFIXES and grids[0].top:
        return sheet_under(grids[0], grids[0].top[0], problems)
    by_header = partial(_by_header, grids, options, required, problems)
    by_content = partial(_by_content, grids, problems)
    is_numbered = options.image_column.isdecimal() or options.label_column.isdecimal()
    if sheet := (by_content() or by_header()) if is_numbered else (by_header() or by_content()):
        return sheet
    raise_problems(f"{path} cannot be read", problems)
    error = no_header(path, grids, [label_columns(options)[key][0] for key in required])
    raise MyopiaError(f"{error}. Add one, or set `image_column` and `label_column`.")


def _by_header(
    grids: Sequence[Grid], options: Options, required: Sequence[str], problems: list[str]
) -> Sheet | None:
    """Under the first row that names every column required, or else one of them. It names no image."""
    columns = label_columns(options)
    known = {"any": (*columns["image"], *columns["label"], *STEM_HEADERS)}

    def is_partial(cells: list[str]) -> bool:
        is_long_enough = sum(map(bool, cells)) >= len(required)
        return is_long_enough and bool(match_columns(cells, known)) and not any(map(names_an_image, cells))

    def is_whole(cells: list[str]) -> bool:
        return is_partial(cells) and match_columns(cells, columns).keys() >= set(required)

    delimited = [grid for grid in grids if grid.delimiter != " "]
    return (
        find_sheet(delimited, is_whole, problems, options.split)
        or find_sheet(delimited, is_partial, problems, options.split)
        or find_sheet(
            grids[len(delimited) :], lambda row: is_whole(row) and len(row) <= len(columns), problems
        )
    )


def _by_content(grids: Sequence[Grid], problems: list[str]) -> Sheet | None:
    """The rows from the first that names an image. A row as wide as these above them is their header."""
    start = _first_row(grids, _has_image) or _first_row(grids, _starts_with_an_id)
    if start is None:
        return None
    grid, first = start
    above = grid.top[: grid.top.index(first)]
    if grid.delimiter != " " and above and _width(above[-1]) >= max(2, _width(first) - 1):
        return sheet_under(grid, above[-1], problems)
    rows = list(grid.rows())[len(above) :]
    rows = _with_whole_names(grid.path, rows) if grid.delimiter == " " else rows
    header = [str(number + 1) for number in range(max(map(_width, rows)))]
    return Sheet(grid.path, header, grid.padded(rows, len(header)), grid.worksheet, above, is_list=True)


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


def _has_image(grid: Grid, cells: list[str]) -> bool:
    """A cell that still holds a delimiter, as `1;a.png` does, was cut the wrong way."""
    if len(cells) == 1 and ("," in cells[0] or (grid.delimiter != " " and re.match(r"\d+ ", cells[0]))):
        return False
    return any(names_an_image(cell) and not re.search(r"[;\t|]", cell) for cell in cells)


def _starts_with_an_id(grid: Grid, cells: list[str]) -> bool:
    return bool(_ID_WITHOUT_SUFFIX.fullmatch(cells[0])) and (len(cells) > 1 or "/" in cells[0])


def _with_whole_names(path: Path, rows: list[Cells]) -> list[Cells]:
    """In `a.png barn owl` the label has two words. In `a.png 3 17` and `a.png owl train` it has not."""
    rests = [cells[1:] for _, cells in rows if cells[1:]]
    if all(parse_id(rest[0]) is not None for rest in rests):
        return rows
    if not all(_NUMBER.fullmatch(rest[-1]) or split_kind(rest[-1]) for rest in rests):
        return [(number, [cells[0], " ".join(cells[1:])]) for number, cells in rows]
    if len(set(map(len, rests))) > 1:
        raise MyopiaError(
            f"{path}: each row's last word may or may not be in its label. Use commas between cells."
        )
    return rows


def _list_labels(sheet: Sheet, places: Places, warnings: list[str]) -> list[str]:
    """The label is the other column. In a list of paths alone, or numbered, it is each path's folder."""
    others = [sheet.column(at) for at in range(len(sheet.header)) if at not in places.values()]
    folders = list(map(_folder_of, sheet.column(places["image"])))
    numbers = set(filter(str.isdecimal, sheet.column(0))) if places["image"] == len(others) == 1 else set()
    is_numbered = len(numbers) == len(folders) > len(set(folders))
    if all(folders) and (not others or (is_numbered and len(set(folders)) > 1)):
        warnings.append(f"{sheet.path} has no labels, so each image's folder is its class.")
        return folders
    columns = [cells for cells in others if all(map(is_synset, cells))] or others
    if len(columns) != 1 or (is_numbered and len(folders) > 2) or all(map(_is_a_split, set(columns[0]))):
        raise no_column(sheet, "label", "label", places)
    return columns[0]


def _is_a_split(cell: str) -> bool:
    return bool(split_kind(cell)) and not without_split_word(cell)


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
