"""Ranges of numbers, cut where they overlap, so that no value fits two answers."""

import math
import re
from collections.abc import Collection, Mapping
from itertools import pairwise
from typing import NamedTuple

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
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))


class Range(NamedTuple):
    low: float
    high: float
    unit: str


def is_quantity(text: str) -> bool:
    return _QUANTITY.fullmatch(text) is not None


def cut_ranges(question: str, answers: Collection[str]) -> tuple[dict[str, list[str]], dict[str, str]]:
    """By answer, the pieces that it covers and any doubt. There are no pieces unless two ranges overlap.

    The counts 3-5 and 5-7 overlap. The measures 3-5 mm and 5-7 mm only touch.
    """
    texts = {answer: " ".join(answer.translate(_DASHES).lower().split()) for answer in answers}
    is_count = "how many" in question.lower() or not _MEASURE.search(
        " ".join([question.lower(), *(re.sub(r"(?<=\d)(?=[a-z])", " ", text) for text in texts.values())])
    )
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
