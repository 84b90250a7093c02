"""A fixed tree in which each branch follows from the answer to one question, by a threshold."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from myopia.trees.tree import Leaf, Node, Question, Tree

OTHERWISE = "otherwise"


@dataclass(frozen=True)
class Rule:
    """It holds if `answers` are together more than `times` as likely as `rivals`.

    With no rivals, it holds if the model's answer is one of `answers`.
    """

    question: Question
    answers: tuple[str, ...]
    rivals: tuple[str, ...] = ()
    times: float = 1.0

    @property
    def in_words(self) -> str:
        if not self.rivals:
            return _either(self.answers)
        more = "likelier than" if self.times == 1 else f"over {self.times:,.10g} times as likely as"
        rivals = "the other answers together" if self.against_the_rest else _either(self.rivals)
        return f"{_either(self.answers)} is {more} {rivals}"

    @property
    def against_the_rest(self) -> bool:
        return len(self.rivals) > 1 and len(self.answers) + len(self.rivals) == len(self.question.answers)


@dataclass(frozen=True)
class End:
    label: int
    confidence: float | None = None


@dataclass(frozen=True)
class Fork:
    rule: Rule
    then: Fork | End
    otherwise: Fork | End


def as_plain_tree(root: Fork, names: Mapping[int, str]) -> Tree:
    """For showing and checking: each rule, in words, is a lead that holds the answers which it favours."""

    def plain(node: Fork | End) -> Any:
        if isinstance(node, End):
            return Leaf(node.label)
        rule = node.rule
        others = tuple(answer for answer in rule.question.answers if answer not in rule.answers)
        children = {rule.in_words: plain(node.then), OTHERWISE: plain(node.otherwise)}
        return Node(rule.question.text, children, {rule.in_words: rule.answers, OTHERWISE: others})

    return Tree(plain(root), names=names)


def _either(answers: tuple[str, ...]) -> str:
    return " or ".join(f'"{answer}"' for answer in answers)
