"""The true key with the best expected accuracy, and then the fewest questions.

A class's weight is its prior times its chance of getting this far, with answers taken as independent within a
class. A key's worth is the weight that reaches its leaves, less a small price for each leaf. Without that,
chance gains from copying whole branches under an empty cell make a key of a thousand leaves.

The best key for a set of classes depends on the way there, so the search is by branch and bound. Where that
would take too long, each promising question is tried with a greedy key below it, and the best is kept.
"""

from array import array
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from myopia.errors import MyopiaError
from myopia.methods.keys.evidence import Classes, Evidence
from myopia.methods.scored.answer_table import Vector
from myopia.trees.tree_files import MAX_DEPTH, MAX_NODES

MAX_CLASSES_SEARCHED = 12
MAX_SEARCH_STEPS = 3000  # in one exact search
QUESTIONS_TRIED = 6
LEAF_PRICE = 0.01  # of an average class's share of the accuracy
NEGLIGIBLE = 1e-9


class Found(NamedTuple):
    """A key, or a leaf if it has no leads."""

    worth: float
    questions: float  # asked on the way to its leaves, in the mean
    place: int = -1  # of a leaf's class
    trait: int = -1
    leads: Mapping[int, "Found"] = {}

    @property
    def merit(self) -> tuple[float, float]:
        return round(self.worth, 9), -self.questions


class Reach(NamedTuple):
    """The classes at a node."""

    classes: Classes
    weights: Sequence[float]
    asked: frozenset[int] = frozenset()


class _Lead(NamedTuple):
    answer: int
    classes: Classes
    chances: list[tuple[int, float]]  # each one's position among the node's classes, and its chance


class _TooLong(Exception):
    pass


