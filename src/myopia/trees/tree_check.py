"""Traps in a valid tree: the ways in which the paper's own trees lose accuracy."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from myopia.errors import shorten
from myopia.trees.matching import has_word
from myopia.trees.tree import Leaf, Node, Question, Tree, node_path

LONG_PATH = 10  # questions
_SLACK_OVER_BALANCED = 3  # many classes need long paths, even in a balanced tree
_MAX_SHOWN = 8
_PIECE = 4  # characters
_ASKS_FOR_NUMBER = re.compile(r"\b(how many|number of|count|(which|what) (digit|number))\b", re.IGNORECASE)


def tree_warnings(tree: Tree) -> list[str]:
    """One line for each trap, starting with the node's path."""
    checks = (_nested_answers, _digits_for_yes_no, _answers_in_question, _decides_nothing)
    warnings = [
        f"at {node_path([shorten(answer) for answer in answers])}: {warning}"
        for answers, node in tree.nodes()
        for check in checks
        if (warning := check(node))
    ]
    return [*warnings, *_dead_branches(tree.root, (), {}), *_long_chain(tree)]


def _dead_branches(node: Node, path: tuple[str, ...], given: dict[Question, str]) -> Iterator[str]:
    earlier = given.get(node.question)
    for answer, child in node.children.items():
        if earlier not in (None, answer):
            yield (
                f"at {node_path([shorten(each) for each in (*path, answer)])}: the branch is dead, "
                "since the same "
                f'question was answered "{earlier}" further up. Remove the second question.'
            )
        elif isinstance(child, Node):
            yield from _dead_branches(child, (*path, answer), given | {node.question: answer})


def _nested_answers(node: Node) -> str | None:
    found = _nested_pairs(list(node.offered.answers))
    pairs = [f'"{inner}" is inside "{outer}"' for inner, outer in islice(found, _MAX_SHOWN)]
    if not pairs:
        return None
    more = ", and more" if next(found, None) else ""
    return (
        f"one answer is inside another ({', '.join(pairs)}{more}). "
        "The paper's parser reads a reworded longer one as the shorter. Reword one of them."
    )


def _nested_pairs(answers: list[str]) -> Iterator[tuple[str, str]]:
    """Each answer is compared only with those that hold its rarest piece: a node may have thousands."""
    lowered = {answer: answer.lower() for answer in answers}
    sizes = {min(len(text), _PIECE) for text in lowered.values()}
    holders: dict[str, list[str]] = defaultdict(list)
    for answer, text in lowered.items():
        for piece in set().union(*(_pieces(text, size) for size in sizes)):
            holders[piece].append(answer)
    for inner, text in lowered.items():
        for outer in min((holders[piece] for piece in _pieces(text, min(len(text), _PIECE))), key=len):
            if outer != inner and text in lowered[outer] and (inner.isdecimal() or has_word(inner, outer)):
                yield inner, outer


def _pieces(text: str, size: int) -> set[str]:
    return {text[start : start + size] for start in range(len(text) - size + 1)}


def _digits_for_yes_no(node: Node) -> str | None:
    if set(node.children) != {"0", "1"} or _ASKS_FOR_NUMBER.search(node.text):
        return None
    return 'a yes/no question takes the answers 0 and 1, so "Yes" matches nothing. Use yes and no.'


def _answers_in_question(node: Node) -> str | None:
    echoed = [answer for answer in node.offered.answers if has_word(answer, node.text)]
    if not echoed:
        return None
    return (
        f"the question contains its answers ({_quoted(echoed)}), so for the paper's parser a reply that "
        "repeats the question is an answer. Reword the question."
    )


def _decides_nothing(node: Node) -> str | None:
    if len(node.children) == 1:
        return "the question has only one answer, so it costs a request and decides nothing. Remove it."
    if len({child.labels for child in node.children.values()}) == len(node.labels) == 1:
        return "every answer leads to the same class, so the question decides nothing. Remove it."
    return None


def _long_chain(tree: Tree) -> Iterator[str]:
    limit = max(LONG_PATH, math.ceil(math.log2(len(tree.root.labels))) + _SLACK_OVER_BALANCED)
    leaves = [
        (answers, child)
        for answers, node in tree.nodes()
        for child in node.children.values()
        if isinstance(child, Leaf) and len(answers) >= limit
    ]
    if leaves:
        answers, leaf = max(leaves, key=lambda found: len(found[0]))
        yield (
            f"at {node_path(answers)}: a long chain of {len(answers) + 1} questions leads to "
            f'"{tree.name_of(leaf)}", and {len(leaves)} leaves need more than {limit}. '
            "One wrong answer on the way loses the image. Split the classes more evenly."
        )


def _quoted(texts: list[str]) -> str:
    more = ", and more" if len(texts) > _MAX_SHOWN else ""
    return ", ".join(f'"{text}"' for text in texts[:_MAX_SHOWN]) + more
