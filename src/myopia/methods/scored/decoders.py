"""Ways down a tree that use the probabilities of the answers, as they are or calibrated for each node."""

import heapq
import itertools
import math
import random
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from myopia.data.pictures import Picture
from myopia.io.files import digest
from myopia.methods.arrays import Vector, answer_alone, centred_logs, softmax
from myopia.methods.fitting import Classifier, FitData, Fitted
from myopia.methods.scored.answer_table import (
    AnswerShares,
    Cell,
    Sample,
    missing_step,
    query_for,
    read_cell,
    read_leads,
    verdict_if_answered,
)
from myopia.methods.task import Task, Verdict, as_one_question
from myopia.methods.walk import walk
from myopia.models.interface import Model
from myopia.records import Step
from myopia.trees.tree import Leaf, Node, Tree, node_path

VOTES = 5
Adjust = Callable[[Node, Vector], Vector]
PRIOR_VARIANCE_OF_SCALE = 25.0
PRIOR_VARIANCE_OF_BIAS = 4.0
NO_CLASS = 1e-3  # the weight of a leaf that is `unidentified`


async def constrained(model: Model, task: Task, picture: Picture, votes: bool = False) -> Verdict:
    """A greedy walk in which only a node's answers can be given."""

    async def decide(node: Node) -> Step:
        shares = await read_leads(model, task, picture, node)
        return _voted(task, picture, node, shares) if votes else shares.step(node.question)

    verdict = await walk(task.tree, decide)
    taken = (step.probabilities[step.answer] for step in verdict.steps if step.probabilities and step.answer)
    return verdict if verdict.label is None else replace(verdict, confidence=math.prod(taken))


def _voted(task: Task, picture: Picture, node: Node, shares: AnswerShares) -> Step:
    """The commonest of several answers, drawn here if none were sampled. A tie goes to the first given."""
    votes = shares.samples
    if shares.basis != "samples":
        weights = (shares.probabilities / shares.probabilities.max()) ** (1 / max(task.temperature, 1e-3))
        seed = digest([picture.id, task.question_prompt(node.question), task.sample, task.replicate])
        drawn = random.Random(seed).choices(node.answers, weights.tolist(), k=VOTES)
        votes = tuple(Sample(answer, answer, several_answers=False) for answer in drawn)
    given = [vote.answer for vote in votes if vote.answer]
    tally = {answer: given.count(answer) / len(given) for answer in node.answers if given}
    return Step(
        question=node.text,
        reply=" | ".join(vote.text for vote in votes),
        answer=max(given, key=given.count, default=None),
        probabilities=tally or None,
        basis="samples",
        outside=1 - len(given) / len(votes),
        several_answers=any(vote.several_answers for vote in votes),
        mark=shares.mark,
        reason="unmatched",
    )


async def best_first(model: Model, task: Task, picture: Picture, adjust: Adjust | None = None) -> Verdict:
    """The likeliest leaf. A path only loses probability, so the first leaf popped is the best."""
    order = itertools.count()
    frontier: list[tuple[float, int, tuple[str, ...], Node | Leaf]] = [(0.0, next(order), (), task.tree.root)]
    steps: list[Step] = []
    while True:
        surprise, _, taken, node = heapq.heappop(frontier)
        if isinstance(node, Leaf):
            return verdict_if_answered(node.label if node.is_decided else None, steps, math.exp(-surprise))
        if adjust is None:
            cell: Cell = await read_leads(model, task, picture, node)
        else:
            cell = await read_cell(model, task, picture, query_for(task, node.question))
        if isinstance(cell, AnswerShares):
            probabilities = adjust(node, cell.probabilities) if adjust else cell.probabilities
            steps.append(cell.step(node.question, node_path(taken), probabilities))
        else:
            probabilities = softmax(_log_shares(node, {}))
            steps.append(missing_step(node.question, cell, node_path(taken)))
        for (answer, child), probability in zip(node.children.items(), probabilities, strict=True):
            further = surprise - math.log(max(probability, 1e-300))
            heapq.heappush(frontier, (further, next(order), (*taken, answer), child))


