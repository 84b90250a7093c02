"""Runs that fit a tree or choose a key of their own, placed in it. Cross-fitting gives one for each fold."""

import json
import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

import pandas as pd

from myopia.records import FitSummary
from myopia.trees.judging import judge
from myopia.trees.tree import Leaf, Node, Tree

BRANCHES = ("then", "otherwise")

_THRESHOLD = re.compile(r'(?<=" is )(?:likelier than|over (\S+) times as likely as)')
PLACE = ["node", "answer", "expected", "verdict"]


class OwnTree(NamedTuple):
    """In a grown tree a question's text ends with its rule, on a line of its own, and it has `BRANCHES`."""

    number: int  # from 1, the commonest first; every node's path starts with it
    tree: Tree
    fits: list[FitSummary]  # the folds that chose it

    @property
    def classified(self) -> list[str]:
        return [image for fit in self.fits for image in fit.classified]


def own_trees(fits: Sequence[FitSummary], grown: bool) -> list[OwnTree]:
    """Grown trees that differ only in their thresholds count as one, whose rules give the range."""
    alike: dict[Any, list[tuple[FitSummary, Tree]]] = {}
    for fit in fits:
        if fit.tree:
            tree = Tree.from_card(fit.tree)
            alike.setdefault(_shape(tree.root, grown), []).append((fit, tree))
    found = []
    for number, group in enumerate(sorted(alike.values(), key=len, reverse=True), start=1):
        trees = [tree for _, tree in group]
        shown = Tree(_with_rules([tree.root for tree in trees]), names=trees[0].names) if grown else trees[0]
        found.append(OwnTree(number, shown, [fit for fit, _ in group]))
    return found


def _shape(node: Node | Leaf, grown: bool) -> Any:
    if isinstance(node, Leaf):
        return node
    answers = [_THRESHOLD.sub("", answer) if grown else answer for answer in node.children]
    return node.text, *zip(answers, (_shape(child, grown) for child in node.children.values()), strict=True)


def _with_rules(alike: Sequence[Any]) -> Node:
    rules = [next(iter(node.children)) for node in alike]
    rule = rules[0]
    if len(set(rules)) > 1:
        times = [found[1] or "1" for each in rules if (found := _THRESHOLD.search(each))]
        times.sort(key=lambda text: float(text.replace(",", "")))
        rule = _THRESHOLD.sub(f"over {times[0]} to {times[-1]} times (by fold) as likely as", rule)
    branches = zip(*(node.children.values() for node in alike), strict=True)
    below = [children[0] if isinstance(children[0], Leaf) else _with_rules(children) for children in branches]
    return Node(f"{alike[0].text}\nIf {rule}", dict(zip(BRANCHES, below, strict=True)))


def placed(steps: pd.DataFrame, trees: Sequence[OwnTree], grown: bool) -> pd.DataFrame:
    """One run's steps as a walk of its trees: a branch is right if the true class has a leaf down it."""
    tree_of = {image: own for own in trees for image in own.classified}
    steps = steps[steps["image_id"].isin(list(tree_of))].sort_values(["unit", "step"])
    rows = {}
    for image, walk in groupby(steps.itertuples(), key=lambda step: step.image_id):
        node: Node | Leaf | None = tree_of[image].tree.root
        taken = [str(tree_of[image].number)]
        for step in walk:
            if not isinstance(node, Node):
                break
            branch = _branch(step, grown)
            decision = judge(node, taken, step.label, None, branch)
            rows[step.Index] = (decision.node, branch, decision.expected, decision.verdict)
            node, taken = node.children.get(branch or ""), [*taken, branch or ""]
    return pd.DataFrame(list(rows.values()), list(rows), PLACE, "str")


def _branch(step: Any, grown: bool) -> str | None:
    if not grown:
        return step.answer if isinstance(step.answer, str) else None
    holds = json.loads(step.detail).get("holds") if isinstance(step.detail, str) else None
    return None if holds is None else BRANCHES[0 if holds else 1]
