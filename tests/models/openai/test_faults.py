import asyncio
import email.utils
import time
from pathlib import Path

import pytest
from aiohttp import web
from endpoint import completion, error, image_url, texts
from hypothesis import given
from hypothesis import strategies as st
from toy import decoded, label_by_colour

import myopia
from myopia.models.openai import model as endpoint_module
from myopia.models.openai.completions import read_completion
from myopia.models.openai.providers import provider_for
from myopia.models.openai.transport import classify, retry_delay

KEY = "sk-very/secret-0123456789"


@pytest.fixture(autouse=True)
def _short_backoff(monkeypatch):
    monkeypatch.setattr(endpoint_module, "FIRST_BACKOFF", 0.001)


def journal_text():
    return "".join(path.read_text() for path in Path("data/replies").rglob("*.jsonl"))


def sometimes(endpoint, fault, when):
    oracle = endpoint.script
    endpoint.script = lambda body: fault() if when(body) else oracle(body)


async def trickle(request):
    response = web.StreamResponse()
    await response.prepare(request)
    while True:
        await response.write(b" ")
        await asyncio.sleep(0.05)


async def half_a_body(request):
    response = web.StreamResponse(headers={"content-length": "500"})
    await response.prepare(request)
    await response.write(b'{"choices": [{"message": {"content": "POISON')
    request.transport.close()
    return response


PASSING_FAULTS = {
    "500": lambda: error(500, "POISON"),
    "529": lambda: error(529, "POISON"),
    "429": lambda: error(429, "POISON", {"retry-after": "0.01"}, code="rate_limit_exceeded"),
    "throttling in billing words": lambda: error(
        429, "POISON error-code#token-limit", code="insufficient_quota"
    ),
    "credit held by requests in flight": lambda: error(
        402, metadata={"limit_source": "openrouter_in_flight_budget"}
    ),
    "200 with an error": lambda: {"error": {"message": "POISON", "code": 429}},
    "200 with an error beside content": lambda: completion("POISON", "error"),
    "200 with no choices": lambda: {"choices": [], "usage": None},
    "200 while warming up": lambda: completion(None, None),
    "HTML": lambda: web.Response(text="<html>POISON</html>"),
    "blank": lambda: web.Response(text=" ", content_type="application/json"),
    "trickle": lambda: trickle,
    "half a body": lambda: half_a_body,
}


@pytest.mark.parametrize("name", PASSING_FAULTS)
def test_a_passing_fault_is_retried_and_never_stored(name, dataset, endpoint, model):
    sometimes(endpoint, PASSING_FAULTS[name], lambda _: len(endpoint.bodies) in (1, 5))
    timeout = {"timeout": 1} if name == "trickle" else {}
    assert myopia.run("tree", model | timeout, dataset)["correct"].all()
    assert len(endpoint.bodies) >= 26
    assert "POISON" not in journal_text()


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        (lambda: completion(None, refusal="yes, no"), "refused"),
        (lambda: completion("yes", "content_filter"), "filtered"),
        (lambda: error(400, "yes", code="data_inspection_failed"), "filtered"),
        (lambda: error(403, "yes", metadata={"reasons": ["violence"]}), "filtered"),
        (
            lambda: error(400, "Provider returned error", metadata={"raw": '{"code":"content_filter"}'}),
            "filtered",
        ),
        (lambda: completion("", "length", reasoning="yes"), "cut_off"),
        (lambda: completion("<think>yes", "length"), "cut_off"),
        (lambda: completion("yes</think>Hard to say."), "unmatched"),
    ],
)
def test_a_fault_of_one_image_is_scored_with_its_reason(fault, reason, dataset, endpoint, model):
    sometimes(endpoint, fault, lambda body: label_by_colour(image_url(body)) == 2)
    for _ in range(2):
        rows = myopia.run("tree", model, dataset)
        assert rows.groupby("label")["prediction"].max().tolist() == [0, 1, -1, 3]
        assert set(rows["reason"].dropna()) == {reason}
    assert endpoint.repeated == 0


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (lambda: error(429, type="insufficient_quota"), "out of credit"),
        (lambda: error(400, code="Arrearage"), "out of credit"),
        (lambda: error(402), "out of credit"),
        (lambda: error(401), "No key was sent"),
        (
            lambda: web.json_response([{"error": {"details": [{"quotaId": "RequestsPerDay"}]}}], status=429),
            "daily quota",
        ),
        (lambda: error(429, headers={"retry-after": "7200"}), "Come back after"),
    ],
)
def test_a_lasting_fault_stops_resumably(fault, words, dataset, endpoint, model):
    oracle = endpoint.script
    sometimes(endpoint, fault, lambda _: len(endpoint.bodies) > 5)
    with pytest.raises(myopia.MyopiaError, match=words):
        myopia.run("tree", model | {"concurrency": 1}, dataset)
    assert len(endpoint.bodies) == 6
    endpoint.script = oracle
    assert myopia.run("tree", model, dataset)["correct"].all()
    assert len(endpoint.bodies) == 25


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (lambda: error(404, "no such model"), "Check the model's id"),
        (lambda: web.Response(status=307, headers={"location": "/elsewhere"}), "base_url"),
        (lambda: error(400, "unknown field frobnicate"), "frobnicate.*extra_body"),
        (lambda: error(400, "height and width must be larger than 28"), "min_side"),
        (lambda: error(500, "runner crashed"), "min_side"),
        (lambda: completion("", "length"), "max_tokens: 4000"),
    ],
)
def test_the_preflight_names_the_fix_within_a_few_requests(fault, words, dataset, endpoint, model):
    endpoint.script = lambda _: fault()
    with pytest.raises(myopia.MyopiaError, match=words):
        myopia.run("tree", model, dataset)
    assert len(endpoint.bodies) <= 6
    assert decoded(image_url(endpoint.bodies[0])).width == 16


