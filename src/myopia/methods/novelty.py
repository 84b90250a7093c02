"""Telling an image that is unlike those of a fit, from the answers that were given to classify it.

Asked for the colour of a truck's petals, a model gives no strange answer: it favours none. So an image is
unlike if an answer is less decided than nearly any in the fit, or lies far outside the fit's range.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from myopia.data.pictures import Picture
from myopia.methods.arrays import Vector, centred_logs, decoded, encoded
from myopia.methods.saving import SavedQuery
from myopia.methods.scored.answer_table import AnswerShares, Cell, Query, read_cell
from myopia.methods.task import Declined, Task
from myopia.models.interface import Model, Reply, Request

FLAGGED_SHARE = 0.04  # of images like the fit's, at most
OF_THE_MEDIAN = 2 / 3  # where a model is equally sure of every image, the least sure is not unlike
MIN_MARGIN = 3.0  # around the fit's range of log likelihoods
MIN_PROBABILITY = 1e-4  # how far below this an answer lies is noise, which would widen the spread
MAX_IMAGES_KEPT = 200


class Usual(NamedTuple):
    """One question's answers in the fit."""

    lowest: Vector  # each answer's log likelihood
    highest: Vector
    decidedness: Vector  # for each image


def _decidedness(cell: AnswerShares) -> float:
    return float(centred_logs(cell.probabilities + MIN_PROBABILITY).max())


def _log_likelihoods(cell: AnswerShares) -> Vector:
    return np.asarray(np.log(cell.probabilities * (1 - cell.outside) + 1e-7))


class SavedUsual(SavedQuery):
    numbers: str  # the three parts of `Usual` in a row, as base64 of little-endian float32

    def read(self) -> tuple[Query, Usual]:
        size = len(self.answers)
        usual = Usual(*np.split(decoded(self.numbers), [size, 2 * size]))
        if not len(usual.decidedness):
            raise ValueError("too few numbers")
        return self.query, usual


def usual_answers(queries: Sequence[Query], rows: Sequence[Sequence[Cell]]) -> list[SavedUsual]:
    kept = np.unique(np.linspace(0, len(rows) - 1, MAX_IMAGES_KEPT).round().astype(int))
    saved = []
    for query, cells in zip(queries, zip(*rows, strict=True), strict=True):
        given = {image: cell for image, cell in enumerate(cells) if isinstance(cell, AnswerShares)}
        if given:
            logs = np.array(list(map(_log_likelihoods, given.values())))
            decided = np.full(len(rows), np.median(list(map(_decidedness, given.values()))))
            decided[list(given)] = list(map(_decidedness, given.values()))
            numbers = encoded(np.concatenate([logs.min(axis=0), logs.max(axis=0), decided[kept]]))
            saved.append(SavedUsual.of(query, numbers=numbers))
    return saved


@dataclass
class Remembering:
    """Keeps one image's replies, so that its answers can be read again with no further request."""

    model: Model
    exact: bool
    is_closed: bool = False
    _replies: dict[str, Reply] = field(default_factory=dict)

    async def ask(self, request: Request) -> Reply:
        key = request.key("")
        if key not in self._replies:
            if self.is_closed:
                raise Declined("unmatched")  # the classifier had no need of this request
            self._replies[key] = await self.model.ask(request)
        return self._replies[key]


async def is_unlike(usual: Mapping[Query, Usual], asked: Remembering, task: Task, picture: Picture) -> bool:
    """By the questions of the fit that the classifier has asked."""
    asked.is_closed = True
    cells = [(usual[query], await read_cell(asked, task, picture, query)) for query in usual]
    pairs = [(known, cell) for known, cell in cells if isinstance(cell, AnswerShares)]
    return bool(pairs) and (any(_is_far(*pair) for pair in pairs) or _is_undecided(pairs))


def _is_far(usual: Usual, cell: AnswerShares) -> bool:
    margin, logs = np.maximum((usual.highest - usual.lowest) / 2, MIN_MARGIN), _log_likelihoods(cell)
    return bool(((logs < usual.lowest - margin) | (logs > usual.highest + margin)).any())


def _is_undecided(pairs: Sequence[tuple[Usual, AnswerShares]]) -> bool:
    """Each image is judged by its least decided answer, in units of that question's spread in the fit.

    A sum would hide it: "Does it have a fluffy seed head?" gets a firm no for a truck.
    """
    others = np.array([usual.decidedness for usual, _ in pairs]).T
    own = np.array([_decidedness(cell) for _, cell in pairs])
    centre, spread = others.mean(axis=0), others.std(axis=0) + 1e-6
    weakest = ((others - centre) / spread).min(axis=1, keepdims=True)
    ranks = (1 + np.sum(weakest <= (own - centre) / spread, axis=0)) / (1 + len(others))
    return bool(np.any((ranks <= FLAGGED_SHARE) & (own < OF_THE_MEDIAN * np.median(others, axis=0))))
