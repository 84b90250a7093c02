"""Repairing a tree from a few labelled images: swap reversed branches, and replace useless questions."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from myopia.methods.fitting import spread_over_folds
from myopia.methods.scored.answer_table import Vector
from myopia.trees.tree import Leaf, Node, Question, Tree, node_path

INFORMATIVE_AUC = 0.7
MIN_IMAGES_A_CLASS = 5
MIN_IMAGES_ON_A_SIDE = 2
ALPHA = 0.05  # one-sided, for each node, shared among the changes that are tried there


@dataclass(frozen=True)
class Separation:
    """How well each answer's score ranks the images of its classes above the others: 0.5 is chance."""

    auc: float
    error: float


@dataclass
class Repairer:
    labels: NDArray[np.int64]
    scores: Mapping[Question, Vector]  # a row of centred log probabilities for each image
    pool: Collection[Question] = ()
    changes: list[str] = field(default_factory=list)
    weak: list[Node] = field(default_factory=list)  # uninformative nodes for which nothing better was found
    _paths: dict[Node, str] = field(default_factory=dict)
    _not_judged: set[Node] = field(default_factory=set)

    def repair(self, tree: Tree) -> Tree:
        self._paths = {node: node_path(answers) for answers, node in tree.nodes()}
        root = self._node(tree.root, tree.root.labels, (), frozenset())
        assert isinstance(root, Node)
        if self._not_judged:
            self.changes.append(
                f"{len(self._not_judged)} of {len(self._paths)} questions were not judged, as most of "
                f"their classes have fewer than {MIN_IMAGES_A_CLASS} images. Raise --limit."
            )
        return replace(tree, root=root)

    def _node(
        self, node: Node | Leaf, labels: frozenset[int], path: tuple[str, ...], asked: frozenset[Question]
    ) -> Node | Leaf:
        """The repaired subtree for those of the node's classes that still come this way."""
        if len(labels) == 1:
            return Leaf(min(labels))
        assert isinstance(node, Node)
        groups = [child.labels & labels for child in node.children.values()]
        if labels != node.labels and labels in groups:
            return self._node(list(node.children.values())[groups.index(labels)], labels, path, asked)

        question, sources = node.question, list(node.children.values())
        # Branches above it may have moved, so that its new path means another question in the old tree.
        moved = "" if node_path(path) == self._paths[node] else f" (at {node_path(path)} in the new tree)"
        where = f'{self._paths[node]} "{node.text}"{moved}'
        now = None
        if np.median([(self.labels == label).sum() for label in labels]) >= MIN_IMAGES_A_CLASS:
            now = self._separation(question, groups)
        else:
            self._not_judged.add(node)
        if now and (order := self._better_order(question, groups, now)):
            groups, sources = [groups[i] for i in order], [sources[i] for i in order]
            before, now = now, self._separation(question, groups) or now
            moves = ", ".join(
                f"{question.answers[old]} -> {question.answers[new]}"
                for new, old in enumerate(order)
                if new != old
            )
            self.changes.append(
                f"{where}: reversed (AUC {before.auc:.2f}). Moved the branches {moves} (AUC {now.auc:.2f})."
            )
        if now and now.auc < INFORMATIVE_AUC:
            if better := self._replacement(labels, asked | {question}, now):
                question, groups, after = better
                sources = [node] * len(groups)
                self.changes.append(
                    f"{where}: uninformative (AUC {now.auc:.2f}). "
                    f'Replaced by "{question.text}" (AUC {after.auc:.2f}).'
                )
            else:
                self.weak.append(node)
                self.changes.append(
                    f"{where}: uninformative (AUC {now.auc:.2f}). Kept, as no candidate is clearly better."
                )

        # An answer that no class is left under still needs a child: the class most likely to give it.
        likeliest = self._class_means(question, labels)
        children: dict[str, Node | Leaf] = {}
        for index, (answer, group, source) in enumerate(zip(question.answers, groups, sources, strict=True)):
            if group:
                children[answer] = self._node(source, group, (*path, answer), asked | {question})
            else:
                children[answer] = Leaf(max(sorted(labels), key=lambda label: likeliest[label][index]))
        return Node(question.text, children)

    def _auc(self, scores: Vector, group: frozenset[int], others: frozenset[int]) -> Separation | None:
        inside = scores[np.isin(self.labels, list(group))]
        outside = scores[np.isin(self.labels, list(others))]
        if min(len(inside), len(outside)) < MIN_IMAGES_ON_A_SIDE:
            return None
        auc = (np.sign(inside[:, None] - outside).mean() + 1) / 2
        pairs = len(inside) * len(outside)
        return Separation(float(auc), math.sqrt((len(inside) + len(outside) + 1) / (12 * pairs)))

    def _separation(self, question: Question, groups: list[frozenset[int]]) -> Separation | None:
        everyone = frozenset().union(*groups)
        sides = zip(self.scores[question].T, groups, strict=True)
        known = [found for scores, group in sides if (found := self._auc(scores, group, everyone - group))]
        if not known:
            return None
        return Separation(float(np.mean([k.auc for k in known])), float(np.mean([k.error for k in known])))

    def _better_order(
        self, question: Question, groups: list[frozenset[int]], now: Separation
    ) -> list[int] | None:
        """For each answer, the branch that it should lead to, if that is clearly not the present one."""
        from scipy.optimize import linear_sum_assignment

        everyone = frozenset().union(*groups)
        aucs = [
            [self._auc(column, group, everyone - group) for group in groups]
            for column in self.scores[question].T
        ]
        gains = [[each.auc if each else 0.5 for each in row] for row in aucs]
        _, order = linear_sum_assignment(gains, maximize=True)
        then = self._separation(question, [groups[index] for index in order])
        is_clear = then and then.auc - now.auc > 2 * _critical(math.factorial(len(groups)) - 1) * now.error
        return [int(index) for index in order] if is_clear else None

    def _class_means(self, question: Question, labels: frozenset[int]) -> dict[int, Vector]:
        """Each class's mean score for each answer, relative to all of these classes."""
        scores = self.scores[question]
        means = {label: scores[self.labels == label].mean(axis=0) for label in labels if label in self.labels}
        overall: Vector = np.mean(list(means.values()), axis=0) if means else np.zeros(scores.shape[1])
        return {label: means.get(label, overall) - overall for label in labels}

    def _replacement(
        self, labels: frozenset[int], asked: frozenset[Question], now: Separation
    ) -> tuple[Question, list[frozenset[int]], Separation] | None:
        candidates = [question for question in self.pool if question not in asked]
        first = spread_over_folds(self.labels, 2) == 0
        halves = [
            replace(self, labels=self.labels[half], scores={q: self.scores[q][half] for q in candidates})
            for half in (first, ~first)
        ]
        found = []
        for question in candidates:
            groups = self._groups(question, labels)
            # Classes that are placed by the very images that judge them would flatter every candidate.
            tests = [
                judge._separation(question, placer._groups(question, labels))
                for placer, judge in (halves, halves[::-1])
            ]
            whole = self._separation(question, groups)
            # The two halves agree on a placement by chance more often than one test would.
            tried = 2 * len(question.answers) * len(candidates)
            if labels not in groups and whole:
                auc = float(np.mean([test.auc if test else 0.5 for test in tests]))
                if auc >= INFORMATIVE_AUC and auc - _critical(tried) * whole.error > max(now.auc, 0.5):
                    found.append((question, groups, Separation(auc, whole.error)))
        return max(found, key=lambda candidate: candidate[2].auc, default=None)

    def _groups(self, question: Question, labels: frozenset[int]) -> list[frozenset[int]]:
        """For each answer, the classes that lean towards it."""
        goes_to = {label: int(np.argmax(mean)) for label, mean in self._class_means(question, labels).items()}
        return [
            frozenset(label for label in labels if goes_to[label] == index)
            for index in range(len(question.answers))
        ]


def _critical(changes_tried: int) -> float:
    """Standard errors that a gain must exceed, with Bonferroni's correction."""
    return -NormalDist().inv_cdf(ALPHA / min(max(changes_tried, 1), 10**12))
