"""llama.cpp and Ollama, played from their real replies, which tests/servers/test_real_servers.py recorded."""

import json
import math
from itertools import groupby
from pathlib import Path

import pytest
from endpoint import completion, error, image_url, with_logprobs
from hypothesis import given
from hypothesis import strategies as st
from toy import spend

import myopia
from myopia.methods.scored.token_shares import read_tokens
from myopia.models.interface import Request
from myopia.models.openai.completions import ALWAYS_KEPT, read_completion, shorten_lists
from myopia.trees.tree import Question

REPLIES = Path(__file__).parents[2] / "servers/replies"
SAMPLERS_OFF = {"top_k": 0, "top_p": 1, "min_p": 0}


def real_reply(server, body):
    replies = json.loads((REPLIES / f"{server}.json").read_text())
    return replies["logprobs" if body.get("logprobs") else "plain"]


@pytest.fixture
def circles(colours):
    Path("two.yaml").write_text("question: What color is the circle?\nanswers: {red: red, blue: blue}\n")
    return myopia.load_dataset("colours", tree="two.yaml", only=["red", "blue"])


@pytest.mark.parametrize(
    ("server", "asked"),
    [
        ("ollama", {"top_logprobs": 20}),
        ("llama.cpp", {"top_logprobs": 1000} | SAMPLERS_OFF),
        ("litellm", {"top_logprobs": 1000} | SAMPLERS_OFF),
    ],
)
def test_a_server_is_recognised_by_its_first_reply_and_read_rightly(server, asked, circles, endpoint, model):
    endpoint.script = lambda body: real_reply(server, body)
    rows = myopia.run("tree_search", model | {"price": {"input": 1e6, "output": 0}}, circles)
    first, *rest = endpoint.bodies
    assert first["top_logprobs"] == 5
    assert [asked.items() <= body.items() for body in rest] == [True] * 6
    assert rows["marks"].sum() == []

    listed = real_reply(server, first)["choices"][0]["logprobs"]["content"][0]["top_logprobs"]
    blue, red = (
        sum(math.exp(each["logprob"]) for each in listed if each["token"].strip().lower() == colour)
        for colour in ("blue", "red")
    )
    assert rows["steps"][0][0]["probabilities"]["red"] == pytest.approx(red / (blue + red), abs=2e-3)
    paid = spend().dollars + rows["cost"].sum()
    assert paid == 7 * real_reply(server, first)["usage"]["prompt_tokens"]


def test_replies_sampled_through_llama_cpps_own_samplers_are_kept_and_marked(circles, endpoint, model):
    endpoint.script = lambda body: real_reply("llama.cpp", body)
    myopia.run("tree", model | {"provider": "generic"}, circles, limit=2)
    assert not any("top_k" in body for body in endpoint.bodies)
    rows = myopia.run("tree", model | {"provider": "llama.cpp"}, circles, limit=4)
    assert len(endpoint.bodies) == 4
    assert sorted("its own top_k" in "".join(marks) for marks in rows["marks"]) == [False, False, True, True]


def test_a_proxy_that_refuses_the_samplers_or_a_long_list_gets_less(circles, endpoint, model):
    def script(body):
        if body.get("top_logprobs", 0) > 20:
            return error(400, "top_logprobs must be at most 20")
        return error(400, "Unknown parameter top_k") if "top_k" in body else real_reply("llama.cpp", body)

    endpoint.script = script
    assert "its own top_k" in myopia.run("tree", model, circles, limit=1)["marks"][0][0]
    myopia.run("tree_search", model, circles, limit=1)
    assert endpoint.bodies[-1]["top_logprobs"] == 20


@pytest.mark.parametrize("method", ["tree", "tree_calibrated"])
def test_an_image_keeps_its_slot_until_its_questions_are_answered(method, dataset, endpoint, model):
    oracle, endpoint.delay = endpoint.script, 0.01
    endpoint.script = lambda body: with_logprobs(completion(answer := oracle(body)), (answer, {answer: 0.9}))
    myopia.run(method, model | {"provider": "ollama"}, dataset)
    runs = [image for image, _ in groupby(map(image_url, endpoint.bodies))]
    assert len(runs) == len(set(runs)) == 12


@pytest.mark.parametrize(("provider", "at_once"), [("llama.cpp", 3), ("openai", 4)])
def test_only_ones_own_server_is_asked_one_question_an_image(provider, at_once, dataset, endpoint, model):
    endpoint.delay = 0.2
    myopia.run("zero_shot", model | {"provider": provider, "concurrency": 4}, dataset, limit=3, repeats=3)
    assert endpoint.most_in_flight == at_once


ANSWERS = ("paws", "claws", "cups", "no feet")
TOKENS = st.builds(
    "".join,
    st.tuples(
        st.sampled_from(["", " ", "▁", "'"]),
        st.sampled_from(["p", "Paw", "paws,", "C", "cl", "claws", "cu", "no", "no f", "aws", "owl", "The"]),
    ),
)


@given(st.lists(st.dictionaries(TOKENS, st.floats(1e-7, 1e-3), max_size=12), min_size=2, max_size=2))
def test_shortening_a_long_list_changes_no_reading(rare):
    filler = {f"word{number}": 2e-3 for number in range(2 * ALWAYS_KEPT)}
    body = with_logprobs(
        completion("claws"), ("c", {"c": 0.8} | filler | rare[0]), ("laws", {"laws": 0.8} | filler | rare[1])
    )
    whole = read_tokens(read_completion(body).tokens, ANSWERS)
    shorten_lists(body, Request((), kind="answer", question=Question("Feet?", ANSWERS)))
    short = read_completion(body).tokens
    assert read_tokens(short, ANSWERS) == whole
    assert "word30" not in short[0].alternatives
