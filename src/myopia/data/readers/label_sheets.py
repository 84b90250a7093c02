"""A sheet or list of images: where its rows start, which column names the image, and which its label.

A column that is called `image` or `label`, or that the user names, settles it. Others may stand in, if they
agree.
"""

import posixpath
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from myopia.config.schema import DatasetConfig
from myopia.data.class_lookup import fold, fold_case, is_synset, parse_id, tidy
from myopia.data.images.image_files import IMAGE_SUFFIXES, FileFinder, is_image_name, is_raw_name
from myopia.data.readers.listings import Listing
from myopia.data.sheets import NESTED, Row, Sheet, columns_called, find_row, read_sheets
from myopia.data.splits import are_splits, split_kind, without_split_word
from myopia.errors import MyopiaError, Problem, listed, shorten
from myopia.io.web import is_url

_HEADERS = {  # of each field, best first
    "image": ("image", "image_path", "path", "file", "file_name", "file_path", "img", "image_url", "url"),
    "label": ("label", "class", "class_id", "class_name", "category", "labels", "label_name", "choice"),
    "id": ("image_id", "id"),
    "url": ("image_url", "url"),
    "name": ("label_name", "class_name"),
    "split": ("split",),
}
RIVAL_LABELS = (*_HEADERS["label"], "species", "breed", "taxon", "diagnosis", "target")
_STEM_HEADERS = ("image_name", "img_name", "img_path", "image_id", "id_code")  # the image, if none else
_WORDS_FOR_TICKS = {"true": 1, "false": 0, "": 0}
_SAMPLE = 100  # rows

_PATH = rf".{{1,1000}}?(?:{'|'.join(map(re.escape, IMAGE_SUFFIXES))})"
_NUMBER_AND_PATH = re.compile(rf"(\d+)\s+({_PATH})", re.IGNORECASE)
_PATH_AND_REST = re.compile(rf"({_PATH})(?:\s+(.*))?", re.IGNORECASE)
_COMMENT = re.compile(rf"#\s|(?!{_PATH})#", re.IGNORECASE)
_NUMBER = re.compile(r"-?[\d.]*\d([eE][-+]?\d+)?")

Places = dict[str, int]  # the column of each field


class NoLabelColumn(MyopiaError):
    """The sheet lists images, and no column is known to hold their labels."""


def read_image_sheet(path: Path, options: DatasetConfig, finder: FileFinder) -> Sheet:
    """Under the row that names its columns, or else from the first row that names an image."""
    sheets = [_cut_at_spaces(sheet, finder) for sheet in read_sheets(path, options.encoding, insist=True)]
    chosen = [name for name in (options.image_column, options.label_column) if not name.isdecimal()]
    known = [*chosen, *_HEADERS["image"], *_STEM_HEADERS, "id", *_HEADERS["label"]]
    is_wide = any(_width(cells) > 1 for sheet in sheets for _, cells in sheet.top)

    def is_a_title(cells: list[str]) -> bool:
        return is_wide and _width(cells) == 1

    def lists_an_image(cells: list[str]) -> bool:
        return any(_names_an_image(finder.find(cell) or cell) for cell in cells if cell)

    def known_columns(cells: list[str]) -> int:
        is_no_header = is_a_title(cells) or any(map(_names_an_image, cells))
        return 0 if is_no_header else min(2, len(set(columns_called(cells, known))))

    if found := find_row(sheets, known_columns, options.split):
        sheet, header = found
    elif found := find_row(sheets, lists_an_image, options.split):
        header = _header_above(*found)
        sheet = replace(found[0], is_a_list=header not in found[0].top)
    else:
        raise MyopiaError(
            f'{path}: no header row with the columns "{options.image_column}" and "{options.label_column}". '
            "Add one, or set `image_column` and `label_column`."
        )
    for cells in (cells for number, cells in sheet.top if number < header[0] and not is_a_title(cells)):
        if any(is_image_name(finder.find(cell) or cell) for cell in cells):
            row = shorten(",".join(cells))
            raise MyopiaError(f'{path}: "{row}" names an image, but stands above the header. Move it.')
    return sheet.under(header)


def _header_above(sheet: Sheet, first: Row) -> Row:
    """The row above, if it is about as wide. Without a header, the columns are called 1, 2 and so on."""
    start = sheet.top.index(first)
    if start and _width(sheet.top[start - 1][1]) >= max(2, _width(first[1]) - 1):
        return sheet.top[start - 1]
    width = max(at for _, cells in sheet.rows[start:] for at, cell in enumerate(cells, start=1) if cell)
    return first[0] - 1, [str(number) for number in range(1, width + 1)]


