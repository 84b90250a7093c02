"""What stands beside a key: random true keys, how well each trait is seen, and a reader's two controls."""

import hashlib
from dataclasses import replace
from functools import cache
from itertools import compress

import numpy as np

from myopia.methods.fitting import FitData, Fitted, cross_validate
from myopia.methods.keys.key import truth_of
from myopia.methods.keys.reader import learn
from myopia.methods.keys.search import Evidence, lead_taken
from myopia.methods.task import Task
from myopia.records import CarryOver, ReaderControls, TraitScore
from myopia.trees.traits import TraitTable

RANDOM_KEYS = 200

Classes = tuple[int, ...]


def random_keys(evidence: Evidence) -> list[int]:
    """The images that each key gets right. A couplet asks any trait of use, with a lead for each answer.

    A node's draw follows from its path alone, so the keys are the same for any images.
    """
    truth = evidence.truth
    # A number for each class and trait, which is equal for equal cells.
    numbers = [np.unique(each, axis=0, return_inverse=True)[1].ravel() for each in truth.allowed]
    cells = np.where(truth.empty, np.nan, numbers).T

    @cache
    def usable(classes: Classes) -> list[int]:
        own = cells[list(classes)]
        return np.flatnonzero(np.fmin.reduce(own) < np.fmax.reduce(own)).tolist()

    @cache
    def going_rightly(trait: int, leads: bytes) -> list[frozenset[int]]:
        """For each answer, the images that take it and whose class it is true of."""
        taken, allowed = lead_taken(evidence.scores[trait], np.frombuffer(leads, bool)), truth.allowed[trait]
        is_right = (taken[:, None] == np.arange(allowed.shape[1])) & allowed[evidence.classes]
        return [frozenset(np.flatnonzero(column).tolist()) for column in is_right.T]

    @cache
    def branches(classes: Classes, trait: int) -> list[tuple[Classes, frozenset[int]]]:
        allowed = truth.allowed[trait][list(classes)]
        images = going_rightly(trait, allowed.any(axis=0).tobytes())
        under = (tuple(compress(classes, flags)) for flags in allowed.T.tolist())
        return list(zip(under, images, strict=True))

    def right(seed: int, classes: Classes, images: frozenset[int], asked: frozenset[int]) -> int:
        if len(classes) == 1:
            return len(images)
        options = [trait for trait in usable(classes) if trait not in asked]
        if not options:
            return 0
        trait = options[seed * len(options) >> 64]
        return sum(
            right(_next(seed, answer), under, going, asked | {trait})
            for answer, (under, own) in enumerate(branches(classes, trait))
            if (going := images & own)
        )

    everything = tuple(range(len(truth.labels))), frozenset(range(len(evidence.classes)))
    return [right(_next(0, number), *everything, frozenset()) for number in range(RANDOM_KEYS)]


def _next(seed: int, choice: int) -> int:
    return int.from_bytes(hashlib.blake2b(f"{seed} {choice}".encode(), digest_size=8).digest())


def trait_scores(evidence: Evidence) -> list[TraitScore]:
    truth, scores = evidence.truth, []
    for trait, (question, allowed) in enumerate(zip(truth.questions, truth.allowed, strict=True)):
        taken = lead_taken(evidence.scores[trait], np.ones(allowed.shape[1], dtype=bool))
        is_allowed = allowed[evidence.classes, taken] & (taken >= 0)
        places = [place for place in np.unique(evidence.classes) if not truth.empty[trait][place]]
        own = {truth.labels[place]: is_allowed[evidence.classes == place] for place in places}
        right = {label: int(flags.sum()) for label, flags in own.items()}
        asked = {label: len(flags) for label, flags in own.items()}
        best = int(allowed[evidence.classes[np.isin(evidence.classes, places)]].sum(axis=0).max())
        scores.append(TraitScore(question=question.text, allowed=right, asked=asked, one_answer=best))
    return scores


def reader_controls(method: Fitted, task: Task, data: FitData, accuracy: float | None) -> ReaderControls:
    """A reader may recognise the class and recite its row, so accuracy does not show that its steps are true.

    Then it does as well on a false table, and no better than a constant on a class that it has not seen.
    """
    truth = truth_of(task)
    learned = learn(data, truth.labels, truth.rows)
    left_out = trait_scores(Evidence(truth, learned.classes, truth.by_trait(learned.left_out)))
    _, false = cross_validate(method, replace(task, traits=with_rows_shuffled(task)), data)
    traits = []
    for each in (each for each in left_out if each.asked):
        read = round(each.reliability, 4)
        constant = round(each.reliability_of_one_answer, 4)
        traits.append(CarryOver(question=each.question, left_out=read, one_answer=constant))
    true = accuracy and round(accuracy, 4)
    return ReaderControls(true_table=true, false_table=false and round(false, 4), traits=traits)


def with_rows_shuffled(task: Task) -> TraitTable:
    """Every class gets the row of another."""
    assert task.traits is not None
    order = np.random.default_rng(0).permutation(sorted(task.classes)).tolist()
    other = dict(zip(order, [*order[1:], order[0]], strict=True))
    traits = task.traits.traits
    moved = [{other[label]: cell for label, cell in trait.cells.items()} for trait in traits]
    return TraitTable([replace(trait, cells=cells) for trait, cells in zip(traits, moved, strict=True)])
