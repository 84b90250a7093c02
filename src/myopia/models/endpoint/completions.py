"""Reading the body of a chat completion. Only what the model itself said becomes a reply's text."""

import math
from collections.abc import Mapping
from typing import Any

from myopia.models.interface import Outcome, Reply
from myopia.models.thinking import ends_in_thinking, split_thinking


def read_completion(body: Mapping[str, Any]) -> Reply | None:
    """The reply in a body that carries no error, or None if it holds none and must be asked for again."""
    choice = first_choice(body)
    message = choice.get("message")
    finish = choice.get("finish_reason")
    if finish in ("error", "abort") or not (isinstance(message, dict) or finish == "content_filter"):
        return None
    message = _mapping(message)
    content, thought_parts = _content(message.get("content"))
    # Half an emoji, from a reply cut in the middle of one, cannot be written as UTF-8.
    text, thought = split_thinking(content and content.encode(errors="replace").decode())
    thoughts = [message.get("reasoning") or message.get("reasoning_content"), thought_parts, thought]
    outcome: Outcome = "answered"
    if finish == "content_filter":
        outcome = "filtered"
    elif message.get("refusal") or finish == "refusal":
        outcome = "refused"
    elif not (text or "").strip():
        if finish == "length" or ends_in_thinking(content or ""):
            outcome = "cut_off"
        elif finish is None or (
            content is None and _mapping(body.get("usage")).get("completion_tokens") == 0
        ):
            return None  # a model that is still warming up
    served = " via ".join(str(body[name]) for name in ("model", "provider") if body.get(name))
    return Reply(
        text=text if outcome == "answered" else None,
        outcome=outcome,
        truncated=finish == "length" or None,
        thinking="\n".join(part for part in thoughts if isinstance(part, str) and part) or None,
        first_tokens=None if thought or outcome != "answered" else _first_tokens(choice),
        served=served or None,
        raw=body,
        **read_usage(body),
    )


def first_choice(body: Mapping[str, Any]) -> Mapping[str, Any]:
    choices = body.get("choices")
    return _mapping(choices[0]) if isinstance(choices, list) and choices else {}


def read_usage(body: Mapping[str, Any]) -> dict[str, Any]:
    usage = _mapping(body.get("usage"))
    prompt, completion, total = (
        _amount(usage.get(f"{name}_tokens")) for name in ("prompt", "completion", "total")
    )
    if prompt is not None and total is not None:
        completion = max(completion or 0, total - prompt)  # some gateways count thinking only in the total
    cost = _amount(usage.get("cost"))
    if cost is not None and usage.get("is_byok"):
        cost += _amount(_mapping(usage.get("cost_details")).get("upstream_inference_cost")) or 0
    return {
        "input_tokens": None if prompt is None else int(prompt),
        "output_tokens": None if completion is None else int(completion),
        "cost": cost,
    }


def _content(content: object) -> tuple[str | None, str | None]:
    if not isinstance(content, list):
        return (content if isinstance(content, str) else None), None
    parts = [_mapping(part) for part in content]
    texts = [
        part["text"]
        for part in parts
        if part.get("type", "text") == "text" and isinstance(part.get("text"), str)
    ]
    thoughts = [part["thinking"] for part in parts if isinstance(part.get("thinking"), str)]
    return "".join(texts), "\n".join(thoughts) or None


def _first_tokens(choice: Mapping[str, Any]) -> dict[str, float] | None:
    """The alternatives for the first token that is more than punctuation."""
    positions = _mapping(choice.get("logprobs")).get("content")
    for position in map(_mapping, positions if isinstance(positions, list) else []):
        alternatives = position.get("top_logprobs")
        if isinstance(alternatives, list) and any(c.isalnum() for c in str(position.get("token"))):
            found = {str(a.get("token")): a.get("logprob") for a in map(_mapping, alternatives)}
            return {
                t: min(p, 0.0) for t, p in found.items() if isinstance(p, int | float) and p > -9999
            } or None
    return None


def _mapping(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}


def _amount(value: object) -> float | None:
    return value if isinstance(value, int | float) and 0 <= value < 1e15 and math.isfinite(value) else None
