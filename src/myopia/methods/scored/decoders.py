"""Ways down a tree that use the probabilities of the answers, as they are or calibrated for each node."""

import heapq
import itertools
import math
import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from myopia.data.pictures import Picture
from myopia.io.files import digest
from myopia.methods.fitting import Curve, FitData, Fitted, answer_alone, centred_logs, softmax
from myopia.methods.paper.walk import History, walk
from myopia.methods.scored.answer_table import (
    AnswerShares,
    Query,
    Sample,
    Vector,
    missing_step,
    query_for,
    raise_if_all_missing,
    read_cell,
    read_leads,
    verdict_if_answered,
)
from myopia.methods.task import (
    Task,
    Verdict,
    as_one_question,
)
from myopia.models.interface import Model
from myopia.records import Reason, Step
from myopia.trees.tree import Leaf, Node, Tree, node_path

VOTES = 5
Adjust = Callable[[Node, Vector | None], Vector]  # None for a missing answer
PRIOR_VARIANCE_OF_SCALE = 25.0
PRIOR_VARIANCE_OF_BIAS = 4.0
NO_CLASS = 1e-3  # the weight of a leaf that is `unidentified`


async def constrained(model: Model, task: Task, picture: Picture) -> Verdict:
    """A greedy walk in which only a node's answers can be given."""

    async def decide(node: Node, history: History) -> tuple[Step, Reason]:
        shares = await read_leads(model, task, picture, node)
        return shares.step(node.question), "unmatched"

    return _with_path_probability(await walk(task.tree, decide))


async def vote(model: Model, task: Task, picture: Picture) -> Verdict:
    """A walk that takes the commonest of several answers at each node. A tie goes to the first given."""

    async def decide(node: Node, history: History) -> tuple[Step, Reason]:
        query = query_for(task, node.question)
        reading = await read_leads(model, task, picture, node)
        votes = reading.samples if reading.basis == "samples" else _drawn(task, picture, query, reading)
        step = _counted(node, votes)
        step.mark = reading.mark
        return step, "unmatched"

    return _with_path_probability(await walk(task.tree, decide))


def _drawn(task: Task, picture: Picture, query: Query, reading: AnswerShares) -> list[Sample]:
    weights = (reading.probabilities / reading.probabilities.max()) ** (1 / max(task.temperature, 1e-3))
    generator = random.Random(digest([picture.id, query.prompt, task.sample, task.replicate]))
    given = generator.choices(query.question.answers, weights.tolist(), k=VOTES)
    return [Sample(answer, answer, several_answers=False) for answer in given]


def _counted(node: Node, votes: Sequence[Sample]) -> Step:
    given = [vote.answer for vote in votes if vote.answer]
    step = Step(
        question=node.text,
        reply=" | ".join(vote.text for vote in votes),
        answer=None,
        basis="samples",
        outside=1 - len(given) / len(votes),
        several_answers=any(vote.several_answers for vote in votes),
    )
    if given:
        step.answer = Counter(given).most_common(1)[0][0]
        step.probabilities = {answer: given.count(answer) / len(given) for answer in node.question.answers}
    return step


async def best_first(model: Model, task: Task, picture: Picture, adjust: Adjust | None = None) -> Verdict:
    """The likeliest leaf. A path only loses probability, so the first leaf popped is the best."""
    order = itertools.count()
    frontier: list[tuple[float, int, tuple[str, ...], Node | Leaf]] = [(0.0, next(order), (), task.tree.root)]
    steps: list[Step] = []
    while True:
        surprise, _, taken, node = heapq.heappop(frontier)
        if isinstance(node, Leaf):
            raise_if_all_missing(steps)
            if not node.is_decided:
                return Verdict(None, steps, "unidentified")
            return verdict_if_answered(node.label, steps, math.exp(-surprise))
        if adjust:
            cell = await read_cell(model, task, picture, query_for(task, node.question))
        else:
            cell = await read_leads(model, task, picture, node)
        if isinstance(cell, AnswerShares):
            probabilities = adjust(node, cell.probabilities) if adjust else cell.probabilities
            steps.append(cell.step(node.question, node_path(taken), probabilities))
        else:
            assert adjust is not None
            probabilities = adjust(node, None)
            steps.append(missing_step(node.question, cell, node_path(taken)))
        for (answer, child), probability in zip(node.children.items(), probabilities, strict=True):
            further = surprise - math.log(max(probability, 1e-300))
            heapq.heappush(frontier, (further, next(order), (*taken, answer), child))


async def likeliest_name(model: Model, task: Task, picture: Picture) -> Verdict:
    return await best_first(model, as_one_question(task), picture)


def _with_path_probability(verdict: Verdict) -> Verdict:
    taken = [step.probabilities[step.answer] for step in verdict.steps if step.probabilities and step.answer]
    is_known = verdict.label is not None and len(taken) == len(verdict.steps)
    return replace(verdict, confidence=math.prod(taken)) if is_known else verdict


@dataclass(frozen=True, eq=False)
class CalibratedTree:
    """A search for the likeliest leaf, in which each node's scores first get a scale and a bias."""

    tree: Tree  # with its own prompt
    lines: Mapping[Node, tuple[float, Vector]]
    answers_only: bool = False
    curve: Curve | None = None

    async def __call__(self, model: Model, task: Task, picture: Picture) -> Verdict:
        verdict = await best_first(model, replace(task, given_tree=self.tree), picture, self._adjust)
        if self.curve is None or verdict.confidence is None or verdict.label is None:
            return verdict
        return replace(verdict, confidence=self.curve(verdict.confidence, verdict.label))

    def calibrated_by(self, curve: Curve) -> Self:
        return replace(self, curve=curve)

    def _adjust(self, node: Node, probabilities: Vector | None) -> Vector:
        if probabilities is None:
            return softmax(_log_shares(node, {}))
        scale, bias = self.lines[node]
        return softmax(
            scale * centred_logs(answer_alone(probabilities) if self.answers_only else probabilities) + bias
        )


def centred(task: Task, data: FitData) -> CalibratedTree:
    """Without labels: subtract each answer's mean score, and expect each class as often as its prior."""
    means = {node: data.scores[query_for(task, node.question)].mean(axis=0) for _, node in task.tree.nodes()}
    priors = _priors(task, data)
    return _search(
        task, data, {node: (1.0, _log_shares(node, priors) - mean) for node, mean in means.items()}
    )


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


centred_tree = Fitted(centred)
calibrated_tree = Fitted(calibrated)
centred_zero_shot = Fitted(centred, frame=as_one_question)
calibrated_zero_shot = Fitted(calibrated, frame=as_one_question)
