from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from myopia.methods.arrays import centred_logs, softmax
from myopia.methods.fitting import FitData, spread_over_folds
from myopia.methods.grown import BINS, ThresholdSearch, grow
from myopia.methods.linear import AnswerModel, Belief, worth_of_questions
from myopia.methods.saving import SavedGrownTree
from myopia.methods.scored.answer_table import Query
from myopia.methods.task import Task
from myopia.trees.grown_tree import End, as_plain_tree
from myopia.trees.prompts import default_prompts
from myopia.trees.tree import Question


def random_table(seed, classes, questions=4, per_class=6):
    chance, labels, scores = np.random.default_rng(seed), np.repeat(range(classes), per_class), {}
    for number in range(questions):
        answers = tuple("abcd"[: chance.integers(2, 5)])
        logits = chance.normal(size=(classes, len(answers)))[labels] + chance.normal(
            size=(len(labels), len(answers))
        )
        scores[Query(Question(f"Q{number}?", answers), f"Q{number}?")] = centred_logs(softmax(logits))
    return FitData(labels, scores)


@settings(max_examples=15)
@given(st.integers(0, 1000), st.integers(2, 6), st.booleans())
def test_a_class_has_at_most_four_leaves_and_the_file_holds_the_whole_tree(seed, classes, answers_only):
    data, names = random_table(seed, classes), {label: f"class {label}" for label in range(classes)}
    grown = grow(Task(names, default_prompts()), data.on_answers_alone() if answers_only else data)
    below = [child for _, node in as_plain_tree(grown.root, {}).nodes() for child in node.children.values()]
    assert max(Counter(below).values()) <= 4
    saved = SavedGrownTree.of(grown, names).model_dump(by_alias=True, exclude_defaults=True)
    assert SavedGrownTree.model_validate(saved).classifier(names) == grown


def test_choosing_each_node_afresh_earns_more_than_cart_with_as_many_leaves():
    chance = np.random.default_rng(0)
    values = chance.normal(size=(3000, 12))
    bins = np.clip((values + 4) * BINS / 8, 0, BINS - 1).astype(np.uint8)
    search = ThresholdSearch(bins, softmax(3 * values @ chance.normal(size=(12, 4))))
    rows = np.arange(len(bins))
    assert search._earned(search.best_tree(4), rows).mean() > search._earned(search._cart(4), rows).mean()


@settings(max_examples=25)
@given(st.integers(0, 1000), st.permutations(range(4)))
def test_answers_taken_in_one_by_one_give_the_linear_classifiers_belief(seed, order):
    data = random_table(seed, classes=5)
    model = AnswerModel.fit(data, range(5))
    belief = Belief(model)
    for question in order:
        belief.take_in(question, data.matrix[0, model.columns[question]])
    assert softmax(belief.evidence) == pytest.approx(softmax(model.evidence(data.matrix[:1]))[0], abs=1e-6)


def test_what_a_question_adds_is_what_the_classifier_loses_without_it():
    data = random_table(1, classes=4, per_class=20)
    _, adds = worth_of_questions(data, range(4))
    fold_of, lost = spread_over_folds(data.labels, 4), 0
    for fold in range(4):
        model, held_out = AnswerModel.fit(data.where(fold_of != fold), range(4)), data.where(fold_of == fold)
        rest = slice(model.columns[1].start, None)
        smaller = AnswerModel(model.queries[1:], range(4), model.means[:, rest], model.covariance[rest, rest])
        lost += (model.evidence(held_out.matrix).argmax(axis=1) == held_out.labels).sum()
        lost -= (smaller.evidence(held_out.matrix[:, rest]).argmax(axis=1) == held_out.labels).sum()
    assert lost != 0
    assert adds[0] == pytest.approx(lost / len(data.labels))


def test_no_rule_compares_two_answers_that_a_reply_left_out():
    data = random_table(0, classes=4, per_class=10)
    shown = {query: np.ones(rows.shape, dtype=bool) for query, rows in data.scores.items()}
    for rows in shown.values():
        rows[0, 1:] = False

    def compared(node):
        if isinstance(node, End):
            return []
        return [{*node.rule.answers, *node.rule.rivals}, *compared(node.then), *compared(node.otherwise)]

    task = Task(dict(enumerate("wxyz")), default_prompts())
    assert not all("a" in answers for answers in compared(grow(task, data).root))
    assert all("a" in answers for answers in compared(grow(task, replace(data, shown=shown)).root))
