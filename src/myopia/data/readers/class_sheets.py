"""Sheets of classes: which column holds the names, which the ids, and which the data's codes."""

import re
from collections.abc import Sequence

from myopia.data.class_lookup import is_synset, parse_id, tidy
from myopia.data.readers.class_readings import ClassRow, Labels, Reading, choose
from myopia.data.sheets.grids import header_key
from myopia.data.sheets.spreadsheets import Sheet
from myopia.errors import MyopiaError, listed

NAME_HEADERS = ("name", "class_name", "label_name", "class", "label", "category")
ID_HEADERS = ("id", "class_id", "label_id", "label", "class", "index")
# Patterns for a header's key, best first.
_NAMES = (
    *map(header_key, NAME_HEADERS),
    *(
        "categoryname",
        "commonname",
        "displayname",
        "species",
        "[a-z]*name|names|labels|classes|categories|breed",
    ),
)
_IDS = (
    *map(header_key, ID_HEADERS[:-1]),
    r"(?!index$|#$)(class|label|category|cat|species)?(id|idx|index|no|nr|num|number|code|#)\.?|category|target",
)
_LIKE_IDS = "(?!valid$).*(id|idx|index)"
_ROW_NUMBERS = "|index|unnamed:0|row|#"  # as pandas writes them
_AMOUNTS = (
    ".*(count(?![ry])|images|samples|instances|total|size|freq|weight|parent|super).*"
    "|n|train|test|val|valid|validation|[rgb]"
)


def is_class_header(cells: Sequence[str], known: int = 1) -> bool:
    """Several cells, of which `known` name a column, and none is a class's id or was cut the wrong way."""
    keys = [header_key(cell) for cell in cells if cell]
    named = sum(any(re.fullmatch(name, key) for name in (*_NAMES, *_IDS, "index|#")) for key in keys)
    return len(keys) > 1 and named >= known and not any(re.match(r"\d+([;|]|$)|n\d{8}$", key) for key in keys)


def class_rows(sheet: Sheet, labels: Labels) -> Reading:
    filled = [at for at in range(len(sheet.header)) if any(sheet.column(at))]
    numeric = [at for at in filled if _holds_numbers(sheet.column(at))]
    texts = [at for at in filled if at not in numeric]
    name = _name_column(sheet, texts)
    places = {"name": name} | _code_column(sheet, name, texts, numeric, labels)
    id_columns = _id_columns(sheet, [at for at in numeric if at != name], labels)
    readings = [_rows(sheet, places if at is None else places | {"id": at}) for at in id_columns]
    rows, rival = choose(readings, labels)
    if rival:
        ways = ["the order of the rows" if at is None else sheet.header[at] for at in id_columns]
        raise MyopiaError(
            f"{sheet.path}: the labels fit more than one of these, with different classes: {listed(ways)}. "
            "Keep one column of ids, and call it `id`."
        )
    return rows


def _rows(sheet: Sheet, places: dict[str, int]) -> Reading:
    rows = sheet.by_field(places)
    return [ClassRow(number, tidy(row["name"]), row.get("id"), row.get("code")) for number, row in rows]


def _holds_numbers(cells: Sequence[str]) -> bool:
    """Most of them, so that a slip in one row is reported there."""
    return 2 * sum(parse_id(cell.removeprefix("-")) is not None for cell in cells) > len(cells)


def _called(sheet: Sheet, places: Sequence[int], *patterns: str) -> list[int]:
    found = (
        at for pattern in patterns for at in places if re.fullmatch(pattern, header_key(sheet.header[at]))
    )
    return list(dict.fromkeys(found))


def _name_column(sheet: Sheet, texts: Sequence[int]) -> int:
    """The first that is called so and holds text, or else the only one that holds text."""
    named = _called(sheet, range(len(sheet.header)), *_NAMES)
    texts = [at for at in texts if not all(map(is_synset, sheet.column(at)))]
    fitting = [at for at in named if at in texts or _called(sheet, [at], ".*name")]
    is_only_text = len(texts) == 1 and not (named and _called(sheet, texts, "desc.*"))
    if found := fitting or (texts if is_only_text else named):
        return found[0]
    raise MyopiaError(
        f"{sheet.path}: which column has the names? Call it `name`. It has: {listed(sheet.header)}."
    )


def _code_column(
    sheet: Sheet, name: int, texts: Sequence[int], numeric: Sequence[int], labels: Labels
) -> dict[str, int]:
    """One that holds ids which are no numbers, or synsets, or what the labels are if not the names."""
    keys = [] if _called(sheet, numeric, *_IDS) else _called(sheet, texts, "(class|label)?id")
    are_names = labels.are_among(sheet.column(name))
    for at, cells in ((at, sheet.column(at)) for at in texts if at != name):
        if at in keys or all(map(is_synset, cells)) or (not are_names and labels.are_among(cells)):
            return {"code": at}
    return {}


def _id_columns(sheet: Sheet, numeric: Sequence[int], labels: Labels) -> Sequence[int | None]:
    """Those called so. Without one, the order of the rows (None), or any numbers that are not amounts."""
    distinct = [at for at in numeric if len(set(map(parse_id, sheet.column(at)))) == len(sheet.rows)]
    others = [at for at in distinct if not _called(sheet, [at], _ROW_NUMBERS, _AMOUNTS)]
    called = _called(sheet, distinct, *_IDS) or _called(sheet, numeric, *_IDS)
    row_numbers, id_like = _called(sheet, distinct, _ROW_NUMBERS), _called(sheet, distinct, _LIKE_IDS)

    def fits(at: int) -> bool:
        return labels.numbers <= set(map(parse_id, sheet.column(at)))

    likely = [at for at in others if at in id_like and (fits(at) or not any(map(fits, row_numbers)))]
    in_doubt = [at for at in distinct if at not in row_numbers and (at in others or at in id_like)]
    by_order: Sequence[int | None] = row_numbers or [None]
    return called or likely or [*by_order, *in_doubt]
