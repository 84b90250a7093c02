"""Sheets of classes: which column holds the names, which the ids, and which the data's codes."""

import re
from collections.abc import Iterable, Sequence

from myopia.data.class_lookup import is_synset, parse_id, tidy
from myopia.data.readers.class_lists import ClassRow, Labels
from myopia.data.sheets.grids import header_key
from myopia.data.sheets.spreadsheets import Sheet
from myopia.errors import MyopiaError, listed

# Patterns for a header's key, best first.
_NAMES = (
    *("name", "classname", "labelname", "class", "label", "category", "categoryname", "commonname"),
    *("displayname", "species", "[a-z]*name|names|labels|classes|categories|breed"),
)
_IDS = r"(?!index$|#$)(class|label|category|cat|species)?(id|idx|index|no|nr|num|number|code|#)\.?"
_OTHER_IDS = "label|class|category|target", "(?!valid$).*(id|idx|index)||unnamed:0|row|#"  # pandas' too


def is_class_header(cells: Sequence[str], known: int) -> bool:
    """Several cells, of which `known` name a column, and none is a class's id."""
    keys = [header_key(cell) for cell in cells if cell]
    named = sum(bool(re.fullmatch("|".join([*_NAMES, _IDS, "index|#"]), key)) for key in keys)
    return len(keys) > 1 and named >= known and not any(key.isdecimal() or is_synset(key) for key in keys)


def class_rows(sheet: Sheet, labels: Labels) -> list[ClassRow]:
    filled = [at for at in range(len(sheet.header)) if any(sheet.column(at))]
    numeric = [at for at in filled if _holds_numbers(sheet.column(at))]
    texts = [at for at in filled if at not in numeric]
    name = _name_column(sheet, [at for at in texts if not all(map(is_synset, sheet.column(at)))])
    places = {"name": name} | _id_column(sheet, [at for at in numeric if at != name], labels)
    for at in (at for at in texts if at != name):
        is_an_id = "id" not in places and _called(sheet, [at], "(class|label)?id")
        are_labels = labels.are_among(sheet.column(at)) and not labels.are_among(sheet.column(name))
        if is_an_id or are_labels or all(map(is_synset, sheet.column(at))):
            places.setdefault("code", at)
    rows = sheet.by_field(places)
    return [ClassRow(number, tidy(row["name"]), row.get("id"), row.get("code")) for number, row in rows]


def _holds_numbers(cells: Sequence[str]) -> bool:
    """Most of them, so that a slip in one row is reported there."""
    return 2 * sum(parse_id(cell.removeprefix("-")) is not None for cell in cells) > len(cells)


def _called(sheet: Sheet, places: Iterable[int], *patterns: str) -> list[int]:
    """Those that match the first pattern that any matches."""
    keys = {at: header_key(sheet.header[at]) for at in places}
    matching = ([at for at, key in keys.items() if re.fullmatch(pattern, key)] for pattern in patterns)
    return next(filter(None, matching), [])


def _name_column(sheet: Sheet, texts: Sequence[int]) -> int:
    named = _called(sheet, texts, *_NAMES) or _called(sheet, range(len(sheet.header)), ".*name")
    if named or (len(texts) == 1 and not _called(sheet, texts, "desc.*")):
        return (named or texts)[0]
    raise MyopiaError(
        f"{sheet.path}: which column has the names? Call it `name`. It has: {listed(sheet.header)}."
    )


def _id_column(sheet: Sheet, numeric: Sequence[int], labels: Labels) -> dict[str, int]:
    """The one that is called so. Without one, the rows' order gives the ids, unless other numbers could."""
    ids = {at: tuple(map(parse_id, sheet.column(at))) for at in numeric}
    distinct = [at for at in numeric if len(set(ids[at])) == len(sheet.rows)]
    called = _called(sheet, distinct, _IDS, *_OTHER_IDS) or _called(sheet, numeric, _IDS)
    fitting = [at for at in called or distinct if labels.numbers and labels.numbers <= set(ids[at])]
    readings = {ids[at] for at in fitting} | (set() if called else {tuple(range(len(sheet.rows)))})
    if len(readings) > 1:
        raise MyopiaError(
            f"{sheet.path}: the ids may or may not be in {' or '.join(sheet.header[at] for at in fitting)}. "
            "Keep one column of ids, and call it `id`."
        )
    return {"id": (fitting or called)[0]} if called else {}