def _width(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _names_an_image(cell: str) -> bool:
    return is_image_name(cell) or is_raw_name(cell) or is_url(cell)


def _cut_at_spaces(sheet: Sheet, finder: FileFinder) -> Sheet:
    """A text file of one column that is not just paths. In `a.png barn owl` the label has two words."""
    if sheet.worksheet or any(len(cells) != 1 or finder.find(cells[0]) for _, cells in sheet.top):
        return sheet
    rows = [(number, _words(line)) for number, (line, *_) in sheet.rows if not _COMMENT.match(line)]
    rests = [cells[1:] for _, cells in rows[1:] or rows if cells[1:]]  # the first row may be a header
    are_numbers = all(parse_id(rest[0]) is not None for rest in rests)
    if not (are_numbers or all(_NUMBER.fullmatch(rest[-1]) or split_kind(rest[-1]) for rest in rests)):
        rows = [(number, [cells[0], " ".join(cells[1:])]) for number, cells in rows]
    elif not are_numbers and len({len(cells) for _, cells in rows}) > 1:
        raise MyopiaError(f"{sheet.path}: a row's last word may or may not be in its label. Use commas.")
    return replace(sheet, rows=rows, delimiter=" ", is_a_list=True)


def _words(line: str) -> list[str]:
    """A path with an image's suffix is one word, whatever spaces it holds."""
    if match := _NUMBER_AND_PATH.fullmatch(line):
        return [match[1], match[2]]
    match = _PATH_AND_REST.fullmatch(line)
    return [match[1], *(match[2] or "").split()] if match else line.split()


def find_columns(sheet: Sheet, options: DatasetConfig, finder: FileFinder) -> Places:
    """No column serves two fields, except that the group may share one, such as `split`."""
    chosen = {"image": options.image_column, "label": options.label_column}
    places = {key: _chosen_column(sheet, key, name) for key, name in chosen.items() if name != key}
    for key, headers in _HEADERS.items():
        if called := [at for at in sheet.called(headers) if at not in places.values()]:
            places.setdefault(key, called[0])
    if "image" not in places or (options.image_column == "image" and not sheet.called(["image"])):
        image = _image_column(sheet, places.get("label"), finder)
        places = {key: at for key, at in places.items() if at != image} | {"image": image}
    if options.group_column:
        places["group"] = _chosen_column(sheet, "group", options.group_column)
    return places


def _chosen_column(sheet: Sheet, key: str, name: str) -> int:
    """By its header, or by its number."""
    if called := sheet.called([name]):
        return called[0]
    if 1 <= (number := parse_id(name) or 0) <= len(sheet.header):
        return number - 1
    raise MyopiaError(_ask_for_column(sheet, key, name))


def _image_column(sheet: Sheet, label: int | None, finder: FileFinder) -> int:
    """One with a usual header, or else the one that holds file names, or else the ids."""
    sample = {at: sheet.column(at)[:_SAMPLE] for at in range(len(sheet.header)) if at != label}
    files = {at: stems for at, cells in sample.items() if (stems := _stems(cells, finder))}
    with_suffix = [at for at, cells in sample.items() if any(map(_names_an_image, cells))]
    # Plain ids may only number the rows, so they must agree with any other column that names files.
    ids = sheet.called(_STEM_HEADERS)[:1] or [*sheet.called(["id"]), *files] or [0] * sheet.is_a_list
    unnamed = with_suffix or ids
    candidates = sheet.called(_HEADERS["image"]) or (unnamed if sheet.rows and len(with_suffix) < 2 else [])
    candidates = [at for at in candidates if at != label]
    if not candidates or len({files[at] for at in candidates if at in files}) > 1:
        raise MyopiaError(_ask_for_column(sheet, "image", "image", label))
    return candidates[0]


def _stems(cells: Sequence[str], finder: FileFinder) -> tuple[str, ...]:
    """The names of the files, if each cell has one of its own."""
    files = list(takewhile(bool, map(finder.find, cells)))
    return tuple(Path(str(file)).stem for file in files) if len(set(files)) == len(cells) else ()


def _ask_for_column(sheet: Sheet, key: str, wanted: str, taken: int | None = None) -> str:
    examples = sheet.rows[0][1] if sheet.rows else [""] * len(sheet.header)
    others = [
        f"{name} ({shorten(example, 20)})" if example and "://" not in example else name
        for at, (name, example) in enumerate(zip(sheet.header, examples, strict=True))
        if name and at != taken
    ]
    remedy = f"Set `{key}_column` to one of: {listed(others, 20)}." if others else "Add one."
    remedy += f" Or rename it `{key}`." if others and key == wanted else ""
    return f'{sheet.path}: has no column "{wanted}". {remedy}'


def read_labels(sheet: Sheet, places: Places, options: DatasetConfig, listing: Listing) -> list[str]:
    """Each row's label. Where the sheet gives names for numeric labels, they go to the listing."""
    ask = _ask_for_column(sheet, "label", "label", places["image"])
    if "label" in places:
        labels = sheet.column(places["label"])
    else:
        labels = (_list_labels if sheet.is_a_list else _one_hot_labels)(sheet, places, listing)
        if not labels:
            raise NoLabelColumn(ask)
    if sheet.is_a_list:
        listing.names = names_from_folders(zip(sheet.column(places["image"]), labels, strict=True))
    if options.label_column != "label":
        return labels
    if not sheet.called(["label"]) and _has_a_rival(sheet, labels, places.get("group")):
        raise MyopiaError(ask)
    if "label" in places and _are_ticks(labels):
        columns = _tick_columns(sheet, [at for key, at in places.items() if key != "label"])
        if len(columns) > 1 and all(len(ticks) == 1 for ticks in _ticked(sheet, columns)):
            raise MyopiaError(
                f'{sheet.path} seems to have a column for each class. If "{sheet.header[places["label"]]}" '
                f"is a class, rename it. If not, set `label_column: {places['label'] + 1}`."
            )
    return labels


def _has_a_rival(sheet: Sheet, labels: Sequence[str], group: int | None) -> bool:
    """A column that is called as labels may be, has several values, and sorts the images otherwise."""
    for at in sheet.called(RIVAL_LABELS):
        typed = set(zip(labels, sheet.column(at), strict=True))
        pairs = {tuple(map(fold, pair)) for pair in typed if all(pair) and NESTED not in pair}
        ours, theirs = {label for label, _ in pairs}, {cell for _, cell in pairs}
        if at != group and len(theirs) > 1 and len(pairs) > min(len(ours), len(theirs)):
            return True
    return False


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
    if len(columns) != 1 or (is_numbered and len(folders) > 2):
        return []
    return [] if all(split_kind(c) and not without_split_word(c) for c in set(columns[0])) else columns[0]


def _one_hot_labels(sheet: Sheet, places: Places, listing: Listing) -> list[str]:
    """From a column of 0 and 1 for each class. Ids follow the alphabet."""
    columns = sorted(_tick_columns(sheet, places.values()), key=lambda at: fold_case(sheet.header[at]))
    names, ticked = {at: tidy(sheet.header[at]) for at in columns}, _ticked(sheet, columns)
    with_one_tick = sum(len(ticks) == 1 for ticks in ticked)
    if len(columns) < 2 or 2 * with_one_tick < len(ticked) or are_splits(names.values()):
        return []
    numbers = [number for name in names.values() if (number := parse_id(name)) is not None]
    ids = dict(zip(columns, numbers if len(set(numbers)) == len(names) else range(len(names)), strict=True))
    listing.names = {ids[at]: name for at, name in names.items()}
    for (number, _), ticks in zip(sheet.rows, ticked, strict=True):
        if len(ticks) > 1:
            what = f"has several classes ({listed([names[at] for at in ticks])}). Keep one."
            listing.problems.append(Problem(f"{sheet.path}, row {number}", what, kind="several ticks"))
    return [str(ids[ticks[0]]) if ticks else "" for ticks in ticked]


def _tick(cell: str) -> int | None:
    return _WORDS_FOR_TICKS.get(cell.lower(), parse_id(cell))


def _are_ticks(cells: Sequence[str]) -> bool:
    return any(cells) and all(_tick(cell) in (0, 1) for cell in set(cells))


def _tick_columns(sheet: Sheet, taken: Iterable[int]) -> list[int]:
    free = sorted(set(range(len(sheet.header))).difference(taken))
    return [at for at in free if sheet.header[at] and _are_ticks(sheet.column(at))]


def _ticked(sheet: Sheet, columns: Sequence[int]) -> list[list[int]]:
    ones = {cell for at in columns for cell in set(sheet.column(at)) if _tick(cell)}
    return [[at for at in columns if cells[at] in ones] for _, cells in sheet.rows]


def names_from_folders(rows: Iterable[tuple[str, str]]) -> dict[int, str]:
    """Names for numeric labels, if each has a folder to itself. A row is a path and its label."""
    pairs = {(parse_id(label), tidy(_folder_of(path))) for path, label in rows}
    names = {label: name for label, name in pairs if label is not None and name and not split_kind(name)}
    one_to_one = len(pairs) == len(names) == len(set(names.values())) > 1
    return names if one_to_one and not all(name.isdecimal() for name in names.values()) else {}


def _folder_of(path: str) -> str:
    return posixpath.basename(posixpath.dirname(path.replace("\\", "/")))
