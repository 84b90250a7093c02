"""One HTTP attempt, and what it came to: a reply, or a fault with its remedy. Only this module sees a key."""

import asyncio
import email.utils
import json
import math
import os
import re
import ssl
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import IO, Any, Literal, NamedTuple, cast

from pydantic_core import PydanticSerializationError, to_json

from myopia.io.escaping import one_line
from myopia.models.interface import Outcome, Reply, Request, Stopped
from myopia.models.journal.files import within
from myopia.models.openai.completions import read_completion
from myopia.models.openai.providers import Provider

Passing = Literal["retry", "wait", "maybe_billed"]  # after the last, the server may have done the work
OneImage = Literal["refused", "filtered", "cut_off"]  # stored as that image's reply
Rejection = Literal["rejected", "too_small"]  # the same request would fail again
Lasting = Literal["no_money", "daily_quota", "bad_key", "wrong_address", "untrusted", "no_images"]
FaultKind = Passing | OneImage | Rejection | Lasting

ONE_IMAGE: tuple[FaultKind, ...] = ("refused", "filtered", "cut_off")
BY_WORDING: tuple[FaultKind, ...] = ("wait", "daily_quota", "no_money", *ONE_IMAGE, "bad_key")
# Mistakes in the config, which servers report under any status.
BY_COMPLAINT: tuple[FaultKind, ...] = ("wrong_address", "no_images", "too_small")
BY_STATUS: dict[int, FaultKind] = {
    **dict.fromkeys([301, 302, 303, 307, 308, 404, 405], "wrong_address"),
    **dict.fromkeys([401, 403], "bad_key"),
    **dict.fromkeys([408, 409, 425, 499], "retry"),
    **dict.fromkeys([429, 529], "wait"),
    402: "no_money",
    200: "maybe_billed",
}
ADDRESS = "that base_url is the API's base URL, which usually ends in /v1 and never in /chat/completions."
LASTING_REMEDIES: dict[FaultKind, str] = {
    "wrong_address": f"Check the model's id, and {ADDRESS}",
    "no_money": "The account is out of credit or over its spending limit. Top it up.",
    "daily_quota": "The daily quota is used up. Come back tomorrow.",
    "no_images": "This model or server takes no images. Choose a vision model, and give llama.cpp --mmproj.",
    "untrusted": "If a private authority signed it, name that authority's PEM file in SSL_CERT_FILE.",
}
ENLARGE = "Enlarge the images with `image: {min_side: 56}` in the study, or --min-side."
SMALLEST_SAFE_SIDE = 32
MAX_QUOTED_CHARACTERS = 300
MAX_RESPONSE_BYTES = 20_000_000
SECONDS_FOR_A_FILE = 3600.0
SHORTEST_SECRET = 8  # placeholders such as "EMPTY" are words that a reply may hold


@dataclass(frozen=True)
class Fault:
    kind: FaultKind
    summary: str  # the status and the server's own words
    status: int | None = None  # None where no response came
    delay: float | None = None
    complaint: str = ""  # the part of the body that says what is wrong, without any echo of the request
    is_web_page: bool = False  # something other than the API answered with a 200
    refuses_parameter: bool = False  # without saying which


def read_response(status: int, body: Any, headers: Mapping[str, str], provider: Provider) -> Reply | Fault:
    """What a response amounts to. `body` is the parsed JSON, or the text where it is not JSON."""
    is_sound = status == 200 and isinstance(body, dict) and not _embedded_error(body)
    if is_sound and (reply := read_completion(body)):
        return reply
    fault = classify(status, body, headers, provider)
    if fault.kind in ONE_IMAGE:
        return Reply(outcome=cast(Outcome, fault.kind), raw={"error": fault.summary})
    return fault


def classify(status: int, body: Any, headers: Mapping[str, str], provider: Provider) -> Fault:
    error = _embedded_error(body)
    details = error or body
    text = details if isinstance(details, str) else json.dumps(details)
    if status == 200 and not error:
        summary = f"HTTP 200 with no reply in it: {quoted(text) or '(blank)'}"
        return Fault("maybe_billed", summary, status, is_web_page=text is body and bool(text.strip()))
    message = within(details, "message") or within(details, "detail") or text
    summary = f"HTTP {status}: {quoted(str(message))}"
    if status == 200:
        inner = str(within(error, "code"))
        status = int(inner) if re.fullmatch(r"[45]\d\d", inner) else 429 if "rate_limit" in inner else 200
    delay = retry_delay(headers, text)
    kind = BY_STATUS.get(status, "rejected" if 400 <= status < 500 else "retry")
    if status == 503 and (delay is not None or re.search("overloaded|busy", text)):
        kind = "wait"
    if status < 500:
        worded = (k for k in BY_WORDING if _says(getattr(provider, k), text))
        # These three are stored for good, so a proxy's web page must not be able to give them.
        is_about_the_image = bool(error) and status in (200, 400, 403, 422)
        kind = next((k for k in worded if is_about_the_image or k not in ONE_IMAGE), kind)
    complaint = _complaint(details)
    refuses_parameter = _says(provider.unnamed_parameter, complaint)
    is_forbidden = status == 403 and kind == "bad_key"
    if is_forbidden or kind in ("retry", "maybe_billed", "rejected", "wrong_address"):
        kind = next((k for k in BY_COMPLAINT if _says(getattr(provider, k), complaint)), kind)
        if refuses_parameter or _says(provider.no_logprobs, complaint):
            kind = "rejected"
    return Fault(kind, summary, status, delay, complaint, refuses_parameter=refuses_parameter)


