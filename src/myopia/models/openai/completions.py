"""Reading the body of a chat completion. Only what the model itself said becomes a reply's text."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from myopia.models.interface import Outcome, Reply
from myopia.models.journal.lines import amount, within
from myopia.models.openai.logprobs import answer_tokens
from myopia.models.thinking import ends_in_thinking, split_thinking

# Gemini adds its own reason ("content_filter: PROHIBITED_CONTENT"), and gateways pass that on alone.
_FILTERED = re.compile(
    r"content_filter|(image_)?(safety|prohibited_content|recitation)|blocklist|spii|sensitive", re.IGNORECASE
)


def read_completion(body: Mapping[str, Any]) -> Reply | None:
    """The reply in a body that carries no error, or None if it holds none and must be asked for again."""
    choice = first_choice(body)
    message = choice.get("message")
    finish = choice.get("finish_reason")
    is_filtered = any(_FILTERED.match(str(why)) for why in (finish, choice.get("native_finish_reason")))
    if not is_filtered and (finish in ("error", "abort") or not isinstance(message, dict)):
        return None
    content, thought_parts = _content(within(message, "content"))
    # Half an emoji, from a reply cut in the middle of one, cannot be written as UTF-8.
    text, thought = split_thinking(content and content.encode(errors="replace").decode())
    thoughts = [within(message, "reasoning") or within(message, "reasoning_content"), thought_parts, thought]
    thinking = "\n".join(part for part in thoughts if isinstance(part, str) and part) or None
    outcome: Outcome = "answered"
    if is_filtered:
        outcome = "filtered"
    elif within(message, "refusal") or finish == "refusal":
        outcome = "refused"
    elif not (text or "").strip():
        if finish == "length" or ends_in_thinking(content or ""):
            outcome = "cut_off"
        elif finish is None or (content is None and within(body, "usage", "completion_tokens") == 0):
            return None  # a model that is still warming up
    served = " via ".join(str(body[name]) for name in ("model", "provider") if body.get(name))
    text = text if outcome == "answered" else None
    tokens = answer_tokens(within(choice, "logprobs", "content"), text, thinking) if text else []
    return Reply(
        text=text,
        outcome=outcome,
        truncated=finish == "length" or None,
        thinking=thinking,
        first_tokens=next((dict(token.alternatives) for token in tokens if token.alternatives), None),
        tokens=tokens or None,
        served=served or None,
        raw=body,
        **read_usage(body),
    )


def read_afresh(stored: Reply) -> Reply:
    """A journalled reply, with what the model said read from its raw body by today's rules."""
    fresh = read_completion(stored.raw) if isinstance(stored.raw, dict) else None
    if fresh is None:
        return stored
    return replace(
        stored,
        text=fresh.text,
        outcome=fresh.outcome,
        thinking=fresh.thinking,
        first_tokens=fresh.first_tokens,
        tokens=fresh.tokens,
    )


def first_choice(body: Mapping[str, Any]) -> Mapping[str, Any]:
    choice = within(body, "choices", 0)
    return choice if isinstance(choice, dict) else {}


def read_usage(body: Mapping[str, Any]) -> dict[str, Any]:
    usage = body.get("usage")
    prompt, completion, total = (
        amount(within(usage, f"{n}_tokens")) for n in ("prompt", "completion", "total")
    )
    if prompt is not None and total is not None:
        completion = max(completion or 0, total - prompt)  # some gateways count thinking only in the total
    cost = amount(within(usage, "cost"))
    if cost is not None and within(usage, "is_byok"):
        cost += amount(within(usage, "cost_details", "upstream_inference_cost")) or 0
    return {
        "input_tokens": None if prompt is None else int(prompt),
        "output_tokens": None if completion is None else int(completion),
        "cost": cost,
    }


def _content(content: object) -> tuple[str | None, str | None]:
    if not isinstance(content, list):
        return (content if isinstance(content, str) else None), None
    parts = [part for part in content if isinstance(part, dict)]
    texts = [part.get("text") for part in parts if part.get("type", "text") == "text"]
    # Mistral nests a thought's text in parts of its own.
    thoughts = [_content(part.get("thinking"))[0] for part in parts]
    return "".join(text for text in texts if isinstance(text, str)), "\n".join(filter(None, thoughts)) or None
