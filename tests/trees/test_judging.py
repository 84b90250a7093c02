import pytest
from studies import TREE

from myopia.paper.lenient_reading import lenient_reading
from myopia.trees.judging import LoggedStep, judge_walk
from myopia.trees.tree import Leaf, Node, Question, Tree

ALIVE, BARKS, TRAVELS = "Is it alive?", "Does it bark?", "Where does it travel?"
DOG = 1


@pytest.mark.parametrize(
    ("steps", "outcome", "verdicts"),
    [
        ([(ALIVE, "yes"), (BARKS, "Yes, loudly.")], "correct", ["right", "right"]),
        ([(ALIVE, "No. I cannot say yes."), (TRAVELS, None)], "wrong", ["wrong", "unscored"]),
        ([(ALIVE, "yes"), (TRAVELS, "road"), (BARKS, "yes")], "mismatch", ["right", "mismatch", "unscored"]),
        ([(ALIVE, "yes"), (BARKS, "yes"), (BARKS, "yes")], "mismatch", ["right", "right", "mismatch"]),
        ([(ALIVE, "")], "unparsed", ["unparsed"]),
        ([(ALIVE, "The thing looks alive.")], "recovered_right", ["unparsed"]),
        ([(ALIVE, "It isn't alive.")], "recovered_wrong", ["unparsed"]),
    ],
)
def test_a_walk_is_classed_by_its_first_failure(steps, outcome, verdicts):
    result = judge_walk(TREE, DOG, [LoggedStep(*step) for step in steps], lenient_reading)
    assert (result.outcome, [decision.verdict for decision in result.decisions]) == (outcome, verdicts)


def test_steps_after_a_wrong_turn_keep_their_place_in_the_tree():
    _, after = judge_walk(
        TREE, DOG, [LoggedStep(ALIVE, "no"), LoggedStep(TRAVELS, "On a road")], lenient_reading
    ).decisions
    assert (after.node, after.depth, after.answer, after.expected) == ("/no", 1, "road", None)


def test_a_live_answer_is_not_read_again():
    by_the_cards_rule = LoggedStep(ALIVE, "No. I cannot say yes.", "yes", read=True)
    assert judge_walk(TREE, DOG, [by_the_cards_rule], lenient_reading).outcome == "correct"


def test_any_branch_with_a_leaf_of_the_class_is_right():
    tree = Tree(Node("Colour?", {"black": Leaf(0), "white": Leaf(0), "red": Leaf(1)}))
    assert judge_walk(tree, 0, [LoggedStep("Colour?", "white")], lenient_reading).outcome == "correct"


@pytest.mark.parametrize(
    ("reply", "answers", "expected"),
    [
        ("Unable to tell, maybe one.", "0 1", None),
        ("There are no closed loops.", "0 1 2", "0"),
        ("No.\nIt has a loop", "0 1 2", None),
        ("Not one but two.", "0 1 2", "2"),
        ("one hundred and twenty", "20 100 120", "20"),
        ("a circle or an inverted-triangle", "circle triangle inverted-triangle", "inverted-triangle"),
        ("It is circular.", "circle triangle", "circle"),
        ("White with a red rim", "blue red-white", "red-white"),
        ("It has paws rather than hooves", "yes no", "no"),
        ("This one has four hooves", "yes no", "yes"),
        ("Has hooves", "yes no", None),
        ("I think it has hooves", "yes no", None),
        ("The animal does have fur", "yes no", None),
        ("This one has four hooves", "yes no maybe", None),
    ],
)
def test_lenient_reading(reply, answers, expected):
    assert (
        lenient_reading(reply, Question("Does the animal have hooves?", tuple(answers.split()))) == expected
    )
