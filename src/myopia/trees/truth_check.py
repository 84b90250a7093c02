"""Holding a tree against a trait table: its false branches, its dead ones, and what the table lacks."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from myopia.errors import listed, shorten
from myopia.trees.grown_tree import OTHERWISE, End, Fork, ends
from myopia.trees.traits import TraitTable
from myopia.trees.tree import Tree, node_path


class Branch(NamedTuple):
    """It claims that each class below it gives one of these answers."""

    path: tuple[str, ...]  # down to the branch's end
    question: str
    answers: tuple[str, ...]
    labels: frozenset[int]


@dataclass
class Findings:
    false: list[str] = field(default_factory=list)
    dead: list[str] = field(default_factory=list)
    lacking: list[str] = field(default_factory=list)


def branches_of(tree: Tree) -> Iterator[Branch]:
    """Each comes after the one above it."""
    for path, node in tree.nodes():
        for lead, child in node.children.items():
            yield Branch((*path, lead), node.text, node.answers_of(lead), child.labels)


def branches_of_grown(node: Fork | End, path: tuple[str, ...] = ()) -> Iterator[Branch]:
    if isinstance(node, End):
        return
    question, own = node.rule.question, node.rule.answers
    others = tuple(answer for answer in question.answers if answer not in own)
    for name, answers, child in ((node.rule.in_words, own, node.then), (OTHERWISE, others, node.otherwise)):
        yield Branch((*path, name), question.text, answers, frozenset(end.label for end in ends(child)))
        yield from branches_of_grown(child, (*path, name))


def hold_against(branches: Iterator[Branch], table: TraitTable, classes: Mapping[int, str]) -> Findings:
    findings = Findings()
    possible: dict[tuple[str, ...], set[int]] = {(): set(classes)}  # the classes that a path is true of
    for branch in branches:
        trait, above = table.named(branch.question), possible[branch.path[:-1]]
        if trait is None:
            possible[branch.path] = above
            findings.lacking += [] if branch.question in findings.lacking else [branch.question]
            continue
        true_of = {label for label in classes if any(trait.allows(label, each) for each in branch.answers)}
        possible[branch.path] = above & true_of
        place = f'at {node_path([shorten(answer) for answer in branch.path])}, "{shorten(branch.question)}"'
        if wrong := sorted(branch.labels - true_of):
            says = [f"{classes[label]} ({' | '.join(sorted(trait.cells[label]))})" for label in wrong]
            findings.false.append(f"{place}: the branch is false of {listed(says)}.")
        if above and not possible[branch.path]:
            findings.dead.append(
                f"{place}: the branch is dead, since no class gives all the answers that lead here."
            )
    return findings
