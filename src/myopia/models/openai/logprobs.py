"""Finding what bears on the answer in a completion's logprobs, which may also cover thinking and wrappers."""

import math
import re
import string
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Any

from myopia.models.interface import Request, Token
from myopia.models.journal.lines import within
from myopia.models.thinking import end_of_thinking, ends_in_thinking

MAX_TOKENS = 40  # more than any answer takes
NOT_LISTED = -9999  # OpenAI's value for a token outside the top 20
# What models put around an answer: special tokens such as GLM's <|begin_of_box|>, and tags.
_WRAPPER = re.compile(
    r"<[|｜][^<>\s]*[|｜]>|</?answer>|</s>|<end_of_turn>|<turn\|>|<eos>|\\boxed\{", re.IGNORECASE
)
_SPACE_SIGNS = str.maketrans("▁ĠĊ", "  \n")
ALWAYS_KEPT = 25


def answer_tokens(positions: object, text: str, thinking: str | None) -> list[Token]:
    """The tokens of `text`, from a choice's `logprobs.content`. Empty where they cannot be told apart."""
    if not isinstance(positions, list) or not all(isinstance(position, dict) for position in positions):
        return []
    spelt = [_spelling(position.get("token")) for position in positions]
    start = _start_of_answer("".join(spelt), text, thinking)
    if start is None:
        return []
    tokens = []
    for index, skipped in islice(_unwrapped(spelt, start), MAX_TOKENS):
        token = Token(spelt[index], _alternatives(positions[index].get("top_logprobs")))
        tokens.append(_without_prefix(token, skipped) if skipped else token)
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


def _unwrapped(spelt: Sequence[str], start: int) -> Iterator[tuple[int, str]]:
    """Each token that holds some of the answer, with the end of any tag that it begins with."""
    generated = "".join(spelt)
    hidden = set(range(start))
    for wrapper in _WRAPPER.finditer(generated, start):
        hidden.update(range(*wrapper.span()))
    begin = 0
    for index, token in enumerate(spelt):
        first_shown = next((place for place in range(begin, begin + len(token)) if place not in hidden), None)
        if first_shown is not None:
            yield index, generated[begin:first_shown]
        begin += len(token)


def _without_prefix(token: Token, prefix: str) -> Token:
    following = {
        text.removeprefix(prefix): logprob
        for text, logprob in token.alternatives.items()
        if text.startswith(prefix)
    }
    return replace(token, text=token.text.removeprefix(prefix), alternatives=following)


def _alternatives(listed: object) -> dict[str, float]:
    """Two tokens can decode to the same text, so their probabilities are added."""
    shares: dict[str, float] = {}
    for entry in listed if isinstance(listed, list) else []:
        logprob = entry.get("logprob") if isinstance(entry, dict) else None
        if isinstance(logprob, int | float) and NOT_LISTED < logprob < 1:
            text = _spelling(entry.get("token"))
            shares[text] = shares.get(text, 0) + math.exp(logprob)
    return {text: math.log(min(share, 1)) for text, share in shares.items() if share > 0}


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
