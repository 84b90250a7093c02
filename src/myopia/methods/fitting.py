"""Fitted methods: the answers about other images that they learn from, and their calibrated confidence."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Self, cast

import numpy as np

from myopia.data.pictures import Picture
from myopia.methods.arrays import Flags, Labels, Vector, answer_alone, centred_logs, encoded, softmax
from myopia.methods.scored.answer_table import AnswerShares, Cell, Query, all_of, query_for, read_cell
from myopia.methods.task import Declined, Task, Verdict, as_one_question
from myopia.models.interface import Model, Reply, Request

Trial = tuple[float, int, bool, float]  # the log odds of its confidence, the class, if right, and a weight
FOLDS = 4
ENOUGH_IMAGES = 250  # held out
ENOUGH_OF_A_CLASS = 8
# Without evidence the curve is flat, so that a handful of images cannot make it promise much.
PRIOR_VARIANCE_OF_SLOPE = 1.0
PRIOR_VARIANCE_OF_INTERCEPT = 9.0
PRIOR_VARIANCE_OF_OFFSET = 2.0


@dataclass(frozen=True)
class FitData:
    """Each array has a row for each image."""

    labels: Labels
    scores: Mapping[Query, Vector]  # centred log probabilities; for a missing answer, the mean of the others
    shown: Mapping[Query, Flags] = field(default_factory=dict)  # the answers that the reply gave any weight
    missing: Mapping[Query, Flags] = field(default_factory=dict)  # refused, filtered or cut off
    groups: Labels | None = None
    embeddings: Vector | None = None
    answers_only: bool = False
    from_text: bool = False  # the model gave no probabilities, so most scores are counts of a few samples
    class_shares: Mapping[int, float] | None = None  # how common each class is taken to be; None for equal
    is_trial: bool = False  # the fit only serves to calibrate another, so it may be quick
    seed: int = 0

    @classmethod
    def of(cls, queries: Sequence[Query], labels: Sequence[int], rows: Sequence[Sequence[Cell]]) -> "FitData":
        scores, shown, missing = {}, {}, {}
        for index, query in enumerate(queries):
            cells = [row[index] for row in rows]
            given = [cell for cell in cells if isinstance(cell, AnswerShares)]
            missing[query] = np.array([not isinstance(cell, AnswerShares) for cell in cells])
            scores[query] = np.zeros((len(rows), len(query.question.answers)))
            shown[query] = np.zeros(scores[query].shape, dtype=bool)
            if given:
                logs = centred_logs(np.array([cell.probabilities for cell in given]))
                scores[query][~missing[query]], scores[query][missing[query]] = logs, logs.mean(axis=0)
                shown[query][~missing[query]] = [cell.shown for cell in given]
        bases = [cell.basis for row in rows for cell in row if isinstance(cell, AnswerShares)]
        from_text = 2 * bases.count("samples") > len(bases)
        return cls(np.array(labels), scores, shown, missing, from_text=from_text)

    @property
    def matrix(self) -> Vector:
        return np.hstack(list(self.scores.values()))

    def answered(self, query: Query) -> Flags:
        return ~self.missing[query] if query in self.missing else np.ones(len(self.labels), dtype=bool)

    def priors(self, labels: Sequence[int]) -> Vector:
        """Each class's share. One that was never seen counts as half of the rarest."""
        shares = self.class_shares or dict.fromkeys(labels, 1.0)
        unseen = min(filter(None, shares.values())) / 2
        weights = np.array([shares.get(label) or unseen for label in labels])
        return np.asarray(weights / weights.sum())

    @property
    def weights(self) -> Vector:
        """For each image, with a mean of 1. They give each class its prior, however many images it has."""
        labels, classes, counts = np.unique(self.labels, return_inverse=True, return_counts=True)
        return np.asarray((len(self.labels) * self.priors(labels.tolist()) / counts)[classes])

    def where(self, keep: Flags) -> "FitData":
        arrays: dict[str, Any] = {
            name: {query: rows[keep] for query, rows in getattr(self, name).items()}
            for name in ("scores", "shown", "missing")
        }
        for name in ("labels", "groups", "embeddings"):
            arrays[name] = None if (rows := getattr(self, name)) is None else rows[keep]
        return replace(self, **arrays)

    def about(self, queries: Sequence[Query]) -> "FitData":
        return replace(self, scores={query: self.scores[query] for query in queries})

    def mostly_answered(self) -> "FitData":
        """Without the questions that were mostly refused, unless that is all of them."""
        kept = {query: rows for query, rows in self.scores.items() if self.answered(query).mean() >= 0.5}
        return replace(self, scores=kept or self.scores)

    def on_answers_alone(self) -> "FitData":
        scores = {query: centred_logs(answer_alone(rows)) for query, rows in self.scores.items()}
        return replace(self, scores=scores, answers_only=True)

    def folds(self, count: int) -> Labels:
        return spread_over_folds(self.labels, count, self.groups)


