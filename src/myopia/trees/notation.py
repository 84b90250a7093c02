"""The forms that the cells of a trait may have. One that only looks like such a form is a doubt.

Ranges of numbers are cut where they overlap, so that no value fits two answers.
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from myopia.trees.traits import YES_NO, answer_key

ANY_ANSWER = {
    *("?", "??", "unknown", "not known", "not described", "not recorded", "no data", "n.d", "nan"),
    *("n/a", "#n/a", "na", "n.a", "inapplicable", "not applicable", "any", "variable", "varies"),
}
_DASHES = {"-", "--", "---"}
_TICKS = {"x", "×", "+", "✓", "✔", "√"}
_MARKS = (
    {tick: ["yes"] for tick in _TICKS}
    | {mark: ["no"] for mark in (*_DASHES, "0", "no", "✗", "✘")}
    | {mark: ["yes", "no"] for mark in ("+/-", "±")}
)
_CODES = {"1": "yes", "1.0": "yes", "y": "yes", "0": "no", "0.0": "no", "n": "no"}
_ASKS_FOR_A_VALUE = re.compile(r"\b(how|what|number of)\b|^(#|no\. |(\w+ )?which )|\b(number|count)$", re.I)
_SEPARATOR = re.compile(r"[,;/&\n]|(?<!more) or (?!more|less|fewer)")
_OTHER_JOINT = re.compile(r"[()\[\]{}*]| to | \+ |^(?:mostly|mainly) ")
_SET_OF_DIGITS = re.compile(r"[{(]\d([ ,]+\d)+[)}]")
_HEDGE = re.compile(
    r"(usually|typically|generally|often|sometimes|occasionally|rarely|seldom|probably|possibly|perhaps) |\?"
)
_UNCLEAR = re.compile(
    r"missing|null|nd|unk|tbd|unsure|uncertain|inapp|not s(ure|cored)|unspecified|undetermined|#[a-z/0]+[!?]"
)
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)([a-z]*(ary|ch|il|e|y|t|er))?"
_DATE = re.compile(rf"\d{{4}}-\d\d-\d\d.*|\d\d?-{_MONTH}", re.I)
_SEASON = re.compile(rf"{_MONTH}( to)? {_MONTH}")
_YES_OR_NO = {"both", "either", "maybe", "sometimes"}

MAX_SINGLE_MEASUREMENTS = 12

_NUMBER = r"-?\d{1,12}(?:\.\d{1,12})?"
_QUANTITY = re.compile(
    r"(?P<bound>[<>]=?|[≤≥]|(?:up )?to|at most|at least|under|over|(?:less|fewer|more) than)? ?"
    rf"(?P<low>{_NUMBER})(?:(?: ?[a-zµ]+)??(?: ?- ?| to )(?P<high>{_NUMBER}))?"
    r"(?P<plus>\+| or (?:more|less|fewer))?"
    r"[ -]?(?P<unit>(?:[^\W\d]|[%°/ \x22'])*?)(?P<open> or (?:more|less|fewer))?"
)
_LIKE_A_RANGE = re.compile(r"(c|ca|about)?[\W_]*\d[\d.,() ]*(-|to|±|\.\.)[-() ]*\d.*|\[[\d.,; -]+\]")
_SCALES = [{"mm": 1, "cm": 10, "m": 1000, "km": 10**6}, {"mg": 1, "g": 1000, "kg": 10**6}]
_MEASURE = re.compile(
    r"\b([µmck]?m|[mk]?g|inch|inches|ft|lbs?|oz|(?<=\d )in)\b|[%°]|\d[\x22']|\d\.\d"
    r"|\b(length|width|height|weight|mass|size|diameter|how (long|wide|tall|high|heavy|big|large))\b"
)
_AS_HYPHENS = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))


@dataclass
class Reading:
    """By the text of a cell: its answers, of which none means any, and why it cannot be trusted."""

    form: str
    answers: dict[str, list[str]]
    doubts: dict[str, str] = field(default_factory=dict)


def read_cells(question: str, cells: Collection[str]) -> Reading:
    keys = {cell: answer_key(cell) for cell in cells}
    known = set(keys.values()) - ANY_ANSWER
    may_be_yes_or_no = not _ASKS_FOR_A_VALUE.search(question)
    if may_be_yes_or_no and known & _TICKS and known <= {"", *_MARKS}:
        marks = _MARKS if known - {"", *_TICKS} else _MARKS | {"": ["no"]}
        return Reading("marks for yes and no", {cell: marks.get(key, []) for cell, key in keys.items()})

    no_answer = ANY_ANSWER if "+" in known else ANY_ANSWER | _DASHES
    written = {cell: _split(cell, no_answer) for cell in cells}
    alone = {*YES_NO, *(answer_key(_unbraced(each)) for cell in written.values() for each in cell)}
    alone |= {"0", "1"} if alone & {"0", "1"} else set()
    written = {cell: [part for each in own for part in _parted(each, alone)] for cell, own in written.items()}
    given = {each for own in written.values() for each in own}
    if may_be_yes_or_no and given and all(answer_key(each) in _CODES for each in given):
        coded = {cell: [_CODES[answer_key(each)] for each in own] for cell, own in written.items()}
        return Reading("1 or Y is yes, and 0 or N is no", coded)

    plain = {each for each in given if each == _unbraced(each)}  # what stands in braces is taken as it is
    pieces, doubts = _cut_ranges(question, plain)
    doubts |= _doubts(plain, alone, _third_answers(question, set(map(answer_key, given))))
    meant = {each: pieces.get(each, [_unbraced(each)]) for each in given}
    answers = {cell: [piece for each in own for piece in meant[each]] for cell, own in written.items()}
    doubts = {cell: doubts[each] for cell, own in written.items() for each in own if each in doubts}
    return Reading("ranges, cut where they overlap" if pieces else "as written", answers, doubts)


def _split(cell: str, no_answer: Collection[str]) -> list[str]:
    if _SET_OF_DIGITS.fullmatch(cell):
        return re.findall(r"\d", cell)
    answers = [each.strip() for each in re.split(r"\||(?<=}) ?& ?(?={)", cell) if each.strip()]
    return [] if any(answer_key(each) in no_answer for each in answers) else answers


def _unbraced(answer: str) -> str:
    return answer[1:-1].strip() if re.fullmatch(r"{(?!0\d+})[^{}]*}", answer) else answer


def _parted(answer: str, alone: Collection[str]) -> list[str]:
    """`red/white` is two answers if both also stand alone. `1/2` and `3,5` may be one number."""
    parts = [part.strip() for part in _SEPARATOR.split(answer) if part.strip()]
    are_answers = parts and all(answer_key(part) in alone for part in parts)
    return parts if are_answers and not re.search(r"[1-9][,/][1-9]", answer) else [answer]


def _third_answers(question: str, given: set[str]) -> set[str]:
    """Those that cannot be meant as answers of their own, since the trait is one of yes and no."""
    if _ASKS_FOR_A_VALUE.search(question):
        return _YES_OR_NO if given & set(YES_NO) else set()
    if given & set(YES_NO):
        return {*_YES_OR_NO, "usually", "rarely", *_TICKS, *_CODES}
    if given >= {"0", "1"}:
        is_closed = re.match(r"(is|are|does|do|has|can) ", question, re.I)
        return given - {"0", "1"} if is_closed else {*_YES_OR_NO, "01"}
    return set()


def _doubts(answers: Collection[str], alone: Collection[str], third: Collection[str]) -> dict[str, str]:
    keys = {answer: answer_key(answer) for answer in answers}
    listed = {key: {part.strip() for part in _SEPARATOR.split(key)} for key in keys.values()}
    # "long, thin" and "long, broad" may well be two answers, and so may "30 km/h" and "50 km/h".
    lists = [parts for key, parts in listed.items() if "," not in key and not _is_quantity(key)]
    recurring = {part for part, times in Counter(p for parts in lists for p in parts).items() if times > 1}
    doubts = {}
    for answer, key in keys.items():
        parts = {piece.strip() for part in listed[key] for piece in _OTHER_JOINT.split(part)} - {key}
        is_like_a_list = not _is_quantity(key) and any(part in alone or part in recurring for part in parts)
        as_it_is = f"If it is one answer, write {{{answer}}}."
        if _DATE.fullmatch(answer):
            doubts[answer] = 'may be a range that a spreadsheet made a date of. Write it as in "3 to 5".'
        elif _SEASON.fullmatch(key):
            doubts[answer] = f'is several months. List them, with "|" between them. {as_it_is}'
        elif _UNCLEAR.fullmatch(key):
            doubts[answer] = f'may mean "not known". Then write "?". {as_it_is}'
        elif key in third:
            doubts[answer] = 'would be offered as a third answer. Write "yes", "no" or "yes | no".'
        elif _HEDGE.search(key):
            doubts[answer] = 'holds only at times. List every possible answer, with "|" between them.'
        elif is_like_a_list or re.fullmatch(r"[({]\d+[)}]", key):
            doubts[answer] = f'may be several answers. Then put "|" between them. {as_it_is}'
    return doubts


class Range(NamedTuple):
    low: float
    high: float
    unit: str


def _is_quantity(text: str) -> bool:
    return _QUANTITY.fullmatch(text) is not None


def _cut_ranges(question: str, answers: Collection[str]) -> tuple[dict[str, list[str]], dict[str, str]]:
    """By answer, the pieces that it covers and any doubt. There are no pieces unless two ranges overlap.

    The counts 3-5 and 5-7 overlap. The measures 3-5 mm and 5-7 mm only touch.
    """
    texts = {answer: " ".join(answer.translate(_AS_HYPHENS).lower().split()) for answer in answers}
    words = " ".join([question.lower(), *(re.sub(r"(?<=\d)(?=[a-z])", " ", text) for text in texts.values())])
    is_count = "how many" in question.lower() or not _MEASURE.search(words)
    ranges = {answer: found for answer, text in texts.items() if (found := _range(text, is_count))}
    unread = [answer for answer in answers if answer not in ranges and re.search(r"\d", answer)]
    if all(low == high for low, high, _ in ranges.values()):
        if sum(low % 1 > 0 for low, _, _ in ranges.values()) > MAX_SINGLE_MEASUREMENTS:
            return {}, dict.fromkeys(ranges, 'is one measurement. Give the range, as in "3-7 mm".')
        unread = [answer for answer in unread if _LIKE_A_RANGE.fullmatch(texts[answer])]
        if len(set(ranges.values())) == len(ranges):  # or else one number is spelt twice, as 2 and 2.0
            ranges = {}
    if unread:
        doubt = 'cannot be read as a range. Write it as in "2.5-7 mm", "up to 3" or "8 or more".'
        return {}, dict.fromkeys(unread, doubt)
    ranges = _in_one_unit(ranges)
    if len({unit.removesuffix("s") for _, _, unit in ranges.values()} - {""}) > 1:
        return {}, dict.fromkeys(ranges, "is among ranges in other units. Use one unit for the trait.")
    pieces = _pieces(ranges, is_count)
    covered = [piece for own in pieces.values() for piece in own]
    return pieces if len(set(covered)) < len(covered) else {}, {}


def _range(text: str, is_count: bool) -> Range | None:
    if not (match := _QUANTITY.fullmatch(text)):
        return None
    low, high = float(match["low"]), float(match["high"] or match["low"])
    bound = (match["bound"] or match["plus"] or match["open"] or "").strip()
    left_out = is_count and (bound in ("<", ">", "under", "over") or bound.endswith("than"))
    if re.search(r"[>≥+]|least|over|more", bound):
        low, high = low + left_out, math.inf
    elif bound:
        low, high = -math.inf, high - left_out
    return Range(low, high, match["unit"].strip()) if low <= high else None


def _in_one_unit(ranges: dict[str, Range]) -> dict[str, Range]:
    units = {unit for _, _, unit in ranges.values()}
    scale = next((scale for scale in _SCALES if units and units <= scale.keys()), None)
    if scale is None:
        return ranges
    smallest = min(units, key=scale.__getitem__)
    factors = {unit: scale[unit] / scale[smallest] for unit in units}
    return {
        answer: Range(round(low * factors[unit], 9), round(high * factors[unit], 9), smallest)
        for answer, (low, high, unit) in ranges.items()
    }


def _pieces(ranges: Mapping[str, Range], is_count: bool) -> dict[str, list[str]]:
    unit = max((unit for _, _, unit in ranges.values()), default="")
    spans = {answer: (low, high + is_count) for answer, (low, high, _) in ranges.items()}
    wide = [(low, high) for low, high in spans.values() if low < high]
    cuts = pairwise(sorted({end for span in wide for end in span}))
    pieces = [(start, end) for start, end in cuts if any(low <= start and end <= high for low, high in wide)]

    def covered(low: float, high: float) -> list[tuple[float, float]]:
        if low < high:
            return [(start, end) for start, end in pieces if low <= start and end <= high]
        return [(start, end) for start, end in pieces if start <= low <= end] or [(low, high)]

    return {
        answer: [_in_words(start, end - is_count, unit) for start, end in covered(*span)]
        for answer, span in spans.items()
    }


def _in_words(low: float, high: float, unit: str) -> str:
    first, last, unit = f"{low:.12g}", f"{high:.12g}", f" {unit}".rstrip()
    if low == -math.inf:
        return f"up to {last}{unit}"
    if high == math.inf:
        return f"{first}{unit} or more"
    return f"{first}{unit}" if low == high else f"{first} to {last}{unit}"
