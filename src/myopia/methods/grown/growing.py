"""Growing a fixed tree from a pool of questions and labelled images.

A few hundred images are too few for a tree, and enough for a linear classifier. So the tree learns from many
perturbed copies of the images' scores, which that classifier labels. scikit-learn's CART grows it from the
rules that part the classes most. Each node is then chosen afresh with the rest held fixed, and leaves are
dropped until no class has more than four.
"""

import itertools
import math
from dataclasses import replace

import numpy as np

from myopia.methods.fitting import (
    FitData,
    Fitted,
    Flags,
    answer_alone,
    centred_logs,
    pool_queries,
    pool_template,
    softmax,
)
from myopia.methods.grown.following import GrownTree
from myopia.methods.grown.thresholds import BINS, Rows, Split, ThresholdSearch
from myopia.methods.linear.answer_model import AnswerModel
from myopia.methods.scored.answer_table import Vector
from myopia.methods.task import Task
from myopia.trees.grown_tree import End, Fork, Rule
from myopia.trees.tree import Question

LEAVES_A_CLASS = 4
COPIES = 50
MAX_COPIES = 14_000  # in all
NOISE = 0.6  # in standard deviations within a class
TEMPERATURE = 2.0  # the linear classifier is too sure of itself
MAX_RULES = 1000
MAX_ANSWERS_PAIRED = 40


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

    def written(node: Split, rows: Rows) -> Fork | End:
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
    originals = np.concatenate(
        [
            np.resize(np.flatnonzero(data.labels == label), max(1, int(size + 1e-6)))
            for label, size in zip(classes, sizes, strict=True)
        ]
    )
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
    if len(answers) > 2:
        rules += [
            Rule(question, (one,), tuple(other for other in answers if other != one)) for one in answers
        ]
    return rules


def _values(rule: Rule, shares: Vector) -> Vector:
    """The rule's log odds, or for a rule on the answer alone 1 where it holds."""
    own = np.isin(rule.question.answers, rule.answers)
    if not rule.rivals:
        return np.asarray(shares[:, own].max(axis=1) > shares[:, ~own].max(axis=1), dtype=float)
    return np.asarray(
        np.log(
            shares[:, own].sum(axis=1) / shares[:, np.isin(rule.question.answers, rule.rivals)].sum(axis=1)
        )
    )


def _fork(rule: Rule, cut: float, above: Fork | End, below: Fork | End) -> Fork:
    if not rule.rivals:
        return Fork(rule, above, below)
    if cut < 0 and len(rule.rivals) == 1:  # "over 4 times as likely" reads better than "over 0.25 times"
        rule, cut, above, below = replace(rule, answers=rule.rivals, rivals=rule.answers), -cut, below, above
    return Fork(replace(rule, times=float(f"{math.exp(cut):.3g}")), above, below)


from_pool = Fitted(grow, pool_queries)
