"""Rows as CSV in which a spreadsheet finds no formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_NUMBER = re.compile(r"[+-]?\d+(\.\d*)?(e[+-]?\d+)?")


def csv_text(rows: Iterable[Sequence[str]]) -> str:
    return "".join(_csv_line([_inert(value) for value in row]) for row in rows)


def _csv_line(cells: Sequence[str]) -> str:
    """The csv module quotes a carriage return only if its own lines end in one."""
    line = io.StringIO()
    csv.writer(line, lineterminator="\r\n").writerow(cells)
    return line.getvalue().removesuffix("\r\n") + "\n"


def _inert(value: str) -> str:
    """A leading apostrophe stops a spreadsheet from running the value as a formula."""
    is_formula = value.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(value)
    return f"'{value}" if is_formula else value
