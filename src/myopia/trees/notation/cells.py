"""The forms that the cells of a trait may have. One that only looks like such a form is a doubt."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from myopia.trees.notation.ranges import cut_ranges, is_quantity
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
    pieces, doubts = cut_ranges(question, plain)
    doubts |= _doubts(plain, alone, _third_answers(question, set(map(answer_key, given))))
    return Reading(
        "ranges, cut where they overlap" if pieces else "as written",
        {
            cell: [piece for each in own for piece in pieces.get(each, [_unbraced(each)])]
            for cell, own in written.items()
        },
        {cell: doubts[each] for cell, own in written.items() for each in own if each in doubts},
    )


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
    lists = [parts for key, parts in listed.items() if "," not in key and not is_quantity(key)]
    recurring = {part for part, times in Counter(p for parts in lists for p in parts).items() if times > 1}
    doubts = {}
    for answer, key in keys.items():
        parts = {piece.strip() for part in listed[key] for piece in _OTHER_JOINT.split(part)} - {key}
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
        elif re.fullmatch(r"[({]\d+[)}]", key) or (
            not is_quantity(key) and any(part in alone or part in recurring for part in parts)
        ):
            doubts[answer] = f'may be several answers. Then put "|" between them. {as_it_is}'
    return doubts
