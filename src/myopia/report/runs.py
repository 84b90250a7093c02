"""A run as the report explores it: its steps placed in its trees, and where each image ended or was lost."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

import pandas as pd

from myopia.analysis.long_tables import ENTRY
from myopia.analysis.results import Entry, Results
from myopia.methods.conditions import condition_of
from myopia.records import FitSummary
from myopia.trees.judging import judge
from myopia.trees.tree import Leaf, Node, Tree, node_path

BRANCHES = ("then", "otherwise")

_THRESHOLD = re.compile(r'(?<=" is )(?:likelier than|over (\S+) times as likely as)')
_PLACE = ["node", "answer", "expected", "verdict"]


class OwnTree(NamedTuple):
    """A tree that a run grew, or a key that it chose. Cross-fitting gives one for each fold.

    In a grown tree a question's text ends with its rule, on a line of its own, and it has `BRANCHES`.
    """

    number: int  # from 1, the commonest first; every node's path starts with it
    tree: Tree
    folds: int  # that chose it
    classified: list[str]


class Run:
    """One dataset, model, condition and variant, at the primary temperature and in its first repeat."""

    def __init__(self, results: Results, entry: Entry, predictions: pd.DataFrame, decisions: pd.DataFrame):
        self.results = results
        self.entry = entry
        self.condition = condition_of(entry[2])
        self.tree_name = (predictions if len(predictions) else decisions)["tree"].iloc[0]
        self.fits = [fit for fit in results.fits(entry) if fit.repeat == 0]
        self.is_grown = self.condition.decides == "by_thresholds"
        self.fits_a_tree = self.is_grown or self.condition.decides == "by_key"
        self.kind = "walk" if self.fits_a_tree else self.condition.kind
        self.own_trees = _own_trees(self.fits, self.is_grown) if self.fits_a_tree else []
        self._tree_of = {image: own for own in self.own_trees for image in own.classified}
        self.nodes = self._nodes()
        steps = decisions.sort_values(["unit", "step"])
        self.decisions = self._with_every_right_answer(self._as_they_are_used(steps))
        self.follows_tree = bool(self.decisions["node"].notna().any())
        fits = {image: own.number for image, own in self._tree_of.items()}
        self.predictions = predictions.assign(
            fit=[fits.get(image, 0) for image in predictions["image_id"]] if fits else 0,
            lost_at=self._lost_at(predictions[~predictions["correct"]]).reindex(predictions.index),
        )

    def _nodes(self) -> dict[str, tuple[int, Node]]:
        """By path, the depth and the question of every node in its trees."""
        trees = [([str(own.number)], own.tree) for own in self.own_trees]
        if not self.fits_a_tree and (tree := self.results.trees.get((self.entry[0], self.tree_name))):
            trees = [([], tree)]
        nodes = ((prefix, answers, node) for prefix, tree in trees for answers, node in tree.nodes())
        return {node_path([*prefix, *answers]): (len(answers), node) for prefix, answers, node in nodes}

    def _as_they_are_used(self, steps: pd.DataFrame) -> pd.DataFrame:
        """A learned decoder's answers are neither right nor wrong, and a fitted tree's belong in that tree.

        There a branch is right if the true class has a leaf down it.
        """
        if self.condition.decides == "by_answers":
            return steps
        places: list[tuple[str | None, ...]] = []
        node: Node | Leaf | None
        for image, walk in groupby(steps.itertuples(), key=lambda step: step.image_id):
            own = self._tree_of.get(image)
            node, taken = (own.tree.root, [str(own.number)]) if own else (None, [])
            for step in walk:
                if not isinstance(node, Node):
                    places.append((None, step.answer, None, "unscored"))
                    continue
                branch = _branch(step, self.is_grown)
                decision = judge(node, taken, step.label, None, branch)
                places.append((decision.node, branch, decision.expected, decision.verdict))
                node, taken = node.children.get(branch or ""), [*taken, branch or ""]
        return steps.assign(**pd.DataFrame(places, steps.index, _PLACE, "str"))

    def _with_every_right_answer(self, decisions: pd.DataFrame) -> pd.DataFrame:
        """A class may lie under several answers, of which the long table names the first."""
        several = {
            (path, label): " or ".join(node.answers_for(label))
            for path, (_, node) in self.nodes.items()
            if sum(len(child.labels) for child in node.children.values()) > len(node.labels)
            for label in node.labels
        }
        if not several:
            return decisions
        steps = decisions[["node", "label", "expected"]].to_numpy()
        return decisions.assign(expected=[several.get((node, label), first) for node, label, first in steps])

    def _lost_at(self, wrong: pd.DataFrame) -> pd.Series:
        """The node that lost each of these predictions, if the run follows a tree and logged its steps.

        A walk loses an image at its first failure, and a search where its leaf parts from the true path.
        """

        @cache
        def parting(label: int, prediction: int) -> str | None:
            shared = [path for path, (_, node) in self.nodes.items() if {label, prediction} <= node.labels]
            return max(shared, key=lambda path: self.nodes[path][0], default=None)

        if not self.follows_tree:
            return pd.Series(dtype="str")
        if self.kind != "walk":
            return pd.Series(map(parting, wrong["label"], wrong["prediction"]), wrong.index, "str")
        is_failure = self.decisions["verdict"].isin(["wrong", "unparsed", "mismatch"])
        first = self.decisions.loc[is_failure, ["unit", "node"]].drop_duplicates("unit")
        return wrong["unit"].map(first.set_index("unit")["node"].astype("str")).astype("str")


def runs_in(results: Results, predictions: pd.DataFrame, decisions: pd.DataFrame) -> Iterator[Run]:
    """In table order."""
    predicted, asked = (rows.groupby(ENTRY).indices for rows in (predictions, decisions))
    entries = pd.DataFrame([*predicted, *asked], columns=ENTRY).astype({**predictions.dtypes[ENTRY[:3]]})
    for entry in entries.groupby(ENTRY).size().index:
        own = predictions.iloc[predicted.get(entry, [])], decisions.iloc[asked.get(entry, [])]
        yield Run(results, entry, *own)


def _own_trees(fits: Sequence[FitSummary], grown: bool) -> list[OwnTree]:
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
        classified = [image for fit, _ in group for image in fit.classified]
        found.append(OwnTree(number, shown, len(group), classified))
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


def _branch(step: Any, grown: bool) -> str | None:
    if not grown:
        return step.answer if isinstance(step.answer, str) else None
    holds = json.loads(step.detail).get("holds") if isinstance(step.detail, str) else None
    return None if holds is None else BRANCHES[0 if holds else 1]
