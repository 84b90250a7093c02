import time

import pytest

from myopia.trees.tree import Leaf, Node, Tree
from myopia.trees.tree_check import tree_warnings
from myopia.trees.tree_files import MAX_NODES, read_tree


def warnings_for(question, *answers):
    node = Node(question, {answer: Leaf(label) for label, answer in enumerate(answers)})
    return tree_warnings(Tree(Node("First?", {"up": node, "down": Leaf(9)})))


@pytest.mark.parametrize(
    ("node", "message"),
    [
        (("Shape?", "Triangle", "inverted-triangle"), '"Triangle" is inside "inverted-triangle"'),
        (("Speed?", "20", "120"), '"20" is inside "120"'),
        (("Is it round?", "0", "1"), "Use yes and no"),
        (("A human or a beast?", "Human", "Animal"), 'contains its answers ("Human")'),
        (("Sure?", "yes"), "only one answer"),
    ],
)
def test_each_trap_names_its_node(node, message):
    [warning] = warnings_for(*node)
    assert warning.startswith("at /up: ")
    assert message in warning


@pytest.mark.parametrize("node", [("How many loops?", "0", "1"), ("Is there snow?", "yes", "no", "not sure")])
def test_lookalikes_are_no_trap(node):
    assert warnings_for(*node) == []


def test_one_nested_pair_is_found_among_a_thousand_answers():
    [warning] = warnings_for("Which?", *(f"kind {n:05}" for n in range(1000)), "not kind 00123")
    assert '("kind 00123" is inside "not kind 00123")' in warning


def test_the_widest_question_that_a_file_may_hold_is_checked_at_once():
    began = time.process_time()
    [warning] = warnings_for("Which?", *(f"kind {n}" for n in range(MAX_NODES - 3)))
    assert "19,997 answers" in warning
    assert time.process_time() - began < 1


def test_a_chain_is_long_only_beside_a_balanced_tree():
    def chain(length):
        return Node(f"Q{length}?", {"yes": Leaf(length), "no": chain(length - 1)}) if length else Leaf(0)

    def balanced(low, high):
        middle = (low + high) // 2
        return (
            Node(f"Q{middle}?", {"a": balanced(low, middle), "b": balanced(middle, high)})
            if middle > low
            else Leaf(low)
        )

    assert tree_warnings(Tree(chain(10))) == tree_warnings(Tree(balanced(0, 1100))) == []
    [warning] = tree_warnings(Tree(chain(11)))
    assert warning.startswith(f"at {'/no' * 10}: a long chain of 11 questions")


@pytest.mark.parametrize(
    ("name", "counts"),
    [("gtsrb", [4, 0, 0, 1]), ("mnist", [0, 5, 1, 0]), ("cifar10", [0, 0, 0, 0]), ("mscoco", [0, 0, 1, 1])],
)
def test_the_papers_trees(shared, name, counts):
    warnings = tree_warnings(read_tree(shared / f"release/trees/{name}.json"))
    kinds = ("inside another", "0 and 1", "contains its answers", "long chain")
    assert [sum(kind in warning for warning in warnings) for kind in kinds] == counts
