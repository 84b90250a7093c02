import json
import shutil
import ssl
import subprocess
from pathlib import Path

import pytest
from aiohttp import web
from endpoint import Endpoint, error, image_url
from PIL import Image
from toy import decoded

import myopia
from myopia.models.openai import model as endpoint_module
from myopia.models.openai.providers import provider_for

SECRET = 'gateway/"secret"-0123456789'
NO_HOST = "No endpoints found that can handle the requested parameters"


@pytest.fixture(autouse=True)
def _short_backoff(monkeypatch):
    monkeypatch.setattr(endpoint_module, "FIRST_BACKOFF", 0.001)


def journal_text():
    return "".join(path.read_text() for path in Path("data/replies").rglob("*.jsonl"))


@pytest.mark.parametrize(
    ("status", "words"),
    [
        (500, "height or width must be larger than factor:32"),
        (500, "model runner has unexpectedly stopped"),
        (400, "The image length and width do not meet the model restrictions"),
        (400, "image_too_small"),
    ],
)
def test_an_image_that_is_too_small_stops_the_run_before_any_is_bought(
    status, words, dataset, endpoint, model
):
    oracle = endpoint.script
    endpoint.script = lambda body: (
        error(status, words) if decoded(image_url(body)).width == 16 else oracle(body)
    )
    with pytest.raises(myopia.MyopiaError, match="--min-side"):
        myopia.run("zero_shot", model, dataset)
    assert {decoded(image_url(body)).width for body in endpoint.bodies} == {16}
    assert myopia.run("zero_shot", model, dataset, image={"min_side": 56})["correct"].all()


def test_the_preflight_finds_a_small_image_at_the_end_of_a_large_dataset(endpoint, model):
    for name in ("a", "b"):
        Path("many", name).mkdir(parents=True)
    Image.new("RGB", (40, 40)).save("usual.png")
    for number in range(2100):
        shutil.copyfile("usual.png", f"many/a/{number}.png")
    Image.new("RGB", (20, 20)).save("many/b/small.png")
    endpoint.script = lambda _: error(400, "image_too_small")
    with pytest.raises(myopia.MyopiaError, match="--min-side"):
        myopia.run("zero_shot", model, myopia.load_dataset("many"))
    assert [decoded(image_url(body)).width for body in endpoint.bodies] == [20]


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (lambda: web.Response(text="<html>\x1bSign\n in</html>"), "<html> Sign in</html>.*base URL"),
        (lambda: web.json_response("<html>Sign in</html>"), "<html>Sign in</html>.*base URL"),
        (lambda: {"error": "Unexpected endpoint or method. Returning 200 anyway"}, "base_url"),
        (lambda: error(500, "image input is not supported - hint: provide the mmproj"), "takes no images"),
        (lambda: error(404, "No endpoints found that support image input"), "takes no images"),
        (lambda: error(400, "toy is not a multimodal model"), "takes no images"),
        (lambda: error(404, NO_HOST), "require_parameters"),
    ],
)
def test_an_error_gives_the_remedy_for_its_cause(fault, words, dataset, endpoint, model):
    endpoint.script = lambda _: fault()
    with pytest.raises(myopia.MyopiaError, match=words) as raised:
        myopia.run("tree_search", model, dataset)
    assert "min_side" not in str(raised.value)


@pytest.mark.parametrize("ending", ["", "/v1/chat/completions/"])
def test_a_wrong_base_url_is_told_the_usual_form(ending, dataset, endpoint, model):
    with pytest.raises(myopia.MyopiaError, match="usually ends in /v1"):
        myopia.run("tree", model | {"base_url": endpoint.url.removesuffix("/v1") + ending}, dataset)


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_a_private_certificate_authority_is_told_the_variable_that_works(dataset, monkeypatch):
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out ca"
    names = ["-subj", "/CN=lab", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*command.split(), *names], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain("ca", "key")
    with Endpoint(lambda _: "0", tls=tls) as server:
        model = {"id": "toy", "base_url": server.url}
        with pytest.raises(myopia.MyopiaError, match=r"not trusted.*SSL_CERT_FILE"):
            myopia.run("zero_shot", model, dataset, limit=1)
        monkeypatch.setenv("SSL_CERT_FILE", "ca")
        assert myopia.run("zero_shot", model, dataset, limit=1)["prediction"][0] == 0


