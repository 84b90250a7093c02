"""Per-node calibration: small models rank images well but put their thresholds in the wrong place."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from myopia.methods.answer_table import Vector, query_for
from myopia.methods.decoders import as_one_question, best_first
from myopia.methods.fitting import FitData, Fitted, centred_logs
from myopia.methods.task import Method, Task
from myopia.trees.tree import Node

PRIOR_VARIANCE_OF_SCALE = 25.0
PRIOR_VARIANCE_OF_BIAS = 4.0


def softmax(scores: Vector) -> Vector:
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def centred(task: Task, training: FitData) -> Method:
    """Without labels: subtract each answer's mean score, and expect each class equally often."""
    means = {
        node: training.scores[query_for(task, node.question)].mean(axis=0) for _, node in task.tree.nodes()
    }
    return _search({node: (1.0, _log_shares(node) - mean) for node, mean in means.items()})


def calibrated(task: Task, training: FitData) -> Method:
    """With labels: a scale and a bias for each node, fitted on the images whose class lies under it."""
    lines = {}
    for _, node in task.tree.nodes():
        scores = training.scores[query_for(task, node.question)]
        right = np.array([np.isin(training.labels, list(child.labels)) for child in node.children.values()]).T
        under = right.any(axis=1)
        mean = (scores[under] if under.any() else scores).mean(axis=0)
        targets = right[under] / right[under].sum(axis=1, keepdims=True)
        scale, bias = _logistic_fit(scores[under] - mean, targets, _log_shares(node))
        lines[node] = (scale, bias - scale * mean)
    return _search(lines)


def _log_shares(node: Node) -> Vector:
    return np.log([len(child.labels) / len(node.labels) for child in node.children.values()])


def _logistic_fit(scores: Vector, targets: Vector, prior_bias: Vector) -> tuple[float, Vector]:
    """The likeliest softmax(scale * scores + bias), under priors that hold it near the label-free one."""
    from scipy.optimize import minimize

    start = np.concatenate([[1.0], prior_bias])
    variances = np.array([PRIOR_VARIANCE_OF_SCALE, *[PRIOR_VARIANCE_OF_BIAS] * len(prior_bias)])

    def loss_and_gradient(parameters: Vector) -> tuple[float, Vector]:
        predicted = softmax(parameters[0] * scores + parameters[1:])
        error, drift = predicted - targets, parameters - start
        loss = -(targets * np.log(predicted + 1e-300)).sum() + (drift**2 / variances).sum() / 2
        return loss, np.concatenate([[(error * scores).sum()], error.sum(axis=0)]) + drift / variances

    best = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B").x
    return float(best[0]), best[1:]


def _search(lines: Mapping[Node, tuple[float, Vector]]) -> Method:
    def adjust(node: Node, probabilities: Vector) -> Vector:
        scale, bias = lines[node]
        return softmax(scale * centred_logs(probabilities) + bias)

    return partial(best_first, adjust=adjust)


centred_tree = Fitted(centred)
calibrated_tree = Fitted(calibrated)
centred_zero_shot = Fitted(centred, frame=as_one_question)
calibrated_zero_shot = Fitted(calibrated, frame=as_one_question)
