"""Making a classifier's confidence mean the chance of being right, by cross-validation within its own fit."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

import numpy as np

from myopia.data.pictures import Picture
from myopia.methods.fitting import NOT_CALIBRATED, Curve, FitData, Fitted, log_odds, softmax
from myopia.methods.saving import encoded
from myopia.methods.scored.answer_table import Vector
from myopia.methods.task import Declined, Task
from myopia.models.interface import Reply, Request

FOLDS = 4
ENOUGH_IMAGES = 250  # held out
ENOUGH_OF_A_CLASS = 8
# Without evidence the curve is flat, so that a handful of images cannot make it promise much.
PRIOR_VARIANCE_OF_SLOPE = 1.0
PRIOR_VARIANCE_OF_INTERCEPT = 9.0
PRIOR_VARIANCE_OF_OFFSET = 2.0


class Trial(NamedTuple):
    score: float  # the log odds of the method's own confidence
    prediction: int
    is_right: bool
    weight: float


@dataclass(frozen=True)
class _TableRow:
    """Stands in for the model, with what it said about one image."""

    probabilities: Mapping[tuple[str, tuple[str, ...]], Vector]
    embedding: Vector | None
    exact = True

    async def ask(self, request: Request) -> Reply:
        if request.embed and self.embedding is not None:
            return Reply(embedding=encoded(self.embedding))
        found = self.probabilities.get((request.text, request.choices or ()))
        return Reply(outcome="refused") if found is None else Reply(likelihoods=found.tolist())


class CrossValidation(NamedTuple):
    curve: Curve
    accuracy: float | None  # None if no image could be held out


def cross_validate(fitted: Fitted, task: Task, data: FitData) -> CrossValidation:
    trials, images = asyncio.run(_held_out_trials(fitted, task, replace(data, is_trial=True)))
    return CrossValidation(_platt(trials), sum(each.is_right for each in trials) / images if images else None)


async def _held_out_trials(fitted: Fitted, task: Task, data: FitData) -> tuple[list[Trial], int]:
    """A trial for each image that got a class, and the number of images tried."""
    table = [(query, softmax(rows), data.answered(query)) for query, rows in data.scores.items()]
    fold_of, trials = data.folds(FOLDS), list[Trial]()
    weights, images = data.weights, 0
    enough = max(ENOUGH_IMAGES, ENOUGH_OF_A_CLASS * len(task.classes))
    for fold in np.unique(fold_of):
        if len(trials) >= enough or (fold_of == fold).all():
            break
        classifier = fitted.fit(task, data.where(fold_of != fold))
        held_out = np.flatnonzero(fold_of == fold)
        for image in held_out[:: max(1, len(held_out) // enough)]:  # from end to end, as classes come in runs
            row = {(q.prompt, q.question.answers): rows[image] for q, rows, given in table if given[image]}
            model = _TableRow(row, None if data.embeddings is None else data.embeddings[image])
            images += 1
            with suppress(Declined):
                verdict = await classifier(model, task, cast(Picture, None))
                if verdict.label is not None:
                    is_right = verdict.label == data.labels[image]
                    score = log_odds(verdict.confidence or 0)
                    trials.append(Trial(score, verdict.label, is_right, weights[image]))
    return trials, images


def _platt(trials: list[Trial]) -> Curve:
    """Logistic regression with Platt's (1999) softened targets, and an offset for each class predicted."""
    if not trials:
        return NOT_CALIBRATED
    scores, predictions, right, weights = map(np.array, zip(*trials, strict=True))
    hits, misses = weights[right].sum(), weights[~right].sum()
    targets = np.where(right, (hits + 1) / (hits + 2), 1 / (misses + 2))
    centre, labels = scores.mean(), np.unique(predictions)
    design = np.column_stack([scores - centre, np.ones(len(scores)), predictions[:, None] == labels])
    variances = np.array(
        [PRIOR_VARIANCE_OF_SLOPE, PRIOR_VARIANCE_OF_INTERCEPT, *[PRIOR_VARIANCE_OF_OFFSET] * len(labels)]
    )
    slope, intercept, *offsets = _newton(design, targets, weights, variances)
    if slope < 0:  # more confident is never taken for less likely
        slope, intercept, *offsets = 0, *_newton(design[:, 1:], targets, weights, variances[1:])
    return Curve(slope, float(intercept - slope * centre), dict(zip(labels.tolist(), offsets, strict=True)))


def _newton(design: Vector, targets: Vector, weights: Vector, variances: Vector) -> list[float]:
    found, weighted = np.zeros(len(variances)), design.T * weights
    for _ in range(12):
        chance = 1 / (1 + np.exp(-design @ found))
        curvature = (weighted * chance * (1 - chance)) @ design + np.diag(1 / variances)
        found += np.linalg.solve(curvature, weighted @ (targets - chance) - found / variances)
    return [float(coefficient) for coefficient in found]
