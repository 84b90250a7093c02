"""A file of classes may allow several readings. The dataset's own labels choose, and nothing else does."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from myopia.data.class_lookup import fold, parse_id, prefixes_are_positions, without_prefixes


class ClassRow(NamedTuple):
    row: int  # in the file, or 0 where there are no rows
    name: str
    id: str | None = None  # None where only its position gives it one
    code: str | None = None  # what the data calls it, such as n01440764
    is_counted: bool = False  # the id is its position


Reading = Sequence[ClassRow]


@dataclass
class Labels:
    """How the dataset calls its classes."""

    numbers: set[int] = field(default_factory=set)  # if it has a number for each
    names: set[str] = field(default_factory=set)  # folded

    def are_among(self, names: Iterable[str]) -> bool:
        return bool(self.names) and self.names <= set(map(fold, names))

    def named_in(self, rows: Reading) -> int:
        return len(self.names & {fold(text) for row in rows for text in (row.name, row.code or "")})

    def go_by_name(self, rows: Reading) -> bool:
        return not self.numbers or 0 < self.named_in(rows) == len(self.names)

    def meaning(self, rows: Reading) -> dict[int, str]:
        """The name that each number gets. Numbers may be names themselves, as in `classes: [1, 2, 3]`."""
        if self.numbers <= {parse_id(row.name) for row in rows}:
            return {label: str(label) for label in self.numbers}
        return {label: row.name for row in rows if (label := parse_id(row.id or "")) in self.numbers}


def choose(readings: Sequence[Reading], labels: Labels) -> tuple[Reading, Reading | None]:
    """The first reading that fits the labels best, and a rival that gives some label another name, if any."""
    readings = [numbered(rows, labels) for rows in readings]
    best = max(readings, key=labels.named_in)
    if labels.go_by_name(best):
        return best, None
    meanings = [(labels.meaning(rows), rows) for rows in readings]
    meanings = [each for each in meanings if len(each[0]) == len(labels.numbers)] or meanings
    names, best = max(meanings, key=lambda each: len(each[0]))
    return best, next((rows for other, rows in meanings if names | other != other | names), None)


def numbered(rows: Reading, labels: Labels) -> Reading:
    """Rows without ids count from 0, or from 1 if the labels are exactly 1 to the last."""
    rows = _without_prefixes(rows, labels)
    if any(row.id is not None for row in rows):
        return rows
    by_position = not (labels.go_by_name(rows) or labels.meaning(rows))
    from_one = by_position and labels.numbers == set(range(1, len(rows) + 1))
    return [row._replace(id=str(at), is_counted=True) for at, row in enumerate(rows, start=int(from_one))]


def _without_prefixes(rows: Reading, labels: Labels) -> Reading:
    """A model that is offered `1: 002.Barn_Owl` answers with either number."""
    names = [row.name for row in rows]
    parts = without_prefixes(names)
    if parts is None or prefixes_are_positions(names):
        return rows
    are_ids = bool(labels.names) or labels.numbers <= {number for number, _ in parts}

    def bare(row: ClassRow, number: int | None, name: str) -> ClassRow:
        if number is None:
            return row._replace(name=name, code=row.code or row.name[:9])
        label = str(number) if row.id is None and are_ids else row.id
        is_a_quantity = row.name == f"{number} {name}" and label != str(number)  # as in `2 euros`
        return row._replace(name=row.name if is_a_quantity else name, id=label)

    return [bare(row, *part) for row, part in zip(rows, parts, strict=True)]
