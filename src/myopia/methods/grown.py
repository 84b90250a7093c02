"""Growing a fixed tree from a pool of questions and labelled images.

A few hundred images are too few for a tree, and enough for a linear classifier. So the tree learns from many
perturbed copies of the images' scores, which that classifier labels. scikit-learn's CART grows it from the
rules that part the classes most. Each node is then chosen afresh with the rest held fixed, and leaves are
dropped until no class has more than four.
"""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from myopia.data.pictures import Picture
from myopia.marks import Mark
from myopia.methods.arrays import Flags, Indices, Vector, answer_alone, centred_logs, softmax
from myopia.methods.fitting import Classifier, Curve, FitData, Fitted, pool_queries, pool_template
from myopia.methods.linear import AnswerModel
from myopia.methods.scored.answer_table import AnswerShares, query_for, read_answer
from myopia.methods.task import Task, Verdict
from myopia.models.interface import Model
from myopia.records import Step
from myopia.trees.grown_tree import End, Fork, Rule
from myopia.trees.tree import Question

UNSEEN = Mark(
    "Some images are unidentified, because a threshold compares answers of which the model's replies showed "
    "none. Fit again on this server, or have it list more tokens: see `top_logprobs` in docs/endpoints.md.",
    "doubtful",
)
BINS = 64
ROUNDS = 3
MAX_LEVELS = 40
SMALLEST_LEAF = 0.02  # of a class's share of the rows
NEGLIGIBLE_REWARD = 0.02
LEAVES_A_CLASS = 4
COPIES = 50
MAX_COPIES = 14_000  # in all
NOISE = 0.6  # in standard deviations within a class
TEMPERATURE = 2.0  # the linear classifier is too sure of itself
MAX_RULES = 1000
MAX_ANSWERS_PAIRED = 40


@dataclass(frozen=True)
class GrownTree(Classifier):
    root: Fork | End  # an end, where the answers told nothing about the class
    prompt: str

    async def classify(self, model: Model, task: Task, picture: Picture) -> Verdict:
        asked: dict[Question, AnswerShares] = {}
        node, steps = self.root, list[Step]()
        while isinstance(node, Fork):
            question = node.rule.question
            if question not in asked:
                query = query_for(task, question, self.prompt)
                asked[question] = await read_answer(model, task, picture, query, as_evidence=True)
            steps.append(asked[question].step(question))
            if (detail := _applied(node.rule, asked[question])) is None:
                break
            steps[-1].detail = detail
            node = node.then if detail["holds"] else node.otherwise
        if steps and all(step.answer is None for step in steps):
            return Verdict(None, steps, "unmatched")
        if isinstance(node, Fork):
            steps[-1].mark = UNSEEN
            return Verdict(None, steps, "unidentified")
        return Verdict(node.label, steps, confidence=node.confidence)

    def calibrated_by(self, curve: Curve) -> Self:
        def calibrated(node: Fork | End) -> Fork | End:
            if isinstance(node, Fork):
                return Fork(node.rule, calibrated(node.then), calibrated(node.otherwise))
            chance = curve(node.confidence or 0, node.label)
            return End(node.label, chance and min(round(chance, 2), 0.99))

        return replace(self, root=calibrated(self.root))


def _applied(rule: Rule, shares: AnswerShares) -> dict[str, Any] | None:
    """None if the reply showed none of the answers that the rule compares."""
    places = [list(map(rule.question.answers.index, side)) for side in (rule.answers, rule.rivals)]
    own, rivals = (shares.probabilities[side].tolist() for side in places)
    if not rivals:
        others = np.delete(shares.probabilities, places[0]).tolist()
        return {"rule": rule.in_words, "holds": max(own) > max(others, default=0)}
    if not any(shares.seen[place] for side in places for place in side):
        return None
    times = sum(own) / sum(rivals)
    compared = {"times": float(f"{times:.4g}"), "threshold": rule.times}
    return {"rule": rule.in_words, "holds": times > rule.times, **compared}


@dataclass
class Split:
    """A leaf if it has no children. Otherwise rows whose bin is above `cut` go to the second child."""

    label: int = 0
    feature: int = 0
    cut: int = 0
    children: tuple[Split, Split] | None = None


