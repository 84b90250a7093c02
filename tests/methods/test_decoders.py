import asyncio
import math
from pathlib import Path

import numpy as np
import pytest
from endpoint import completion, error, texts
from exact_models import Biased
from hypothesis import given
from hypothesis import strategies as st
from toy import CLASSES, make_colours

import myopia
from myopia.methods.arrays import centred_logs
from myopia.methods.fitting import Fitted, table_row
from myopia.methods.scored.decoders import best_first
from myopia.methods.task import Task, as_one_question
from myopia.trees.prompts import default_prompts
from myopia.trees.tree import Leaf, Node, Tree


@pytest.fixture
def many(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make_colours(tmp_path, per_class=30)
    Path("pool.yaml").write_text("questions: [Is it cool?]")
    return myopia.load_dataset("colours", tree="tree.yaml", questions="pool.yaml")


def accuracy(condition, model, dataset, **study):
    return myopia.score(myopia.run(condition, model, dataset, **study))["accuracy"][0]


SHAPES = st.recursive(
    st.none(), lambda below: st.lists(st.tuples(st.floats(0.01, 1), below), min_size=2, max_size=4)
)


@given(SHAPES.filter(bool))
def test_best_first_search_finds_the_likeliest_leaf(shape):
    table, leaves = {}, []

    def grow(branches, probability):
        if branches is None:
            leaves.append(probability)
            return Leaf(len(leaves) - 1)
        text = str(len(table))
        table[text] = shares = [weight / sum(weight for weight, _ in branches) for weight, _ in branches]
        return Node(
            text, {str(i): grow(below, probability * shares[i]) for i, (_, below) in enumerate(branches)}
        )

    class Table:
        exact = True

        async def ask(self, request):
            return myopia.Reply(likelihoods=table[request.text])

    task = Task({}, default_prompts(), Tree(grow(shape, 1.0), "{question}"))
    verdict = asyncio.run(best_first(Table(), task, None))
    assert leaves[verdict.label] == pytest.approx(max(leaves), rel=1e-3)
    assert verdict.confidence == pytest.approx(max(leaves), rel=1e-3)
    assert len({step.question for step in verdict.steps}) == len(verdict.steps)


@pytest.mark.parametrize("condition", ["tree_constrained", "tree_vote", "tree_search", "zero_shot_scored"])
def test_unfitted_decoders_follow_the_bias(condition, many):
    assert accuracy(condition, Biased(), many) == pytest.approx(25, abs=3)


FITTED_WITH_LABELS = [
    "tree_calibrated",
    "tree_learned",
    "tree_learned_pool",
    "zero_shot_calibrated",
    "zero_shot_learned",
    "zero_shot_prompts",
]


@pytest.mark.slow
@pytest.mark.parametrize("condition", ["tree_centred", "zero_shot_centred", *FITTED_WITH_LABELS])
def test_fitted_decoders_remove_the_bias(condition, many):
    assert accuracy(condition, Biased(), many) >= 95


@pytest.mark.slow
def test_no_image_is_fitted_on(many, monkeypatch):
    seen_by = {}

    class Spy:
        def __init__(self, task, data):
            self.data = data

        async def __call__(self, model, task, picture):
            [scores] = self.data.scores.values()
            [own] = await table_row(model, task, picture, list(self.data.scores))
            if picture is not None:
                is_in_fit = any(np.allclose(centred_logs(own.probabilities), row) for row in scores)
                seen_by[picture.id] = (len(scores), is_in_fit)
            return myopia.Verdict(0)

        def calibrated_by(self, curve):
            return self

    monkeypatch.setattr("myopia.methods.linear.from_names", Fitted(Spy, frame=as_one_question))
    for study, fitted_on in [({}, 108), ({"limit": 20, "fit_images": 40}, 40)]:
        seen_by.clear()
        myopia.run("zero_shot_learned", Biased(), many, **study)
        assert set(seen_by.values()) == {(fitted_on, False)}


def test_with_separate_images_only_the_needed_questions_are_asked(many):
    model = Biased()
    rows = myopia.run("tree_learned_pool", model, many, limit=20, fit_images=40)
    assert rows["correct"].all()
    assert [model.asked.count(image) for image in rows["image_id"]] == rows["requests"].tolist()
    assert rows["requests"].mean() < 3
    assert len(model.asked) == 40 * 4 + rows["requests"].sum()
    assert rows["confidence"].min() > 0.9


def test_logprobs_add_up_spellings_and_keep_the_mass_outside(dataset, endpoint, model):
    body = completion("Yes")
    shares = {"Yes": 0.4, " yes": 0.2, "No": 0.2, "Maybe": 0.1}
    alternatives = [{"token": token, "logprob": math.log(share)} for token, share in shares.items()]
    body["choices"][0]["logprobs"] = {"content": [{"token": "Yes", "top_logprobs": alternatives}]}
    endpoint.script = lambda _: body
    step = myopia.run("tree_search", model, dataset, limit=1)["steps"][0][0]
    assert (step["basis"], step["outside"]) == ("logprobs", pytest.approx(0.2))
    assert step["probabilities"] == pytest.approx({"yes": 0.75, "no": 0.25}, abs=1e-3)
    assert [part["type"] for part in endpoint.bodies[0]["messages"][0]["content"]] == ["image_url", "text"]


def test_without_logprobs_it_samples_and_says_so(dataset, endpoint, model):
    oracle = endpoint.script
    endpoint.script = lambda body: (
        error(400, 'Unknown name "logprobs"') if "logprobs" in body else oracle(body)
    )
    rows = myopia.run("tree_search", model, dataset, limit=1)
    assert [step["basis"] for step in rows["steps"][0]] == ["samples"] * 2
    assert (rows["requests"][0], rows["correct"][0]) == (10, True)


def test_answers_that_begin_alike_are_given_letters(colours, endpoint, model):
    Path("flat.yaml").write_text(
        "question: Which?\nanswers: {keep-a: blue, keep-b: green, keep-c: red, keep-d: yellow}"
    )
    endpoint.script = lambda _: "C."
    rows = myopia.run("tree_search", model, myopia.load_dataset("colours", tree="flat.yaml"), limit=1)
    assert "\nC. keep-c\n" in texts(endpoint.bodies[0])[0]
    assert CLASSES[rows["prediction"][0]] == "red"


def test_a_vote_takes_the_majority(dataset, endpoint, model):
    oracle = endpoint.script
    endpoint.script = lambda body: {1: "no", 2: "hm"}.get(len(endpoint.bodies) % 5) or oracle(body)
    assert myopia.run("tree_vote", model | {"concurrency": 1}, dataset)["correct"].all()


@pytest.mark.parametrize("condition", ["tree_search", "zero_shot_scored", "tree_learned"])
def test_replies_that_give_no_answer_are_not_turned_into_a_class(condition, dataset, endpoint, model):
    endpoint.script = lambda _: "Hard to say."
    assert set(myopia.run(condition, model, dataset, limit=4)["reason"]) == {"unmatched"}
