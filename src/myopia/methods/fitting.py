"""What fitted methods learn from: the answer table of images other than the one being classified."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from myopia.datasets.pictures import Picture
from myopia.methods.answer_table import Query, Vector, all_of, query_for, read_answer
from myopia.methods.task import Method, Task
from myopia.models.interface import Model
from myopia.trees.prompts import fill_question

FOLDS = 10


def centred_logs(probabilities: Vector) -> Vector:
    logs = np.log(probabilities)
    return np.asarray(logs - logs.mean(axis=-1, keepdims=True))


@dataclass(frozen=True)
class FitData:
    labels: NDArray[np.int64]
    scores: Mapping[Query, Vector]  # a row of centred log probabilities for each image

    @classmethod
    def of(cls, queries: Sequence[Query], rows: Sequence[tuple[int, Sequence[Vector]]]) -> "FitData":
        scores = {query: np.array([row[index] for _, row in rows]) for index, query in enumerate(queries)}
        return cls(np.array([label for label, _ in rows]), scores)

    def where(self, keep: NDArray[np.bool_]) -> "FitData":
        return FitData(self.labels[keep], {query: rows[keep] for query, rows in self.scores.items()})


def tree_queries(task: Task) -> list[Query]:
    return list(dict.fromkeys(query_for(task, node.question) for _, node in task.tree.nodes()))


def tree_and_pool_queries(task: Task) -> list[Query]:
    template = task.pool.prompt or task.prompts.templates["tree_node"]
    pool = [Query(q, fill_question(template, q, **task.class_lists)) for q in task.pool.questions]
    return list(dict.fromkeys([*tree_queries(task), *pool]))


async def table_row(model: Model, task: Task, picture: Picture, queries: Sequence[Query]) -> list[Vector]:
    """All questions about one image, asked together so that a local model packs them into one pass."""
    readings = await all_of(read_answer(model, task, picture, query) for query in queries)
    return [centred_logs(reading.probabilities) for reading in readings]


@dataclass(frozen=True)
class Fitted:
    fit: Callable[[Task, FitData], Method]
    queries: Callable[[Task], list[Query]] = tree_queries
    frame: Callable[[Task], Task] = lambda task: task
