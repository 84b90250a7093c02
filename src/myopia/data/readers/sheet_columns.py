"""Which column of a labels file names the image, and which its label.

A column that is called `image` or `label`, or that the user names, settles it. Any other is only the
likeliest reading, and holds if the rest of those that the cells allow agree with it.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import takewhile
from pathlib import Path

from myopia.data.class_lookup import fold, fold_case, parse_id, tidy
from myopia.data.images.image_files import FileFinder, is_image_name, is_raw_name
from myopia.data.options import Options
from myopia.data.sheets.grids import NESTED, header_key
from myopia.data.sheets.spreadsheets import Columns, Sheet, match_columns
from myopia.data.splits import are_splits
from myopia.errors import MyopiaError, Problem, listed, shorten
from myopia.io.locations import is_url

_OTHER_HEADERS = {
    "image": ("image_path", "path", "file", "file_name", "file_path", "img", "image_url", "url"),
    "label": ("class", "class_id", "class_name", "category", "labels", "label_name", "choice"),
}
RIVAL_LABELS = (*_OTHER_HEADERS["label"], "species", "breed", "taxon", "diagnosis", "target")
STEM_HEADERS = ("image_name", "img_name", "img_path", "id_code", "image_id", "id")  # the image, if none else
_WORDS_FOR_TICKS = {"true": 1, "false": 0, "": 0}
_SAMPLE = 100  # rows

Places = dict[str, int]  # the column of each field


class NoLabelColumn(MyopiaError):
    """The sheet lists images, and no column is known to hold their labels."""


def label_columns(options: Options) -> Columns:
    chosen = {"image": options.image_column, "label": options.label_column}
    return {
        **{key: (name, *(_OTHER_HEADERS[key] if name == key else ())) for key, name in chosen.items()},
        "id": ("image_id", "id"),
        "url": ("image_url", "url"),
        "name": ("label_name", "class_name"),
        "split": ("split",),
    }


def names_an_image(cell: str) -> bool:
    return is_image_name(cell) or is_raw_name(cell) or is_url(cell)


def named_places(sheet: Sheet, options: Options) -> Places:
    """Those that the header and the options give. The group may share a column, such as `split`."""
    places = match_columns(sheet.header, label_columns(options))
    for key, wanted in (("image", options.image_column), ("label", options.label_column)):
        if key not in places and wanted != key:
            if not 1 <= (number := parse_id(wanted) or 0) <= len(sheet.header):
                raise no_column(sheet, key, wanted, places)
            places = _moved(places, key, number - 1)
    if wanted := options.group_column or "":
        places |= match_columns(sheet.header, {"group": [wanted]})
        if "group" not in places:
            raise no_column(sheet, "group", wanted, {})
    return places


def find_places(sheet: Sheet, options: Options, finder: FileFinder) -> Places:
    """Where no header names the image's column, it is the one that holds file names, or else the ids."""
    places = named_places(sheet, options)
    if "image" in places:
        is_settled = options.image_column != "image" or bool(called(sheet, ["image"]))
        rivals = [] if is_settled else called(sheet, _OTHER_HEADERS["image"])
    else:
        free = [at for at in range(len(sheet.header)) if at != places.get("label")]
        with_files = [at for at in free if any(names_an_image(row[at]) for _, row in sheet.rows[:_SAMPLE])]
        stems = [0] if sheet.is_list else match_columns(sheet.header, {"image": STEM_HEADERS}).values()
        if len(found := with_files or [at for at in stems if at in free]) != 1:
            raise no_column(sheet, "image", "image", places)
        places = _moved(places, "image", found[0])
        is_settled = bool(with_files) or header_key(sheet.header[found[0]]).startswith(("image", "img"))
        rivals = [] if is_settled else [at for at in free if sheet.header[at]]
    ours = _files(sheet, places["image"], finder) if len(rivals) > 1 else None
    for at in rivals if ours else ():
        if _files(sheet, at, finder) not in (None, ours):
            raise _rivals(sheet, "image", sheet.header[places["image"]], sheet.header[at])
    return places


def called(sheet: Sheet, names: Iterable[str]) -> list[int]:
    keys = set(map(header_key, names))
    return [at for at, name in enumerate(sheet.header) if header_key(name) in keys]


def _moved(places: Places, key: str, place: int) -> Places:
    return {field: at for field, at in places.items() if at != place or field == "group"} | {key: place}


def _files(sheet: Sheet, place: int, finder: FileFinder) -> list[str] | None:
    """The names of the files in the first rows, if each has one of its own."""
    rows = sheet.rows[:_SAMPLE]
    files = list(takewhile(bool, (finder.find(cells[place]) for _, cells in rows)))
    return [Path(str(file)).stem for file in files] if len(set(files)) == len(rows) else None


