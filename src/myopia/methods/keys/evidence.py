"""A trait table and a model's answers as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from myopia.methods.fitting import Flags
from myopia.methods.scored.answer_table import Vector
from myopia.trees.traits import TraitTable
from myopia.trees.tree import Question

Indices = NDArray[np.intp]
NO_LEAD = -1


@dataclass(frozen=True, eq=False)
class Truth:
    """Classes are numbered by their place in `labels`."""

    labels: Sequence[int]
    questions: Sequence[Question]
    allowed: Sequence[Flags]  # for each trait, a row for each class and a column for each answer
    empty: Sequence[Flags]  # for each trait, the classes with an empty cell

    @classmethod
    def of(cls, table: TraitTable, labels: Sequence[int]) -> "Truth":
        allowed = [
            np.array(
                [
                    [answer in trait.cells.get(label, [answer]) for answer in trait.question.answers]
                    for label in labels
                ]
            )
            for trait in table.traits
        ]
        empty = [~np.isin(labels, list(trait.cells)) for trait in table.traits]
        return cls(labels, [trait.question for trait in table.traits], allowed, empty)

    @cached_property
    def rows(self) -> Vector:
        """All traits side by side. The answers in a cell share its weight equally."""
        return np.hstack([each / each.sum(axis=1, keepdims=True) for each in self.allowed])

    def by_trait(self, columns: Vector) -> list[Vector]:
        return np.split(columns, np.cumsum([each.shape[1] for each in self.allowed[:-1]]), axis=-1)


def lead_taken(scores: Vector, leads: Flags) -> Indices:
    """For each row, the likeliest of the leads. An answer that the model did not show scores -inf."""
    offered = np.where(leads, scores, -np.inf)
    return np.where(np.isfinite(offered.max(axis=-1)), offered.argmax(axis=-1), NO_LEAD)


@dataclass(frozen=True, eq=False)
class Evidence:
    truth: Truth
    classes: Indices  # of each image
    scores: Sequence[Vector]  # for each trait, a row for each image and a column for each answer
    weights: Vector | None = None  # of each image among those of its class
