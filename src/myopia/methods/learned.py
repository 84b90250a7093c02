"""A learned model of P(answer | class, question) that asks the most informative question next.

An image's answer scores are Gaussian around its class's means, with one covariance for all classes. The
covariance matters: a small model's leaning towards "yes" varies from image to image, moves all its answers
together, and is cancelled once a few have been seen.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from myopia.datasets.pictures import Picture
from myopia.methods.answer_table import Query, Vector, query_for, read_answer, verdict_if_answered
from myopia.methods.calibration import softmax
from myopia.methods.decoders import as_one_question
from myopia.methods.fitting import FitData, Fitted, centred_logs, tree_and_pool_queries
from myopia.methods.task import Method, Task, Verdict
from myopia.models.interface import Model
from myopia.records import Step
from myopia.trees.tree import Node, node_path

SURE = 0.99
PRIOR_IMAGES = 1.0  # the weight of the tree's own claim about a class
RIVALS = 12  # only the likeliest classes matter to the choice of the next question
SMALLEST_VARIANCE = 1e-3


@dataclass(frozen=True)
class AnswerModel:
    queries: list[Query]
    paths: list[str | None]  # each question's node, where it has one
    columns: list[NDArray[np.int64]]  # each question's place in a row of scores
    labels: list[int]
    means: Vector
    covariance: Vector

    async def __call__(self, model: Model, task: Task, picture: Picture) -> Verdict:
        means, covariance = self.means.copy(), self.covariance.copy()
        evidence = np.zeros(len(self.labels))
        unasked = list(range(len(self.queries)))
        steps: list[Step] = []
        while unasked and (not steps or softmax(evidence).max() < SURE):
            gains = _information([self.columns[q] for q in unasked], means, covariance, softmax(evidence))
            asked = unasked.pop(int(np.argmax(gains)))
            query, columns = self.queries[asked], self.columns[asked]
            reading = await read_answer(model, task, picture, query)
            steps.append(reading.step(query.question, self.paths[asked]))

            precision = np.linalg.inv(covariance[np.ix_(columns, columns)])
            residuals = centred_logs(reading.probabilities) - means[:, columns]
            evidence -= ((residuals @ precision) * residuals).sum(axis=1) / 2
            # Condition the questions not yet asked on this answer.
            influence = precision @ covariance[columns]
            means += residuals @ influence
            covariance -= covariance[:, columns] @ influence
        belief = softmax(evidence)
        return verdict_if_answered(self.labels[int(np.argmax(belief))], steps, float(belief.max()))


def learn(task: Task, training: FitData) -> Method:
    nodes: dict[Query, tuple[str, Node]] = {}
    for answers, node in task.tree.nodes():
        nodes.setdefault(query_for(task, node.question), (node_path(answers), node))
    queries, labels = list(training.scores), sorted(task.classes)
    membership = (training.labels[:, None] == np.array(labels)).astype(float)
    counts = membership.sum(axis=0)[:, None]
    blocks = []
    for query, scores in training.scores.items():
        prior = _means_of_branches(scores, membership, labels, nodes[query][1] if query in nodes else None)
        blocks.append((membership.T @ scores + PRIOR_IMAGES * prior) / (counts + PRIOR_IMAGES))
    means = np.hstack(blocks)
    residuals = np.hstack(list(training.scores.values())) - membership @ means
    ends = np.cumsum([block.shape[1] for block in blocks])
    columns = np.split(np.arange(ends[-1]), ends[:-1])
    paths = [nodes[query][0] if query in nodes else None for query in queries]
    covariance = _shrunk_covariance(residuals, freedom=max(1, len(residuals) - int((counts > 0).sum())))
    return AnswerModel(queries, paths, columns, labels, means, covariance)


def _means_of_branches(scores: Vector, membership: Vector, labels: list[int], node: Node | None) -> Vector:
    """For each class, the mean score of all the classes that the tree sends the same way."""
    branches = np.array([str(node.answers_for(label)) if node else "" for label in labels])
    prior = np.tile(scores.mean(axis=0), (len(labels), 1))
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


def _information(
    columns: list[NDArray[np.int64]], means: Vector, covariance: Vector, belief: Vector
) -> Vector:
    """For each question, the mutual information of its answer with the class, from pairwise overlaps."""
    rivals = np.argsort(-belief, kind="stable")[: max(RIVALS, int((belief > belief.max() / 2).sum()))][:100]
    weights = belief[rivals] / belief[rivals].sum()
    gains = np.zeros(len(columns))
    widths = np.array([len(each) for each in columns])
    for width in set(widths):
        places = np.array([each for each in columns if len(each) == width])
        spread = np.linalg.cholesky(covariance[places[:, :, None], places[:, None, :]])
        whitened = np.linalg.solve(spread, means[rivals].T[places])
        distances = ((whitened[..., :, None] - whitened[..., None, :]) ** 2).sum(axis=1)
        gains[widths == width] = -np.log(np.exp(-distances / 4) @ weights + 1e-300) @ weights
    return gains


from_names = Fitted(learn, frame=as_one_question)
from_tree = Fitted(learn)
from_tree_and_pool = Fitted(learn, tree_and_pool_queries)
