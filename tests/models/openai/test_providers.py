"""Mocks that behave as the providers' own documentation and source say."""

import pytest
from endpoint import completion, error, image_url, texts
from toy import label_by_colour

import myopia

NO_HOST = "No endpoints found that can handle the requested parameters"


@pytest.mark.parametrize("takes", ["max_completion_tokens", "thinking_budget"])
def test_dashscopes_thinking_stays_within_the_cap(takes, dataset, endpoint, model):
    def script(body):
        if refused := {"max_completion_tokens", "thinking_budget"} & body.keys() - {takes}:
            return error(400, f"The {refused.pop()} parameter is not supported")
        return completion("1", usage={"prompt_tokens": 9, "completion_tokens": body.get(takes, 3000)})

    endpoint.script = script
    rows = myopia.run("zero_shot", model | {"provider": "dashscope"}, dataset, limit=2)
    assert rows["output_tokens"].max() <= endpoint.bodies[-1]["max_tokens"] == 100


@pytest.mark.parametrize("name", ["google/gemini-3.7-flash", "anthropic/claude-opus-4.7", "qwen/qwen3-vl"])
def test_a_temperature_that_would_be_dropped_in_silence_is_not_claimed(name, dataset, endpoint, model):
    def script(body):
        is_refused = "claude" in name and "temperature" in body and body["provider"].get("require_parameters")
        return error(404, NO_HOST) if is_refused else "1"

    endpoint.script = script
    settings = {"id": name, "provider": "openrouter", "extra_body": {"provider": {"order": ["a"]}}}
    marks = myopia.run("zero_shot", model | settings, dataset, limit=1)["marks"][0]
    assert any("ran at its own default" in mark for mark in marks) == ("qwen" not in name)
    assert endpoint.bodies[-1]["provider"]["order"] == ["a"]


@pytest.mark.parametrize("server", ["vllm", "sglang"])
def test_a_checkpoints_samplers_are_turned_off_unasked_even_when_greedy(server, dataset, endpoint, model):
    def script(body):
        reply = completion("1" if body.get("repetition_penalty") == 1 else "2")
        reply["choices"][0] |= {"matched_stop": None} if server == "sglang" else {}
        return reply | ({"system_fingerprint": "vllm-0.21.0-tp2-a1b2c3d4"} if server == "vllm" else {})

    endpoint.script = script
    assert set(myopia.run("zero_shot", model, dataset, limit=3, temperatures=[0])["prediction"]) == {1}


def test_a_server_without_constraints_is_told_the_answers_in_words(dataset, endpoint, model):
    endpoint.script = lambda body: "red" if "nothing else: blue | " in texts(body)[-1] else "Perhaps red."
    rows = myopia.run("zero_shot_named", model | {"provider": "anthropic"}, dataset, limit=1)
    assert rows["steps"][0][0]["answer"] == "red"


@pytest.mark.parametrize(
    ("status", "said", "remedy"),
    [
        (429, "Your prepayment credits are depleted. Please go to AI Studio.", "out of credit"),
        (400, "Model only supports text input; received unsupported content type 'image_url'.", "no images"),
        (
            400,
            "Unsupported value: 'reasoning_effort' does not support 'none' with this model.",
            "such as low",
        ),
    ],
)
def test_a_lasting_fault_stops_with_its_remedy(status, said, remedy, dataset, endpoint, model):
    endpoint.script = lambda _: error(status, said)
    with pytest.raises(myopia.MyopiaError, match=remedy):
        myopia.run("tree", model | {"patience": 0.1}, dataset)
    assert len(endpoint.bodies) <= 3


@pytest.mark.parametrize("text", ["", "Let me think about"])
def test_many_cut_off_replies_are_named_with_the_cap_also_on_a_replay(text, dataset, endpoint, model, caplog):
    endpoint.script = lambda body: (
        completion(text, "length") if label_by_colour(image_url(body)) == 2 else "1"
    )
    for _ in range(2):
        caplog.clear()
        myopia.run("zero_shot", model, dataset)
        assert "3 of the 12 replies of toy were cut off by the token cap (100). Give it `max_" in caplog.text
    assert len(endpoint.bodies) == 12


def test_a_prompt_that_ollama_shortened_stops_the_run_and_its_reply_is_never_used(dataset, endpoint, model):
    ollama = model | {"provider": "ollama"}
    endpoint.script = lambda _: completion("1", usage={"prompt_tokens": 4, "completion_tokens": 1})
    with pytest.raises(myopia.MyopiaError, match="OLLAMA_CONTEXT_LENGTH"):
        myopia.run("zero_shot", ollama, dataset, limit=1)
    endpoint.script = lambda _: "2"
    assert myopia.run("zero_shot", ollama, dataset, limit=1)["prediction"].tolist() == [2]
