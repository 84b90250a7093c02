"""Making a classifier's confidence mean the chance of being right, by cross-validation within its own fit."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

import numpy as np

from myopia.datasets.pictures import Picture
from myopia.methods.answer_table import Vector
from myopia.methods.fitting import Curve, FitData, Fitted, log_odds, softmax, spread_over_folds
from myopia.methods.task import Task
from myopia.models.interface import Reply, Request

FOLDS = 4
ENOUGH_IMAGES = 250  # held out; a curve has only two numbers
# Without evidence the curve is flat, so that a handful of images cannot make it promise much.
PRIOR_VARIANCE = (1.0, 9.0)


@dataclass(frozen=True)
class _TableRow:
    """Stands in for the model, with what it said about one image."""

    probabilities: Mapping[tuple[str, tuple[str, ...] | None], Vector]
    exact = True

    async def ask(self, request: Request) -> Reply:
        return Reply(likelihoods=self.probabilities[request.text, request.choices].tolist())


def confidence_curve(fitted: Fitted, task: Task, data: FitData) -> Curve:
    trials = asyncio.run(_held_out_trials(fitted, task, data))
    return _platt(np.array([score for score, _ in trials]), np.array([right for _, right in trials], float))


async def _held_out_trials(fitted: Fitted, task: Task, data: FitData) -> list[tuple[float, bool]]:
    table = {(query.prompt, query.question.answers): softmax(rows) for query, rows in data.scores.items()}
    fold_of = spread_over_folds(data.labels, FOLDS)
    trials: list[tuple[float, bool]] = []
    for fold in np.unique(fold_of):
        if len(trials) >= ENOUGH_IMAGES or (fold_of == fold).all():
            break
        classifier = fitted.fit(task, data.where(fold_of != fold))
        for image in np.flatnonzero(fold_of == fold)[:ENOUGH_IMAGES]:
            row = _TableRow({key: rows[image] for key, rows in table.items()})
            verdict = await classifier(row, task, cast(Picture, None))
            trials.append((log_odds(verdict.confidence or 0), verdict.label == data.labels[image]))
    return trials


def _platt(scores: Vector, right: Vector) -> Curve:
    """Logistic regression by Newton's method, with Platt's (1999) softened targets."""
    if not len(scores):
        return Curve(0, 0)
    hits, misses = right.sum(), len(right) - right.sum()
    targets = np.where(right > 0, (hits + 1) / (hits + 2), 1 / (misses + 2))
    centre = scores.mean()
    design, precision = (
        np.column_stack([scores - centre, np.ones(len(scores))]),
        np.diag(1 / np.array(PRIOR_VARIANCE)),
    )
    weights = np.zeros(2)
    for _ in range(12):
        chance = 1 / (1 + np.exp(-design @ weights))
        curvature = (design.T * chance * (1 - chance)) @ design + precision
        weights += np.linalg.solve(curvature, design.T @ (targets - chance) - precision @ weights)
    if weights[0] < 0:  # more confident is never taken for less likely
        return Curve(0, log_odds(float(targets.mean())))
    return Curve(float(weights[0]), float(weights[1] - weights[0] * centre))
