"""Learned traits: kernel ridge regression from an image's embedding to its class's row of the table.

A trait's scores are linear in the image's likeness to each image of the fit. Each trait is read on its own,
with no guess at the class. What an image would have scored had its group or its whole class been left out
follows from one matrix inverse, so the controls cost no further fit.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from myopia.data.pictures import Picture
from myopia.errors import MyopiaError
from myopia.methods.arrays import Labels, Vector, softmax
from myopia.methods.embedding import embedding_of
from myopia.methods.fitting import FitData, Fitted, names_query
from myopia.methods.task import Task
from myopia.models.interface import Model, Reply, Request
from myopia.trees.tree import Question

MAX_IMAGES = 3000  # in one fit, whose time grows with their cube
KERNEL_SHARPNESS = 2.0
RIDGE = 0.02
LOGIT_SCALE = 8.0  # from a score between 0 and 1 to a log probability
UNLIKE_SHARE = 0.01  # of images like the fit's
# From 0, where the names stay as they are, to 1, where all are made equally common. That is best if the
# classes are equally common, and ruinous if they are not.
EVENNESS = 1 / 3
SHIFTING_ROUNDS = 20
VOTING_ROUNDS = 3


@dataclass(frozen=True, eq=False)
class Reader:
    questions: Sequence[Question]
    centre: Vector
    images: Vector  # the fit's embeddings, as directions from the centre
    weights: Vector  # a row for each of them, and a column for each answer of each question
    intercepts: Vector
    least_likeness: float  # to its nearest neighbour, of nearly any image of the fit

    def scores(self, embeddings: Vector) -> Vector:
        return _likeness(_directions(embeddings, self.centre), self.images) @ self.weights + self.intercepts

    async def is_unlike(self, model: Model, picture: Picture) -> bool:
        direction = _directions(await self._embedding(model, picture), self.centre)
        return bool(_likeness(direction, self.images).max() < self.least_likeness)

    @cached_property
    def columns(self) -> Mapping[str, Mapping[str, int]]:
        """By question and answer."""
        places = iter(range(len(self.intercepts)))
        return {each.text: {answer: next(places) for answer in each.answers} for each in self.questions}

    async def looking_at(self, model: Model, picture: Picture) -> "Reading":
        return Reading(self, self.scores(await self._embedding(model, picture)))

    async def _embedding(self, model: Model, picture: Picture) -> Vector:
        embedding = await embedding_of(model, picture)
        if not embedding.any():  # as a forecast makes one up
            return self.centre
        if len(embedding) != len(self.centre):
            raise MyopiaError("The traits were learned from another model. Use that one, or fit again.")
        return embedding


@dataclass(frozen=True)
class Reading:
    """Stands in for the model, and answers the traits' questions about one image."""

    reader: Reader
    scores: Vector
    exact = True

    async def ask(self, request: Request) -> Reply:
        assert request.question is not None
        columns, answers = self.reader.columns[request.question.text], request.question.answers
        shares = softmax(LOGIT_SCALE * self.scores[[columns[answer] for answer in answers]])
        return Reply(answers[int(shares.argmax())], likelihoods=shares.tolist())


class Learned(NamedTuple):
    reader: Reader
    data: FitData  # the images that were used
    classes: Labels  # each one's row of the table
    held_out: Vector  # each one's scores from a reader that has not seen its group
    left_out: Vector  # and from one that has not seen its class


def learn(data: FitData, labels: Sequence[int], rows: Vector, questions: Sequence[Question] = ()) -> Learned:
    """`rows` has what to predict for each of the `labels`."""
    data = data.where(data.folds(-(-len(data.labels) // MAX_IMAGES)) == 0)
    assert data.embeddings is not None
    classes, centre = np.searchsorted(labels, data.labels), data.embeddings.mean(axis=0)
    groups = np.arange(len(classes)) if data.groups is None else data.groups
    images, targets = _directions(data.embeddings, centre), rows[classes]
    likeness = _likeness(images, images)
    inverse = np.linalg.inv(likeness + RIDGE * np.eye(len(images)))
    weights = inverse @ (targets - targets.mean(axis=0))

    def without_its(parts: Labels) -> Vector:
        scores = targets.copy()
        for own in (parts == part for part in np.unique(parts)):
            scores[own] -= np.linalg.solve(inverse[np.ix_(own, own)], weights[own])
        return scores

    nearest = np.where(groups[:, None] == groups, 0, likeness).max(axis=1)
    least = float(np.quantile(nearest, UNLIKE_SHARE, method="lower"))
    reader = Reader(questions, centre, images, weights, targets.mean(axis=0), least)
    return Learned(reader, data, classes, without_its(groups), without_its(classes))


def _directions(embeddings: Vector, centre: Vector) -> Vector:
    offsets = embeddings - centre
    return np.asarray(offsets / (np.linalg.norm(offsets, axis=-1, keepdims=True) + 1e-12))


def _likeness(directions: Vector, others: Vector) -> Vector:
    return np.asarray(np.exp(KERNEL_SHARPNESS * (directions @ others.T - 1)))


def labelled_by_the_model(method: Fitted, task: Task, data: FitData) -> FitData:
    """Names that the model overuses are shifted down. With embeddings, similar images then vote on each."""
    query, labels = names_query(task), np.array(list(task.classes))
    if data.answered(query).any():
        data = data.where(data.answered(query))
    names, shifts = data.scores[query], np.zeros(len(labels))
    for _ in range(SHIFTING_ROUNDS):
        shifts = EVENNESS * (shifts - np.log(softmax(names + shifts).mean(axis=0) + 1e-30))
    data = replace(data, labels=labels[(names + shifts).argmax(axis=1)])
    for _ in range(VOTING_ROUNDS if data.embeddings is not None else 0):
        found = learn(data, sorted(labels), np.equal.outer(np.sort(labels), labels).astype(float))
        scores = found.data.scores[query] + shifts + LOGIT_SCALE * found.held_out
        data = replace(found.data, labels=labels[scores.argmax(axis=1)])
    named, counts = np.unique(data.labels, return_counts=True)
    shares = data.class_shares and dict(zip(named.tolist(), counts / counts.sum(), strict=True))
    return replace(data.about(method.queries(task)), class_shares=shares)