class KeySearch:
    def __init__(self, evidence: Evidence) -> None:
        self._truth = truth = evidence.truth
        self._chances = cache(lambda trait, leads: evidence.chances(trait, np.frombuffer(leads, bool)))
        self._usable = cache(lambda classes: truth.usable(np.array(classes)).tolist())
        self._leads = cache(self._find_leads)
        self._allowed = np.hstack(truth.allowed)
        self._starts = np.cumsum([0, *(each.shape[1] for each in truth.allowed[:-1])])
        self._usual = np.hstack(
            [self._chances(n, each.any(axis=0).tobytes()) for n, each in enumerate(truth.allowed)]
        )
        self._price = LEAF_PRICE / len(truth.labels)
        self._solved: dict[object, Found] = {}
        self._out_of_reach: dict[object, float] = {}
        self._steps_left = self._spare_steps = self._nodes = 0

    def best(self, priors: Vector) -> Found:
        self._spare_steps = MAX_SEARCH_STEPS * (2 + len(priors) // MAX_CLASSES_SEARCHED)
        return self._best(Reach(tuple(range(len(priors))), priors.tolist()))

    def greedy(self, priors: Vector) -> Found:
        return self._whole_greedy(Reach(tuple(range(len(priors))), priors.tolist()))

    def _best(self, reach: Reach) -> Found:
        if len(reach.classes) == 1:
            return self._leaf(reach)
        if len(reach.classes) <= MAX_CLASSES_SEARCHED and self._spare_steps > 0:
            self._steps_left = MAX_SEARCH_STEPS
            try:
                if found := self._exact(reach, self._whole_greedy(reach).worth):
                    return found
            except _TooLong:
                pass
            finally:
                self._spare_steps -= MAX_SEARCH_STEPS - self._steps_left
        tried = [
            self._under(reach, trait, self._whole_greedy) for trait in self._promising(reach, QUESTIONS_TRIED)
        ]
        return self._under(reach, max(tried, key=lambda found: found.merit).trait, self._best)

    def _whole_greedy(self, reach: Reach) -> Found:
        self._nodes = 0
        return self._greedy(reach)

    def _greedy(self, reach: Reach) -> Found:
        self._nodes += 1
        if self._nodes > MAX_NODES or len(reach.asked) >= MAX_DEPTH:
            raise MyopiaError(
                f"A key from this trait table passes the limit of {MAX_NODES:,} questions and leaves, or of "
                f"{MAX_DEPTH} on a path. Fill in empty cells, or add traits that part the classes evenly."
            )
        if len(reach.classes) == 1:
            return self._leaf(reach)
        return self._under(reach, self._promising(reach, 1)[0], self._greedy)

    def _exact(self, reach: Reach, needed: float) -> Found | None:
        """The best key, or perhaps None if its worth is under what is needed."""
        if len(reach.classes) == 1:
            return self._leaf(reach)
        state = reach.classes, array("f", reach.weights).tobytes(), reach.asked
        if state not in self._solved and needed < self._out_of_reach.get(state, np.inf):
            self._steps_left -= 1
            if self._steps_left < 0:
                raise _TooLong
            if found := self._branch_and_bound(reach, needed):
                self._solved[state] = found
            else:
                self._out_of_reach[state] = needed
        return self._solved.get(state)

    def _branch_and_bound(self, reach: Reach, needed: float) -> Found | None:
        options = [(trait, self._below(reach, trait)) for trait in self._options(reach)]
        ceilings = [sum(map(self._ceiling, below.values())) for _, below in options]
        best = None
        for ceiling, (trait, below) in sorted(
            zip(ceilings, options, strict=True), key=itemgetter(0), reverse=True
        ):
            solved = {}
            for answer, each in sorted(below.items(), key=lambda item: len(item[1].classes)):
                of_the_others = ceiling - self._ceiling(each)
                found = ceiling >= needed - NEGLIGIBLE and self._exact(each, needed - of_the_others)
                if not found:
                    break
                solved[answer], ceiling = found, of_the_others + found.worth
            else:
                key = _joined(reach, trait, dict(sorted(solved.items())))
                if ceiling >= needed - NEGLIGIBLE and (best is None or key.merit > best.merit):
                    best, needed = key, key.worth
        return best

    def _under(self, reach: Reach, trait: int, solve: Callable[[Reach], Found]) -> Found:
        return _joined(
            reach, trait, {answer: solve(each) for answer, each in self._below(reach, trait).items()}
        )

    def _ceiling(self, reach: Reach) -> float:
        return sum(reach.weights) - self._price * len(reach.classes)

    def _leaf(self, reach: Reach) -> Found:
        return Found(self._ceiling(reach), 0, place=reach.classes[0])

    def _options(self, reach: Reach) -> list[int]:
        return [trait for trait in self._usable(reach.classes) if trait not in reach.asked]

    def _promising(self, reach: Reach, most: int) -> list[int]:
        """The traits that lose the least for what they tell."""
        options, classes = np.array(self._options(reach)), list(reach.classes)
        kept = np.array(reach.weights) @ self._usual[classes]
        all_kept = np.add.reduceat(kept, self._starts)[options]
        under = self._allowed[classes].sum(axis=0)
        classes_left = np.log(np.maximum(under, 1))
        told = np.log(len(classes)) - np.add.reduceat(kept * classes_left, self._starts)[options] / all_kept
        copies = np.add.reduceat(under, self._starts)[options] - len(classes)
        lost = np.log(sum(reach.weights) / all_kept) + self._price * copies / sum(reach.weights) + 1e-6
        return [int(trait) for trait in options[np.argsort(lost / told, kind="stable")[:most]]]

    def _below(self, reach: Reach, trait: int) -> dict[int, Reach]:
        weights, asked = reach.weights, reach.asked | {trait}
        return {
            answer: Reach(classes, [weights[position] * chance for position, chance in chances], asked)
            for answer, classes, chances in self._leads(reach.classes, trait)
        }

    def _find_leads(self, classes: Classes, trait: int) -> list[_Lead]:
        allowed = self._truth.allowed[trait][list(classes)]
        chances = self._chances(trait, allowed.any(axis=0).tobytes())[list(classes)].T.tolist()
        leads = []
        for answer, flags in enumerate(allowed.T.tolist()):
            if under := [position for position, is_allowed in enumerate(flags) if is_allowed]:
                own = tuple(classes[position] for position in under)
                leads.append(
                    _Lead(answer, own, [(position, chances[answer][position]) for position in under])
                )
        return leads


def _joined(reach: Reach, trait: int, leads: Mapping[int, Found]) -> Found:
    questions = sum(reach.weights) + sum(each.questions for each in leads.values())
    return Found(sum(each.worth for each in leads.values()), questions, trait=trait, leads=leads)
