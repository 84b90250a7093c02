"""Tables for a terminal."""

import textwrap
from collections.abc import Sequence

import pandas as pd
from rich.cells import cell_len
from rich.text import Text

from myopia.io.escaping import one_line
from myopia.tables.table import DASH, Cell, Column, Table


def plain_table(frame: pd.DataFrame) -> str:
    """Aligned columns with two decimals. A column that is empty in every row is left out."""
    if frame.empty:
        return "No rows."
    columns = [
        Column(str(name), [Cell(_text(name, value)) for value in values], numeric=values.dtype.kind in "iuf")
        for name, values in frame.items()
    ]
    return _aligned([column for column in columns if any(cell.text for cell in column.cells)])


def to_text(table: Table, width: int | None = None) -> str:
    """With a `width`, the notes and marks are wrapped."""

    def filled(text: str) -> str:
        return textwrap.fill(one_line(text), width, break_on_hyphens=False) if width else one_line(text)

    blocks = [one_line(table.title), _aligned(table.columns) if table.rows else ""]
    blocks += ["\n".join(map(filled, lines)) for lines in (table.notes, table.marks)]
    return "\n\n".join(block for block in blocks if block) + "\n"


def _text(name: object, value: object) -> str:
    if pd.isna(value):
        return DASH
    if isinstance(value, float):
        return format(value, {"temperature": "g", "threshold": ""}.get(str(name), ".2f"))
    return str(value)


def _aligned(columns: Sequence[Column]) -> str:
    padded = []
    for column in columns:
        texts = [
            one_line(cell.text + (cell.superscript and f" ({cell.superscript})")) for cell in column.cells
        ]
        width = max(map(cell_len, [column.full_heading, *texts]))
        lines = [Text(text) for text in (column.full_heading, "-" * width, *texts)]
        for line in lines:
            line.align("right" if column.numeric else "left", width)
        padded.append([line.plain for line in lines])
    return "\n".join("  ".join(line).rstrip() for line in zip(*padded, strict=True))
