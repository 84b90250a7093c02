"""A trait table and a model's answers as arrays, and the chance that each class takes each lead."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from myopia.methods.fitting import Flags
from myopia.methods.scored.answer_table import Vector
from myopia.trees.traits import TraitTable

Indices = NDArray[np.intp]
Classes = tuple[int, ...]
NO_LEAD = _EMPTY = -1
PRIOR_IMAGES = 2.0  # the weight, in a class's estimate, of what other classes show


@dataclass(frozen=True, eq=False)
class Truth:
    """Classes are numbered by their place in `labels`."""

    labels: Sequence[int]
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
        return cls(labels, allowed, [~np.isin(labels, list(trait.cells)) for trait in table.traits])

    def usable(self, classes: Indices) -> Indices:
        """The traits on which the filled cells of these classes are not all the same."""
        cells = self._cells[classes]
        return np.flatnonzero(
            np.where(cells == _EMPTY, cells.max() + 1, cells).min(axis=0) < cells.max(axis=0)
        )

    @cached_property
    def _cells(self) -> Indices:
        """A number for each class and trait, which is equal for equal cells."""
        columns = [
            np.where(is_empty, _EMPTY, _numbered(each))
            for each, is_empty in zip(self.allowed, self.empty, strict=True)
        ]
        return np.stack(columns, axis=1)


def lead_taken(scores: Vector, leads: Flags) -> Indices:
    """For each row, the likeliest of the leads. An answer that the model did not show scores -inf."""
    offered = np.where(leads, scores, -np.inf)
    return np.where(np.isfinite(offered.max(axis=-1)), offered.argmax(axis=-1), NO_LEAD)


@dataclass(frozen=True, eq=False)
class Evidence:
    truth: Truth
    classes: Indices  # of each image
    scores: Sequence[Vector]  # for each trait, a row for each image and a column for each answer

    def chances(self, trait: int, leads: Flags) -> Vector:
        """For each class, the chance of taking each lead that is true of it.

        With few images a class is taken to be like those with the same cell, and they like the whole trait.
        """
        allowed = self.truth.allowed[trait] & leads
        taken = lead_taken(self.scores[trait], leads)
        counts = np.zeros(allowed.shape)
        np.add.at(counts, (self.classes[taken != NO_LEAD], taken[taken != NO_LEAD]), 1)
        counts *= allowed
        images = np.bincount(self.classes, minlength=len(allowed))[:, None].astype(float)
        can_err = allowed.any(axis=1) & (allowed != leads).any(axis=1)
        reliability = (counts[can_err].sum() + 1) / (images[can_err].sum() + 2)
        answering = (np.sum(taken != NO_LEAD) + 1) / (len(taken) + 1)
        overall = np.where(can_err, reliability, answering)[:, None] * allowed
        overall /= np.maximum(allowed.sum(axis=1, keepdims=True), 1)
        cell = _numbered(allowed)
        alike = np.eye(cell.max() + 1)[cell]
        of_others = _shrunk(alike @ (alike.T @ counts) - counts, alike @ (alike.T @ images) - images, overall)
        return _shrunk(counts, images, of_others)


def _numbered(rows: Flags) -> Indices:
    numbers: dict[bytes, int] = {}
    return np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in rows])


def _shrunk(counts: Vector, images: Vector, prior: Vector) -> Vector:
    return np.asarray((counts + PRIOR_IMAGES * prior) / (images + PRIOR_IMAGES))