def retry_delay(headers: Mapping[str, str], body: str = "") -> float | None:
    after = headers.get("retry-after", "")
    in_body = re.search(r'"retryDelay": "([\d.]+)s"', body)
    for text, unit in [(headers.get("retry-after-ms"), 0.001), (after, 1), (in_body and in_body[1], 1)]:
        try:
            seconds = float(text or "") * unit
        except ValueError:
            continue
        if 0 <= seconds < math.inf:
            return seconds
    try:
        return max(0.0, email.utils.parsedate_to_datetime(after).timestamp() - time.time())
    except (ValueError, OverflowError):
        return None


def hint(fault: Fault, request: Request) -> str:
    """For a fault that may pass, or may concern one image. Empty where there is nothing to add."""
    if fault.status is None:
        if _says("wrong.version.number|record.layer.failure", fault.summary):
            return "The server does not speak TLS: begin base_url with http://."
        return "Raise the model's `timeout` if it is just slow." if "timeout" in fault.summary else ""
    if fault.is_web_page:
        return f"A web page or a sign-in proxy answered, not the API. Check {ADDRESS}"
    if fault.refuses_parameter:
        return "For a reasoning model, which takes no temperature, remove `require_parameters`."
    if _says("reasoning.effort", fault.complaint):
        return "Set the lowest `reasoning_effort` that the model takes, such as low, and `max_tokens: 4000`."
    if _says("context", fault.complaint):
        return "Raise the server's context length."
    if request.picture and _says("too.large|exceeds", fault.complaint):
        return "Shrink the images with `image: {max_side: 1024}` in the study, or --max-side."
    return ENLARGE if fault.kind == "too_small" or may_be_too_small(fault, request) else ""


def may_be_too_small(fault: Fault, request: Request) -> bool:
    """A crash, or a vague complaint about an image, where the image is smaller than some models take."""
    names_the_image = fault.kind == "rejected" and _says("image|height|width|pixel", fault.complaint)
    if request.picture is None or not (fault.status == 500 or names_the_image):
        return False
    return min(request.picture.size) < SMALLEST_SAFE_SIDE


def quoted(text: str) -> str:
    """The start of a server's words, on one line and with nothing that a terminal would obey."""
    return one_line(text[:MAX_QUOTED_CHARACTERS]).strip()


def _embedded_error(body: Any) -> Any:
    """The error that a body carries, wherever the provider puts it."""
    return within(body, "error") or within(body, "choices", 0, "error") or within(body, 0, "error")


def _says(pattern: re.Pattern[str] | str, text: str) -> bool:
    return re.search(re.compile(pattern).pattern, text, re.IGNORECASE) is not None


def _complaint(details: Any) -> str:
    if isinstance(details, list):
        return " ".join(map(_complaint, details[:10]))
    if not isinstance(details, dict):
        return str(details)
    telling = ("message", "code", "error_type", "param", "detail", "loc", "msg", "metadata", "raw")
    return " ".join(_complaint(details[name]) for name in telling if name in details)


class Response(NamedTuple):
    status: int
    body: Any  # parsed JSON, or text
    headers: Mapping[str, str]


