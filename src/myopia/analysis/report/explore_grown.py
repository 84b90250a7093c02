"""Runs that grow trees of their own, placed in those trees. Cross-fitting grows one for each fold."""

import json
from typing import NamedTuple

import pandas as pd

from myopia.analysis.results import Provenance
from myopia.trees.judging import judge
from myopia.trees.tree import Leaf, Node, Tree

BRANCHES = ("then", "otherwise")


class Grown(NamedTuple):
    """A question's text ends with its rule, on a line of its own, and its answers are `BRANCHES`."""

    fit: int  # from 1; every node's path starts with it
    tree: Tree
    fitted_on: int
    classified: list[str]


def grown_trees(dataset: Provenance, model: str, condition: str, variant: str) -> list[Grown]:
    runs = [
        run for run in dataset.runs if (run.model, run.condition, run.variant) == (model, condition, variant)
    ]
    fits = [fit for run in runs for fit in run.fits if fit.repeat == 0]
    return [
        Grown(number, Tree(_with_rules(Tree.from_card(fit.tree).root)), fit.images, fit.classified)
        for number, fit in enumerate(fits, start=1)
        if fit.tree
    ]


def _with_rules(node: Node) -> Node:
    rule = next(iter(node.children))
    below = [child if isinstance(child, Leaf) else _with_rules(child) for child in node.children.values()]
    return Node(f"{node.text}\nIf {rule}", dict(zip(BRANCHES, below, strict=True)))


def placed(steps: pd.DataFrame, trees: list[Grown]) -> pd.DataFrame:
    """One run's steps as a walk of its trees: a branch is right if the true class has a leaf down it."""
    tree_of = {image: grown for grown in trees for image in grown.classified}
    steps = steps[steps["image_id"].isin(list(tree_of)) & steps["detail"].notna()].sort_values(
        ["unit", "step"]
    )
    rows = []
    node: Node | Leaf
    taken: list[str]
    for image, label, step, detail in steps[["image_id", "label", "step", "detail"]].itertuples(index=False):
        if step == 0:
            node, taken = tree_of[image].tree.root, [str(tree_of[image].fit)]
        assert isinstance(node, Node)
        branch = BRANCHES[0 if json.loads(detail)["holds"] else 1]
        decision = judge(node, taken, label, None, branch)
        rows.append((decision.node, branch, decision.expected, decision.verdict))
        node, taken = node.children[branch], [*taken, branch]
    return pd.DataFrame(rows, steps.index, ["node", "answer", "expected", "verdict"], "str")