@dataclass(frozen=True)
class ThresholdSearch:
    """A small tree of thresholds on binned features that earns as much reward as it can.

    Choosing each node afresh mends what CART's greed got wrong (Carreira-Perpiñán and Tavallali, 2018).
    """

    bins: NDArray[np.uint8]  # a row for each example, a column for each feature
    rewards: Vector  # for giving each example each label

    def best_tree(self, leaves_a_label: int) -> Split:
        root, everything = self._cart(leaves_a_label), np.arange(len(self.bins))
        for _ in range(ROUNDS):
            self._improve(root, everything)
            self._limit_leaves(root, leaves_a_label)
        return root

    def divided(self, node: Split, rows: Indices) -> tuple[Indices, Indices]:
        above = self.bins[rows, node.feature] > node.cut
        return rows[~above], rows[above]

    def _cart(self, leaves_a_label: int) -> Split:
        from sklearn.tree import DecisionTreeClassifier

        count, labels = self.rewards.shape
        grower = DecisionTreeClassifier(
            criterion="entropy",
            max_leaf_nodes=leaves_a_label * labels,
            max_depth=MAX_LEVELS,
            min_samples_leaf=max(1, round(SMALLEST_LEAF * count / labels)),
            random_state=0,
        )
        tree = grower.fit(self.bins, self.rewards.argmax(axis=1)).tree_

        def convert(at: int) -> Split:
            if tree.children_left[at] < 0:
                return Split(int(grower.classes_[tree.value[at].argmax()]))
            children = convert(tree.children_left[at]), convert(tree.children_right[at])
            return Split(0, int(tree.feature[at]), int(tree.threshold[at]), children)

        return convert(0)

    def _earned(self, node: Split, rows: Indices) -> Vector:
        if node.children is None:
            return np.asarray(self.rewards[rows, node.label])
        above = self.bins[rows, node.feature] > node.cut
        earned = np.empty(len(rows))
        for child, side in zip(node.children, (~above, above), strict=True):
            if side.any():
                earned[side] = self._earned(child, rows[side])
        return earned

    def _improve(self, node: Split, rows: Indices) -> None:
        if not len(rows):
            return
        if node.children is None:
            node.label = int(self.rewards[rows].sum(axis=0).argmax())
            return
        low, high = node.children
        gain = self._earned(high, rows) - self._earned(low, rows)
        matters = np.abs(gain) > NEGLIGIBLE_REWARD
        if matters.any():
            gains = self._gain_above_each_cut(rows[matters], gain[matters])
            if gains.max() > gains[node.feature, node.cut]:
                node.feature = int(gains.max(axis=1).argmax())
                # Of equally good cuts the middle one is furthest from the rows on both sides.
                best = np.flatnonzero(gains[node.feature] >= gains.max() - 1e-9)
                node.cut = int(best[len(best) // 2])
        for child, part in zip(node.children, self.divided(node, rows), strict=True):
            self._improve(child, part)

    def _gain_above_each_cut(self, rows: Indices, gain: Vector) -> Vector:
        features = self.bins.shape[1]
        cells = self.bins[rows] + BINS * np.arange(features)
        in_bin = np.bincount(cells.ravel(), np.repeat(gain, features), BINS * features)
        return np.asarray(gain.sum() - in_bin.reshape(features, BINS).cumsum(axis=1)[:, :-1])

    def _leaves(self, node: Split, rows: Indices) -> Iterator[tuple[float, int, Split, int]]:
        """For each leaf: what it earns beyond its sibling, its label, its parent, and the sibling's side."""
        if node.children is not None:
            for side, part in enumerate(self.divided(node, rows)):
                child, sibling = node.children[side], node.children[1 - side]
                if child.children is None:
                    worth = (self._earned(child, part) - self._earned(sibling, part)).sum()
                    yield float(worth), child.label, node, 1 - side
                yield from self._leaves(child, part)

    def _limit_leaves(self, root: Split, most: int) -> None:
        """Drop the least useful leaves of a label that has too many, and any that earn nothing."""
        while True:
            leaves = sorted(self._leaves(root, np.arange(len(self.bins))), key=lambda leaf: leaf[0])
            counts = Counter(label for _, label, _, _ in leaves)
            spare = [leaf for leaf in leaves if counts[leaf[1]] > most or leaf[0] <= 0]
            if not spare:
                return
            # Dropping a leaf changes what its neighbours are worth, so a label loses one at a time.
            labels_done, parents_done = set(), set()
            for _, label, parent, sibling in spare:
                if label not in labels_done and id(parent) not in parents_done and parent.children:
                    labels_done.add(label)
                    parents_done.add(id(parent))
                    vars(parent).update(vars(parent.children[sibling]))


def grow(task: Task, data: FitData) -> GrownTree:
    data = data.mostly_answered()
    if data.from_text and not data.answers_only:
        data = data.on_answers_alone()
    labels = sorted(task.classes)
    teacher = AnswerModel.fit(data, labels)
    copies = _perturbed_copies(data, teacher)
    evidence = np.where(np.isin(labels, data.labels), teacher.evidence(copies), -np.inf)
    rules, priors = _candidate_rules(teacher, data), teacher.prior_evidence

    places = dict(zip((query.question for query in teacher.queries), teacher.columns, strict=True))
    shares = {question: softmax(copies[:, place]) for question, place in places.items()}
    bins, cuts = np.empty((len(copies), len(rules)), np.uint8), []
    for column, rule in enumerate(rules):
        values = _values(rule, shares[rule.question])
        cuts.append(np.linspace(values.min(), values.max(), BINS + 1)[1:-1])
        bins[:, column] = np.searchsorted(cuts[-1], values)
    search = ThresholdSearch(bins, softmax(priors + (evidence - priors) / TEMPERATURE))

    def written(node: Split, rows: Indices) -> Fork | End:
        if node.children is None:
            return End(labels[node.label], round(float(search.rewards[rows, node.label].mean()), 3))
        low, high = map(written, node.children, search.divided(node, rows))
        return _fork(rules[node.feature], cuts[node.feature][node.cut], high, low)

    return GrownTree(written(search.best_tree(LEAVES_A_CLASS), np.arange(len(bins))), pool_template(task))


def _perturbed_copies(data: FitData, teacher: AnswerModel) -> Vector:
    """Each class has its prior's share of them, however many images it has."""
    generator = np.random.default_rng(data.seed)
    classes = np.unique(data.labels)
    sizes = min(COPIES * len(data.labels), MAX_COPIES) * data.priors(classes.tolist())
    counts = np.maximum(1, (sizes + 1e-6).astype(int))
    of_each = (np.flatnonzero(data.labels == label) for label in classes)
    originals = np.concatenate(list(map(np.resize, of_each, counts)))
    noise = generator.standard_normal((len(originals), len(teacher.covariance)))
    copies = data.matrix[originals] + NOISE * noise @ np.linalg.cholesky(teacher.covariance).T
    if data.answers_only:
        return np.hstack([centred_logs(answer_alone(copies[:, place])) for place in teacher.columns])
    return np.asarray(copies)


def _candidate_rules(teacher: AnswerModel, data: FitData) -> list[Rule]:
    """Each answer against each other one, and against the rest. Of too many, those that tell most."""
    rules = [rule for query in teacher.queries for rule in _rules_on(query.question, data.answers_only)]
    shown = {query.question: rows for query, rows in data.shown.items()}
    rules = [rule for rule in rules if not _is_ever_blind(rule, shown.get(rule.question))] or rules
    if len(rules) <= MAX_RULES:
        return rules
    shares = {query.question: softmax(scores) for query, scores in data.scores.items()}
    _, classes, sizes = np.unique(data.labels, return_inverse=True, return_counts=True)

    def explained_by_class(rule: Rule) -> float:
        values = _values(rule, shares[rule.question])
        return float((np.bincount(classes, values) / sizes)[classes].var() / (values.var() + 1e-9))

    return sorted(rules, key=explained_by_class, reverse=True)[:MAX_RULES]


def _is_ever_blind(rule: Rule, shown: Flags | None) -> bool:
    """Whether some reply listed neither of its sides, which would leave that image unidentified."""
    if shown is None or not rule.rivals:
        return False
    compared = np.isin(rule.question.answers, rule.answers + rule.rivals)
    return bool((shown.any(axis=1) & ~shown[:, compared].any(axis=1)).any())


def _rules_on(question: Question, answers_only: bool) -> list[Rule]:
    answers = question.answers
    if answers_only:
        return [Rule(question, (answer,)) for answer in answers]
    pairs = itertools.combinations(answers, 2) if len(answers) <= MAX_ANSWERS_PAIRED else ()
    rules = [Rule(question, (one,), (other,)) for one, other in pairs]
    alone = answers if len(answers) > 2 else ()
    return rules + [Rule(question, (one,), tuple(each for each in answers if each != one)) for one in alone]


def _values(rule: Rule, shares: Vector) -> Vector:
    """The rule's log odds, or for a rule on the answer alone 1 where it holds."""
    own = np.isin(rule.question.answers, rule.answers)
    if not rule.rivals:
        return np.asarray(shares[:, own].max(axis=1) > shares[:, ~own].max(axis=1), dtype=float)
    rivals = np.isin(rule.question.answers, rule.rivals)
    return np.asarray(np.log(shares[:, own].sum(axis=1) / shares[:, rivals].sum(axis=1)))


def _fork(rule: Rule, cut: float, above: Fork | End, below: Fork | End) -> Fork:
    if not rule.rivals:
        return Fork(rule, above, below)
    if cut < 0 and len(rule.rivals) == 1:  # "over 4 times as likely" reads better than "over 0.25 times"
        rule, cut, above, below = replace(rule, answers=rule.rivals, rivals=rule.answers), -cut, below, above
    return Fork(replace(rule, times=float(f"{math.exp(cut):.3g}")), above, below)


from_pool = Fitted(grow, pool_queries)
