"""The paper's parsers, for which any mention of an answer is that answer. Ours is in `strict_reading`."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from myopia.config.schema import Matcher
from myopia.data.class_lookup import without_prefixes

# These scripts put no spaces between words, so their characters neither need a boundary nor break one.
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")
_FINAL_ANSWER = re.compile(r"final answer:\s*(\d+)", re.IGNORECASE)
_STEP_HEADER = re.compile(r"step\s*[:#]?\s*\Z", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"\b\d+\b")
_DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
NUMERALS = {name: str(value) for value, name in enumerate(_DIGITS)}
_MAX_DIGITS = 100  # int() refuses very long runs, and no class id has them


def word_starts(phrase: str, text: str) -> Iterator[int]:
    """Where a phrase stands in a text with no word character directly before or after, in any case."""
    phrase, text = phrase.lower(), text.lower()
    start = text.find(phrase)
    while start >= 0:
        before, after = text[max(0, start - 1) : start], text[start + len(phrase) : start + len(phrase) + 1]
        if not (_joined(before, phrase[:1]) or _joined(after, phrase[-1:])):
            yield start
        start = text.find(phrase, start + 1)


def has_word(phrase: str, text: str) -> bool:
    return next(word_starts(phrase, text), None) is not None


def _joined(neighbour: str, edge: str) -> bool:
    return (neighbour.isalnum() or neighbour == "_") and not _UNSPACED.search(neighbour + edge)


def match_answer(reply: str | None, answers: Sequence[str], rule: Matcher = "archive") -> str | None:
    """The archive's rule takes the answer that starts earliest; the card's takes the longest."""
    if not reply:
        return None
    if reply in answers:
        return reply
    starts = {a: start for a in answers if (start := next(word_starts(a, reply), None)) is not None}
    if rule == "card":
        return max(starts, key=len, default=None)
    return min(starts, key=lambda answer: (starts[answer], -len(answer)), default=None)


def mentions(text: str, answers: Collection[str]) -> list[str]:
    """In their order. One that overlaps an earlier or longer one does not count, as "no" in "no entry"."""
    found, covered_to = [], 0
    for start, _, answer in sorted((at, -len(a), a) for a in answers for at in word_starts(a, text)):
        if start >= covered_to:
            found.append(answer)
            covered_to = start + len(answer)
    return found


def holds_several_answers(reply: str | None, answers: Collection[str]) -> bool:
    return reply is not None and reply not in answers and len(set(mentions(reply, answers))) > 1


def holds_several_numbers(reply: str | None, allowed: Collection[int]) -> bool:
    return _several_among(re.findall(r"\d+", reply or ""), allowed)


def holds_several_class_ids(reply: str | None, classes: Mapping[int, str]) -> bool:
    """A number in the name of the class that was given, as in "1: limit 30", is not another id."""
    label = parse_class_id(reply, classes)
    if reply is None or label is None:
        return False
    in_name = {digits.lstrip("0") for digits in re.findall(r"\d+", classes[label])}
    others = [digits for digits in re.findall(r"\d+", reply) if digits.lstrip("0") not in in_name]
    return _several_among([str(label), *others], classes)


def holds_several_final_answers(reply: str | None, class_ids: Collection[int]) -> bool:
    """Reasoning weighs several classes by design, so only the final answers count."""
    return _several_among(_FINAL_ANSWER.findall(reply or ""), class_ids)


def _several_among(numbers: Sequence[str], allowed: Collection[int]) -> bool:
    return len({_among(digits, allowed) for digits in numbers} - {None}) > 1


def parse_class_id(reply: str | None, class_ids: Collection[int]) -> int | None:
    """The first run of digits, if it is a class id."""
    digits = re.search(r"\d+", reply or "")
    return _among(digits.group(), class_ids) if digits else None


def class_spellings(classes: Mapping[int, str]) -> dict[str, int]:
    spellings = {name: label for label, name in reversed(list(classes.items()))}
    for name, label in list(spellings.items()):
        spellings.setdefault(name.replace("_", " "), label)
        if name.lower() in NUMERALS:
            spellings.setdefault(NUMERALS[name.lower()], label)
    for label, (_, name) in zip(classes, without_prefixes(list(classes.values())) or [], strict=False):
        spellings.setdefault(name.replace("_", " "), label)
        spellings.setdefault(name, label)
    return spellings


def parse_final_answer(reply: str | None, class_ids: Collection[int]) -> int | None:
    """The number after the first "Final answer:", else the last number that is not a step's."""
    text = reply or ""
    if final := _FINAL_ANSWER.search(text):
        return _among(final.group(1), class_ids)
    for number in reversed(list(_WHOLE_NUMBER.finditer(text))):
        if not _STEP_HEADER.search(text[max(0, number.start() - 10) : number.start()]):
            return _among(number.group(), class_ids)
    return None


def parse_option_number(reply: str | None, answers: Sequence[str]) -> str | None:
    digits = _WHOLE_NUMBER.search(reply or "")
    number = _among(digits.group(), range(1, len(answers) + 1)) if digits else None
    return None if number is None else answers[number - 1]


def _among(digits: str, allowed: Collection[int]) -> int | None:
    return int(digits) if len(digits) <= _MAX_DIGITS and int(digits) in allowed else None
