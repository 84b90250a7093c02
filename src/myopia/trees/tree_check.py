"""Checking a valid tree: for the traps in which the paper's trees lose accuracy, or against a trait table."""

import math
import re
from collections.abc import Iterator, Mapping
from itertools import permutations

from myopia.data.class_lookup import fold
from myopia.errors import listed, shorten
from myopia.trees.matching import has_word
from myopia.trees.traits import Trait, TraitTable
from myopia.trees.tree import Answers, Node, Question, Tree, short_path

LONG_PATH = 10  # questions
MAX_ANSWERS_COMPARED = 1500  # pair by pair
_SLACK_OVER_BALANCED = 3  # many classes need long paths, even in a balanced tree
_ASKS_FOR_NUMBER = re.compile(r"\b(how many|number of|count|(which|what) (digit|number))\b", re.IGNORECASE)


def tree_warnings(tree: Tree) -> list[str]:
    """One line for each trap, starting with the node's path."""
    traps = [(answers, trap) for answers, node in tree.nodes() for trap in _traps_in(node)]
    traps += [*_dead_branches(tree.root, (), {}), *_long_chain(tree)]
    return [f"at {short_path(answers)}: {trap}" for answers, trap in traps]


def _traps_in(node: Node) -> Iterator[str]:
    answers = node.offered.answers
    if len(answers) > MAX_ANSWERS_COMPARED:
        yield f"{len(answers):,} answers are too many to check whether one is inside another. Divide them."
    elif nested := [f'"{inner}" is inside "{outer}"' for inner, outer in _nested_pairs(answers)]:
        yield (
            f"one answer is inside another ({listed(nested)}). "
            "The paper's parser reads a reworded longer one as the shorter. Reword one of them."
        )
    if set(node.children) == {"0", "1"} and not _ASKS_FOR_NUMBER.search(node.text):
        yield 'a yes/no question takes the answers 0 and 1, so "Yes" matches nothing. Use yes and no.'
    if echoed := [f'"{answer}"' for answer in answers if has_word(answer, node.text)]:
        yield (
            f"the question contains its answers ({listed(echoed)}), so for the paper's parser a reply that "
            "repeats the question is an answer. Reword the question."
        )
    if len(node.children) == 1:
        yield "the question has only one answer, so it costs a request and decides nothing. Remove it."
    elif len({child.labels for child in node.children.values()}) == len(node.labels) == 1:
        yield "every answer leads to the same class, so the question decides nothing. Remove it."


def _nested_pairs(answers: Answers) -> Iterator[tuple[str, str]]:
    for (inner, part), (outer, whole) in permutations([(answer, answer.lower()) for answer in answers], 2):
        if part in whole and (inner.isdecimal() or has_word(inner, outer)):
            yield inner, outer


def _dead_branches(node: Node, path: Answers, given: dict[Question, str]) -> Iterator[tuple[Answers, str]]:
    earlier = given.get(node.question)
    for answer, child in node.children.items():
        if earlier not in (None, answer):
            yield (*path, answer), f'the branch is dead: further up, the answer was "{earlier}". Ask it once.'
        elif isinstance(child, Node):
            yield from _dead_branches(child, (*path, answer), given | {node.question: answer})


def _long_chain(tree: Tree) -> Iterator[tuple[Answers, str]]:
    limit = max(LONG_PATH, math.ceil(math.log2(len(tree.root.labels))) + _SLACK_OVER_BALANCED)
    longest = max((answers for answers, _ in tree.nodes()), key=len)
    if len(longest) >= limit:
        risk = "One wrong answer on the way loses the image. Split the classes more evenly."
        yield longest, f"a long chain of {len(longest) + 1} questions ends here. {risk}"


def hold_against(tree: Tree, table: TraitTable, classes: Mapping[int, str]) -> tuple[list[str], list[str]]:
    """Errors and warnings. A branch claims that each class below it gives one of its answers."""
    errors, warnings = [], []
    traits = {fold(trait.text): trait for trait in table.traits}
    possible: dict[Answers, set[int]] = {(): set(classes)}  # the classes that a path is true of
    for path, node in tree.nodes():
        trait = traits.get(fold(node.text), Trait(node.text, {}))
        if not trait.cells:
            warnings.append(f'the table lacks the question "{node.text}", so its branches are not checked.')
        for lead, child in node.children.items():
            answers = node.answers_of(lead)
            branch = (*path, lead)
            true_of = {label for label in classes if any(trait.allows(label, each) for each in answers)}
            possible[branch] = possible[path] & true_of
            place = f'at {short_path(branch)}, "{shorten(node.text)}"'
            if wrong := sorted(child.labels - true_of):
                says = [f"{classes[label]} ({' | '.join(sorted(trait.cells[label]))})" for label in wrong]
                errors.append(f"{place}: the branch is false of {listed(says)}.")
            if possible[path] and not possible[branch]:
                warnings.append(f"{place}: the branch is dead, since no class gives all these answers.")
    return errors, list(dict.fromkeys(warnings))
