import json
import logging
from pathlib import Path

import pytest
from endpoint import completion, texts, with_logprobs
from PIL import Image

import myopia
from myopia.methods.scored.answer_table import NO_LOGPROBS, UNCLEAR_LOGPROBS

YES_OR_NO = {"yes": 0.75, "no": 0.25}


def first_step(rows):
    return rows["steps"][0][0]


@pytest.mark.parametrize(
    "body",
    [
        with_logprobs(
            completion("yes", reasoning_content="No"),
            ("<think>", {"<think>": 0.9998, "No": 0.0002}),
            ("No", {"No": 0.9}),
            ("</think>", {"</think>": 1}),
            ("yes", YES_OR_NO),
        ),
        with_logprobs(completion("yes", reasoning="No"), ("No", {"No": 0.9}), ("yes", YES_OR_NO)),
        with_logprobs(
            completion("<|begin_of_box|>yes<|end_of_box|>"),
            ("<|begin_of_box|>", {"<|begin_of_box|>": 0.9998, "no": 0.0002}),
            ("yes", YES_OR_NO),
            ("<|end_of_box|>", {"<|end_of_box|>": 1}),
        ),
        with_logprobs(completion("yes"), ("yes", [("yes", 0.73), ("no", 0.25), ("yes", 0.02)])),
        with_logprobs(completion("**yes**"), ("**", {"**": 0.98, "no": 0.01}), ("yes", YES_OR_NO)),
        with_logprobs(completion("[no]"), ("[", {"yes": 0.45, "[": 0.4, "no": 0.15}), ("no", {"no": 1})),
    ],
    ids=["tagged thinking", "untagged thinking", "wrapper", "equal tokens", "bold", "sampled bracket"],
)
def test_probabilities_come_from_the_answers_own_token(body, dataset, endpoint, model):
    endpoint.script = lambda _: body
    rows = myopia.run("tree_search", model, dataset, limit=1)
    assert first_step(rows)["probabilities"] == pytest.approx(YES_OR_NO, abs=1e-3)
    assert (first_step(rows)["basis"], rows["marks"][0]) == ("logprobs", [])


@pytest.mark.parametrize(
    ("body", "mark"),
    [
        (completion("It is, yes"), NO_LOGPROBS),
        (with_logprobs(completion("It is, yes"), ("It", {"It": 0.99, "No": 0.01})), UNCLEAR_LOGPROBS),
    ],
)
def test_samples_in_place_of_logprobs_are_said_once_and_marked(body, mark, dataset, endpoint, model, caplog):
    endpoint.script = lambda _: body
    with caplog.at_level(logging.WARNING):
        rows = myopia.run("tree_search", model, dataset, limit=2)
    assert (first_step(rows)["answer"], first_step(rows)["basis"]) == ("yes", "samples")
    assert rows["marks"].tolist() == [[mark]] * 2
    assert caplog.messages.count(mark) == 1


@pytest.mark.parametrize("gives_logprobs", [True, False])
def test_every_decoder_shares_the_same_replies(gives_logprobs, dataset, endpoint, model):
    oracle = endpoint.script
    if gives_logprobs:
        endpoint.script = lambda body: with_logprobs(
            completion(answer := oracle(body)), (answer, {answer: 0.99})
        )
    myopia.run("tree_search", model, dataset, limit=4)
    endpoint.bodies.clear()
    for decoder in ("tree_constrained", "tree_vote"):
        assert myopia.run(decoder, model, dataset, limit=4)["correct"].all()
    assert endpoint.bodies == []


def test_a_constraint_settles_what_the_shared_replies_do_not(dataset, endpoint, model):
    def script(body):
        if "response_format" not in body:
            return "Hard to tell, with no light on it, but yes"
        assert body["response_format"]["json_schema"]["schema"]["properties"]["answer"]["enum"] == [
            "yes",
            "no",
        ]
        return json.dumps({"answer": "yes"})

    endpoint.script = script
    first, again = (myopia.run("tree_constrained", model, dataset, limit=1) for _ in range(2))
    assert [step["answer"] for step in first["steps"][0]] == ["yes", "yes"]
    assert first["marks"][0] == [NO_LOGPROBS]
    assert first.equals(again)


def test_a_constraint_that_the_server_ignores_is_marked(dataset, endpoint, model):
    endpoint.script = lambda _: "Hard to tell, with no light on it, but yes"
    rows = myopia.run("tree_constrained", model | {"provider": "vllm"}, dataset, limit=1)
    assert "structured_outputs" in endpoint.bodies[-1]
    assert any("ignored or lacks the constraint" in mark for mark in rows["marks"][0])


def test_zero_shot_over_more_classes_than_letters_keeps_its_logprobs(endpoint, model):
    for limit in range(10, 40):
        Path(f"signs/limit {limit}").mkdir(parents=True)
        Image.new("RGB", (40, limit + 30)).save(f"signs/limit {limit}/a.png")
    endpoint.script = lambda _: with_logprobs(
        completion("limit 21"),
        ("limit", {"limit": 0.9, "A": 0.1}),
        (" ", {" ": 1}),
        ("2", {"2": 0.9, "3": 0.1}),
        ("1", {"1": 0.25, "7": 0.75}),
    )
    rows = myopia.run("zero_shot_scored", model, myopia.load_dataset("signs"), limit=1)
    step = first_step(rows)
    assert (step["answer"], step["basis"], len(endpoint.bodies)) == ("limit 27", "logprobs", 1)
    shares = [step["probabilities"][f"limit {limit}"] for limit in (27, 21, 35, 15)]
    assert shares == pytest.approx([0.675, 0.225, 0.01, 0], abs=3e-3)


def test_a_prompt_that_lists_no_answers_gets_them_on_an_endpoint(colours, endpoint, model):
    Path("open.yaml").write_text("zero_shot_scored: What is it?")
    endpoint.script = lambda _: "red"
    myopia.run("zero_shot_scored", model, myopia.load_dataset("colours", prompts="open.yaml"), limit=1)
    listed = "What is it? Choose one of these answers: ['blue', 'green', 'red', 'yellow']."
    assert {texts(body)[0] for body in endpoint.bodies} == {listed}


@pytest.mark.parametrize(
    ("condition", "several", "one"),
    [
        ("tree", "['yes', 'no']", "yes, yes"),
        ("tree_vote", "yes or no", "yes"),
        ("tree_search", "yes or no", "yes"),
        ("zero_shot", "2 or 3", "2, 100% sure"),
        ("zero_shot_named", "red or blue", "red"),
        ("cot", "Final answer: 1. No, final answer: 2", "Not 1. Final answer: 2"),
    ],
)
def test_a_reply_with_several_answers_is_flagged(condition, several, one, dataset, endpoint, model):
    for reply in (several, one):
        endpoint.script = lambda _, reply=reply: reply
        rows = myopia.run(condition, model, dataset, limit=1, sample=str(reply == one))
        assert first_step(rows)["several_answers"] == (reply == several)


@pytest.mark.parametrize("opening", ["[THINK]", "<thinking>", "◁think▷"])
def test_thinking_is_not_matched_for_an_endpoint_or_a_users_model(opening, dataset, endpoint, model):
    reply = f"{opening}There is no beak.{opening[0]}/{opening[1:]}yes"

    class Own:
        async def ask(self, request):
            return myopia.Reply(reply)

    endpoint.script = lambda _: reply
    for each in (model, Own()):
        assert first_step(myopia.run("tree", each, dataset, limit=1))["answer"] == "yes"
