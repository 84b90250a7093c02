"""Checking a tree with a model: against the class names, or on a few labelled images so as to repair it.

A repair swaps reversed branches, and replaces useless questions.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from myopia.config.schema import ImageConfig
from myopia.data.dataset import Example
from myopia.data.pictures import Picture
from myopia.drafting.drafter import Drafter
from myopia.methods.arrays import Vector
from myopia.methods.fitting import FitData, spread_over_folds, table_row
from myopia.methods.scored.answer_table import Cell, all_of, query_for
from myopia.methods.task import Task
from myopia.methods.walk import label_probe
from myopia.models.interface import Model
from myopia.runner.fit_split import FitSplit
from myopia.runner.inputs import DatasetInputs
from myopia.runner.runner import Runner
from myopia.trees.pool import class_named_by
from myopia.trees.tree import Leaf, Node, Question, Tree, node_path

INFORMATIVE_AUC = 0.7
MIN_IMAGES_A_CLASS = 5
MIN_IMAGES_ON_A_SIDE = 2
ALPHA = 0.05  # one-sided, for each node, shared among the changes that are tried there

Labels = frozenset[int]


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
        self, node: Node | Leaf, labels: Labels, path: tuple[str, ...], asked: frozenset[Question]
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
            pairs = zip(order, node.answers, strict=True)
            moves = [f"{node.answers[old]} -> {new}" for old, new in pairs if node.answers[old] != new]
            outcome = f"Moved the branches {', '.join(moves)} (AUC {now.auc:.2f})."
            self.changes.append(f"{where}: reversed (AUC {before.auc:.2f}). {outcome}")
        if now and now.auc < INFORMATIVE_AUC:
            if better := self._replacement(labels, asked | {question}, now):
                question, groups, after = better
                sources = [node] * len(groups)
                outcome = f'Replaced by "{question.text}" (AUC {after.auc:.2f}).'
            else:
                self.weak.append(node)
                outcome = "Kept, as no candidate is clearly better."
            self.changes.append(f"{where}: uninformative (AUC {now.auc:.2f}). {outcome}")

        # An answer that no class is left under still needs a child: the class most likely to give it.
        likeliest = self._class_means(question, labels)
        children: dict[str, Node | Leaf] = {}
        for index, (answer, group, source) in enumerate(zip(question.answers, groups, sources, strict=True)):
            if group:
                children[answer] = self._node(source, group, (*path, answer), asked | {question})
            else:
                children[answer] = Leaf(max(sorted(labels), key=lambda label: likeliest[label][index]))
        return Node(question.text, children)

    def _auc(self, scores: Vector, group: Labels, others: Labels) -> Separation | None:
        inside = scores[np.isin(self.labels, list(group))]
        outside = scores[np.isin(self.labels, list(others))]
        if min(len(inside), len(outside)) < MIN_IMAGES_ON_A_SIDE:
            return None
        auc = (np.sign(inside[:, None] - outside).mean() + 1) / 2
        pairs = len(inside) * len(outside)
        return Separation(float(auc), math.sqrt((len(inside) + len(outside) + 1) / (12 * pairs)))

    def _separation(self, question: Question, groups: list[Labels]) -> Separation | None:
        everyone = frozenset().union(*groups)
        sides = zip(self.scores[question].T, groups, strict=True)
        known = [found for scores, group in sides if (found := self._auc(scores, group, everyone - group))]
        if not known:
            return None
        return Separation(float(np.mean([k.auc for k in known])), float(np.mean([k.error for k in known])))

    def _better_order(self, question: Question, groups: list[Labels], now: Separation) -> list[int] | None:
        """For each answer, the branch that it should lead to, if that is clearly not the present one."""
        from scipy.optimize import linear_sum_assignment

        everyone = frozenset().union(*groups)
        columns = self.scores[question].T
        aucs = [[self._auc(column, group, everyone - group) for group in groups] for column in columns]
        gains = [[each.auc if each else 0.5 for each in row] for row in aucs]
        _, order = linear_sum_assignment(gains, maximize=True)
        then = self._separation(question, [groups[index] for index in order])
        is_clear = then and then.auc - now.auc > 2 * _critical(math.factorial(len(groups)) - 1) * now.error
        return [int(index) for index in order] if is_clear else None

    def _class_means(self, question: Question, labels: Labels) -> dict[int, Vector]:
        """Each class's mean score for each answer, relative to all of these classes."""
        scores = self.scores[question]
        means = {label: scores[self.labels == label].mean(axis=0) for label in labels if label in self.labels}
        overall: Vector = np.mean(list(means.values()), axis=0) if means else np.zeros(scores.shape[1])
        return {label: means.get(label, overall) - overall for label in labels}

    def _replacement(
        self, labels: Labels, asked: frozenset[Question], now: Separation
    ) -> tuple[Question, list[Labels], Separation] | None:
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

    def _groups(self, question: Question, labels: Labels) -> list[Labels]:
        """For each answer, the classes that lean towards it."""
        goes_to = {label: int(np.argmax(mean)) for label, mean in self._class_means(question, labels).items()}
        positions = range(len(question.answers))
        return [frozenset(label for label in labels if goes_to[label] == at) for at in positions]


