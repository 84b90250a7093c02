"""What fitted methods learn from: the answer table of images other than the one being classified."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol, Self

import numpy as np
from numpy.typing import NDArray

from myopia.datasets.pictures import Picture
from myopia.methods.answer_table import AnswerShares, Query, Vector, all_of, query_for, read_answer
from myopia.methods.task import Task, Verdict
from myopia.models.interface import Model
from myopia.trees.prompts import fill_question

Labels = NDArray[np.int64]
OTHER_ANSWERS_SHARE = 0.05  # of the given answer's, when only that answer is kept


def softmax(scores: Vector) -> Vector:
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def centred_logs(probabilities: Vector) -> Vector:
    logs = np.log(probabilities)
    return np.asarray(logs - logs.mean(axis=-1, keepdims=True))


def answer_alone(shares: Vector) -> Vector:
    """Probabilities that say which answer is likeliest, and nothing more. A tie stays a tie."""
    weights = np.where(shares == shares.max(axis=-1, keepdims=True), 1, OTHER_ANSWERS_SHARE)
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


@dataclass(frozen=True)
class FitData:
    labels: Labels
    scores: Mapping[Query, Vector]  # a row of centred log probabilities for each image
    answers_only: bool = False
    from_text: bool = False  # the model gave no probabilities, so most scores are counts of a few samples
    seed: int = 0

    @classmethod
    def of(
        cls, queries: Sequence[Query], labels: Sequence[int], rows: Sequence[Sequence[AnswerShares]]
    ) -> "FitData":
        scores = {
            query: centred_logs(np.array([row[index].probabilities for row in rows]))
            for index, query in enumerate(queries)
        }
        from_text = np.mean([cell.basis == "samples" for row in rows for cell in row]) > 0.5
        return cls(np.array(labels), scores, from_text=bool(from_text))

    @property
    def matrix(self) -> Vector:
        return np.hstack(list(self.scores.values()))

    def where(self, keep: NDArray[np.bool_]) -> "FitData":
        return replace(
            self, labels=self.labels[keep], scores={query: rows[keep] for query, rows in self.scores.items()}
        )

    def on_answers_alone(self) -> "FitData":
        scores = {query: centred_logs(answer_alone(rows)) for query, rows in self.scores.items()}
        return replace(self, scores=scores, answers_only=True)


def spread_over_folds(labels: Labels, folds: int) -> Labels:
    """Each row's fold, with every class spread evenly."""
    fold_of = np.empty(len(labels), dtype=np.int64)
    fold_of[np.argsort(labels, kind="stable")] = np.arange(len(labels)) % folds
    return fold_of


@dataclass(frozen=True)
class Curve:
    """From a method's own confidence to the chance of being right: a line between their log odds."""

    slope: float = 1.0
    intercept: float = 0.0

    def __call__(self, confidence: float) -> float:
        return float(1 / (1 + np.exp(-np.clip(self.slope * log_odds(confidence) + self.intercept, -30, 30))))


def log_odds(confidence: float) -> float:
    within = min(max(confidence, 1e-6), 1 - 1e-6)
    return float(np.log(within / (1 - within)))


class Classifier(Protocol):
    """What a fit gives: a method that holds its own prompts."""

    async def __call__(self, model: Model, task: Task, picture: Picture) -> Verdict: ...

    def calibrated_by(self, curve: Curve) -> Self: ...


def tree_queries(task: Task) -> list[Query]:
    return list(dict.fromkeys(query_for(task, node.question) for _, node in task.tree.nodes()))


def pool_template(task: Task) -> str:
    return task.pool.prompt or task.prompts.templates["tree_node"]


def pool_queries(task: Task) -> list[Query]:
    template = pool_template(task)
    return [Query(each, fill_question(template, each, **task.class_lists)) for each in task.pool.questions]


def tree_and_pool_queries(task: Task) -> list[Query]:
    return list(dict.fromkeys([*tree_queries(task), *pool_queries(task)]))


async def table_row(
    model: Model, task: Task, picture: Picture, queries: Sequence[Query]
) -> list[AnswerShares]:
    """All questions about one image, asked together so that a local model packs them into one pass."""
    return await all_of(read_answer(model, task, picture, query) for query in queries)


@dataclass(frozen=True)
class Fitted:
    fit: Callable[[Task, FitData], Classifier]
    queries: Callable[[Task], list[Query]] = tree_queries
    frame: Callable[[Task], Task] = lambda task: task
    answers_only: bool = False
