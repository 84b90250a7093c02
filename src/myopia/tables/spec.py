"""A table is described once, by its keys and fields. Its printed form and its CSV both follow from that."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from myopia.analysis.long_tables import entry_of
from myopia.analysis.results import Results
from myopia.analysis.scoring import FAULTS
from myopia.errors import listed
from myopia.methods.conditions import label_of
from myopia.tables.plain_words import titled
from myopia.tables.table import DASH, Cell, Column, Table, Tidy

COUNT = ".0f"
EXACT = "-"  # the default, with as many digits as it takes to read the same number back
MOSTLY = 50  # percent
MAX_RUNS_IN_A_NOTE = 6

Row = Mapping[str, Any]
Keys = Sequence[str]
CellOf = Callable[[Row], Cell | str]

_HEADINGS = {"temperature": "T", "label": "Class", "n_images": "n"}
_WORDS = {
    **{word: word.capitalize() for word in ("mean", "total", "overall")},
    **{"local_list": "Local", "global_list": "Global", "free_form": "Free", "constrained": "Num."},
}
_MEANINGS = {
    "‡": FAULTS["collapsed"],
    "*": FAULTS["unbeaten"],
    "§": "Run under the protocol of 2025, so it is not comparable with another model's row of that name",
}


class _Field(NamedTuple):
    heading: str
    cell: CellOf
    group: str
    numeric: bool


class TableSpec:
    """The CSV has a row for each of the frame's, with its keys and then the columns that are stored.

    A `long` one, like the paper's, has one number in each row. A string heads the column that names it.
    The printed table has the keys and then the fields. A field without a heading is only stored.
    """

    def __init__(self, results: Results, title: str, frame: pd.DataFrame, keys: Keys, long: str | bool = ""):
        self.results = results
        self.title = title
        self.frame = frame
        self.keys = keys
        self.long = long
        self.names: Mapping[str, str] = {}  # in a long CSV, where they are not the frame's
        self._fields: list[_Field] = []
        self._stored: dict[str, str] = {}
        self._notes: list[str] = []
        self._has_signs = False
        self.print_as(frame, keys)

    def print_as(self, rows: pd.DataFrame, down: Keys, across: Keys = ()) -> None:
        """The rows to print, the keys that run down the side, and those that spread across the top."""
        self._shown = rows
        self._down = down
        self._across = across

    def store(self, spec: str, *names: str) -> None:
        """Puts these columns of the frame in the CSV, in this format."""
        self._stored |= dict.fromkeys(names, spec)

    def show(self, heading: str, cell: CellOf, group: str = "", text: bool = False) -> None:
        """Prints a column. `group` is a heading over neighbouring ones."""
        if heading:
            self._fields.append(_Field(heading, cell, group, not text))

    def number(self, name: str, heading: str, spec: str = ".2f", csv: str = "", group: str = "") -> None:
        """`csv` is the format in the CSV, where that differs from the printed one."""
        self.store(csv or spec, name)
        self.show(heading, lambda row: formatted(row[name], spec), group)

    def counts(self, group: str = "", /, **headings: str) -> None:
        for name, heading in headings.items():
            self.number(name, heading, COUNT, group=group)

    def percents(self, group: str = "", /, **headings: str) -> None:
        for name, heading in headings.items():
            self.number(name, heading, ".1f", ".2f", group)

    def interval(self, spec: str = ".2f", prefix: str = "", group: str = "") -> None:
        low, high = f"{prefix}ci_low", f"{prefix}ci_high"
        self.store(".2f", low, high)
        ends = f"[{{{low}:{spec}}}, {{{high}:{spec}}}]"
        self.show("95% CI", lambda row: DASH if pd.isna(row[low]) else ends.format_map(row), group)

    def difference(self, name: str, heading: str, group: str = "") -> None:
        """In points, with its interval. The CSV also has the number of images that both runs have."""
        self.number(name, heading, "+.1f", ".2f", group)
        self.interval("+.1f", f"{name}_", group)
        self.store(COUNT, f"{name}_n")

    def p_value(self, name: str, heading: str, csv: str = ".6g") -> None:
        self.store(csv, name)
        self.show(heading, lambda row: "<0.0001" if row[name] < 1e-4 else formatted(row[name], ".4f"))

    def scores(self, spec: str = ".2f") -> None:
        """A run's n, accuracy and interval."""
        self.counts(n="n")
        self.accuracy(lambda run, signs: Cell(format(run["accuracy"], spec), superscript=signs))
        self.interval(spec)

    def accuracy(self, cell: Callable[[Row, str], Cell | str], text: bool = False) -> None:
        """`cell` is given a run and its signs, which the notes then explain."""
        self._has_signs = True
        self.store(".2f", "accuracy")
        self.show("Accuracy", lambda run: cell(run, self._signs(run)), text=text)

    def note(self, *sentences: str) -> None:
        """A paragraph under the table, unless all of it is empty."""
        if any(sentences):
            self._notes.append(" ".join(filter(None, sentences)))

    def drop_empty_columns(self) -> None:
        """From the printed table."""
        rows = self._shown.to_dict("records")
        self._fields = [each for each in self._fields if any(each.cell(row) != DASH for row in rows)]

    def laid_out(self, marks: Sequence[str] = ()) -> Table:
        notes = list(self._notes)
        rows = self._shown.to_dict("records")
        if self._has_signs:
            used = "".join(map(self._signs, rows))
            for sign, meaning in _MEANINGS.items():
                if sign in used and any(mark.startswith(meaning) for mark in marks):  # which names the runs
                    marks = [f"{sign} {mark}" if mark.startswith(meaning) else mark for mark in marks]
                elif sign in used:
                    notes.append(f"{sign} {meaning}.")
            if "†" in used:
                notes.append(self._unresolved_note())
        return Table(self.title, self._columns(rows), self._tidy(), notes, marks)

    def _signs(self, run: Row) -> str:
        results = self.results
        is_primary = "variant" in run and run.get("temperature", results.temperature) == results.temperature
        fault = results.doubted.get(entry_of(run)) if is_primary else None
        applies = {"‡": fault == "collapsed", "*": fault == "unbeaten", "†": run["unresolved"] > MOSTLY}
        applies["§"] = results.is_of_2025(run["dataset"], run["model"], run["condition"])
        return "".join(sign for sign in applies if applies[sign])

    def _unresolved_note(self) -> str:
        runs = self._shown[self._shown["unresolved"] > MOSTLY]
        names = []
        for run in runs.sort_values("unresolved", ascending=False, kind="stable").to_dict("records"):
            temperature = run.get("temperature", self.results.temperature)
            when = "" if temperature == self.results.temperature else f" at T = {temperature:g}"
            tree = run.get("tree") or run.get("variant")
            name = f"{self.results.label(run['model'])}, {titled(label_of(run['condition']), tree)}"
            names.append(f"{name} on {run['dataset']}{when}: {run['unresolved']:.0f}%")
        return (
            "† Mostly unresolved: most images got no class, and count as wrong. Read the "
            f"replies before you trust the accuracy. {listed(names, MAX_RUNS_IN_A_NOTE)}."
        )

    def _columns(self, rows: Sequence[Row]) -> list[Column]:
        def column(each: _Field, heading: str, group: str, own: Sequence[Row | None]) -> Column:
            found = (DASH if row is None else each.cell(row) for row in own)
            return Column(heading, [Cell(c) if isinstance(c, str) else c for c in found], group, each.numeric)

        down, across = self._down, self._across
        if across:
            placed = {tuple(row[key] for key in (*down, *across)): row for row in rows}
            sides = list(dict.fromkeys(place[: len(down)] for place in placed))
            body = []
            for each in self._fields:
                for top, _ in self._shown.groupby(list(across)):
                    *above, heading = (self._word(*pair, "T=") for pair in zip(across, top, strict=True))
                    group = each.heading if len(self._fields) > 1 else " ".join(above)
                    body.append(column(each, heading, group, [placed.get((*side, *top)) for side in sides]))
            rows = [dict(zip(down, side, strict=True)) for side in sides]
        else:
            body = [column(each, each.heading, each.group, rows) for each in self._fields]
        names = []
        for key in _varying(self._shown, down):
            words = {value: Cell(self._word(key, value)) for value in {row[key] for row in rows}}
            cells = [words[row[key]] for row in rows]
            names.append(Column(_HEADINGS.get(key, key.capitalize()), cells, numeric=False))
        return names + body

    def _word(self, key: str, value: Any, before_temperature: str = "") -> str:
        match key:
            case "model":
                return self.results.label(value)
            case "condition":
                return label_of(value)
            case "temperature":
                return f"{before_temperature}{value:g}"
            case "tree" | "variant":
                return str(value or "default")
            case "dataset" | "depth" | "arm":
                return _WORDS.get(value, str(value))
        return str(value)

    def _tidy(self) -> Tidy:
        keys = _varying(self.frame, self.keys) if self.long else self.keys
        cells = [[str(value) for value in self.frame[key].tolist()] for key in keys]
        for name, spec in self._stored.items():
            cells.append([formatted(value, spec, "") for value in self.frame[name].tolist()])
        wide = list(zip(*cells, strict=True))
        if not self.long:
            return Tidy([*keys, *self._stored], wide)
        is_named = isinstance(self.long, str)
        rows = [
            [*row[: len(keys)], *[self.names.get(name, name)] * is_named, value]
            for row in wide
            for name, value in zip(self._stored, row[len(keys) :], strict=True)
            if value
        ]
        return Tidy([*keys, *[str(self.long)] * is_named, "value"], rows)


