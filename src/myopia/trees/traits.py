"""A trait table: what is true of each class, and so which trees are true."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from myopia.data.class_lookup import fold
from myopia.trees.tree import Question

YES_NO = ("yes", "no")


@lru_cache(maxsize=4096)
def answer_key(answer: str) -> str:
    """Letter case, spacing and a closing full stop do not count, and true is yes."""
    key = fold(answer).removesuffix(".")
    return {"true": "yes", "false": "no"}.get(key, key)


@dataclass(frozen=True, eq=False)
class Trait:
    text: str
    cells: Mapping[int, frozenset[str]]  # by label; a class that is absent may give any answer

    @cached_property
    def question(self) -> Question:
        """Its answers are sorted, so that sorting the table's rows buys no reply again."""
        given = frozenset().union(*self.cells.values())
        yes_no = YES_NO if given & set(YES_NO) else ()
        return Question(self.text, (*yes_no, *sorted(given - set(yes_no), key=_natural_order)))

    def allows(self, label: int, answer: str) -> bool:
        return label not in self.cells or answer_key(answer) in map(answer_key, self.cells[label])


@dataclass(frozen=True, eq=False)
class TraitTable:
    traits: Sequence[Trait]

    def not_told_apart(self, labels: Collection[int]) -> Iterator[tuple[int, int]]:
        """The pairs of classes that share an answer on every trait."""
        order = sorted(labels)
        everyone = (1 << len(order)) - 1
        alike = [everyone] * len(order)  # a bit for each class, since there may be half a million pairs
        for trait in self.traits:
            under = {
                answer: _bits(label not in trait.cells or answer in trait.cells[label] for label in order)
                for answer in trait.question.answers
            }
            for position, label in enumerate(order):
                sharing = 0 if label in trait.cells else everyone
                for answer in trait.cells.get(label, ()):
                    sharing |= under[answer]
                alike[position] &= sharing
        for first, others in enumerate(alike):
            for second in range(first + 1, others.bit_length()):
                if others >> second & 1:
                    yield order[first], order[second]

    def as_values(self) -> dict[str, dict[int, list[str]]]:
        return {
            trait.text: {label: sorted(cell) for label, cell in sorted(trait.cells.items())}
            for trait in self.traits
        }

    @classmethod
    def of(cls, values: Mapping[str, Mapping[int, Iterable[str]]]) -> "TraitTable":
        cells = ({label: frozenset(cell) for label, cell in column.items()} for column in values.values())
        return cls(list(map(Trait, values, cells)))


def _bits(flags: Iterable[bool]) -> int:
    return sum(1 << position for position, flag in enumerate(flags) if flag)


def _natural_order(answer: str) -> list[int | str]:
    parts = re.split(r"(\d{1,15})", answer.casefold())
    return [int(part) if position % 2 else part for position, part in enumerate(parts)]
