"""Keys, with one path or with all traits at once: following them, and fitting them to a trait table."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np

from myopia.data.pictures import Picture
from myopia.errors import MyopiaError
from myopia.methods.arrays import Vector, softmax
from myopia.methods.fitting import Classifier, FitData, Fitted, table_row
from myopia.methods.keys.reader import LOGIT_SCALE, Reader, learn
from myopia.methods.keys.search import NO_KEY, Evidence, Found, KeySearch, Truth
from myopia.methods.scored.answer_table import (
    AnswerShares,
    Query,
    missing_step,
    query_for,
    read_answer,
    verdict_if_answered,
)
from myopia.methods.task import Task, Verdict
from myopia.methods.walk import walk
from myopia.models.interface import Model
from myopia.records import Step
from myopia.trees.traits import TraitTable
from myopia.trees.tree import UNDECIDED, Leaf, Node, Question, Tree

MAX_LEADS = 4
# What a further leaf must gain. A model that answers for itself often needs a second way to a class.
LEAF_PRICE = 0.002  # of the accuracy
LEAF_PRICE_WITH_A_READER = 0.3  # of one class's share of it
LEAF_PRICE_WITH_NO_MODEL = 0.6
LEFT_OUT_WEIGHT = 0.25  # in the choice of a learned key, of an image as read without its class
SHRINKAGE = 0.1  # of the covariance of a reader's errors, in units of their mean variance


@dataclass(frozen=True, eq=False)
class Key(Classifier):
    """A question is put with all of its trait's answers, as in the fit, and the likeliest lead is taken."""

    tree: Tree
    prompt: str
    answers: Mapping[str, tuple[str, ...]]  # by question
    leanings: Mapping[str, Vector] = field(default_factory=dict)  # the model's, on each of those answers
    reader: Reader | None = None  # answers in the model's place, from its embedding

    async def classify(self, model: Model, task: Task, picture: Picture) -> Verdict:
        asked = await self.reader.looking_at(model, picture) if self.reader else model
        cells: dict[Question, AnswerShares] = {}
        chances = []

        async def decide(node: Node) -> Step:
            question = Question(node.text, self.answers.get(node.text, node.offered.answers))
            if question not in cells:
                query = query_for(task, question, self.prompt)
                cells[question] = await read_answer(asked, task, picture, query, as_evidence=True)
            step, chance = self._step(node, question, cells[question])
            chances.append(chance)
            return step

        verdict = await walk(self.tree, decide)
        return verdict if verdict.label is None else replace(verdict, confidence=float(np.prod(chances)))

    def _step(self, node: Node, question: Question, cell: AnswerShares) -> tuple[Step, float]:
        """With the share that the lead taken has of all leads. The step says so if the answer was in none."""
        shares = softmax(np.log(cell.probabilities) - self.leanings.get(node.text, 0))
        totals, shown = dict.fromkeys(node.children, 0.0), dict.fromkeys(node.children, 0.0)
        for answer, share, is_shown in zip(question.answers, shares.tolist(), cell.shown, strict=True):
            lead = node.lead_for(answer) or answer
            totals[lead], shown[lead] = totals.get(lead, 0) + share, shown.get(lead, 0) + share * is_shown
        taken, said = max(node.children, key=shown.__getitem__), max(shown, key=shown.__getitem__)
        step = cell.step(question)
        step.answer = taken if shown[taken] else None
        step.probabilities = {name: round(total, 4) for name, total in totals.items()}
        step.detail = None if said == taken else {"said": said}
        return step, totals[taken] / sum(totals[lead] for lead in node.children)


def trait_queries(task: Task) -> list[Query]:
    return [query_for(task, each, task.prompts.templates["trait"]) for each in truth_of(task).questions]


def truth_of(task: Task) -> Truth:
    if task.traits is None:
        raise MyopiaError("A key needs a trait table, and none was given.")
    return Truth.of(task.traits, sorted(task.classes))


def evidence_of(truth: Truth, data: FitData, leanings: Mapping[str, Vector]) -> Evidence:
    scores = [
        np.where(data.shown[query], rows - leanings.get(query.question.text, 0), -np.inf)
        for query, rows in data.scores.items()
    ]
    return Evidence(truth, np.searchsorted(truth.labels, data.labels), scores)


def choose_key(task: Task, data: FitData, is_centred: bool = False) -> Key:
    if is_centred and data.from_text:
        raise MyopiaError("tree_key_centred needs probabilities, and this model gave none. Use tree_key.")
    truth = truth_of(task)
    leanings = _leanings(truth, data) if is_centred else {}
    return replace(_best_key(task, data, evidence_of(truth, data, leanings), LEAF_PRICE), leanings=leanings)


