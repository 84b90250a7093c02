"""A fixed tree in which each branch follows from the answer to one question, by a threshold."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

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


def ends(node: Fork | End) -> Iterator[End]:
    if isinstance(node, End):
        yield node
    else:
        yield from ends(node.then)
        yield from ends(node.otherwise)


def as_plain_tree(root: Fork, names: Mapping[int, str]) -> Tree:
    """For showing: each rule, in words, is the answer that leads down its branch."""

    def plain(node: Fork) -> Node:
        branches = {node.rule.in_words: node.then, OTHERWISE: node.otherwise}
        children = {
            words: Leaf(child.label) if isinstance(child, End) else plain(child)
            for words, child in branches.items()
        }
        return Node(node.rule.question.text, children)

    return Tree(plain(root), names=names)


def _either(answers: tuple[str, ...]) -> str:
    return " or ".join(f'"{answer}"' for answer in answers)
