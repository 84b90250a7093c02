"""Sheets of classes: which column holds the names, which the ids, and which the data's codes."""

import re
from collections.abc import Sequence

from myopia.datasets.class_lists import ClassRow, Labels
from myopia.datasets.class_lookup import is_synset, parse_id
from myopia.datasets.grids import header_key
from myopia.datasets.spreadsheets import Sheet
from myopia.errors import MyopiaError, listed

NAME_HEADERS = ("name", "class_name", "label_name", "class", "label", "category")
ID_HEADERS = ("id", "class_id", "label_id", "label", "class", "index")
_NAMES = [
    header_key(name) for name in (*NAME_HEADERS, "category_name", "common_name", "display_name", "species")
]
_IDS = [header_key(name) for name in ID_HEADERS]
_LIKE_A_NAME = re.compile(r"[a-z]*name|names|labels|classes|categories|breed")
_LIKE_AN_ID = re.compile(
    r"(class|label|category|cat|species)?(id|idx|index|no|nr|num|number|code|#)\.?|category|target"
)
_ROW_NUMBERS = ("", "index", "unnamed:0", "row", "#")  # as pandas writes them
_OTHER_NUMBERS = re.compile(
    r".*(count|images|samples|instances|total|size|freq|frequency|weight|parent|super).*|n|train|test|val|[rgb]"
)


def is_class_header(cells: list[str]) -> bool:
    keys = [header_key(cell) for cell in cells if cell]
    names_a_column = any(
        key in _NAMES or key in _IDS or _LIKE_A_NAME.fullmatch(key) or _LIKE_AN_ID.fullmatch(key)
        for key in keys
    )
    return len(cells) > 1 and names_a_column and not any(key.isdecimal() or is_synset(key) for key in keys)


def class_rows(sheet: Sheet, labels: Labels) -> list[ClassRow]:
    keys = [header_key(name) for name in sheet.header]
    filled = [at for at in range(len(keys)) if any(sheet.column(at))]
    numeric = [at for at in filled if _holds_numbers(sheet.column(at))]
    places = {"name": _name_column(sheet, keys, filled, numeric)}
    others = [at for at in filled if at != places["name"]]
    if (place := _id_column(sheet, keys, [at for at in others if at in numeric], labels)) is not None:
        places["id"] = place
    for at in (at for at in others if at not in numeric):
        is_key = keys[at] in ("id", "classid", "labelid") and "id" not in places
        if (
            is_key
            or all(map(is_synset, sheet.column(at)))
            or (labels.are_among(sheet.column(at)) and not labels.are_among(sheet.column(places["name"])))
        ):
            places.setdefault("code", at)
    return [
        ClassRow(f"{sheet.path}, row {number}", row.get("id"), row["name"], row.get("code"))
        for number, row in sheet.by_field(places)
    ]


def _holds_numbers(cells: Sequence[str]) -> bool:
    """Most of them, so that a slip in one row is reported there."""
    return 2 * sum(parse_id(cell.removeprefix("-")) is not None for cell in cells) > len(cells)


def _name_column(sheet: Sheet, keys: Sequence[str], filled: Sequence[int], numeric: Sequence[int]) -> int:
    named = [at for name in _NAMES for at, key in enumerate(keys) if key == name]
    named += [at for at, key in enumerate(keys) if _LIKE_A_NAME.fullmatch(key)]
    texts = [at for at in filled if at not in numeric and not all(map(is_synset, sheet.column(at)))]
    if found := [at for at in named if at in texts or keys[at].endswith("name")]:
        return found[0]
    if len(texts) == 1 and not (named and keys[texts[0]].startswith("desc")):
        return texts[0]
    if named:
        return named[0]
    raise MyopiaError(
        f"{sheet.path}: which column has the names? Call it `name`. It has: {listed(sheet.header)}."
    )


def _id_column(sheet: Sheet, keys: Sequence[str], numeric: Sequence[int], labels: Labels) -> int | None:
    """A column of numbers is never passed over if it may hold the ids."""
    numbers = {at: tuple(parse_id(cell) for cell in sheet.column(at)) for at in numeric}
    distinct = [at for at in numeric if len(set(numbers[at])) == len(sheet.rows)]
    titled = [at for name in _IDS for at in numeric if keys[at] == name]
    titled += [at for at in numeric if _LIKE_AN_ID.fullmatch(keys[at]) and at not in titled]
    titled = [at for at in titled if keys[at] not in _ROW_NUMBERS]
    unknown = [
        at for at in distinct if keys[at] not in _ROW_NUMBERS and not _OTHER_NUMBERS.fullmatch(keys[at])
    ]
    like_ids = [at for at in unknown if re.search(r"(id|idx|index)$", keys[at])]
    row_numbers = [at for at in distinct if keys[at] in _ROW_NUMBERS]
    candidates = [at for at in titled if at in distinct] or titled or like_ids
    if not labels.numbers:
        return next(iter(candidates or row_numbers), None)
    fitting = [at for at in candidates or [*unknown, *row_numbers] if labels.numbers <= set(numbers[at])]
    readings = {numbers[at] for at in fitting}
    is_named = bool(candidates) or set(fitting) <= set(row_numbers)
    if not is_named and labels.fit(range(len(sheet.rows))):
        readings.add(tuple(range(len(sheet.rows))))
    if len(readings) > 1:
        raise MyopiaError(
            f"{sheet.path}: the labels fit {listed([sheet.header[at] for at in fitting])}"
            f"{'' if is_named else ' and the order of the rows'}, with different classes. "
            "Keep one column of ids, and call it `id`."
        )
    return next(iter(fitting or candidates or row_numbers), None)
