"""A table is described once, by its keys and fields. Its printed form and its CSV both follow from that."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from myopia.analysis.results import Results
from myopia.methods.selection import label_of
from myopia.tables.table import DASH, Cell, Column, Table, Tidy

COUNT = ".0f"
EXACT = ""  # as many digits as it takes to read the same number back

Row = Mapping[str, Any]

_HEADINGS = {"temperature": "T", "label": "Class", "n_images": "n"}
_WORDS = {
    **{word: word.capitalize() for word in ("mean", "total", "overall")},
    **{"local_list": "Local", "global_list": "Global", "free_form": "Free", "constrained": "Num."},
}


class Field(NamedTuple):
    """One printed column, and the columns of the frame that the CSV holds for it, with their formats."""

    heading: str  # empty for a field that only the CSV has
    cell: Callable[[Row], Cell | str]
    stored: Mapping[str, str] = {}
    group: str = ""  # a heading over neighbouring fields
    numeric: bool = True


def formatted(value: Any, spec: str, absent: str = DASH) -> str:
    return value if isinstance(value, str) else absent if pd.isna(value) else format(float(value), spec)


def number(name: str, heading: str, spec: str = ".2f", csv: str | None = None, group: str = "") -> Field:
    """`csv` is the format in the CSV, where that differs from the printed one."""
    return Field(heading, lambda row: formatted(row[name], spec), {name: spec if csv is None else csv}, group)


def count(name: str, heading: str, group: str = "") -> Field:
    return number(name, heading, COUNT, group=group)


def unprinted(spec: str, *names: str) -> Field:
    return Field("", str, dict.fromkeys(names, spec))


def text(heading: str, cell: Callable[[Row], str]) -> Field:
    """It is only printed."""
    return Field(heading, cell, numeric=False)


def interval(spec: str = ".2f", prefix: str = "", group: str = "") -> Field:
    low, high = f"{prefix}ci_low", f"{prefix}ci_high"

    def cell(row: Row) -> str:
        return DASH if pd.isna(row[low]) else f"[{row[low]:{spec}}, {row[high]:{spec}}]"

    return Field("95% CI", cell, {low: ".2f", high: ".2f"}, group)


def p_value(name: str, heading: str, csv: str = ".6g") -> Field:
    return Field(heading, lambda r: "<0.0001" if r[name] < 1e-4 else formatted(r[name], ".4f"), {name: csv})


def tabulate(
    results: Results,
    title: str,
    frame: pd.DataFrame,
    keys: Sequence[str],
    fields: Sequence[Field],
    *notes: str,
    long: str | bool = False,
    names: Mapping[str, str] = {},
    shown: pd.DataFrame | None = None,
    down: Sequence[str] | None = None,
    across: Sequence[str] = (),
) -> Table:
    """The CSV has a row for each of the frame's, with its keys and fields. An empty note is left out.

    A `long` CSV has one number in each row instead, as the paper's have. A string for it is the heading of
    the column that names the number, and `names` has those that differ from the frame's.
    The printed table has the frame's rows, or those `shown`. Its keys may differ too: those that run `down`
    the side, and those whose values are spread `across` the top.
    """
    stored = {name: spec for field in fields for name, spec in field.stored.items()}
    tidy = _long_csv(frame, keys, stored, long, names) if long else _wide_csv(frame, keys, stored)
    side = [key for key in keys if key not in across] if down is None else down
    printed = columns(results, frame if shown is None else shown, side, fields, across)
    return Table(title, printed, tidy, [note for note in notes if note])


def columns(
    results: Results,
    frame: pd.DataFrame,
    down: Sequence[str],
    fields: Sequence[Field],
    across: Sequence[str] = (),
) -> list[Column]:
    def cells(field: Field, rows: Sequence[Row | None]) -> list[Cell]:
        found = (DASH if row is None else field.cell(row) for row in rows)
        return [Cell(each) if isinstance(each, str) else each for each in found]

    fields, rows = [field for field in fields if field.heading], frame.to_dict("records")
    if across:
        placed = {tuple(row[key] for key in (*down, *across)): row for row in rows}
        sides = list(dict.fromkeys(place[: len(down)] for place in placed))
        body = []
        for field in fields:
            for top, _ in frame.groupby(list(across)):
                *above, heading = (_word(results, *each, "T=") for each in zip(across, top, strict=True))
                group = field.heading if len(fields) > 1 else " ".join(above)
                own = cells(field, [placed.get((*side, *top)) for side in sides])
                body.append(Column(heading, own, group, field.numeric))
        rows = [dict(zip(down, side, strict=True)) for side in sides]
    else:
        body = [Column(field.heading, cells(field, rows), field.group, field.numeric) for field in fields]
    side = []
    for key in _varying(frame, down):
        words = [Cell(_word(results, key, row[key])) for row in rows]
        side.append(Column(_HEADINGS.get(key, key.capitalize()), words, numeric=False))
    return [*side, *body]


def _word(results: Results, key: str, value: Any, before_temperature: str = "") -> str:
    match key:
        case "model":
            return results.label(value)
        case "condition":
            return label_of(value)
        case "temperature":
            return f"{before_temperature}{value:g}"
        case "tree" | "variant":
            return str(value or "default")
        case "dataset" | "depth" | "arm":
            return _WORDS.get(value, str(value))
    return str(value)


def _varying(frame: pd.DataFrame, keys: Sequence[str]) -> list[str]:
    """`tree` and `variant` count only where a row has one."""
    return [key for key in keys if key not in ("tree", "variant") or (frame[key] != "").any()]


def _wide_csv(frame: pd.DataFrame, keys: Sequence[str], stored: Mapping[str, str]) -> Tidy:
    cells = [[str(value) for value in frame[key].tolist()] for key in keys]
    cells += [[formatted(value, spec, "") for value in frame[name].tolist()] for name, spec in stored.items()]
    return Tidy([*keys, *stored], list(zip(*cells, strict=True)))


def _long_csv(
    frame: pd.DataFrame,
    keys: Sequence[str],
    stored: Mapping[str, str],
    heading: str | bool,
    names: Mapping[str, str],
) -> Tidy:
    keys, is_named = _varying(frame, keys), isinstance(heading, str)
    rows = [
        [*row[: len(keys)], *[names.get(name, name)] * is_named, value]
        for row in _wide_csv(frame, keys, stored).rows
        for name, value in zip(stored, row[len(keys) :], strict=True)
        if value
    ]
    return Tidy([*keys, *[str(heading)] * is_named, "value"], rows)
