"""Fitting a key: from a trait table and the answers about labelled images, or from the table alone."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from myopia.errors import MyopiaError
from myopia.methods.fitting import FitData, Fitted
from myopia.methods.keys.evidence import Evidence, Truth
from myopia.methods.keys.key import Key
from myopia.methods.keys.reader import LOGIT_SCALE, learn
from myopia.methods.keys.search import Found, KeySearch
from myopia.methods.scored.answer_table import Query, Vector
from myopia.methods.task import Task
from myopia.trees.prompts import fill_question
from myopia.trees.traits import TraitTable
from myopia.trees.tree import UNDECIDED, Leaf, Node, Tree

MAX_LEADS = 4
# What a further leaf must gain. A model that answers for itself often needs a second way to a class.
LEAF_PRICE = 0.002  # of the accuracy
LEAF_PRICE_WITH_A_READER = 0.3  # of one class's share of it
LEAF_PRICE_WITH_NO_MODEL = 0.6
LEFT_OUT_WEIGHT = 0.25  # in the choice of a learned key, of an image as read without its class
_NO_KEY = "No trait tells any two classes apart, so there is no key. Add a question on which they differ."


def trait_queries(task: Task) -> list[Query]:
    template = task.prompts.templates["trait"]
    return [
        Query(each, fill_question(template, each, **task.class_lists)) for each in truth_of(task).questions
    ]


def truth_of(task: Task) -> Truth:
    if task.traits is None:
        raise MyopiaError("A key needs a trait table, and none was given.")
    if not task.traits.traits:
        raise MyopiaError(_NO_KEY)
    return Truth.of(task.traits, sorted(task.classes))


def evidence_of(truth: Truth, data: FitData, leanings: Mapping[str, Vector]) -> Evidence:
    scores = [
        np.where(data.shown[query], rows - leanings.get(query.question.text, 0), -np.inf)
        for query, rows in data.scores.items()
    ]
    return Evidence(truth, np.searchsorted(truth.labels, data.labels), scores)


def choose_key(task: Task, data: FitData, is_centred: bool) -> Key:
    if is_centred and data.from_text:
        raise MyopiaError(
            "tree_key_centred needs probabilities, and this model gave only text. Use tree_key."
        )
    truth = truth_of(task)
    leanings = _leanings(truth, data) if is_centred else {}
    found = KeySearch(evidence_of(truth, data, leanings), LEAF_PRICE).key(
        data.priors(truth.labels), data.is_trial
    )
    answers = {question.text: question.answers for question in truth.questions}
    return Key(_tree(found, truth, task.classes), task.prompts.templates["trait"], answers, leanings)


def choose_learned_key(task: Task, data: FitData) -> Key:
    """On held-out readings. Those with the class left out count too, which favours traits that carry over."""
    truth = truth_of(task)
    learned = learn(data, truth.labels, truth.rows, truth.questions)
    scores = truth.by_trait(LOGIT_SCALE * np.vstack([learned.held_out, learned.left_out]))
    weights = np.repeat([1, LEFT_OUT_WEIGHT], len(learned.classes))
    evidence = Evidence(truth, np.tile(learned.classes, 2), scores, weights)
    search = KeySearch(evidence, LEAF_PRICE_WITH_A_READER / len(truth.labels))
    tree = _tree(search.key(data.priors(truth.labels), data.is_trial), truth, task.classes)
    answers = {question.text: question.answers for question in truth.questions}
    return Key(tree, task.prompts.templates["trait"], answers, reader=learned.reader)


def short_key(table: TraitTable, classes: Mapping[int, str]) -> Tree:
    """A true key with few leaves and short paths, for a follower who makes no mistakes."""
    if not table.traits:
        raise MyopiaError(_NO_KEY)
    truth = Truth.of(table, sorted(classes))
    no_images = Evidence(truth, np.empty(0, int), [np.empty((0, each.shape[1])) for each in truth.allowed])
    share = 1 / len(classes)
    found = KeySearch(no_images, LEAF_PRICE_WITH_NO_MODEL * share).key(np.full(len(classes), share))
    return _tree(found, truth, classes)


def _tree(key: Found, truth: Truth, names: Mapping[int, str]) -> Tree:
    def written(found: Found) -> Node | Leaf:
        if not found.leads:
            labels = tuple(truth.labels[place] for place in found.classes)
            return Leaf(labels[0]) if len(labels) == 1 else Leaf(UNDECIDED, labels)
        question = truth.questions[found.trait]
        leads = {tuple(question.answers[at] for at in own): written(below) for own, below in _leads(found)}
        return Node.with_leads(question.text, leads)

    root = written(key)
    if isinstance(root, Leaf):
        raise MyopiaError(_NO_KEY)
    return Tree(root, names=names)


def _leads(couplet: Found) -> list[tuple[tuple[int, ...], Found]]:
    """A question that follows itself is asked once, with more leads. Leads that end alike are joined."""
    leads = list(couplet.leads)
    while len(leads) < MAX_LEADS and (again := [lead for lead in leads if lead[1].trait == couplet.trait]):
        leads.remove(again[0])
        joined: dict[object, tuple[tuple[int, ...], Found]] = {}
        for answers, below in [*leads, *again[0][1].leads]:
            earlier, _ = joined.get(_shape(below), ((), below))
            joined[_shape(below)] = tuple(sorted(earlier + answers)), below
        leads = list(joined.values())
    return sorted(leads, key=lambda lead: lead[0])


def _shape(found: Found) -> object:
    return found.classes, found.trait, frozenset((answers, _shape(below)) for answers, below in found.leads)


def _leanings(truth: Truth, data: FitData) -> dict[str, Vector]:
    """Each answer's mean score, over images weighted so that every answer is true equally often.

    In a plain mean, a trait that one class in ten has would be found in half of the images.
    """
    classes, leanings = np.searchsorted(truth.labels, data.labels), {}
    for allowed, (query, scores) in zip(truth.allowed, data.scores.items(), strict=True):
        is_telling = ~allowed[classes].all(axis=1) & data.answered(query)
        shares = (allowed / allowed.sum(axis=1, keepdims=True))[classes] * np.reshape(is_telling, (-1, 1))
        shares = shares[:, shares.any(axis=0)]
        weights = (shares / shares.sum(axis=0)).sum(axis=1) if shares.shape[1] > 1 else None
        leanings[query.question.text] = np.average(scores, axis=0, weights=weights).round(3)
    return leanings


as_answered = Fitted(partial(choose_key, is_centred=False), trait_queries)
centred = Fitted(partial(choose_key, is_centred=True), trait_queries)
learned = Fitted(choose_learned_key, lambda task: [], embeds=True)
