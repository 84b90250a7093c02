"""A table as it is laid out, before it is written in any format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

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


@dataclass(frozen=True)
class Context:
    """What a layout or a figure needs to know about the study, besides its own numbers."""

    models: Mapping[str, str] = field(default_factory=dict)  # labels, in table order
    zero_shot: str = "zero_shot"  # the condition that paired tables call ZS
    temperature: float = 0.7
    terms: Mapping[str, str] = field(default_factory=dict)  # the models' labels, by their regression terms
    tree: str = "tree"  # the condition that the paper's tables call Tree
    grouped: bool = False  # whether any images come in groups
    # The fault of each doubtful run at `temperature`, by dataset, model, condition and variant.
    doubted: Mapping[tuple[str, ...], str] = field(default_factory=dict)

    @property
    def unit(self) -> str:
        """Of intervals and tests."""
        return "the group, or the image that has none," if self.grouped else "the image"

    def model(self, name: str) -> str:
        return self.models.get(name, name)
