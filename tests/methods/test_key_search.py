"""The search for a key, and the reader of learned traits."""

import itertools
import random

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from myopia.errors import MyopiaError
from myopia.methods.fitting import FitData
from myopia.methods.keys import reader
from myopia.methods.keys.control import RANDOM_KEYS, random_keys, trait_scores
from myopia.methods.keys.key import LEAF_PRICE, MAX_LEADS, short_key
from myopia.methods.keys.search import Evidence, KeySearch, Truth
from myopia.trees.drawing import couplets
from myopia.trees.traits import TraitTable
from myopia.trees.tree import Node
from myopia.trees.tree_check import hold_against


def made_up(seed, classes, traits, images=6, odd_cells=0.2, sizes=(2, 2, 3)):
    """A table with some empty and some double cells, and answers whose reliability differs by class."""
    luck, values = random.Random(seed), {}
    for number in range(traits):
        answers = "abcdefgh"[: luck.choice(sizes)]
        counts = [luck.choice([0, 2]) if luck.random() < odd_cells else 1 for _ in range(classes)]
        cells = {label: luck.sample(answers, size) for label, size in enumerate(counts) if size}
        if len(set().union(*cells.values())) > 1:
            values[f"Q{number}?"] = cells
    table, labels = TraitTable.of(values), np.repeat(np.arange(classes), images)
    truth, noise = Truth.of(table, range(classes)), np.random.default_rng(seed)
    scores = [
        (noise.uniform(0, 4, (classes, 1)) * allowed)[labels] + noise.normal(size=allowed[labels].shape)
        for allowed in truth.allowed
    ]
    return table, Evidence(truth, labels, scores)


def names(count):
    return {label: f"class {label}" for label in range(count)}


@settings(max_examples=40, deadline=None)
@given(st.integers(0, 10**6), st.integers(2, 9))
def test_every_true_specimen_reaches_its_class_in_a_key_that_an_expert_would_sign(seed, classes):
    table, _ = made_up(seed, classes, traits=3, sizes=(2, 3, 8))
    alike = set(table.not_told_apart(range(classes)))
    assume(len(alike) < classes * (classes - 1) / 2)
    key = short_key(table, names(classes))
    assert hold_against(key, table, names(classes)) == ([], [])
    for label in range(classes):
        for answers in itertools.product(*(t.cells.get(label, t.question.answers) for t in table.traits)):
            said, node = dict(zip((t.text for t in table.traits), answers, strict=True)), key.root
            while isinstance(node, Node):
                node = node.children[node.lead_for(said[node.text])]
            assert label in node.labels
            assert set(itertools.combinations(sorted(node.labels), 2)) <= alike
    for couplet in couplets(key):
        assert 2 <= len(couplet.leads) <= MAX_LEADS
        assert len({lead.end for lead in couplet.leads}) > 1


def test_a_table_alone_gives_a_balanced_key_with_one_leaf_for_each_class():
    chain = {f"Is it {n}?": {label: ["yes" if label == n else "no"] for label in range(8)} for n in range(7)}
    bits = {f"Bit {n}?": {label: ["ab"[label >> n & 1]] for label in range(8)} for n in range(3)}
    key = short_key(TraitTable.of(chain | bits), names(8))
    assert [len(key.true_path(label)) for label in range(8)] == [3] * 8
    assert len(couplets(key)) == 7


def test_a_trait_with_an_answer_for_each_of_many_classes_needs_no_long_chain():
    key = short_key(TraitTable.of({"Which?": {label: [f"no. {label}"] for label in range(150)}}), names(150))
    assert max(len(key.true_path(label)) for label in range(150)) <= 8


def test_no_key_comes_of_classes_that_are_all_alike():
    with pytest.raises(MyopiaError, match="No trait tells"):
        short_key(TraitTable.of({"Q?": {0: ["a", "b"], 1: ["a", "b"]}}), names(2))


def test_trying_several_splits_beats_the_greedy_key():
    _, evidence = made_up(1, classes=18, traits=16, odd_cells=0.05)
    search, priors = KeySearch(evidence, LEAF_PRICE), np.full(18, 1 / 18)
    assert search.key(priors).worth > search.key(priors, greedy=True).worth


def test_of_two_traits_that_are_always_right_the_one_with_wide_margins_is_asked():
    cells = {0: ["yes"], 1: ["no"]}
    truth, labels = (
        Truth.of(TraitTable.of({"Narrow?": cells, "Wide?": cells}), range(2)),
        np.repeat([0, 1], 4),
    )
    margins = [0.01, 0.02, 3, 4] * 2, [2, 2.1, 2.2, 2.3] * 2
    scores = [np.array(each)[:, None] * truth.allowed[0][labels] for each in margins]
    assert KeySearch(Evidence(truth, labels, scores), LEAF_PRICE).key(np.full(2, 0.5)).trait == 1


def test_random_keys_are_true_differ_and_add_up_over_folds():
    table, evidence = made_up(3, classes=6, traits=9, images=10)
    assert not any(table.not_told_apart(range(6)))
    truth, labels = evidence.truth, evidence.classes
    oracle = Evidence(truth, labels, [1.0 * allowed[labels] for allowed in truth.allowed])
    assert random_keys(oracle) == [60] * RANDOM_KEYS
    assert all(score.allowed == score.asked for score in trait_scores(oracle))
    halves = [Evidence(truth, labels[n::2], [rows[n::2] for rows in evidence.scores]) for n in (0, 1)]
    assert np.add(*map(random_keys, halves)).tolist() == random_keys(evidence)
    assert len(set(random_keys(evidence))) > 10


def test_a_readers_held_out_scores_are_those_of_a_fit_without_the_group_or_the_class():
    luck, labels, groups = np.random.default_rng(0), np.repeat(np.arange(4), 6), np.arange(24) // 2
    rows = luck.random((4, 3))
    learned = reader.learn(
        FitData(labels, {}, groups=groups, embeddings=luck.normal(size=(24, 5))), range(4), rows
    )
    own = learned.reader
    likeness = np.exp(reader.KERNEL_SHARPNESS * (own.images @ own.images.T - 1))
    for scores, out in ((learned.held_out, groups == 3), (learned.left_out, labels == 2)):
        kernel = likeness[~out][:, ~out] + reader.RIDGE * np.eye((~out).sum())
        refitted = likeness[out][:, ~out] @ np.linalg.solve(kernel, rows[labels[~out]] - own.intercepts)
        assert scores[out] == pytest.approx(refitted + own.intercepts)