def _rivals(sheet: Sheet, key: str, ours: str, theirs: str) -> MyopiaError:
    return MyopiaError(
        f"{sheet.path}: two columns may hold the {key}s, and differ. "
        f"Set `{key}_column` to {ours} or {theirs}, or rename one of them `{key}`."
    )


def no_column(sheet: Sheet, key: str, wanted: str, places: Places) -> MyopiaError:
    taken = places.get("image" if key == "label" else "label")
    examples = sheet.rows[0][1] if sheet.rows else [""] * len(sheet.header)
    others = [
        f"{name} ({shorten(example, 20)})" if example and "://" not in example else name
        for at, (name, example) in enumerate(zip(sheet.header, examples, strict=False))
        if name and at != taken
    ]
    remedy = f"Set `{key}_column` to one of: {listed(others, 20)}." if others else "Add one."
    remedy += f" Or rename it `{key}`." if others and key == wanted else ""
    error = NoLabelColumn if key == wanted == "label" else MyopiaError
    return error(f'{sheet.path}: has no column "{wanted}". {remedy}')


def check_label_column(sheet: Sheet, places: Places, options: Options) -> list[str]:
    """Refuses a column that other readings contradict, or warns if the user chose it."""
    name, labels = sheet.header[places["label"]], sheet.column(places["label"])
    is_chosen = options.label_column != "label"
    if not (is_chosen or called(sheet, ["label"])) and (
        rival := _rival(sheet, labels, [places.get("group")])
    ):
        raise _rivals(sheet, "label", name, rival)
    columns = [] if None in map(_tick, set(labels)) else _tick_columns(sheet, [places["image"]])
    if len(columns) < 2 or any(sum(_tick(cells[at]) == 1 for at in columns) != 1 for _, cells in sheet.rows):
        return []
    said = f'{sheet.path} seems to have a column for each class, and only "{name}" is read.'
    if is_chosen:
        return [
            f"{said} Without `label_column`, the classes are {listed([sheet.header[at] for at in columns])}."
        ]
    raise MyopiaError(
        f"{said} If it is a class, rename it. If not, set `label_column: {places['label'] + 1}`."
    )


def _rival(sheet: Sheet, labels: Sequence[str], taken: Sequence[int | None]) -> str | None:
    """A column that is called as labels may be, has several values, and sorts the images otherwise."""
    for at in called(sheet, RIVAL_LABELS):
        typed = set(zip(labels, sheet.column(at), strict=True))
        pairs = {tuple(map(fold, pair)) for pair in typed if all(pair) and NESTED not in pair}
        ours, theirs = {label for label, _ in pairs}, {cell for _, cell in pairs}
        if at not in taken and len(theirs) > 1 and len(pairs) > min(len(ours), len(theirs)):
            return sheet.header[at]
    return None


def one_hot_labels(sheet: Sheet, places: Places, problems: list[str]) -> tuple[list[str], dict[int, str]]:
    """Each row's label, and the names, from a column for each class. Ids follow the alphabet."""
    columns = sorted(_tick_columns(sheet, places.values()), key=lambda at: fold_case(sheet.header[at]))
    names = {at: tidy(sheet.header[at]) for at in columns}
    ticked = [[at for at in columns if _tick(cells[at]) != 0] for _, cells in sheet.rows]
    if len(columns) < 2 or 2 * Counter(map(len, ticked))[1] < len(ticked) or are_splits(names.values()):
        raise no_column(sheet, "label", "label", places)
    numbers = [number for name in names.values() if (number := parse_id(name)) is not None]
    ids = dict(zip(columns, numbers if len(set(numbers)) == len(names) else range(len(names)), strict=True))
    for (number, cells), ticks in zip(sheet.rows, ticked, strict=True):
        if slips := [names[at] for at in ticks if _tick(cells[at]) is None]:
            problems.append(
                Problem(f"{sheet.path}, row {number}", f'"{slips[0]}" must be 0 or 1. Correct it.')
            )
        elif len(ticks) > 1:
            what = f"has several classes ({listed([names[at] for at in sorted(ticks)])}). Keep one."
            problems.append(Problem(f"{sheet.path}, row {number}", what, kind="several ticks"))
    labels = [str(ids[ticks[0]]) if ticks else "" for ticks in ticked]
    if rival := _rival(sheet, labels, [*columns, places.get("group")]):
        raise MyopiaError(
            f'{sheet.path}: the labels may be in "{rival}" or in the columns of 0 and 1. '
            f"Set `label_column` to {rival}, or rename that column."
        )
    return labels, {ids[at]: name for at, name in names.items()}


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