def test_a_server_failure_leaves_an_image_pending_and_the_rest_done(dataset, endpoint, model):
    oracle = endpoint.script
    sometimes(endpoint, lambda: error(502), lambda body: "bright" in texts(body)[0])
    with pytest.raises(myopia.MyopiaError, match="6 of 12 images are pending"):
        myopia.run("tree", model, dataset)
    endpoint.script, endpoint.bodies = oracle, []
    assert myopia.run("tree", model, dataset)["correct"].all()
    assert len(endpoint.bodies) == 6


def test_rejected_parameters_are_adapted_and_marked(dataset, endpoint, model):
    sometimes(
        endpoint, lambda: error(400, "'temperature' does not support 0.7"), lambda body: "temperature" in body
    )
    sometimes(endpoint, lambda: error(400, "Use 'max_completion_tokens'."), lambda body: "max_tokens" in body)
    rows = myopia.run("zero_shot", model, dataset)
    assert rows["correct"].all()
    assert len(endpoint.bodies) == 14
    assert endpoint.bodies[-1]["max_completion_tokens"] == 100
    assert all(
        marks == ["Off-protocol: toy ran at its own default, not at temperature 0.7."]
        for marks in rows["marks"]
    )


def test_a_declining_sentence_is_flagged_even_when_it_matches(dataset, endpoint, model):
    endpoint.script = lambda _: "I'm sorry, there is no way to tell."
    step = myopia.run("tree", model, dataset, limit=1)["steps"][0][0]
    assert (step["answer"], step["likely_refusal"]) == ("no", True)


def test_an_echoed_key_reaches_no_file_or_error(dataset, endpoint, model, monkeypatch):
    monkeypatch.setenv("MY_KEY", KEY)
    escaped = '{"error": {"message": "bad key %s"}}' % KEY.replace("/", "\\/")  # noqa: UP031
    endpoint.script = lambda _: (
        f"0 {KEY}" if len(endpoint.bodies) == 1 else web.Response(status=401, text=escaped)
    )
    with pytest.raises(myopia.MyopiaError, match=r"bad key \[key\].*Check the key in MY_KEY"):
        myopia.run("zero_shot", model | {"api_key_env": "MY_KEY"}, dataset)
    assert endpoint.headers[0]["authorization"] == f"Bearer {KEY}"
    assert "0 [key]" in journal_text()
    assert "secret" not in journal_text()


