import json
import logging
from pathlib import Path

import pandas as pd
import pytest
from endpoint import completion, texts, with_logprobs
from PIL import Image
from typer.testing import CliRunner

import myopia
from myopia.cli.main import application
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
        (completion("Yes, it is"), NO_LOGPROBS),
        (
            with_logprobs(completion("Answer: yes"), ("Answer", {"Answer": 0.99, "No": 0.01})),
            UNCLEAR_LOGPROBS,
        ),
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


READING_STRICTLY = [
    "tree_constrained",
    "tree_vote",
    "tree_search",
    "zero_shot_scored",
    "zero_shot_named",
    "tree_whole",
]


@pytest.mark.parametrize("condition", READING_STRICTLY)
def test_a_reply_that_cannot_be_read_is_asked_once_more_or_left(condition, dataset, endpoint, model):
    def script(body):
        if obeys and "response_format" in body:
            allowed = body["response_format"]["json_schema"]["schema"]["properties"]["answer"]["enum"]
            return json.dumps({"answer": allowed[0]})
        return "It is not red, and has no such thing."

    endpoint.script = script
    for obeys in (True, False):
        endpoint.bodies.clear()
        rows = myopia.run(condition, model, dataset, limit=1, sample=str(obeys))
        assert (rows["prediction"][0] >= 0) == obeys
        assert sum("response_format" in body for body in endpoint.bodies) == len(rows["steps"][0])


@pytest.mark.parametrize("method", ["tree", "tree_history", "tree_constrained"])
def test_predict_reads_strictly_and_forces_no_guess_from_a_model_that_declines(
    method, colours, endpoint, model
):
    Path("t.yaml").write_text("question: Is it warm?\nanswers: {yes: red, no: blue}")

    def predicted(folder, column):
        flags = ["--method", method, "--model", "m", "--base-url", endpoint.url, "--out", f"{folder}.csv"]
        CliRunner().invoke(
            application(), ["predict", "t.yaml", f"colours/{folder}", *flags], catch_exceptions=False
        )
        return set(pd.read_csv(f"{folder}.csv")[column])

    refusal = "I'm sorry, I have no way to view images."
    endpoint.script = lambda body: '{"answer": "no"}' if "response_format" in body else refusal
    assert predicted("red", "status") == {"no_answer"}
    endpoint.script = lambda body: "B" if "B. no" in texts(body)[-1] else refusal
    assert predicted("blue", "prediction") == {"blue"}


@pytest.mark.parametrize(
    "positions",
    [
        [("No", {"No": 0.9, "Yes": 0.1}), (" way to tell.", {" way to tell.": 1})],
        [("I", {"I": 0.1, "No": 0.9}), (" cannot see it.", {" cannot see it.": 1})],
        [("It", {"It": 0.7, "No": 0.3}), (" has some.", {" has some.": 1})],
        [("['", {"['": 1}), ("yes", YES_OR_NO), ("', 'no']", {"', 'no']": 1})],
    ],
)
def test_logprobs_do_not_count_where_the_text_says_something_else(positions, dataset, endpoint, model):
    body = with_logprobs(completion("".join(text for text, _ in positions)), *positions)
    endpoint.script = lambda _: body
    assert first_step(myopia.run("tree_constrained", model, dataset, limit=1))["answer"] is None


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
