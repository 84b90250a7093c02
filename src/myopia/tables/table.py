"""A table as it is laid out, and as CSV, Markdown or text. Whatever users or models wrote stays text."""

import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len

from myopia.io.escaping import csv_text, escape_markdown, one_line

if TYPE_CHECKING:
    import pandas as pd

DASH = "–"


class Cell(NamedTuple):
    text: str
    bold: bool = False
    underline: bool = False
    superscript: str = ""


class Column(NamedTuple):
    heading: str
    cells: Sequence[Cell]
    group: str = ""  # a heading that spans this column and its neighbours of the same group
    numeric: bool = True

    @property
    def full_heading(self) -> str:
        return f"{self.group} {self.heading}".strip()


class Tidy(NamedTuple):
    """The contents of the CSV file, already formatted."""

    header: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()

    @property
    def records(self) -> list[dict[str, str]]:
        return [dict(zip(self.header, row, strict=True)) for row in self.rows]

    def with_column(self, name: str, values: Sequence[str]) -> "Tidy":
        return Tidy([*self.header, name], [[*row, new] for row, new in zip(self.rows, values, strict=True)])


class Table(NamedTuple):
    title: str
    columns: Sequence[Column]
    tidy: Tidy = Tidy()
    notes: Sequence[str] = ()
    marks: Sequence[str] = ()  # warnings about the input, to be shown prominently
    label: str = ""  # for references to it in LaTeX

    @property
    def rows(self) -> list[tuple[Cell, ...]]:
        return list(zip(*(column.cells for column in self.columns), strict=True))


def to_csv(tidy: Tidy) -> str:
    return csv_text([tidy.header, *tidy.rows])


def to_markdown(table: Table) -> str:
    blocks = [f"# {escape_markdown(table.title)}"]
    blocks += [f"> **{escape_markdown(mark)}**" for mark in table.marks]
    if table.rows:
        lines = [
            [escape_markdown(column.full_heading) for column in table.columns],
            ["--:" if column.numeric else ":--" for column in table.columns],
            *([_markdown_cell(cell) for cell in row] for row in table.rows),
        ]
        blocks.append("\n".join(f"| {' | '.join(line)} |" for line in lines))
    blocks += map(escape_markdown, table.notes)
    return "\n\n".join(blocks) + "\n"


def _markdown_cell(cell: Cell) -> str:
    text = escape_markdown(cell.text)
    if cell.bold:
        text = f"**{text}**"
    if cell.underline:
        text = f"<u>{text}</u>"
    return f"{text}<sup>{escape_markdown(cell.superscript)}</sup>" if cell.superscript else text


def to_text(table: Table, width: int | None = None) -> str:
    """With a `width`, the notes and marks are wrapped."""

    def filled(text: str) -> str:
        return textwrap.fill(one_line(text), width, break_on_hyphens=False) if width else one_line(text)

    blocks = [one_line(table.title), _aligned(table.columns) if table.rows else ""]
    blocks += ["\n".join(map(filled, lines)) for lines in (table.notes, table.marks)]
    return "\n\n".join(block for block in blocks if block) + "\n"


def plain_table(frame: "pd.DataFrame") -> str:
    """Aligned columns with two decimals. A column that is empty in every row is left out."""
    columns = []
    for name, values in frame.items():
        spec = {"temperature": "g", "threshold": ""}.get(str(name), ".2f")
        texts = [format(value, spec if isinstance(value, float) else "") for value in values]
        cells = [Cell(DASH if absent else text) for text, absent in zip(texts, values.isna(), strict=True)]
        if any(cell.text for cell in cells):
            columns.append(Column(str(name), cells, numeric=values.dtype.kind in "iuf"))
    return _aligned(columns) or "No rows."


def _aligned(columns: Sequence[Column]) -> str:
    padded = []
    for column in columns:
        texts = [one_line(c.text + (c.superscript and f" ({c.superscript})")) for c in column.cells]
        width = max(map(cell_len, [column.full_heading, *texts]))
        pad = str.rjust if column.numeric else str.ljust
        lines = [column.full_heading, "-" * width, *texts]
        # Some letters take two places.
        padded.append([pad(line, width + len(line) - cell_len(line)) for line in lines])
    return "\n".join("  ".join(line).rstrip() for line in zip(*padded, strict=True))
