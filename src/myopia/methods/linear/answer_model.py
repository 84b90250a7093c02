"""How each class answers the questions: the statistical model behind the learned decoders.

An image's answer scores are Gaussian around its class's means, with one covariance for all classes, which is
linear discriminant analysis. The covariance matters: a small model's leaning towards "yes" varies from image
to image, moves all its answers together, and is cancelled once a few have been seen.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from myopia.methods.fitting import FitData
from myopia.methods.scored.answer_table import Query, Vector
from myopia.trees.tree import Node

PRIOR_IMAGES = 1.0  # the weight of the tree's own claim about a class
SMALLEST_VARIANCE = 1e-3
FOLDS = 4


@dataclass(frozen=True, eq=False)
class AnswerModel:
    queries: Sequence[Query]
    labels: Sequence[int]
    means: Vector  # a row for each class, a column for each answer of each question
    covariance: Vector
    log_priors: Vector | None = None  # None where the classes are equally likely

    @classmethod
    def fit(cls, data: FitData, labels: Sequence[int], nodes: Mapping[Query, Node] = {}) -> "AnswerModel":
        membership = (data.labels[:, None] == np.array(labels)).astype(float)
        priors = [
            _means_of_branches(scores, membership, labels, nodes.get(query))
            for query, scores in data.scores.items()
        ]
        scores = data.matrix
        given = np.hstack(
            [np.broadcast_to(data.answered(q)[:, None], s.shape) for q, s in data.scores.items()]
        )
        sums, counts = membership.T @ (scores * given), membership.T @ given
        means = (sums + PRIOR_IMAGES * np.hstack(priors)) / (counts + PRIOR_IMAGES)
        # A missing answer has no residual, so the others are scaled up to keep the variance.
        residuals = (scores - membership @ means) * given / np.sqrt(np.maximum(given.mean(axis=0), 1e-9))
        freedom = max(1, len(residuals) - int(membership.any(axis=0).sum()))
        log_priors = np.log(data.priors(labels)) if data.class_shares else None
        return cls(list(data.scores), labels, means, _shrunk_covariance(residuals, freedom), log_priors)

    @cached_property
    def columns(self) -> list[slice]:
        """Each question's place in a row of scores."""
        ends = np.cumsum([len(query.question.answers) for query in self.queries]).tolist()
        return [slice(start, end) for start, end in zip([0, *ends], ends, strict=False)]

    @property
    def prior_evidence(self) -> Vector:
        return np.zeros(len(self.labels)) if self.log_priors is None else self.log_priors.copy()

    def evidence(self, scores: Vector) -> Vector:
        """The log probability of each class for each row of all the scores, up to a constant."""
        return self.prior_evidence + _fit_to_classes(scores, self.means, self.covariance)


def worth_of_questions(data: FitData, labels: Sequence[int]) -> tuple[Vector, Vector]:
    """For each question, the cross-validated accuracy of it alone, and what leaving it out loses."""
    fold_of = data.folds(FOLDS)
    alone, lost = np.zeros(len(data.scores)), np.zeros(len(data.scores))
    for fold in np.unique(fold_of) if fold_of.any() else []:
        model, held_out = AnswerModel.fit(data.where(fold_of != fold), labels), data.where(fold_of == fold)
        scores, truth = held_out.matrix, np.searchsorted(labels, held_out.labels)
        precision, evidence = np.asarray(np.linalg.inv(model.covariance), float), model.evidence(scores)
        for index, block in enumerate(model.columns):
            own = _fit_to_classes(scores[:, block], model.means[:, block], model.covariance[block, block])
            # What the question adds once the others are known, by the inverse of a partitioned matrix.
            added = _fit_to_classes(
                scores @ precision[:, block], model.means @ precision[:, block], precision[block, block]
            )
            alone[index] += ((own + model.prior_evidence).argmax(axis=1) == truth).sum()
            lost[index] += (evidence.argmax(axis=1) == truth).sum() - (
                (evidence - added).argmax(axis=1) == truth
            ).sum()
    return alone / len(fold_of), lost / len(fold_of)


def _fit_to_classes(scores: Vector, means: Vector, covariance: Vector) -> Vector:
    weights = np.linalg.solve(covariance, means.T)
    return np.asarray(scores @ weights - (means.T * weights).sum(axis=0) / 2)


def _means_of_branches(
    scores: Vector, membership: Vector, labels: Sequence[int], node: Node | None
) -> Vector:
    """For each class, the mean score of all the classes that the tree sends the same way."""
    prior = np.tile(scores.mean(axis=0), (len(labels), 1))
    if node is None:
        return prior
    branches = np.array([str(node.answers_for(label)) for label in labels])
    for branch in set(branches):
        images = membership[:, branches == branch].any(axis=1)
        if images.any():
            prior[branches == branch] = scores[images].mean(axis=0)
    return prior


def _shrunk_covariance(residuals: Vector, freedom: int) -> Vector:
    """Correlations shrunk by the oracle approximating rule (Chen et al., 2010), which needs no tuning."""
    sample = residuals.T @ residuals / freedom
    spread = np.sqrt(np.diag(sample) + SMALLEST_VARIANCE)
    correlation = sample / np.outer(spread, spread)
    np.fill_diagonal(correlation, 1)
    size, squares = len(correlation), (correlation**2).sum()
    shrinkage = min(1.0, (squares + size**2) / max((freedom + 1) * (squares - size), 1e-12))
    return np.asarray(((1 - shrinkage) * correlation + shrinkage * np.eye(size)) * np.outer(spread, spread))
