"""Sorting a response that is not a reply: retry, this image only, stop, or a mistake in the config."""

import email.utils
import json
import math
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from myopia.models.interface import Outcome, Reply
from myopia.models.journal.lines import within
from myopia.models.openai.completions import read_completion
from myopia.models.openai.providers import Provider

FaultKind = Literal[
    "retry",
    "maybe_billed",  # retry, but the server may have done the work
    "wait",
    "refused",
    "filtered",
    "cut_off",
    "no_money",
    "daily_quota",
    "bad_key",
    "wrong_address",
    "untrusted",  # the server's certificate
    "no_images",
    "too_small",
    "rejected",
]
ONE_IMAGE: dict[FaultKind, Outcome] = {"refused": "refused", "filtered": "filtered", "cut_off": "cut_off"}
BY_WORDING: tuple[FaultKind, ...] = (
    "wait",
    "daily_quota",
    "no_money",
    "refused",
    "filtered",
    "cut_off",
    "bad_key",
)
# Mistakes in the config, which servers report under any status.
BY_COMPLAINT: tuple[FaultKind, ...] = ("wrong_address", "no_images", "too_small")
BY_STATUS: dict[int, FaultKind] = {
    **dict.fromkeys([301, 302, 303, 307, 308, 404, 405], "wrong_address"),
    **dict.fromkeys([401, 403], "bad_key"),
    **dict.fromkeys([408, 409, 425, 499], "retry"),
    **dict.fromkeys([429, 529], "wait"),
    402: "no_money",
}
MAX_QUOTED_CHARACTERS = 300


@dataclass(frozen=True)
class Fault:
    kind: FaultKind
    summary: str  # the status and the server's own words
    delay: float | None = None
    body: str = ""
    complaint: str = ""  # the part of the body that says what is wrong, without any echo of the request
    status: int | None = None  # None where no response came
    is_foreign: bool = False  # the body is not JSON, so something other than the API wrote it
    refuses_parameter: bool = False  # without saying which


def read_response(status: int, body: Any, headers: Mapping[str, str], provider: Provider) -> Reply | Fault:
    """What a response amounts to. `body` is the parsed JSON, or the text where it is not JSON."""
    is_sound = status == 200 and isinstance(body, dict) and not embedded_error(body)
    if is_sound and (reply := read_completion(body)):
        return reply
    fault = classify(status, body, headers, provider)
    if fault.kind in ONE_IMAGE:
        return Reply(outcome=ONE_IMAGE[fault.kind], raw={"error": fault.summary})
    return fault


def embedded_error(body: Any) -> Any:
    """The error that a body carries, wherever the provider puts it."""
    return within(body, "error") or within(body, "choices", 0, "error") or within(body, 0, "error")


def classify(status: int, body: Any, headers: Mapping[str, str], provider: Provider) -> Fault:
    error = embedded_error(body)
    details = error or body
    text = details if isinstance(details, str) else json.dumps(details)
    is_foreign = isinstance(body, str) and bool(body.strip())
    if status == 200 and not error:
        shape = "no reply in it" if isinstance(body, dict) else "a body that is not a chat completion"
        summary = f"HTTP 200 with {shape}: {_quoted(text) or '(blank)'}"
        return Fault("maybe_billed", summary, status=status, is_foreign=is_foreign)
    message = within(details, "message") or within(details, "detail") or text
    summary = f"HTTP {status}: {_quoted(str(message))}"
    if status == 200:
        inner = str(within(error, "code"))
        status = int(inner) if re.fullmatch(r"[45]\d\d", inner) else 429 if "rate_limit" in inner else 200
    delay = retry_delay(headers, text)
    kind = BY_STATUS.get(status, "rejected" if 400 <= status < 500 else "retry")
    if status == 200:
        kind = "maybe_billed"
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
    return Fault(kind, summary, delay, text, complaint, status, is_foreign, refuses_parameter)


def _says(pattern: re.Pattern[str], text: str) -> bool:
    return re.search(pattern.pattern, text, re.IGNORECASE) is not None


def _quoted(text: str) -> str:
    """The start of a server's words, on one line and with nothing that a terminal would obey."""
    start = " ".join(text[: 10 * MAX_QUOTED_CHARACTERS].split())[:MAX_QUOTED_CHARACTERS]
    return "".join(character for character in start if character.isprintable())


def _complaint(details: Any) -> str:
    if isinstance(details, list):
        return " ".join(map(_complaint, details[:10]))
    if not isinstance(details, dict):
        return str(details)
    telling = ("message", "code", "error_type", "param", "detail", "loc", "msg", "metadata", "raw")
    return " ".join(_complaint(details[name]) for name in telling if name in details)


def retry_delay(headers: Mapping[str, str], body: str = "") -> float | None:
    hint = headers.get("retry-after", "")
    in_body = re.search(r'"retryDelay": "([\d.]+)s"', body)
    for text, unit in [(headers.get("retry-after-ms"), 0.001), (hint, 1), (in_body and in_body[1], 1)]:
        try:
            seconds = float(text or "") * unit
        except ValueError:
            continue
        if math.isfinite(seconds) and seconds >= 0:
            return seconds
    try:
        return max(0.0, email.utils.parsedate_to_datetime(hint).timestamp() - time.time())
    except (ValueError, OverflowError):
        return None
