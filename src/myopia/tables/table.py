"""A table as it is laid out, before it is written in any format."""

from collections.abc import Sequence
from dataclasses import dataclass

DASH = "–"


@dataclass(frozen=True)
class Cell:
    text: str
    bold: bool = False
    underline: bool = False
    superscript: str = ""


@dataclass(frozen=True)
class Column:
    heading: str
    cells: Sequence[Cell]
    group: str = ""  # a heading that spans this column and its neighbours of the same group
    numeric: bool = True

    @property
    def full_heading(self) -> str:
        return f"{self.group} {self.heading}".strip()


@dataclass(frozen=True)
class Tidy:
    """The contents of the CSV file, already formatted."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[Column]
    tidy: Tidy
    notes: Sequence[str] = ()
    marks: Sequence[str] = ()  # warnings about the input, to be shown prominently
    label: str = ""  # for references to it in LaTeX

    @property
    def rows(self) -> list[tuple[Cell, ...]]:
        return list(zip(*(column.cells for column in self.columns), strict=True))
