"""Cutting a list of a thousand likely tokens down to what can bear on the answer, before it is stored."""

import re
import string
from functools import lru_cache
from typing import Any

from myopia.models.interface import Request
from myopia.models.journal.lines import within

ALWAYS_KEPT = 25


def shorten_lists(body: Any, request: Request) -> None:
    """Keeps the likeliest, those that begin or go on with an answer, and the last, which bounds the rest."""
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
