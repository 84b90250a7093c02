"""Repairing a tree from a few labelled images: swap reversed branches, and replace useless questions."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from myopia.methods.answer_table import Vector
from myopia.trees.tree import Leaf, Node, Question, Tree, node_path

INFORMATIVE_AUC = 0.7
FEWEST_IMAGES_ON_A_SIDE = 3
STANDARD_ERRORS = 1.65  # a one-sided test at 5%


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

    def repair(self, tree: Tree) -> Tree:
        root = self._node(tree.root, tree.root.labels, (), frozenset())
        assert isinstance(root, Node)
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
        where = f'{node_path(path)} "{node.text}"'
        now = self._separation(question, groups)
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
        return Node(
            question.text,
            {
                answer: self._node(source, group, (*path, answer), asked | {question})
                if group
                else Leaf(max(sorted(labels), key=lambda label: likeliest[label][index]))
                for index, (answer, group, source) in enumerate(
                    zip(question.answers, groups, sources, strict=True)
                )
            },
        )

    def _auc(self, scores: Vector, group: frozenset[int], others: frozenset[int]) -> Separation | None:
        inside, outside = (
            scores[np.isin(self.labels, list(group))],
            scores[np.isin(self.labels, list(others))],
        )
        if min(len(inside), len(outside)) < FEWEST_IMAGES_ON_A_SIDE:
            return None
        auc = (np.sign(inside[:, None] - outside).mean() + 1) / 2
        return Separation(
            float(auc), math.sqrt((len(inside) + len(outside) + 1) / (12 * len(inside) * len(outside)))
        )

    def _separation(self, question: Question, groups: list[frozenset[int]]) -> Separation | None:
        everyone = frozenset().union(*groups)
        each = [
            self._auc(self.scores[question][:, i], group, everyone - group) for i, group in enumerate(groups)
        ]
        known = [found for found in each if found]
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
        order = linear_sum_assignment(
            [[each.auc if each else 0.5 for each in row] for row in aucs], maximize=True
        )[1]
        then = self._separation(question, [groups[index] for index in order])
        is_clear = then and then.auc - now.auc > 2 * STANDARD_ERRORS * now.error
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
        found = []
        for question in (question for question in self.pool if question not in asked):
            goes_to = {
                label: int(np.argmax(mean)) for label, mean in self._class_means(question, labels).items()
            }
            groups = [
                frozenset(label for label in labels if goes_to[label] == i)
                for i in range(len(question.answers))
            ]
            if labels not in groups and (separation := self._separation(question, groups)):
                found.append((question, groups, separation))

        def safe_auc(candidate: tuple[Question, list[frozenset[int]], Separation]) -> float:
            # The classes were placed by these same images, which flatters every candidate.
            return candidate[2].auc - STANDARD_ERRORS * candidate[2].error

        best = max(found, key=safe_auc, default=None)
        return best if best and safe_auc(best) > now.auc and best[2].auc >= INFORMATIVE_AUC else None
