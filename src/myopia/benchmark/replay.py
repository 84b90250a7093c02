"""Following a logged walk down its tree, to find the step at which the true class was lost."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from myopia.benchmark.matching import has_word, match_answer, word_starts
from myopia.benchmark.tree import Leaf, Node, Question, Tree, node_path

Verdict = Literal["right", "wrong", "unparsed", "mismatch", "unscored"]
Outcome = Literal["correct", "unparsed", "mismatch", "recovered_right", "recovered_wrong", "wrong"]


class LoggedStep(NamedTuple):
    question: str
    reply: str | None
    answer: str | None = None
    read: bool = False  # `answer` is what the run itself read from the reply, so it is not read again


class Decision(NamedTuple):
    node: str | None
    depth: int | None
    question: str
    reply: str | None
    answer: str | None
    expected: str | None  # None where the true class is not under the node
    verdict: Verdict


class Replay(NamedTuple):
    outcome: Outcome
    decisions: list[Decision]


def replay(tree: Tree, label: int, steps: Iterable[LoggedStep]) -> Replay:
    """Steps after the first that is not right are still placed in the tree, but are never scored."""
    decisions = []
    outcome: Outcome = "correct"
    node: Node | Leaf | None = tree.root
    taken: tuple[str, ...] = ()
    for step in steps:
        on_true_path = outcome == "correct"
        if not isinstance(node, Node) or step.question != node.text:
            if on_true_path:
                decisions.append(
                    _unplaced(step, "mismatch")._replace(node=node_path(taken), depth=len(taken))
                )
                outcome = "mismatch"
            else:
                decisions.append(_unplaced(step, "unscored"))
            node = None
            continue
        answer = step.answer if step.read else _strict_reading(step.reply, node.question.answers)
        decision = _judge(node, taken, label, step.reply, answer)
        if not on_true_path:
            decision = decision._replace(verdict="unscored")
        elif decision.verdict == "unparsed":
            outcome = _lenient_outcome(node, label, step.reply)
        elif decision.verdict != "right":
            outcome = "wrong"
        decisions.append(decision)
        node = None if answer is None else node.children.get(answer)
        taken += (answer or "",)
    return Replay(outcome, decisions)


def judge(node: Node, taken: Sequence[str], label: int, reply: str | None, answer: str | None) -> Decision:
    """One answer on its own. A question that does not concern the true class has no right answer."""
    right_answers = node.answers_for(label)
    expected = right_answers[0] if right_answers else None
    verdict: Verdict
    if expected is None:
        verdict = "unscored"
    elif answer is None:
        verdict = "unparsed"
    else:
        verdict = "right" if answer in right_answers else "wrong"
    return Decision(node_path(taken), len(taken), node.text, reply, answer, expected, verdict)


def _unplaced(step: LoggedStep, verdict: Verdict) -> Decision:
    return Decision(None, None, step.question, step.reply, step.answer, None, verdict)


# The same few replies recur at each node.
_strict_reading = lru_cache(maxsize=65_536)(match_answer)
_judge = lru_cache(maxsize=65_536)(judge)


def _lenient_outcome(node: Node, label: int, reply: str | None) -> Outcome:
    answer = lenient_reading(reply, node.question)
    if answer is None:
        return "unparsed"
    return "recovered_right" if answer in node.answers_for(label) else "recovered_wrong"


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
_FEWEST_WORDS_IN_A_STATEMENT = 4


def lenient_reading(reply: str | None, question: Question) -> str | None:
    """The paper's "oracle re-parsing" of a reply that matched no answer. The first rule to apply wins."""
    text = (reply or "").lower()
    answers = question.answers
    if not text or any(hedge in text for hedge in _HEDGES):
        return None
    if "0" in answers and _NO_STROKES.search(text):
        return "0"
    return (
        _last_answer(_NUMBER_WORD.sub(lambda word: _NUMERALS[word.group()], text), answers)
        or next((shape for word, shape in _SHAPES.items() if word in text and shape in answers), None)
        or next((answer for answer in answers if _has_every_part(text, answer)), None)
        or (_implied_yes_or_no(text, question.text) if set(answers) == {"yes", "no"} else None)
    )


def _last_answer(text: str, answers: Sequence[str]) -> str | None:
    hits = [
        (start, -start - len(answer), answer) for answer in answers for start in word_starts(answer, text)
    ]
    last, scanned = None, 0
    for start, negated_end, answer in sorted(hits):
        if start >= scanned:
            last, scanned = answer, -negated_end
    return last


def _has_every_part(text: str, answer: str) -> bool:
    return "-" in answer and all(has_word(part, text) for part in answer.split("-"))


def _implied_yes_or_no(text: str, question: str) -> str | None:
    if any(negation in f" {text} " for negation in _NEGATIONS):
        return "no"
    is_statement = len(text.split()) >= _FEWEST_WORDS_IN_A_STATEMENT and not text.strip().startswith(
        _EVASIONS
    )
    return "yes" if is_statement and _content_words(text) & _content_words(question.lower()) else None


def _content_words(text: str) -> set[str]:
    return set(re.findall("[a-z]{3,}", text)) - _FUNCTION_WORDS - _SUBJECT_WORDS
