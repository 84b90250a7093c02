"""A small tree of thresholds on binned features that earns as much reward as it can.

CART gives a first tree. Each node is then chosen afresh with the rest held fixed, which mends what CART's
greed got wrong (tree alternating optimisation; Carreira-Perpiñán and Tavallali, 2018).
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from myopia.methods.scored.answer_table import Vector

BINS = 64
ROUNDS = 3
MAX_LEVELS = 40
SMALLEST_LEAF = 0.02  # of a class's share of the rows
NEGLIGIBLE_REWARD = 0.02
Rows = NDArray[np.intp]


@dataclass
class Split:
    """A leaf if it has no children. Otherwise rows whose bin is above `cut` go to the second child."""

    label: int = 0
    feature: int = 0
    cut: int = 0
    children: tuple[Split, Split] | None = None

    def become(self, other: Split) -> None:
        vars(self).update(vars(other))


@dataclass(frozen=True)
class ThresholdSearch:
    bins: NDArray[np.uint8]  # a row for each example, a column for each feature
    rewards: Vector  # for giving each example each label

    def best_tree(self, leaves_a_label: int) -> Split:
        root, everything = self._cart(leaves_a_label), np.arange(len(self.bins))
        for _ in range(ROUNDS):
            self._improve(root, everything)
            self._limit_leaves(root, leaves_a_label)
        return root

    def divided(self, node: Split, rows: Rows) -> tuple[Rows, Rows]:
        above = self.bins[rows, node.feature] > node.cut
        return rows[~above], rows[above]

    def _cart(self, leaves_a_label: int) -> Split:
        from sklearn.tree import DecisionTreeClassifier

        count, labels = self.rewards.shape
        grower = DecisionTreeClassifier(
            criterion="entropy",
            max_leaf_nodes=leaves_a_label * labels,
            max_depth=MAX_LEVELS,
            min_samples_leaf=max(1, round(SMALLEST_LEAF * count / labels)),
            random_state=0,
        )
        tree = grower.fit(self.bins, self.rewards.argmax(axis=1)).tree_

        def convert(at: int) -> Split:
            if tree.children_left[at] < 0:
                return Split(int(grower.classes_[tree.value[at].argmax()]))
            children = convert(tree.children_left[at]), convert(tree.children_right[at])
            return Split(0, int(tree.feature[at]), int(tree.threshold[at]), children)

        return convert(0)

    def _earned(self, node: Split, rows: Rows) -> Vector:
        if node.children is None:
            return np.asarray(self.rewards[rows, node.label])
        above = self.bins[rows, node.feature] > node.cut
        earned = np.empty(len(rows))
        for child, side in zip(node.children, (~above, above), strict=True):
            if side.any():
                earned[side] = self._earned(child, rows[side])
        return earned

    def _improve(self, node: Split, rows: Rows) -> None:
        if not len(rows):
            return
        if node.children is None:
            node.label = int(self.rewards[rows].sum(axis=0).argmax())
            return
        low, high = node.children
        gain = self._earned(high, rows) - self._earned(low, rows)
        matters = np.abs(gain) > NEGLIGIBLE_REWARD
        if matters.any():
            gains = self._gain_above_each_cut(rows[matters], gain[matters])
            if gains.max() > gains[node.feature, node.cut]:
                node.feature = int(gains.max(axis=1).argmax())
                # Of equally good cuts the middle one is furthest from the rows on both sides.
                best = np.flatnonzero(gains[node.feature] >= gains.max() - 1e-9)
                node.cut = int(best[len(best) // 2])
        for child, part in zip(node.children, self.divided(node, rows), strict=True):
            self._improve(child, part)

    def _gain_above_each_cut(self, rows: Rows, gain: Vector) -> Vector:
        features = self.bins.shape[1]
        cells = self.bins[rows] + BINS * np.arange(features)
        in_bin = np.bincount(cells.ravel(), np.repeat(gain, features), BINS * features).reshape(
            features, BINS
        )
        return np.asarray(gain.sum() - in_bin.cumsum(axis=1)[:, :-1])

    def _leaves(self, node: Split, rows: Rows) -> Iterator[tuple[float, int, Split, int]]:
        """For each leaf: what it earns beyond its sibling, its label, its parent, and the sibling's side."""
        if node.children is not None:
            for side, part in enumerate(self.divided(node, rows)):
                child, sibling = node.children[side], node.children[1 - side]
                if child.children is None:
                    worth = (self._earned(child, part) - self._earned(sibling, part)).sum()
                    yield float(worth), child.label, node, 1 - side
                yield from self._leaves(child, part)

    def _limit_leaves(self, root: Split, most: int) -> None:
        """Drop the least useful leaves of a label that has too many, and any that earn nothing."""
        while True:
            leaves = sorted(self._leaves(root, np.arange(len(self.bins))), key=lambda leaf: leaf[0])
            counts = Counter(label for _, label, _, _ in leaves)
            spare = [leaf for leaf in leaves if counts[leaf[1]] > most or leaf[0] <= 0]
            if not spare:
                return
            # Dropping a leaf changes what its neighbours are worth, so a label loses one at a time.
            labels_done, parents_done = set(), set()
            for _, label, parent, sibling in spare:
                if label not in labels_done and id(parent) not in parents_done and parent.children:
                    labels_done.add(label)
                    parents_done.add(id(parent))
                    parent.become(parent.children[sibling])
