"""The search for a key, against brute force."""

import itertools
import random

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from myopia.methods.keys import search
from myopia.methods.keys.control import RANDOM_KEYS, random_keys, trait_scores
from myopia.methods.keys.evidence import Evidence, Truth
from myopia.methods.keys.search import KeySearch
from myopia.trees.traits import TraitTable


def made_up(seed, classes, traits, images=6, odd_cells=0.2):
    """A table with some empty and some double cells, and answers whose reliability differs by class."""
    luck, values = random.Random(seed), {}
    for number in range(traits):
        answers = "abc"[: luck.choice([2, 2, 3])]
        sizes = [luck.choice([0, 2]) if luck.random() < odd_cells else 1 for _ in range(classes)]
        cells = {label: luck.sample(answers, size) for label, size in enumerate(sizes) if size}
        if len(set().union(*cells.values())) > 1:
            values[f"Q{number}?"] = cells
    table, labels = TraitTable.of(values), np.repeat(np.arange(classes), images)
    truth, noise = Truth.of(table, range(classes)), np.random.default_rng(seed)
    scores = [
        (noise.uniform(0, 4, (classes, 1)) * allowed)[labels] + noise.normal(size=allowed[labels].shape)
        for allowed in truth.allowed
    ]
    return table, Evidence(truth, labels, scores)


def every_key(evidence, table, weights, asked=()):
    """The worth and questions of each true key, with nothing pruned or remembered."""
    if len(weights) == 1:
        return [(sum(weights.values()) - search.LEAF_PRICE / len(evidence.truth.labels), 0)]
    found = []
    for number, trait in enumerate(table.traits):
        if number in asked or len({trait.cells[label] for label in weights if label in trait.cells}) < 2:
            continue
        answers = trait.question.answers
        leads = np.array([any(trait.allows(label, answer) for label in weights) for answer in answers])
        chances = evidence.chances(number, leads)
        below = [
            every_key(
                evidence,
                table,
                {c: weight * chances[c, at] for c, weight in weights.items() if trait.allows(c, answers[at])},
                (*asked, number),
            )
            for at in np.flatnonzero(leads)
        ]
        found += [
            (sum(a for a, _ in parts), sum(weights.values()) + sum(q for _, q in parts))
            for parts in itertools.product(*below)
        ]
    return found


def leaves(found, path=()):
    if not found.leads:
        yield found.place, path
    for answer, lead in found.leads.items():
        yield from leaves(lead, (*path, (found.trait, answer)))


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.integers(2, 4))
def test_the_search_finds_what_brute_force_finds(seed, classes):
    table, evidence = made_up(seed, classes, traits=4)
    assume(table.traits and not any(table.not_told_apart(range(classes))))
    priors = np.random.default_rng(seed).dirichlet(np.ones(classes))
    best = max(
        every_key(evidence, table, dict(enumerate(priors))), key=lambda key: (round(key[0], 9), -key[1])
    )
    assert KeySearch(evidence).best(priors)[:2] == pytest.approx(best)


def test_of_equally_accurate_keys_the_shortest_is_chosen(monkeypatch):
    chain = {f"Is it {n}?": {label: ["yes" if label == n else "no"] for label in range(4)} for n in range(3)}
    table = TraitTable.of(chain | {"Which?": {label: ["abcd"[label]] for label in range(4)}})
    truth = Truth.of(table, range(4))
    monkeypatch.setattr(Evidence, "chances", lambda self, trait, leads: 1.0 * truth.allowed[trait])
    found = KeySearch(Evidence(truth, np.arange(4), [])).best(np.full(4, 0.25))
    assert (found.worth, found.questions, found.trait) == pytest.approx((1 - search.LEAF_PRICE, 1, 3))


@pytest.mark.parametrize("steps", [0, 30, search.MAX_SEARCH_STEPS])
def test_a_large_key_is_true_of_every_class_and_no_worse_than_the_greedy_one(steps, monkeypatch):
    monkeypatch.setattr(search, "MAX_SEARCH_STEPS", steps)
    _, evidence = made_up(1, classes=18, traits=16, odd_cells=0.05)
    priors = np.full(18, 1 / 18)
    found = KeySearch(evidence).best(priors)
    assert {place for place, _ in leaves(found)} == set(range(18))
    assert all(evidence.truth.allowed[t][place, a] for place, path in leaves(found) for t, a in path)
    assert found.worth > KeySearch(evidence).greedy(priors).worth


def test_a_question_that_concerns_few_classes_is_not_asked_of_all():
    _, plain = made_up(2, classes=20, traits=14, odd_cells=0)
    number = np.ones((20, 5), dtype=bool)
    number[:5] = np.eye(5)
    truth = Truth(range(20), [*plain.truth.allowed, number], [*plain.truth.empty, np.arange(20) >= 5])
    scores = 6 * number[plain.classes] + np.random.default_rng(0).normal(size=(120, 5))
    found = KeySearch(Evidence(truth, plain.classes, [*plain.scores, scores])).best(np.full(20, 0.05))
    assert len(list(leaves(found))) < 60


def test_one_lucky_image_does_not_outweigh_a_traits_record():
    cells = {label: ["yes" if label < 5 else "no"] for label in range(10)}
    truth, labels = Truth.of(TraitTable.of({"Poor?": cells, "Good?": cells}), range(10)), np.arange(10)
    poor, good = (np.where(labels[:, None] == 0, 1.0, -1) * truth.allowed[0] * sign for sign in (1, -1))
    evidence, both = Evidence(truth, labels, [poor, good]), np.array([True, True])
    assert evidence.chances(0, both)[0, 0] < evidence.chances(1, both)[0, 0]


def test_random_keys_are_true_differ_and_add_up_over_folds():
    table, evidence = made_up(3, classes=6, traits=9, images=10)
    assert not any(table.not_told_apart(range(6)))
    truth, labels = evidence.truth, evidence.classes
    oracle = Evidence(truth, labels, [1.0 * allowed[labels] for allowed in truth.allowed])
    assert random_keys(oracle) == [60] * RANDOM_KEYS
    assert all(score.allowed == score.asked for score in trait_scores(oracle, ["Q"] * len(table.traits)))
    halves = [Evidence(truth, labels[n::2], [rows[n::2] for rows in evidence.scores]) for n in (0, 1)]
    assert np.add(*map(random_keys, halves)).tolist() == random_keys(evidence)
    assert len(set(random_keys(evidence))) > 10