def test_https_to_a_plain_server_is_told_to_use_http(dataset, endpoint, model):
    with pytest.raises(myopia.MyopiaError, match="begin base_url with http://"):
        myopia.run("tree", model | {"base_url": endpoint.url.replace("http", "https")}, dataset)
    assert "unanswered" not in journal_text()


def test_a_connection_that_drops_after_sending_may_have_been_billed(dataset, endpoint, model):
    async def hang_up(request):
        request.transport.close()
        return web.Response()

    endpoint.script = lambda _: hang_up if len(endpoint.bodies) == 1 else "0"
    myopia.run("zero_shot", model, dataset, limit=1)
    assert journal_text().count("unanswered") == 1


@pytest.mark.parametrize(
    ("status", "words"), [(403, "You are not allowed to request logprobs from this model"), (404, NO_HOST)]
)
def test_a_refusal_of_logprobs_is_no_bad_key_or_model(status, words, dataset, endpoint, model):
    oracle = endpoint.script
    endpoint.script = lambda body: error(status, words) if "logprobs" in body else oracle(body)
    rows = myopia.run("tree_search", model | {"provider": "openai"}, dataset, limit=2)
    assert rows["correct"].all()
    assert "temperature" in endpoint.bodies[-1]


def test_an_image_that_gemini_filters_is_asked_once(dataset, endpoint, model):
    endpoint.script = lambda _: {"choices": [{"finish_reason": "content_filter: PROHIBITED_CONTENT"}]}
    assert myopia.run("zero_shot", model, dataset, limit=1)["reason"][0] == "filtered"
    assert len(endpoint.bodies) == 1


def test_headers_are_sent_and_never_stored_or_part_of_a_key(dataset, endpoint, model, monkeypatch):
    monkeypatch.setenv("GATEWAY", SECRET)
    endpoint.script = lambda _: f"0 {SECRET}" if len(endpoint.bodies) == 1 else error(401, f"bad {SECRET}")
    gated = model | {"headers": {"Api-Key": "GATEWAY"}, "concurrency": 1}
    rows = myopia.run("zero_shot", gated, dataset, limit=1)
    assert endpoint.headers[0]["api-key"] == SECRET
    assert "authorization" not in endpoint.headers[0]
    assert "secret" not in journal_text() + json.dumps(rows.to_dict(), default=str)
    myopia.run("zero_shot", model, dataset, limit=1)
    assert len(endpoint.bodies) == 1
    with pytest.raises(myopia.MyopiaError, match=r"bad \[key\].*Check the key in GATEWAY"):
        myopia.run("zero_shot", gated, dataset)


@pytest.mark.parametrize(
    ("headers", "words"),
    [
        ({"api-key": SECRET}, "never the value"),
        ({"api-key": "NOT_SET_ANYWHERE"}, "NOT_SET_ANYWHERE is not set"),
        ({f"api-key: {SECRET}": "A"}, "a header's name"),
        ({"Content-Length": "A"}, "cannot be set"),
    ],
)
def test_a_bad_header_is_refused_without_its_value(headers, words, dataset, endpoint, model):
    with pytest.raises(myopia.MyopiaError, match=words) as raised:
        myopia.run("zero_shot", model | {"headers": headers}, dataset)
    assert "secret" not in str(raised.value)
    assert not endpoint.bodies


@pytest.mark.parametrize(
    ("host", "variable"),
    [
        ("eu.api.openai.com", "OPENAI_API_KEY"),
        ("cn-hongkong.dashscope.aliyuncs.com", "DASHSCOPE_API_KEY"),
        ("ws-12ab.ap-southeast-1.maas.aliyuncs.com", "DASHSCOPE_API_KEY"),
        ("notapi.openai.com", None),
        ("dashscope.oss-cn-beijing.aliyuncs.com", None),
    ],
)
def test_a_providers_other_hosts_get_its_profile(host, variable):
    assert provider_for(f"https://{host}/v1").api_key_env == variable
