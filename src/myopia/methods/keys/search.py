"""Choosing a true key with two leads to a couplet, for the best accuracy on the images of a fit.

Each image flows down the key. It takes a lead with a chance that grows with that lead's margin, measured
against how much the trait's scores vary within a class. So a narrow win on a few images counts for little.
A key's worth is the weight that reaches the right leaves, less a price for each leaf.

A couplet is the split that loses the least for what it tells. Where few classes are left, several promising
splits are each tried with a greedy key below, and the search goes on under the best.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from myopia.errors import MyopiaError
from myopia.methods.arrays import Flags, Indices, Vector, centred_logs
from myopia.trees.traits import TraitTable
from myopia.trees.tree import Question
from myopia.trees.tree_files import MAX_DEPTH, MAX_NODES

NO_LEAD = -1
NO_KEY = "No trait tells any two classes apart, so there is no key. Add a question on which they differ."
SPLITS_TRIED = 6
MAX_CLASSES_TRIED = 24
MAX_ANSWERS_FOR_EVERY_SPLIT = 5
MAX_CELLS_AS_LEADS = 100
SOFTNESS = 0.3  # in standard deviations of a margin within a class
SLIP = 0.002  # the chance of a wrong turn at any couplet, which favours short paths
CLASSES_PER_FURTHER_COPY = 10  # a class under both leads is copied again below, if many are left
TINY = 1e-30
ROUNDING = 1e-5  # of a key's worth


@dataclass(frozen=True, eq=False)
class Truth:
    """Classes are numbered by their place in `labels`."""

    labels: Sequence[int]
    questions: Sequence[Question]
    allowed: Sequence[Flags]  # for each trait, a row for each class and a column for each answer
    empty: Sequence[Flags]  # for each trait, the classes with an empty cell

    @classmethod
    def of(cls, table: TraitTable, labels: Sequence[int]) -> "Truth":
        if not table.traits:
            raise MyopiaError(NO_KEY)
        allowed = []
        for trait in table.traits:
            answers = trait.question.answers
            cells = [trait.cells.get(label, answers) for label in labels]
            allowed.append(np.array([[answer in cell for answer in answers] for cell in cells]))
        empty = [~np.isin(labels, list(trait.cells)) for trait in table.traits]
        return cls(labels, [trait.question for trait in table.traits], allowed, empty)

    @cached_property
    def rows(self) -> Vector:
        """All traits side by side. The answers in a cell share its weight equally."""
        return np.hstack([each / each.sum(axis=1, keepdims=True) for each in self.allowed])

    def by_trait(self, columns: Vector) -> list[Vector]:
        return np.split(columns, np.cumsum([each.shape[1] for each in self.allowed[:-1]]), axis=-1)


def lead_taken(scores: Vector, leads: Flags) -> Indices:
    """For each row, the likeliest of the leads. An answer that the model did not show scores -inf."""
    offered = np.where(leads, scores, -np.inf)
    return np.where(np.isfinite(offered.max(axis=-1)), offered.argmax(axis=-1), NO_LEAD)


class Evidence(NamedTuple):
    truth: Truth
    classes: Indices  # of each image
    scores: Sequence[Vector]  # for each trait, a row for each image and a column for each answer
    weights: Vector | None = None  # of each image among those of its class


class Found(NamedTuple):
    """A key, or a leaf if it has no leads."""

    worth: float
    classes: tuple[int, ...]
    trait: int = -1
    leads: tuple[tuple[tuple[int, ...], "Found"], ...] = ()  # each with its answers


class _Reach(NamedTuple):
    """What arrives at a couplet."""

    classes: Indices
    possible: Flags  # the answers of all traits, less those that the path rules out
    images: Indices
    weights: Vector
    depth: int = 0


class _Split(NamedTuple):
    trait: int
    leads: list[tuple[tuple[int, ...], _Reach]]


class KeySearch:
    def __init__(self, evidence: Evidence, leaf_price: float) -> None:
        from scipy import sparse

        truth, self._price = evidence.truth, leaf_price
        unseen = np.setdiff1d(np.arange(len(truth.labels)), evidence.classes)
        seen = np.ones(len(evidence.classes)) if evidence.weights is None else evidence.weights
        self._classes = np.concatenate([evidence.classes, unseen])
        weights = np.concatenate([seen, np.ones(len(unseen))])
        self._weights = weights / np.bincount(self._classes, weights)[self._classes]
        shares, leads, spreads = [], [], []
        for allowed, scores in zip(truth.allowed, evidence.scores, strict=True):
            own = _shares(scores)
            usual = _usual_shares(allowed[evidence.classes], own)
            shares.append(np.vstack([own, allowed[unseen] @ usual / allowed[unseen].sum(axis=1)[:, None]]))
            leads.append(_first_leads(allowed, usual))
            spreads.append(_spread(own, evidence.classes))
        self._shares, self._allowed = np.hstack(shares).astype(np.float32), np.hstack(truth.allowed)
        self._starts = np.cumsum([0, *(each.shape[1] for each in truth.allowed)])
        self._traits = np.repeat(np.arange(len(leads)), list(map(len, leads)))  # of each split
        self._softness = SOFTNESS * np.array(spreads, np.float32)[self._traits]
        self._first_leads = [lead for each in leads for lead in each]
        # A row for the first lead of every split, and then for the second. A column for each answer.
        sides = [sparse.block_diag([sparse.csr_array(own ^ side) for own in leads]) for side in (False, True)]
        self._leads = sparse.vstack(sides, format="csr", dtype=np.float32)
        self._nodes = 0

    def key(self, priors: Vector, greedy: bool = False) -> Found:
        everything = np.ones(self._allowed.shape[1], bool), np.arange(len(self._classes))
        reach = _Reach(np.arange(len(priors)), *everything, self._weights * priors[self._classes])
        self._nodes = 0
        return self._solve(reach, greedy)

    def _solve(self, reach: _Reach, greedy: bool, to_beat: float = -np.inf, is_trial: bool = False) -> Found:
        """A trial is given up as soon as it cannot reach the worth `to_beat`."""
        self._nodes += not is_trial
        if self._nodes > MAX_NODES or reach.depth > MAX_DEPTH:
            raise MyopiaError(
                f"A key from this trait table passes the limit of {MAX_NODES:,} questions and leaves, or of "
                f"{MAX_DEPTH} on a path. Fill in empty cells, or add traits that part the classes evenly."
            )
        classes = tuple(reach.classes.tolist())
        if (most := self._most(reach)) < to_beat or len(classes) == 1:
            return Found(most, classes)

        def under(split: _Split, greedy: bool, to_beat: float, is_trial: bool) -> Found:
            (answers, below), (others, beside) = split.leads
            first = self._solve(below, greedy, to_beat - self._most(beside), is_trial)
            second = self._solve(beside, greedy, to_beat - first.worth, is_trial)
            leads = (answers, first), (others, second)
            return Found(first.worth + second.worth, classes, split.trait, leads)

        tried = 1 if greedy or len(classes) > MAX_CLASSES_TRIED else SPLITS_TRIED
        splits = list(islice(self._promising(reach), tried))
        best = -np.inf
        for split in splits if len(splits) > 1 else ():
            if (worth := under(split, True, best - ROUNDING, True).worth) > best:
                splits, best = [split], worth
        keys = [under(split, greedy, to_beat, is_trial) for split in splits]
        if not self._any_told_apart(reach.classes):
            keys.append(Found(-self._price * len(classes), classes))
        return max(keys, key=lambda found: found.worth)

    def _most(self, reach: _Reach) -> float:
        """The worth if no weight were lost further down, and each class had one leaf."""
        return float(reach.weights.sum() - self._price * len(reach.classes))

    def _any_told_apart(self, classes: Indices) -> bool:
        rows = self._allowed[classes]
        return any(not np.logical_or.reduceat(rows & row, self._starts[:-1], axis=1).all() for row in rows)

    def _promising(self, reach: _Reach) -> Iterator[_Split]:
        """The splits that rule out a class on some lead, best first. Arrays go by lead and then by split."""
        allowed = self._allowed[reach.classes] & reach.possible
        offered, count = np.asarray(allowed.any(axis=0)), len(self._traits)
        under = (self._leads @ allowed.T.astype(np.float32) > 0).reshape(2, count, -1)
        fewest = under.sum(axis=2).min(axis=0)
        splits = np.flatnonzero((fewest > 0) & (fewest < len(reach.classes)))
        under = under[:, splits]
        shares = (self._leads @ (self._shares[reach.images] * offered).T).reshape(2, count, -1)[:, splits]
        margins = np.log(shares[0] + TINY) - np.log(shares[1] + TINY)
        lean = (0.5 - SLIP) * np.tanh(margins / self._softness[splits, None] / 2)
        answered = np.where(shares.any(axis=0), np.float32(1), np.float32(SLIP))
        chances = answered * np.stack([0.5 + lean, 0.5 - lean])
        places = np.searchsorted(reach.classes, self._classes[reach.images])
        kept = np.where(under[:, :, places], chances, 0) @ reach.weights + TINY
        met = set()
        for at in self._ranked(kept, under.sum(axis=2), reach):
            trait, first = int(self._traits[splits[at]]), self._first_leads[splits[at]]
            columns, leads = slice(*self._starts[trait : trait + 2]), []
            for side, lead in enumerate([first & offered[columns], ~first & offered[columns]]):
                possible, goes = reach.possible.copy(), under[side, at, places]
                possible[columns] = lead
                flow = reach.images[goes], (reach.weights * chances[side, at])[goes]
                below = _Reach(reach.classes[under[side, at]], possible, *flow, reach.depth + 1)
                leads.append((tuple(np.flatnonzero(lead).tolist()), below))
            if (name := (trait, min(answers for answers, _ in leads))) not in met:
                met.add(name)
                yield _Split(trait, leads)

    def _ranked(self, kept: Vector, classes_under: Indices, reach: _Reach) -> Indices:
        arrived, all_kept = reach.weights.sum() + 2 * TINY, kept.sum(axis=0)
        told = np.log(len(reach.classes)) - (kept * np.log(classes_under)).sum(axis=0) / all_kept
        copies = classes_under.sum(axis=0) - len(reach.classes)
        leaves = copies * max(1, len(reach.classes) / CLASSES_PER_FURTHER_COPY)
        lost = np.log(arrived / all_kept) + self._price * leaves / arrived
        return np.argsort(lost / np.maximum(told, 1e-6), kind="stable")


def _shares(scores: Vector) -> Vector:
    """All 0 for an image with no answer."""
    weights = np.exp(scores - scores.max(axis=1, keepdims=True, initial=-1e9))
    return np.asarray(weights / (weights.sum(axis=1, keepdims=True) + TINY))


def _usual_shares(allowed: Flags, shares: Vector) -> Vector:
    """For each true answer, what is said. It stands in for the images of a class that has none."""
    said = (allowed / allowed.sum(axis=1, keepdims=True)).T @ shares + 1e-3 * np.eye(allowed.shape[1])
    return np.asarray(said / said.sum(axis=1, keepdims=True))


def _spread(shares: Vector, classes: Indices) -> float:
    """Of the margin between two answers, within a class. With too few images it is near 1."""
    logs = centred_logs(shares + 1e-9)
    _, place, counts = np.unique(classes, return_inverse=True, return_counts=True)
    means = np.zeros((len(counts), logs.shape[1]))
    np.add.at(means, place, logs / counts[place, None])
    squares = 2 * ((logs - means[place]) ** 2).mean(axis=1).sum()
    return float(np.sqrt((squares + 1) / (len(classes) - len(counts) + 1)))


def _first_leads(allowed: Flags, usual: Vector) -> Flags:
    """A row for each way to split a trait's answers in two.

    With many answers, a lead is one of them, the first few, a cell, or a cluster that the model confuses.
    """
    count = allowed.shape[1]
    if count <= MAX_ANSWERS_FOR_EVERY_SPLIT:
        leads = np.array(list(product([False, True], repeat=count)))
    else:
        from scipy.cluster.hierarchy import linkage

        clusters = list(np.eye(count, dtype=bool))
        for first, second, *_ in linkage(np.sqrt(usual), "average").astype(int):
            clusters.append(clusters[first] | clusters[second])
        leads = np.vstack([clusters, np.tri(count, dtype=bool), allowed[:MAX_CELLS_AS_LEADS]])
    leads = np.unique(leads == leads[:, :1], axis=0)
    return np.asarray(leads[~leads.all(axis=1)])