def _varying(frame: pd.DataFrame, keys: Keys) -> list[str]:
    """`tree` and `variant` count only where a row has one."""
    return [key for key in keys if key not in ("tree", "variant") or (frame[key] != "").any()]


def formatted(value: Any, spec: str, absent: str = DASH) -> str:
    return value if isinstance(value, str) else absent if pd.isna(value) else format(float(value), spec)


def model_if_several(frame: pd.DataFrame) -> list[str]:
    """The key `model`, for a table in which the paper has one model for each condition."""
    pairs = frame[[name for name in ("condition", "model") if name in frame]].drop_duplicates()
    several = pairs["condition"].duplicated().any() if "condition" in pairs else len(pairs) > 1
    return ["model"] if several else []


def model_note(results: Results, frame: pd.DataFrame) -> str:
    if model_if_several(frame) or frame.empty:
        return ""
    return f"Measured with {' and '.join(map(results.label, frame['model'].unique()))}."


def repeat_note(results: Results) -> str:
    """For a table that counts images or walks, which cannot be averaged."""
    return "Of the first repeat." if results.predictions["repeat"].any() else ""


def stand_in_note(heading: str, condition: str) -> str:
    """For a table that calls this condition ZS or Tree."""
    if condition == "zero_shot_named":
        return f"{heading} asks for the class name."
    return "" if label_of(condition) == heading else f"{heading} is {condition}."