def spread_over_folds(labels: Labels, folds: int, groups: Labels | None = None) -> Labels:
    """Each row's fold, with a group in one fold and every class spread evenly."""
    groups = np.arange(len(labels)) if groups is None else groups
    _, first, group_of = np.unique(groups, return_index=True, return_inverse=True)
    fold_of = np.empty(len(first), dtype=np.int64)
    fold_of[np.lexsort([first, labels[first]])] = np.arange(len(first)) % folds
    return fold_of[group_of]


@dataclass(frozen=True)
class Curve:
    """From a method's own confidence to the chance of being right: a line between their log odds."""

    slope: float = 1.0
    intercept: float = 0.0
    offsets: Mapping[int, float] = field(default_factory=dict)  # by the class that is predicted

    def __call__(self, confidence: float, label: int) -> float | None:
        if self == NOT_CALIBRATED:
            return None
        odds = self.slope * log_odds(confidence) + self.intercept + self.offsets.get(label, 0)
        return float(1 / (1 + np.exp(-np.clip(odds, -30, 30))))


NOT_CALIBRATED = Curve(0, 0)  # no image could be held out


def log_odds(confidence: float) -> float:
    within = min(max(confidence, 1e-6), 1 - 1e-6)
    return float(np.log(within / (1 - within)))


@dataclass(frozen=True, eq=False)
class Classifier:
    """What a fit gives: a method that holds its own prompts."""

    curve: Curve | None = field(default=None, kw_only=True)

    async def classify(self, model: Model, task: Task, picture: Picture) -> Verdict:
        raise NotImplementedError

    async def __call__(self, model: Model, task: Task, picture: Picture) -> Verdict:
        verdict = await self.classify(model, task, picture)
        if self.curve is None or verdict.confidence is None or verdict.label is None:
            return verdict
        return replace(verdict, confidence=self.curve(verdict.confidence, verdict.label))

    def calibrated_by(self, curve: Curve) -> Self:
        return replace(self, curve=curve)


def tree_queries(task: Task) -> list[Query]:
    return list(dict.fromkeys(query_for(task, node.question) for _, node in task.tree.nodes()))


def names_query(task: Task) -> Query:
    return tree_queries(as_one_question(task))[0]


def pool_template(task: Task) -> str:
    return task.pool.prompt or task.prompts.templates["tree_node"]


def pool_queries(task: Task) -> list[Query]:
    return [query_for(task, each, pool_template(task)) for each in task.pool.questions]


async def table_row(model: Model, task: Task, picture: Picture, queries: Sequence[Query]) -> list[Cell]:
    """All questions about one image, asked together so that a local model packs them into one pass."""
    return await all_of(read_cell(model, task, picture, query) for query in queries)


@dataclass(frozen=True)
class Fitted:
    fit: Callable[[Task, FitData], Classifier]
    queries: Callable[[Task], list[Query]] = tree_queries
    frame: Callable[[Task], Task] = lambda task: task
    answers_only: bool = False
    embeds: bool = False  # it learns from each image's embedding
    model_labels: bool = False  # the model's own names stand in for labels

    def asked(self, task: Task) -> list[Query]:
        """About each image of a fit."""
        return [*self.queries(task), *([names_query(task)] if self.model_labels else [])]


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


def cross_validate(fitted: Fitted, task: Task, data: FitData) -> tuple[Curve, float | None]:
    """The curve, and the accuracy unless no image could be held out."""
    trials, images = asyncio.run(_held_out_trials(fitted, task, replace(data, is_trial=True)))
    accuracy = sum(is_right for _, _, is_right, _ in trials) / images if images else None
    return _platt(*map(np.array, zip(*trials, strict=True))) if trials else NOT_CALIBRATED, accuracy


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
                    score = log_odds(verdict.confidence or 0)
                    is_right = verdict.label == data.labels[image]
                    trials.append((score, verdict.label, is_right, weights[image]))
    return trials, images


def _platt(scores: Vector, predictions: Labels, right: Flags, weights: Vector) -> Curve:
    """Logistic regression with Platt's (1999) softened targets, and an offset for each class predicted."""
    hits, misses = weights[right].sum(), weights[~right].sum()
    targets = np.where(right, (hits + 1) / (hits + 2), 1 / (misses + 2))
    centre, labels = scores.mean(), np.unique(predictions)
    design = np.column_stack([scores - centre, np.ones(len(scores)), predictions[:, None] == labels])
    of_offsets = [PRIOR_VARIANCE_OF_OFFSET] * len(labels)
    variances = np.array([PRIOR_VARIANCE_OF_SLOPE, PRIOR_VARIANCE_OF_INTERCEPT, *of_offsets])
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