async def likeliest_name(model: Model, task: Task, picture: Picture) -> Verdict:
    return await best_first(model, as_one_question(task), picture)


@dataclass(frozen=True, eq=False)
class CalibratedTree(Classifier):
    """A search for the likeliest leaf, in which each node's scores first get a scale and a bias."""

    tree: Tree  # with its own prompt
    lines: Mapping[Node, tuple[float, Vector]]
    answers_only: bool = False

    async def classify(self, model: Model, task: Task, picture: Picture) -> Verdict:
        return await best_first(model, replace(task, given_tree=self.tree), picture, self._adjust)

    def _adjust(self, node: Node, probabilities: Vector) -> Vector:
        scale, bias = self.lines[node]
        scores = centred_logs(answer_alone(probabilities) if self.answers_only else probabilities)
        return softmax(scale * scores + bias)


def centred(task: Task, data: FitData) -> CalibratedTree:
    """Without labels: subtract each answer's mean score, and expect each class as often as its prior."""
    lines = {}
    priors = _priors(task, data)
    for _, node in task.tree.nodes():
        leaning = data.scores[query_for(task, node.question)].mean(axis=0)
        lines[node] = (1.0, _log_shares(node, priors) - leaning)
    return _search(task, data, lines)


def calibrated(task: Task, data: FitData) -> CalibratedTree:
    """With labels: a scale and a bias for each node, fitted on the images whose class lies under it."""
    lines, priors, weights = {}, _priors(task, data), data.weights
    for _, node in task.tree.nodes():
        query = query_for(task, node.question)
        scores = data.scores[query]
        right = np.array([np.isin(data.labels, list(child.labels)) for child in node.children.values()]).T
        under = right.any(axis=1) & data.answered(query)
        mean = np.average(scores, axis=0, weights=weights * under if under.any() else weights)
        targets = right[under] * (weights[under] / right[under].sum(axis=1))[:, None]
        scale, bias = _logistic_fit(scores[under] - mean, targets, _log_shares(node, priors))
        lines[node] = (scale, bias - scale * mean)
    return _search(task, data, lines)


def _priors(task: Task, data: FitData) -> dict[int, float]:
    return dict(zip(task.classes, data.priors(list(task.classes)), strict=True)) if data.class_shares else {}


def _log_shares(node: Node, priors: Mapping[int, float]) -> Vector:
    """With no priors, the classes are equally likely."""

    def weight(labels: Iterable[int]) -> float:
        return sum(priors.get(label, 1) for label in labels) or NO_CLASS

    return np.log([weight(child.labels) / weight(node.labels) for child in node.children.values()])


def _logistic_fit(scores: Vector, targets: Vector, prior_bias: Vector) -> tuple[float, Vector]:
    """The likeliest softmax(scale * scores + bias), under priors that hold it near the label-free one.

    Each row of `targets` adds up to its image's weight.
    """
    from scipy.optimize import minimize

    start = np.concatenate([[1.0], prior_bias])
    variances = np.array([PRIOR_VARIANCE_OF_SCALE, *[PRIOR_VARIANCE_OF_BIAS] * len(prior_bias)])

    def loss_and_gradient(parameters: Vector) -> tuple[float, Vector]:
        predicted = softmax(parameters[0] * scores + parameters[1:])
        error, drift = predicted * targets.sum(axis=1, keepdims=True) - targets, parameters - start
        loss = -(targets * np.log(predicted + 1e-300)).sum() + (drift**2 / variances).sum() / 2
        return loss, np.concatenate([[(error * scores).sum()], error.sum(axis=0)]) + drift / variances

    best = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B").x
    return float(best[0]), best[1:]


def _search(task: Task, data: FitData, lines: Mapping[Node, tuple[float, Vector]]) -> CalibratedTree:
    prompt = task.tree.node_prompt or task.prompts.templates["tree_node"]
    return CalibratedTree(replace(task.tree, node_prompt=prompt), lines, data.answers_only)


vote = partial(constrained, votes=True)
centred_tree = Fitted(centred)
calibrated_tree = Fitted(calibrated)
centred_zero_shot = Fitted(centred, frame=as_one_question)
calibrated_zero_shot = Fitted(calibrated, frame=as_one_question)