def _critical(changes_tried: int) -> float:
    """Standard errors that a gain must exceed, with Bonferroni's correction."""
    return -NormalDist().inv_cdf(ALPHA / min(max(changes_tried, 1), 10**12))


async def disagreements(model: Model, task: Task) -> list[str]:
    """The branches where the model, told the class and shown no image, answers otherwise than the tree."""
    task, tree, classes = replace(task, replicate="label_probe"), task.tree, task.classes
    verdicts = await all_of(label_probe(model, task, None, label) for label in classes)
    nodes = {path: node for path, (node, _) in tree.places().items()}
    disputes: dict[str, list[str]] = defaultdict(list)
    for label, verdict in zip(classes, verdicts, strict=True):
        for step in verdict.steps:
            expected = nodes[step.node or "/"].answers_for(label)
            if step.answer not in expected:
                said = f'"{step.answer}"' if step.answer else "nothing that matches"
                dispute = f'{classes[label]}: the tree says "{expected[0]}", the model {said}'
                disputes[step.node or "/"].append(dispute)
    lines = []
    for path, found in sorted(disputes.items(), key=lambda item: -len(item[1]) / len(nodes[item[0]].labels)):
        node = nodes[path]
        contradicted = sum(not line.endswith("matches") for line in found)
        suspicion = " Is this node reversed?" if contradicted > len(node.labels) / 2 else ""
        share = f"{len(found)} of {len(node.labels)}"
        lines.append(f'{path} "{node.text}": differs for {share} classes.{suspicion}')
        lines += [f"    {line}" for line in found]
    return lines


async def repairer_from(
    inputs: DatasetInputs,
    task: Task,
    examples: Sequence[Example],
    pool: Sequence[Question],
    model: Model,
    runner: Runner,
) -> Repairer:
    """Ask the tree's questions and the pool's about each image, all with the tree's own prompt."""
    questions = list(dict.fromkeys([*(node.question for _, node in task.tree.nodes()), *pool]))
    queries = [query_for(task, question) for question in questions]
    found: dict[Example, list[Cell]] = {}

    def picture_of(example: Example) -> Picture:
        return Picture(example, ImageConfig(max_side=inputs.entry.max_side), inputs.dataset.photos)

    async def read_row(example: Example, picture: Picture) -> None:
        found[example] = await table_row(model, task, picture, queries)

    different = FitSplit(examples, None, inputs.survey(examples).contents, {}).training
    await runner.for_each(different, picture_of, read_row)
    answered = [example for example in examples if example in found]
    data = FitData.of(queries, [example.label for example in answered], [found[each] for each in answered])
    return Repairer(data.labels, {query.question: rows for query, rows in data.scores.items()}, pool)


async def proposals(model: Model, task: Task, weak: Sequence[Node]) -> list[Question]:
    """New questions for the classes under each weak node. Those that name a class are dropped."""
    drafter = Drafter(model, task.classes, task.prompts, candidates=5, sample=task.sample)
    splits = await all_of(drafter.propose(sorted(node.labels)) for node in weak)
    questions = [split.as_question() for each in splits for split in each]
    return [question for question in questions if not class_named_by(question, task.classes)]
