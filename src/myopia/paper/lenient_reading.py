"""The paper's second, lenient reading of a reply that matched no answer."""

import re

from myopia.trees.matching import has_word, mentions
from myopia.trees.tree import Question

_HEDGES = (
    "cannot confidently",
    "unable to",
    "cannot determine",
    "can't determine",
    "not enough evidence",
    "too blurry to",
    "difficult to determine",
    "cannot identify",
    "unclear",
    "ambiguous",
    "cannot answer",
)
_NO_STROKES = re.compile(r"\bno\b.*\b(?:loop|line|segment|curve)s?\b")
_UNITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety", "hundred")
_NUMERALS = dict(zip(_UNITS + _TENS, map(str, [*range(11), *range(20, 101, 10)]), strict=True))
_NUMBER_WORD = re.compile(rf"\b(?:{'|'.join(_NUMERALS)})\b")
_SHAPES = {
    "circular": "circle",
    "triangular": "triangle",
    "octagonal": "octagon",
    "diamond-shaped": "diamond",
}
_NEGATIONS = (
    " not ",
    "n't ",
    "not a ",
    "not capable",
    "not typically",
    "not present",
    "rather than",
    "instead of",
)
_EVASIONS = ("i ", "it depends", "maybe")
_FUNCTION_WORDS = {"the", "and", "for", "with", "does", "have", "has", "are", "typically", "primarily"}
_SUBJECT_WORDS = {"object", "image", "digit", "animal"}
_MIN_WORDS_IN_A_STATEMENT = 4


def lenient_reading(reply: str | None, question: Question) -> str | None:
    """The paper's "oracle re-parsing" of a reply that matched no answer. The first rule to apply wins."""
    text = (reply or "").lower()
    answers = question.answers
    if not text or any(hedge in text for hedge in _HEDGES):
        return None
    if "0" in answers and _NO_STROKES.search(text):
        return "0"
    if mentioned := mentions(_NUMBER_WORD.sub(lambda word: _NUMERALS[word.group()], text), answers):
        return mentioned[-1]
    return (
        next((shape for word, shape in _SHAPES.items() if word in text and shape in answers), None)
        or next((answer for answer in answers if _has_every_part(text, answer)), None)
        or (_implied_yes_or_no(text, question.text) if set(answers) == {"yes", "no"} else None)
    )


def _has_every_part(text: str, answer: str) -> bool:
    return "-" in answer and all(has_word(part, text) for part in answer.split("-"))


def _implied_yes_or_no(text: str, question: str) -> str | None:
    if any(negation in f" {text} " for negation in _NEGATIONS):
        return "no"
    is_statement = len(text.split()) >= _MIN_WORDS_IN_A_STATEMENT and not text.strip().startswith(_EVASIONS)
    return "yes" if is_statement and _content_words(text) & _content_words(question.lower()) else None


def _content_words(text: str) -> set[str]:
    return set(re.findall("[a-z]{3,}", text)) - _FUNCTION_WORDS - _SUBJECT_WORDS
