"""Answers that a server's list of likeliest tokens leaves out."""

import asyncio

import pytest
from endpoint import completion, with_logprobs

from myopia.config.schema import ImageConfig
from myopia.data.dataset import Example
from myopia.data.pictures import Picture
from myopia.methods.grown import UNSEEN, GrownTree
from myopia.methods.scored.answer_table import NO_LOGPROBS, SHARED_TOKENS, Query, read_answer
from myopia.methods.task import Task
from myopia.models.openai.completions import read_completion
from myopia.trees.grown_tree import End, Fork, Rule
from myopia.trees.prompts import default_prompts
from myopia.trees.tree import Question

FEET = Question("What does it stand on?", ("paws", "claws", "cups", "wheels"))
TASK = Task({0: "cat", 1: "owl"}, default_prompts())
PICTURE = Picture(Example("1", 0, lambda: b""), ImageConfig())


class Listing:
    def __init__(self, alternatives):
        body = completion("paws")
        self._reply = read_completion(with_logprobs(body, ("paws", alternatives)) if alternatives else body)

    async def ask(self, request):
        return self._reply


def cell(alternatives):
    return asyncio.run(read_answer(Listing(alternatives), TASK, PICTURE, Query(FEET, FEET.text)))


@pytest.mark.parametrize(
    ("alternatives", "seen", "mark"),
    [
        ({"paws": 0.8, " Cl": 0.1}, (True, True, False, False), None),
        ({"paws": 0.8, " C": 0.1}, (True, False, False, False), SHARED_TOKENS),
        (None, (True, False, False, False), NO_LOGPROBS),
    ],
)
def test_a_cell_says_what_it_saw_and_how(alternatives, seen, mark):
    assert (cell(alternatives).seen, cell(alternatives).mark) == (seen, mark)


def test_a_long_list_keeps_the_ratio_of_two_rare_answers():
    rare = {"paws": 0.9, "claws": 4e-5, "cups": 1e-5} | {f"x{n}": 1e-7 for n in range(30)}
    _, claws, cups, _ = cell(rare).probabilities
    assert claws / cups == pytest.approx(4, rel=0.01)


@pytest.mark.parametrize("times", [0.5, 2])
def test_no_threshold_decides_between_two_unseen_answers(times):
    tree = GrownTree(Fork(Rule(FEET, ("claws",), ("wheels",), times), End(1), End(0)), "{question}")
    blind = asyncio.run(tree(Listing({"paws": 0.9}), TASK, PICTURE))
    assert (blind.label, blind.reason, blind.steps[-1].mark) == (None, "unidentified", UNSEEN)
    assert asyncio.run(tree(Listing({"paws": 0.8, "claws": 0.1}), TASK, PICTURE)).label == 1
