"""Reading the body of a chat completion. Only what the model itself said becomes a reply's text."""

import math
import re
import string
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from typing import Any

from myopia.models.interface import Outcome, Reply, Request, Token
from myopia.models.journal.files import amount, within
from myopia.models.thinking import end_of_thinking, ends_in_thinking, split_thinking

# Gemini adds its own reason ("content_filter: PROHIBITED_CONTENT"), and gateways pass that on alone.
_FILTERED = re.compile(
    r"content_filter|(image_)?(safety|prohibited_content|recitation)|blocklist|spii|sensitive", re.IGNORECASE
)
MAX_TOKENS = 40  # more than any answer takes
NOT_LISTED = -9999  # OpenAI's value for a token outside the top 20
# What models put around an answer: special tokens such as GLM's <|begin_of_box|>, and tags.
_WRAPPER = re.compile(
    r"<[|｜][^<>\s]*[|｜]>|</?answer>|</s>|<end_of_turn>|<turn\|>|<eos>|\\boxed\{", re.IGNORECASE
)
_SPACE_SIGNS = str.maketrans("▁ĠĊ", "  \n")
ALWAYS_KEPT = 25


def read_completion(body: Mapping[str, Any]) -> Reply | None:
    """The reply in a body that carries no error, or None if it holds none and must be asked for again."""
    choice = within(body, "choices", 0)
    message = within(choice, "message")
    finish = within(choice, "finish_reason")
    is_filtered = any(_FILTERED.match(str(why)) for why in (finish, within(choice, "native_finish_reason")))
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
        **_usage(body.get("usage")),
    )


def read_afresh(stored: Reply) -> Reply:
    """A journalled reply, with what the model said read from its raw body by today's rules."""
    fresh = read_completion(stored.raw) if isinstance(stored.raw, dict) else None
    if fresh is None:
        return stored
    said = ("text", "outcome", "thinking", "first_tokens", "tokens")
    return replace(stored, **{name: getattr(fresh, name) for name in said})


def _usage(usage: object) -> dict[str, Any]:
    counts = (amount(within(usage, f"{name}_tokens")) for name in ("prompt", "completion", "total"))
    prompt, completion, total = (None if count is None else int(count) for count in counts)
    if prompt is not None and total is not None:
        completion = max(completion or 0, total - prompt)  # some gateways count thinking only in the total
    cost = amount(within(usage, "cost"))
    if cost is not None and within(usage, "is_byok"):
        cost += amount(within(usage, "cost_details", "upstream_inference_cost")) or 0
    return {"input_tokens": prompt, "output_tokens": completion, "cost": cost}


def _content(content: object) -> tuple[str | None, str | None]:
    if not isinstance(content, list):
        return (content if isinstance(content, str) else None), None
    parts = [part for part in content if isinstance(part, dict)]
    texts = [part.get("text") for part in parts if part.get("type", "text") == "text"]
    # Mistral nests a thought's text in parts of its own.
    thoughts = [_content(part.get("thinking"))[0] for part in parts]
    return "".join(text for text in texts if isinstance(text, str)), "\n".join(filter(None, thoughts)) or None


def answer_tokens(positions: object, text: str, thinking: str | None) -> list[Token]:
    """The tokens of `text`, from a choice's `logprobs.content`. Empty where they cannot be told apart."""
    if not isinstance(positions, list) or not all(isinstance(position, dict) for position in positions):
        return []
    spelt = [_spelling(position.get("token")) for position in positions]
    generated = "".join(spelt)
    if (start := _start_of_answer(generated, text, thinking)) is None:
        return []
    hidden = set(range(start)).union(*(range(*each.span()) for each in _WRAPPER.finditer(generated, start)))
    tokens: list[Token] = []
    for position, token, end in zip(positions, spelt, accumulate(map(len, spelt)), strict=True):
        begin = end - len(token)
        shown = next((place for place in range(begin, end) if place not in hidden), None)
        if shown is not None and len(tokens) < MAX_TOKENS:
            tag = generated[begin:shown]  # the end of one that the token begins with
            tokens.append(Token(token.removeprefix(tag), _alternatives(position.get("top_logprobs"), tag)))
    return tokens


def _start_of_answer(generated: str, text: str, thinking: str | None) -> int | None:
    """Where the text begins in all that was generated, whose thinking may or may not carry tags."""
    start = end_of_thinking(generated)
    is_open = ends_in_thinking(generated)
    # Servers trim the text and drop special tokens from it, so only the other characters are compared.
    unwrapped = _blanked(generated)
    places = [place for place in range(start, len(generated)) if not unwrapped[place].isspace()]
    rest = "".join(unwrapped[place] for place in places)
    answer, thought = ("".join(_blanked(part).split()) for part in (text, thinking or ""))
    if not rest or not answer or (rest == thought != answer):
        return None
    if rest.endswith(answer) and (start or not is_open):
        before = len(rest) - len(answer)
        return places[before - 1] + 1 if before else start
    if not (thought or start or is_open):
        return 0
    if not start and thought and rest.startswith(thought):
        start, rest = places[len(thought) - 1] + 1, rest[len(thought) :]
    shared = min(len(rest), len(answer), 8)
    return start if shared and rest[:shared].lower() == answer[:shared].lower() else None


def _alternatives(listed: object, prefix: str) -> dict[str, float]:
    """Of those that have the prefix, what follows it. Two that decode to the same text are added up."""
    shares: dict[str, float] = {}
    for entry in listed if isinstance(listed, list) else []:
        logprob = entry.get("logprob") if isinstance(entry, dict) else None
        if isinstance(logprob, int | float) and NOT_LISTED < logprob < 1:
            text = _spelling(entry.get("token"))
            shares[text] = shares.get(text, 0) + math.exp(logprob)
    kept = (text for text, share in shares.items() if share > 0 and text.startswith(prefix))
    return {text.removeprefix(prefix): math.log(min(shares[text], 1)) for text in kept}


def _spelling(token: object) -> str:
    if not isinstance(token, str):
        return ""
    return token if _WRAPPER.fullmatch(token) else token.translate(_SPACE_SIGNS)


def _blanked(text: str) -> str:
    return _WRAPPER.sub(lambda wrapper: " " * len(wrapper[0]), text)


def shorten_lists(body: Any, request: Request) -> None:
    """Of a thousand likely tokens, keep the first few, any that bear on an answer, and the last, a bound."""
    positions = within(body, "choices", 0, "logprobs", "content")
    answers = request.question.answers if request.question else ()
    if request.kind == "lettered_answer":
        answers = tuple(string.ascii_uppercase[: len(answers)])
    beginnings, said = _beginnings(answers), ""
    for position in positions if isinstance(positions, list) else []:
        listed = within(position, "top_logprobs")
        if not (isinstance(listed, list) and all(isinstance(entry, dict) for entry in listed)):
            return
        position["top_logprobs"] = [
            {"token": entry.get("token"), "logprob": entry.get("logprob")}
            for rank, entry in enumerate(listed)
            if not ALWAYS_KEPT <= rank < len(listed) - 1
            or ((text := _letters(str(entry.get("token")))) and {text, said + text} & beginnings)
        ]
        said += _letters(str(position.get("token")))


@lru_cache(maxsize=1024)
def _beginnings(answers: tuple[str, ...]) -> frozenset[str]:
    return frozenset(whole[:end] for whole in map(_letters, answers) for end in range(1, len(whole) + 1))


@lru_cache(maxsize=65_536)
def _letters(text: str) -> str:
    return re.sub(r"[\W_ĠĊ]", "", text).lower()
