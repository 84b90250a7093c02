"""How each class answers the questions: the statistical model behind the learned decoders.

An image's answer scores are Gaussian around its class's means, with one covariance for all classes, which is
linear discriminant analysis. The covariance matters: a small model's leaning towards "yes" varies from image
to image, moves all its answers together, and is cancelled once a few have been seen.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from myopia.data.pictures import Picture
from myopia.methods.arrays import Indices, Vector, answer_alone, centred_logs, softmax
from myopia.methods.fitting import Classifier, FitData, Fitted, pool_queries, tree_queries
from myopia.methods.scored.answer_table import (
    AnswerShares,
    Query,
    missing_step,
    query_for,
    read_cell,
    verdict_if_answered,
)
from myopia.methods.task import Task, Verdict, as_one_question
from myopia.models.interface import Model
from myopia.records import Step
from myopia.trees.prompts import fill
from myopia.trees.tree import Node, Question, node_path

PRIOR_IMAGES = 1.0  # the weight of the tree's own claim about a class
SMALLEST_VARIANCE = 1e-3
FOLDS = 4
SURE = 0.99  # by the model's own reckoning, which is too high; `curve` corrects what is reported
# Only the likeliest classes matter to the choice of the next question.
MIN_RIVALS, MAX_RIVALS = 12, 48
CLASSES_SHOWN = 3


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
        priors = [_means_of_branches(data.scores[q], membership, labels, nodes.get(q)) for q in data.scores]
        scores = data.matrix
        widths = [each.shape[1] for each in data.scores.values()]
        given = np.repeat(np.column_stack(list(map(data.answered, data.scores))), widths, axis=1)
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
        return [slice(start, start + width) for start, width in self.spans.tolist()]

    @cached_property
    def spans(self) -> Indices:
        widths = np.array([len(query.question.answers) for query in self.queries])
        return np.column_stack([widths.cumsum() - widths, widths])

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
        right = (evidence.argmax(axis=1) == truth).sum()
        for index, block in enumerate(model.columns):
            own = _fit_to_classes(scores[:, block], model.means[:, block], model.covariance[block, block])
            # What the question adds once the others are known, by the inverse of a partitioned matrix.
            links = precision[:, block]
            added = _fit_to_classes(scores @ links, model.means @ links, precision[block, block])
            alone[index] += ((own + model.prior_evidence).argmax(axis=1) == truth).sum()
            lost[index] += right - ((evidence - added).argmax(axis=1) == truth).sum()
    return alone / len(fold_of), lost / len(fold_of)


def _fit_to_classes(scores: Vector, means: Vector, covariance: Vector) -> Vector:
    weights = np.linalg.solve(covariance, means.T)
    return np.asarray(scores @ weights - (means.T * weights).sum(axis=0) / 2)


def _means_of_branches(scores: Vector, members: Vector, labels: Sequence[int], node: Node | None) -> Vector:
    """For each class, the mean score of all the classes that the tree sends the same way."""
    prior = np.tile(scores.mean(axis=0), (len(labels), 1))
    if node is None:
        return prior
    branches = np.array([str(node.answers_for(label)) for label in labels])
    for branch in set(branches):
        images = members[:, branches == branch].any(axis=1)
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

    def most_informative(self, unasked: list[int]) -> int:
        """By the mutual information of each question's answer with the class, from pairwise overlaps."""
        model, belief = self._model, softmax(self.evidence)
        count = min(MAX_RIVALS, max(MIN_RIVALS, int((belief > belief.max() / 2).sum())))
        rivals = np.argsort(-belief, kind="stable")[:count]
        weights = belief[rivals] / belief[rivals].sum()
        means = (model.means[rivals] + self._surprises[rivals] @ self._links).T
        starts, widths = model.spans[unasked].T
        gains = np.zeros(len(unasked))
        for size in np.unique(widths):  # questions with as many answers are worked out together
            columns = starts[widths == size, None] + np.arange(size)
            links = self._links.T[columns]
            left = model.covariance[columns[:, :, None], columns[:, None, :]] - links @ links.swapaxes(1, 2)
            centred = means[columns] - means[columns].mean(axis=2, keepdims=True)
            products = centred.swapaxes(1, 2) @ np.linalg.solve(left, centred)
            lengths = np.einsum("qrr->qr", products)
            distances = lengths[:, :, None] + lengths[:, None, :] - 2 * products
            gains[widths == size] = -np.log(np.exp(-distances / 4) @ weights + 1e-300) @ weights
        return unasked[int(gains.argmax())]


@dataclass(frozen=True, eq=False)
class LearnedDecoder(Classifier):
    """Asks the most informative question next, until one class stands out."""

    model: AnswerModel
    paths: Sequence[str | None]  # each question's node, where it has one
    answers_only: bool = False
    asks_all: bool = False

    async def classify(self, model: Model, task: Task, picture: Picture) -> Verdict:
        belief, unasked = Belief(self.model), list(range(len(self.model.queries)))
        steps: list[Step] = []
        while unasked:
            asked = self._next_question(belief, unasked) if steps else self._first_question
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
            if not self.asks_all and softmax(belief.evidence).max() >= SURE:
                break
        chances = softmax(belief.evidence)
        return verdict_if_answered(self.model.labels[int(chances.argmax())], steps, float(chances.max()))

    @cached_property
    def _first_question(self) -> int:
        return self._next_question(Belief(self.model), list(range(len(self.model.queries))))

    def _next_question(self, belief: Belief, unasked: list[int]) -> int:
        return unasked[0] if self.asks_all or len(unasked) == 1 else belief.most_informative(unasked)

    def _likeliest(self, belief: Belief, asked: int) -> list[dict[str, Any]]:
        """The leading classes after this answer, each with the probabilities that it usually gets there."""
        chances = softmax(belief.evidence)
        leading = np.argsort(-chances, kind="stable")[:CLASSES_SHOWN]
        usual = softmax(self.model.means[leading, self.model.columns[asked]]).round(3).tolist()
        return [
            {"label": self.model.labels[index], "belief": round(float(chances[index]), 3), "usual": shares}
            for index, shares in zip(leading, usual, strict=True)
        ]


def learn(task: Task, data: FitData, asks_all: bool = False) -> LearnedDecoder:
    places: dict[Query, tuple[str, Node]] = {}
    for answers, node in task.given_tree.nodes() if task.given_tree else []:
        places.setdefault(query_for(task, node.question), (node_path(answers), node))
    nodes = {query: node for query, (_, node) in places.items()}
    model = AnswerModel.fit(data.mostly_answered(), sorted(task.classes), nodes)
    paths = [places[query][0] if query in places else None for query in model.queries]
    return LearnedDecoder(model, paths, data.answers_only, asks_all)


def _names_under_each_prompt(task: Task) -> list[Query]:
    """The prompt of the other scored forms of zero-shot, and its paraphrases."""
    templates = task.prompts.templates
    lines = templates["zero_shot_scored"], *filter(str.strip, templates["zero_shot_paraphrases"].split("\n"))
    prompts = dict.fromkeys(fill(line, **task.class_lists) for line in lines)
    return [Query(Question(prompt, tuple(task.classes.values())), prompt) for prompt in prompts]


from_names = Fitted(learn, frame=as_one_question)
from_several_prompts = Fitted(partial(learn, asks_all=True), _names_under_each_prompt)
from_tree = Fitted(learn)
from_pool = Fitted(learn, pool_queries)
from_tree_and_pool = Fitted(learn, lambda task: list(dict.fromkeys(tree_queries(task) + pool_queries(task))))
