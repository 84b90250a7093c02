"""Which column of a labels file names the image, and which its label.

A column that is called `image` or `label`, or that the user names, settles it. Others may stand in, if they
agree.
"""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from pathlib import Path

from myopia.data.class_lookup import fold, fold_case, parse_id, tidy
from myopia.data.images.image_files import FileFinder, is_image_name, is_raw_name
from myopia.data.options import Options
from myopia.data.sheets.grids import NESTED
from myopia.data.sheets.spreadsheets import Columns, Sheet, match_columns
from myopia.data.splits import are_splits
from myopia.errors import MyopiaError, Problem, listed, shorten
from myopia.io.locations import is_url

_OTHER_HEADERS = {
    "image": ("image_path", "path", "file", "file_name", "file_path", "img", "image_url", "url"),
    "label": ("class", "class_id", "class_name", "category", "labels", "label_name", "choice"),
}
RIVAL_LABELS = (*_OTHER_HEADERS["label"], "species", "breed", "taxon", "diagnosis", "target")
STEM_HEADERS = ("image_name", "img_name", "img_path", "image_id", "id_code", "id")  # the image, if none else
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
    if options.group_column:
        if not (groups := sheet.called([options.group_column])):
            raise no_column(sheet, "group", options.group_column, {})
        places["group"] = groups[0]
    return places


def find_places(sheet: Sheet, options: Options, finder: FileFinder) -> Places:
    """Where no header names the image's column, it is the one that holds file names, or else the ids."""
    places, sample = named_places(sheet, options), [cells for _, cells in sheet.rows[:_SAMPLE]]
    if options.image_column != "image" or sheet.called(["image"]):
        return places
    free = [at for at in range(len(sheet.header)) if at != places.get("label")]
    files = {at: stems for at in free if (stems := _stems([cells[at] for cells in sample], finder))}
    with_suffix = [at for at in free if any(names_an_image(cells[at]) for cells in sample)]
    ids = [at for at in sheet.called(STEM_HEADERS) if at in free][:1]
    if "image" in places:
        candidates = sheet.called(_OTHER_HEADERS["image"])
    elif len(with_suffix) > 1 or not (with_suffix or ids or files or sheet.is_list):
        raise no_column(sheet, "image", "image", places)
    else:
        is_settled = ids and ids != sheet.called(["id"])  # plain ids may only number the rows
        candidates = with_suffix or (ids if is_settled else [*ids, *files]) or free[:1]
    if len({files[at] for at in candidates if at in files}) > 1:
        raise _rivals(sheet, "image", dict.fromkeys(sheet.header[at] for at in candidates if at in files))
    return _moved(places, "image", candidates[0])


def _stems(cells: Sequence[str], finder: FileFinder) -> tuple[str, ...]:
    """The names of the files, if each cell has one of its own."""
    files = list(takewhile(bool, map(finder.find, cells)))
    return tuple(Path(str(file)).stem for file in files) if len(set(files)) == len(cells) else ()


def _moved(places: Places, key: str, place: int) -> Places:
    return {field: at for field, at in places.items() if at != place or field == "group"} | {key: place}


def _rivals(sheet: Sheet, key: str, headers: Iterable[str]) -> MyopiaError:
    return MyopiaError(
        f"{sheet.path}: two columns may hold the {key}s, and differ. "
        f"Set `{key}_column` to {' or '.join(headers)}, or rename one of them `{key}`."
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


def check_label_column(sheet: Sheet, places: Places, options: Options) -> None:
    """One that the user did not choose must have no rival, and must not be one class's column of ticks."""
    if options.label_column != "label":
        return
    name, labels = sheet.header[places["label"]], sheet.column(places["label"])
    if not sheet.called(["label"]) and (rival := _rival(sheet, labels, [places.get("group")])):
        raise _rivals(sheet, "label", [name, rival])
    columns = _tick_columns(sheet, [places["image"]]) if _are_ticks(labels) else []
    if len(columns) > 1 and all(len(ticks) == 1 for ticks in _ticked(sheet, columns)):
        raise MyopiaError(
            f'{sheet.path} seems to have a column for each class. If "{name}" is a class, rename it. '
            f"If not, set `label_column: {places['label'] + 1}`."
        )


def _rival(sheet: Sheet, labels: Sequence[str], taken: Sequence[int | None]) -> str | None:
    """A column that is called as labels may be, has several values, and sorts the images otherwise."""
    for at in sheet.called(RIVAL_LABELS):
        typed = set(zip(labels, sheet.column(at), strict=True))
        pairs = {tuple(map(fold, pair)) for pair in typed if all(pair) and NESTED not in pair}
        ours, theirs = {label for label, _ in pairs}, {cell for _, cell in pairs}
        if at not in taken and len(theirs) > 1 and len(pairs) > min(len(ours), len(theirs)):
            return sheet.header[at]
    return None


def one_hot_labels(sheet: Sheet, places: Places, problems: list[str]) -> tuple[list[str], dict[int, str]]:
    """Each row's label, and the names, from a column for each class. Ids follow the alphabet."""
    columns = sorted(_tick_columns(sheet, places.values()), key=lambda at: fold_case(sheet.header[at]))
    names, ticked = {at: tidy(sheet.header[at]) for at in columns}, _ticked(sheet, columns)
    with_one_tick = sum(len(ticks) == 1 for ticks in ticked)
    if len(columns) < 2 or 2 * with_one_tick < len(ticked) or are_splits(names.values()):
        raise no_column(sheet, "label", "label", places)
    numbers = [number for name in names.values() if (number := parse_id(name)) is not None]
    ids = dict(zip(columns, numbers if len(set(numbers)) == len(names) else range(len(names)), strict=True))
    for (number, _), ticks in zip(sheet.rows, ticked, strict=True):
        if len(ticks) > 1:
            what = f"has several classes ({listed([names[at] for at in ticks])}). Keep one."
            problems.append(Problem(f"{sheet.path}, row {number}", what, kind="several ticks"))
    labels = [str(ids[ticks[0]]) if ticks else "" for ticks in ticked]
    if rival := _rival(sheet, labels, [*columns, places.get("group")]):
        raise MyopiaError(
            f'{sheet.path}: the labels may be in "{rival}" or in the columns of 0 and 1. '
            f"Set `label_column` to {rival}, or rename that column."
        )
    return labels, {ids[at]: name for at, name in names.items()}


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
