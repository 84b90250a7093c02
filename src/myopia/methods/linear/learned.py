"""The learned decoders: they ask the most informative question next, until one class stands out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from myopia.data.pictures import Picture
from myopia.methods.fitting import (
    Curve,
    FitData,
    Fitted,
    answer_alone,
    centred_logs,
    pool_queries,
    softmax,
    tree_and_pool_queries,
)
from myopia.methods.linear.answer_model import AnswerModel
from myopia.methods.missing import missing_step, raise_if_all_missing, read_cell
from myopia.methods.scored.answer_table import AnswerShares, Query, Vector, query_for, verdict_if_answered
from myopia.methods.scored.decoders import as_one_question
from myopia.methods.task import Task, Verdict
from myopia.models.interface import Model
from myopia.records import Step
from myopia.trees.prompts import fill
from myopia.trees.tree import Node, Question, node_path

SURE = 0.99  # by the model's own reckoning, which is too high; `curve` corrects what is reported
# Only the likeliest classes matter to the choice of the next question.
MIN_RIVALS, MAX_RIVALS = 12, 48
CLASSES_SHOWN = 3


class Belief:
    """What the answers so far say. Each takes time in proportion to classes and questions."""

    def __init__(self, model: AnswerModel) -> None:
        self._model = model
        self.evidence = model.prior_evidence
        # With the answers whitened in turn: their covariances with every score, and the surprise by class.
        self._links = np.empty((0, len(model.covariance)))
        self._surprises = np.empty((len(model.labels), 0))

    def take_in(self, question: int, scores: Vector) -> None:
        model, block = self._model, self._model.columns[question]
        known = self._links[:, block]
        rows = model.covariance[block] - known.T @ self._links
        whiten = np.linalg.inv(np.linalg.cholesky(rows[:, block]))
        surprises = (scores - model.means[:, block] - self._surprises @ known) @ whiten.T
        self.evidence -= (surprises**2).sum(axis=1) / 2
        self._links = np.vstack([self._links, whiten @ rows])
        self._surprises = np.hstack([self._surprises, surprises])

    def information(self, places: Sequence[Any]) -> list[Vector]:
        """The mutual information of each question's answer with the class, from pairwise overlaps.

        Each of `places` holds the columns of the questions that have one number of answers.
        """
        model, belief = self._model, softmax(self.evidence)
        count = min(MAX_RIVALS, max(MIN_RIVALS, int((belief > belief.max() / 2).sum())))
        rivals = np.argsort(-belief, kind="stable")[:count]
        weights = belief[rivals] / belief[rivals].sum()
        means = (model.means[rivals] + self._surprises[rivals] @ self._links).T
        gains = []
        for columns in places:
            links = self._links.T[columns]
            left = model.covariance[columns[:, :, None], columns[:, None, :]] - links @ links.swapaxes(1, 2)
            centred = means[columns] - means[columns].mean(axis=2, keepdims=True)
            products = centred.swapaxes(1, 2) @ np.linalg.solve(left, centred)
            lengths = np.einsum("qrr->qr", products)
            distances = lengths[:, :, None] + lengths[:, None, :] - 2 * products
            gains.append(-np.log(np.exp(-distances / 4) @ weights + 1e-300) @ weights)
        return gains


@dataclass(frozen=True, eq=False)
class LearnedDecoder:
    model: AnswerModel
    paths: Sequence[str | None]  # each question's node, where it has one
    answers_only: bool = False
    asks_all: bool = False
    curve: Curve | None = None

    async def __call__(self, model: Model, task: Task, picture: Picture) -> Verdict:
        belief, unasked = Belief(self.model), list(range(len(self.model.queries)))
        steps: list[Step] = []
        is_sure = False
        while unasked and (self.asks_all or not is_sure):
            asked = self._most_informative(belief, unasked) if steps else self._first_question
            unasked.remove(asked)
            query = self.model.queries[asked]
            shares = await read_cell(model, task, picture, query)
            if not isinstance(shares, AnswerShares):
                steps.append(missing_step(query.question, shares, self.paths[asked]))
                continue
            probabilities = answer_alone(shares.probabilities) if self.answers_only else shares.probabilities
            belief.take_in(asked, centred_logs(probabilities))
            steps.append(shares.step(query.question, self.paths[asked]))
            steps[-1].detail = {"likeliest": self._likeliest(belief, asked)}
            is_sure = softmax(belief.evidence).max() >= SURE
        raise_if_all_missing(steps)
        chances = softmax(belief.evidence)
        label, confidence = self.model.labels[int(chances.argmax())], float(chances.max())
        return verdict_if_answered(label, steps, self.curve(confidence, label) if self.curve else confidence)

    def calibrated_by(self, curve: Curve) -> Self:
        return replace(self, curve=curve)

    @cached_property
    def _first_question(self) -> int:
        return self._most_informative(Belief(self.model), list(range(len(self.model.queries))))

    @cached_property
    def _spans(self) -> Any:
        return np.array([(block.start, block.stop - block.start) for block in self.model.columns])

    def _most_informative(self, belief: Belief, unasked: list[int]) -> int:
        if self.asks_all or len(unasked) == 1:
            return unasked[0]
        starts, widths = self._spans[unasked].T
        sizes = np.unique(widths)
        places = [starts[widths == size, None] + np.arange(size) for size in sizes]
        gains = np.zeros(len(unasked))
        for size, found in zip(sizes, belief.information(places), strict=True):
            gains[widths == size] = found
        return unasked[int(gains.argmax())]

    def _likeliest(self, belief: Belief, asked: int) -> list[dict[str, Any]]:
        """The leading classes after this answer, each with the probabilities that it usually gets there."""
        chances = softmax(belief.evidence)
        leading = np.argsort(-chances, kind="stable")[:CLASSES_SHOWN]
        usual = softmax(self.model.means[leading, self.model.columns[asked]]).round(3).tolist()
        return [
            {"label": self.model.labels[index], "belief": round(float(chances[index]), 3), "usual": shares}
            for index, shares in zip(leading, usual, strict=True)
        ]


def learn(task: Task, data: FitData) -> LearnedDecoder:
    places: dict[Query, tuple[str, Node]] = {}
    for answers, node in task.given_tree.nodes() if task.given_tree else []:
        places.setdefault(query_for(task, node.question), (node_path(answers), node))
    nodes = {query: node for query, (_, node) in places.items()}
    model = AnswerModel.fit(data.mostly_answered(), sorted(task.classes), nodes)
    paths = [places[query][0] if query in places else None for query in model.queries]
    return LearnedDecoder(model, paths, data.answers_only)


def _learn_from_all(task: Task, data: FitData) -> LearnedDecoder:
    return replace(learn(task, data), asks_all=True)


def _names_under_each_prompt(task: Task) -> list[Query]:
    """The prompt of the other scored forms of zero-shot, and its paraphrases."""
    templates = task.prompts.templates
    lines = [
        templates["zero_shot_scored"],
        *filter(str.strip, templates["zero_shot_paraphrases"].split("\n")),
    ]
    prompts = dict.fromkeys(fill(line, **task.class_lists) for line in lines)
    return [Query(Question(prompt, tuple(task.classes.values())), prompt) for prompt in prompts]


from_names = Fitted(learn, frame=as_one_question)
from_several_prompts = Fitted(_learn_from_all, _names_under_each_prompt)
from_tree = Fitted(learn)
from_pool = Fitted(learn, pool_queries)
from_tree_and_pool = Fitted(learn, tree_and_pool_queries)