def choose_learned_key(task: Task, data: FitData) -> Key:
    """On held-out readings. Those with the class left out count too, which favours traits that carry over."""
    truth = truth_of(task)
    learned = learn(data, truth.labels, truth.rows, truth.questions)
    scores = truth.by_trait(LOGIT_SCALE * np.vstack([learned.held_out, learned.left_out]))
    weights = np.repeat([1, LEFT_OUT_WEIGHT], len(learned.classes))
    evidence = Evidence(truth, np.tile(learned.classes, 2), scores, weights)
    key = _best_key(task, data, evidence, LEAF_PRICE_WITH_A_READER / len(truth.labels))
    return replace(key, reader=learned.reader)


def _best_key(task: Task, data: FitData, evidence: Evidence, leaf_price: float) -> Key:
    truth = evidence.truth
    found = KeySearch(evidence, leaf_price).key(data.priors(truth.labels), data.is_trial)
    answers = {question.text: question.answers for question in truth.questions}
    return Key(_tree(found, truth, task.classes), task.prompts.templates["trait"], answers)


def short_key(table: TraitTable, classes: Mapping[int, str]) -> Tree:
    """A true key with few leaves and short paths, for a follower who makes no mistakes."""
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
        raise MyopiaError(NO_KEY)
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


as_answered = Fitted(choose_key, trait_queries)
centred = Fitted(partial(choose_key, is_centred=True), trait_queries)
learned = Fitted(choose_learned_key, lambda task: [], embeds=True)


@dataclass(frozen=True, eq=False)
class AllTraits(Classifier):
    """A row gains, on each trait, the log of how much likelier than chance its answers were found.

    A reader's scores are instead compared with each row by Mahalanobis distance, so that traits on which
    it errs together, such as the colours of belly and breast, count once.
    """

    truth: Truth
    prompt: str
    leanings: Mapping[str, Vector] = field(default_factory=dict)
    log_priors: Vector | None = None
    reader: Reader | None = None
    precision: Vector | None = None  # of the reader's errors

    async def classify(self, model: Model, task: Task, picture: Picture) -> Verdict:
        truth, reading = self.truth, self.reader and await self.reader.looking_at(model, picture)
        queries = [query_for(task, each, self.prompt) for each in truth.questions]
        cells = await table_row(reading or model, task, picture, queries)
        steps, agreement = [], np.zeros(len(truth.labels))
        for question, allowed, cell in zip(truth.questions, truth.allowed, cells, strict=True):
            if not isinstance(cell, AnswerShares):
                steps.append(missing_step(question, cell))
                continue
            shares = softmax(np.log(cell.probabilities) - self.leanings.get(question.text, 0))
            steps.append(cell.step(question, None, shares))
            if cell.outside < 1:
                agreement += np.log(allowed @ shares / allowed.mean(axis=1))
        if reading:
            agreement = (self._weighted_rows * (reading.scores - truth.rows / 2)).sum(axis=1)
        chances = softmax(agreement if self.log_priors is None else agreement + self.log_priors)
        label, confidence = truth.labels[int(chances.argmax())], float(chances.max())
        alike = np.flatnonzero(np.isclose(agreement, agreement[chances.argmax()], rtol=0, atol=1e-9)).tolist()
        if len(alike) > 1 and any(step.answer for step in steps):
            among = [task.classes[truth.labels[at]] for at in alike]
            steps[-1].detail = (steps[-1].detail or {}) | {"among": among}
            return Verdict(None, steps, "unidentified")
        return verdict_if_answered(label, steps, confidence)

    @cached_property
    def _weighted_rows(self) -> Vector:
        assert self.precision is not None
        return self.truth.rows @ self.precision


def _centred(task: Task, data: FitData) -> AllTraits:
    """It learns only the model's leaning, which takes no labels: each answer's mean log probability."""
    truth = truth_of(task)
    leanings = {query.question.text: rows.mean(axis=0).round(3) for query, rows in data.scores.items()}
    log_priors = np.log(data.priors(truth.labels)) if data.class_shares else None
    return AllTraits(truth, task.prompts.templates["trait"], leanings, log_priors)


def _learned(task: Task, data: FitData) -> AllTraits:
    plain = _centred(task, data.about([]))
    found = learn(data, plain.truth.labels, plain.truth.rows, plain.truth.questions)
    errors = found.held_out - plain.truth.rows[found.classes]
    covariance = errors.T @ errors / len(errors)
    covariance += (SHRINKAGE * np.diag(covariance).mean() + 1e-6) * np.eye(len(covariance))
    return replace(plain, reader=found.reader, precision=np.linalg.inv(covariance).astype(float))


all_traits = Fitted(_centred, trait_queries)
all_traits_learned = Fitted(_learned, lambda task: [], embeds=True)