def test_a_key_goes_only_to_the_endpoint_that_it_was_named_for(dataset, endpoint, model, monkeypatch):
    for variable in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(variable, KEY)
    myopia.run("zero_shot", model | {"provider": "openai"}, dataset, limit=1)
    assert KEY not in str(endpoint.headers)
    assert provider_for("https://api.openai.com/v1").api_key_env == "OPENAI_API_KEY"
    assert provider_for("https://api.openai.com.example.org/v1").api_key_env is None
    assert provider_for("https://notopenrouter.ai/v1").api_key_env is None


def test_a_users_pattern_overrides_the_profile():
    body = {"error": {"message": "insufficient_quota"}}
    assert classify(429, body, {}, provider_for("http://127.0.0.1")).kind == "no_money"
    assert classify(429, body, {}, provider_for("http://127.0.0.1", {"wait": "quota"})).kind == "wait"
    assert classify(429, body, {}, provider_for("https://dashscope-intl.aliyuncs.com/v1")).kind == "wait"


def test_delay_hints():
    assert retry_delay({"retry-after-ms": "250", "retry-after": "9"}) == 0.25
    assert retry_delay({"retry-after": email.utils.formatdate(time.time() + 100)}) == pytest.approx(
        100, abs=30
    )
    assert retry_delay({}, '{"retryDelay": "7s"}') == 7
    assert [retry_delay({"retry-after": bad}) for bad in ("-1", "nan", "inf", "soon")] == [None] * 4


FIELDS = [
    "choices",
    "message",
    "content",
    "finish_reason",
    "usage",
    "cost",
    "prompt_tokens",
    "logprobs",
    "error",
    "text",
]
JSON = st.recursive(
    st.none() | st.floats() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(FIELDS), inner, max_size=4),
    max_leaves=8,
)


@given(JSON, JSON, JSON, st.sampled_from([200, 400, 429, 500]))
def test_any_body_is_a_reply_or_a_fault(content, logprobs, usage, status):
    body = {
        "choices": [{"message": {"content": content}, "logprobs": logprobs, "finish_reason": "stop"}],
        "usage": usage,
    }
    reply = read_completion(body)
    assert reply is None or (isinstance(reply.text, str | None) and (reply.cost or 0) >= 0)
    assert classify(status, content, {}, provider_for("http://127.0.0.1")).summary.startswith(
        f"HTTP {status}"
    )


def test_images_that_are_always_rejected_do_not_block_a_resume(dataset, endpoint, model):
    myopia.run("zero_shot", model, dataset, limit=1)
    sometimes(endpoint, lambda: error(400, "cannot read this"), lambda _: len(endpoint.bodies) <= 5)
    with pytest.raises(myopia.MyopiaError, match="4 of 12 images are pending"):
        myopia.run("zero_shot", model, dataset)


def test_a_proxys_web_page_is_never_stored_as_a_filtered_image(dataset, endpoint, model):
    endpoint.script = lambda _: web.Response(status=403, text="<html>Blocked by content_filter</html>")
    with pytest.raises(myopia.MyopiaError, match="HTTP 403"):
        myopia.run("zero_shot", model, dataset)
    assert journal_text() == ""


def test_a_complaint_cannot_remove_a_parameter_that_has_worked(dataset, endpoint, model):
    sometimes(
        endpoint, lambda: error(422, "bad image in {'temperature': 0.7}"), lambda _: len(endpoint.bodies) == 2
    )
    with pytest.raises(myopia.MyopiaError, match="1 of 12 images are pending"):
        myopia.run("zero_shot", model | {"concurrency": 1}, dataset)
    assert all("temperature" in body for body in endpoint.bodies)


def test_a_bug_in_a_users_method_loses_no_reply(dataset, endpoint, model):
    async def buggy(model, task, picture):
        await model.ask(task.request(myopia.Message("user", ("Which?", picture))))
        return myopia.Verdict(0 if len(endpoint.bodies) < 3 else int("not a number"))

    endpoint.delay = 0.1
    with pytest.raises(ValueError, match="not a number"):
        myopia.run(buggy, model, dataset)
    assert journal_text().count("\n") == len(endpoint.bodies) >= 3
