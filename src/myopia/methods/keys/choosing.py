"""Fitting a key: from a trait table and the answers about labelled images."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from myopia.errors import MyopiaError
from myopia.methods.fitting import FitData, Fitted
from myopia.methods.keys.evidence import Evidence, Truth
from myopia.methods.keys.key import Key
from myopia.methods.keys.search import Found, KeySearch
from myopia.methods.scored.answer_table import Query, Vector
from myopia.methods.task import Task
from myopia.trees.prompts import fill_question
from myopia.trees.traits import TraitTable
from myopia.trees.tree import Leaf, Node, Tree


def trait_queries(task: Task) -> list[Query]:
    template = task.prompts.templates["trait"]
    questions = [trait.question for trait in _table(task).traits]
    return [Query(each, fill_question(template, each, **task.class_lists)) for each in questions]


def evidence_of(task: Task, data: FitData, leanings: Mapping[str, Vector]) -> Evidence:
    labels = sorted(task.classes)
    scores = [
        np.where(data.shown[query], rows - leanings.get(query.question.text, 0), -np.inf)
        for query, rows in data.scores.items()
    ]
    return Evidence(Truth.of(_table(task), labels), np.searchsorted(labels, data.labels), scores)


def choose_key(task: Task, data: FitData, is_centred: bool) -> Key:
    if is_centred and data.from_text:
        raise MyopiaError(
            "tree_key_centred needs probabilities, and this model gave only text. Use tree_key."
        )
    questions = [query.question for query in data.scores]
    leanings = _leanings(task, data) if is_centred else {}
    labels, search = sorted(task.classes), KeySearch(evidence_of(task, data, leanings))

    def written(found: Found) -> Node | Leaf:
        if not found.leads:
            return Leaf(labels[found.place])
        question = questions[found.trait]
        return Node(question.text, {question.answers[at]: written(lead) for at, lead in found.leads.items()})

    root = written((search.greedy if data.is_trial else search.best)(data.priors(labels)))
    if isinstance(root, Leaf):
        raise MyopiaError("A key needs at least two classes.")
    answers = {question.text: question.answers for question in questions}
    return Key(Tree(root, names=task.classes), task.prompts.templates["trait"], answers, leanings)


def _leanings(task: Task, data: FitData) -> dict[str, Vector]:
    """Each answer's mean score, over images weighted so that every answer is true equally often.

    In a plain mean, a trait that one class in ten has would be found in half of the images.
    """
    labels = sorted(task.classes)
    truth, classes, leanings = Truth.of(_table(task), labels), np.searchsorted(labels, data.labels), {}
    for allowed, (query, scores) in zip(truth.allowed, data.scores.items(), strict=True):
        is_telling = ~allowed[classes].all(axis=1) & data.answered(query)
        shares = (allowed / allowed.sum(axis=1, keepdims=True))[classes] * np.reshape(is_telling, (-1, 1))
        shares = shares[:, shares.any(axis=0)]
        weights = (shares / shares.sum(axis=0)).sum(axis=1) if shares.shape[1] > 1 else None
        leanings[query.question.text] = np.average(scores, axis=0, weights=weights).round(3)
    return leanings


def _table(task: Task) -> TraitTable:
    if task.traits is None:
        raise MyopiaError("A key needs a trait table, and none was given.")
    return task.traits


as_answered = Fitted(partial(choose_key, is_centred=False), trait_queries)
centred = Fitted(partial(choose_key, is_centred=True), trait_queries)
