"""Per-node calibration: small models rank images well but put their thresholds in the wrong place."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from myopia.data.pictures import Picture
from myopia.methods.fitting import Curve, FitData, Fitted, answer_alone, centred_logs, softmax
from myopia.methods.scored.answer_table import Vector, query_for
from myopia.methods.scored.decoders import as_one_question, best_first
from myopia.methods.task import Task, Verdict
from myopia.models.interface import Model
from myopia.trees.tree import Node, Tree

PRIOR_VARIANCE_OF_SCALE = 25.0
PRIOR_VARIANCE_OF_BIAS = 4.0
NO_CLASS = 1e-3  # the weight of a leaf that is `unidentified`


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