class Transport:
    def __init__(
        self, base_url: str, key_env: str | None, timeout: float, connections: int, envs: Mapping[str, str]
    ) -> None:
        """`envs` names, for each further header, the environment variable with its value."""
        import openai

        self.base_url = base_url
        self.timeout = timeout
        self._variables = {name.lower(): variable for name, variable in envs.items()}
        headers = {name: _secret(variable, f"{name} header") for name, variable in self._variables.items()}
        if key_env and "authorization" not in headers:
            self._variables["authorization"] = key_env
            headers["authorization"] = f"Bearer {_secret(key_env, 'API key')}"
        # A server that echoes "Bearer KEY" may leave the first word out.
        secrets = {part for value in headers.values() for part in (value, value.split()[-1])}
        self._secrets = sorted((s for s in secrets if len(s) >= SHORTEST_SECRET), key=len, reverse=True)
        # The SDK's own HTTP client, without the layer above it: that layer reads keys and organisation ids
        # from the environment, hides bodies that it cannot parse, and costs more CPU than all the rest.
        options: dict[str, Any] = {
            "timeout": openai.Timeout(None, connect=min(timeout, 10)),
            "limits": type(openai.DEFAULT_CONNECTION_LIMITS)(max_connections=connections, keepalive_expiry=4),
            "follow_redirects": False,
            "headers": {"user-agent": "myopia"} | headers,
        }
        try:
            self._client = openai.DefaultAioHttpClient(**options)
        except RuntimeError:  # conda-forge's build of the SDK lacks the faster aiohttp transport
            self._client = openai.DefaultAsyncHttpxClient(**options)
        self._base = self._client.build_request("POST", base_url).url
        self._chat_url = self.url("chat/completions")

    def url(self, path: str, **query: Any) -> Any:
        url = self._base.copy_with(path=f"{self._base.path.rstrip('/')}/{path}")
        return url.copy_merge_params(query) if query else url

    async def post(self, payload: Mapping[str, Any]) -> Response | Fault:
        headers = {"content-type": "application/json"}
        return await self.send("POST", self._chat_url, content=as_json(payload), headers=headers)

    async def send(
        self, method: str, url: Any, into: IO[bytes] | None = None, **more: Any
    ) -> Response | Fault:
        """With `into`, a good response's body goes to that file."""
        timeout = SECONDS_FOR_A_FILE if into or "files" in more else self.timeout
        request = self._client.build_request(method, url, **more)
        received = bytearray()
        try:
            async with asyncio.timeout(timeout):
                response = await self._client.send(request, stream=True)
                into = into if response.status_code == 200 else None
                keep = into.write if into else received.extend
                try:
                    async for chunk in response.aiter_bytes():
                        keep(chunk)
                        if len(received) > MAX_RESPONSE_BYTES:
                            return Fault("maybe_billed", "a response of more than 20 MB")
                finally:
                    await response.aclose()
                    del response.stream  # a reference cycle, which would keep the image until a collection
        except TimeoutError:
            return Fault("maybe_billed", f"no whole reply within the timeout of {timeout:g} s")
        except Exception as error:  # aiohttp's errors pass through the SDK only partly translated
            return self._connection_fault(error)
        return Response(response.status_code, {} if into else self.parse(received), response.headers)

    def parse(self, received: bytes | bytearray) -> Any:
        """JSON, or else text, with no key in it."""
        text = self._without_key(received.decode(errors="replace"))
        try:
            body = json.loads(text)
            return json.loads(self._without_key(json.dumps(body))) if self._secrets and "\\" in text else body
        except (ValueError, RecursionError):
            return text

    def lasting_remedy(self, fault: Fault) -> str:
        """Empty, unless it is a fault that no retry and no other image gets past."""
        if fault.kind == "bad_key" and self._variables:
            return f"Check the key in {' or '.join(self._variables.values())}."
        if fault.kind == "bad_key":
            return "No key was sent. Name the variable that holds it with api_key_env or --api-key-env."
        return LASTING_REMEDIES.get(fault.kind, "")

    async def close(self) -> None:
        await self._client.aclose()

    def _connection_fault(self, error: BaseException) -> Fault:
        causes = [error]
        while cause := causes[-1].__cause__ or causes[-1].__context__:
            causes.append(cause)
        if untrusted := [c for c in causes if isinstance(c, ssl.SSLCertVerificationError)]:
            return Fault("untrusted", f"its certificate is not trusted ({str(untrusted[-1])[:200]})")
        said = self._without_key(f"{type(error).__name__}: {error}")[:300]
        # The SDK calls every connection error of aiohttp's a ConnectTimeout, even one after sending.
        original = next((c for c in causes if type(c).__module__.startswith("aiohttp")), error)
        never_sent = re.search("Connector|Connect(ion)?Timeout|^ConnectError", type(original).__name__)
        return Fault("retry" if never_sent else "maybe_billed", f"the connection failed ({said})")

    def _without_key(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "[key]").replace(json.dumps(secret)[1:-1], "[key]")
        return text


def as_json(payload: Mapping[str, Any]) -> bytes:
    try:
        return to_json(payload)  # several times as fast on a photo's base64
    except PydanticSerializationError:  # a lone surrogate, as from a folder whose name is not UTF-8
        return json.dumps(payload).encode()


def _secret(variable: str, what: str) -> str:
    secret = os.environ.get(variable, "").strip()
    if not secret:
        raise Stopped(f"The environment variable {variable} is not set. Put the {what} in it.")
    if not (secret.isascii() and secret.isprintable()):
        raise Stopped(f"The key in {variable} holds a line break or another odd character. Copy it again.")
    return secret
