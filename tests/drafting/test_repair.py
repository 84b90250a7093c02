import numpy as np
import pytest

from myopia.drafting.repair import Repairer
from myopia.trees.tree import Question


def test_repair_swaps_a_reversed_node_and_replaces_a_useless_one(dataset):
    labels, noise = np.repeat(range(4), 20), np.random.default_rng(0)
    warm, bright, seen = (node.question for _, node in dataset.tree.nodes())
    useful, useless = Question("Is it wet?", ("yes", "no")), Question("Is it nice?", ("yes", "no"))

    def scores(first_answer_for):
        score = 3 * np.isin(labels, first_answer_for) + noise.normal(size=len(labels))
        return np.stack([score, -score], axis=1)

    table = {
        warm: scores([2, 3]),
        bright: scores([2]),
        seen: scores([]),
        useful: scores([0]),
        useless: scores([]),
    }
    repairer = Repairer(labels, table, [useless, useful])
    tree = repairer.repair(dataset.tree)
    assert [(node.question, answer) for node, answer in tree.true_path(2)] == [(warm, "yes"), (bright, "yes")]
    assert [(node.question, answer) for node, answer in tree.true_path(0)] == [(warm, "no"), (useful, "yes")]
    assert [change.split(": ")[1].split()[0] for change in repairer.changes] == ["reversed", "uninformative"]


def table_of(labels, noise, **first_answer_for):
    def scores(classes):
        score = 3 * np.isin(labels, classes) + noise.normal(size=len(labels))
        return np.stack([score, -score], axis=1)

    return [scores(classes) for classes in first_answer_for.values()]


def test_the_log_gives_a_moved_question_its_path_in_the_old_tree(dataset):
    labels, questions = np.repeat(range(4), 20), [node.question for _, node in dataset.tree.nodes()]
    table = table_of(labels, np.random.default_rng(0), warm=[0, 1], bright=[2], seen=[0])
    repairer = Repairer(labels, dict(zip(questions, table, strict=True)))
    repairer.repair(dataset.tree)
    assert repairer.changes[1].startswith('/yes "Is it bright?" (at /no in the new tree): reversed')


@pytest.mark.slow
def test_noise_is_seldom_taken_for_an_improvement_and_never_on_three_images_a_class(dataset):
    pool = [Question(f"Is it number {number}?", ("yes", "no")) for number in range(30)]
    questions = [*(node.question for _, node in dataset.tree.nodes()), *pool]

    def changed(per_class, seed):
        labels = np.repeat(range(4), per_class)
        table = table_of(labels, np.random.default_rng(seed), **{str(n): [] for n in range(len(questions))})
        repairer = Repairer(labels, dict(zip(questions, table, strict=True)), pool)
        is_changed = repairer.repair(dataset.tree).to_card() != dataset.tree.to_card()
        assert ("were not judged" in "".join(repairer.changes)) == (per_class == 3)
        return is_changed

    assert not any(changed(3, seed) for seed in range(20))
    assert sum(changed(8, seed) for seed in range(20)) <= 7  # two tests at 5% at each of three nodes
