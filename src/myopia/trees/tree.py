"""A decision tree whose leaves are classes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from myopia.errors import in_words, shorten
from myopia.io.files import digest

UNDECIDED = -1
UNIDENTIFIED = "unidentified"

Answers = tuple[str, ...]


@dataclass(frozen=True)
class Question:
    text: str
    answers: tuple[str, ...]

    @cached_property
    def fingerprint(self) -> str:
        """Names a question in patches and recordings, since node ids may differ between copies of a tree."""
        return digest([self.text, self.answers])[:12]


@dataclass(frozen=True)
class Leaf:
    """One class. As in a printed key, it may also be undecided: between several classes, or none."""

    label: int
    among: tuple[int, ...] = ()  # the classes of an undecided leaf

    @property
    def is_decided(self) -> bool:
        return self.label != UNDECIDED

    @property
    def labels(self) -> frozenset[int]:
        return frozenset([self.label] if self.is_decided else self.among)


@dataclass(frozen=True, eq=False)
class Node:
    text: str
    children: Mapping[str, Node | Leaf]  # by lead, in the order that they are offered
    several: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # the leads with several answers

    @classmethod
    def with_leads(cls, text: str, leads: Mapping[tuple[str, ...], Node | Leaf]) -> Node:
        """A lead goes by its answers in words, as in "black, buff or white"."""
        children = {in_words(answers): child for answers, child in leads.items()}
        return cls(text, children, {in_words(answers): answers for answers in leads if len(answers) > 1})

    def answers_of(self, lead: str) -> tuple[str, ...]:
        return self.several.get(lead, (lead,))

    def lead_for(self, answer: str | None) -> str | None:
        return next((lead for lead, answers in self.several.items() if answer in answers), answer)

    @cached_property
    def offered(self) -> Question:
        """As a walk puts it to a model: with each answer on its own, where `question` has the leads."""
        return Question(self.text, tuple(each for lead in self.children for each in self.answers_of(lead)))

    @property
    def answers(self) -> tuple[str, ...]:
        return self.question.answers

    @cached_property
    def question(self) -> Question:
        return Question(self.text, tuple(self.children))

    @cached_property
    def labels(self) -> frozenset[int]:
        return frozenset().union(*(child.labels for child in self.children.values()))

    def answers_for(self, label: int) -> list[str]:
        """The answers that can still reach a class. There are several if it has several leaves."""
        return [answer for answer, child in self.children.items() if label in child.labels]


Places = dict[str, tuple[Node, tuple[str, ...]]]  # by path: a node, and the answers that lead to it


def node_path(answers: Sequence[str]) -> str:
    """A node's name in tables: "/" for the root, "/circle/blue" two answers down."""
    return "/" + "/".join(answers)


def short_path(answers: Sequence[str]) -> str:
    return node_path([shorten(answer) for answer in answers])


@dataclass(frozen=True, eq=False)
class Tree:
    root: Node
    node_prompt: str | None = None  # replaces the dataset's template for this tree's questions
    names: Mapping[int, str] = field(default_factory=dict)

    def nodes(self) -> Iterator[tuple[tuple[str, ...], Node]]:
        """Every question in pre-order, with the answers that lead to it."""
        stack: list[tuple[tuple[str, ...], Node]] = [((), self.root)]
        while stack:
            answers, node = stack.pop()
            yield answers, node
            below = [((*answers, a), child) for a, child in node.children.items() if isinstance(child, Node)]
            stack.extend(reversed(below))

    def places(self) -> Places:
        return {node_path(answers): (node, answers) for answers, node in self.nodes()}

    def shapes(self) -> dict[Node, int]:
        """A number that identical subtrees share. It is higher than the numbers of all nodes below."""
        numbers: dict[tuple[object, ...], int] = {}
        shapes: dict[Node, int] = {}
        for _, node in reversed(list(self.nodes())):
            below = (shapes[child] if isinstance(child, Node) else child for child in node.children.values())
            shapes[node] = numbers.setdefault((node.question, node.offered, *below), len(numbers))
        return shapes

    def true_path(self, label: int) -> list[tuple[Node, str]]:
        """Each node on the way to the first leaf of a class, with the answer to give there."""
        path = []
        node: Node | Leaf = self.root
        while isinstance(node, Node) and label in node.labels:
            answer = node.answers_for(label)[0]
            path.append((node, answer))
            node = node.children[answer]
        return path

    def name_of(self, leaf: Leaf) -> str:
        return " or ".join(self.names.get(label, str(label)) for label in sorted(leaf.labels)) or UNIDENTIFIED

    def relabelled(self, ids: Mapping[int, int], names: Mapping[int, str]) -> Tree:
        def moved(node: Node | Leaf) -> Any:
            if isinstance(node, Leaf):
                return Leaf(ids.get(node.label, UNDECIDED), tuple(ids[label] for label in node.among))
            return replace(node, children={lead: moved(child) for lead, child in node.children.items()})

        return Tree(moved(self.root), self.node_prompt, names)

    def to_card(self) -> dict[str, Any]:
        """The tree in the dataset card's JSON form."""

        def encode(node: Node | Leaf) -> dict[str, Any]:
            if isinstance(node, Leaf):
                among = {} if node.is_decided else {"among": [encode(Leaf(label)) for label in node.among]}
                return {"label": node.label, "label_name": self.name_of(node), **among}
            children = {answer: encode(child) for answer, child in node.children.items()}
            several = {lead: list(answers) for lead, answers in node.several.items()}
            card = {"question": node.text, "answers": list(children), "children": children}
            return card | {"several": several} if several else card

        prompt = {"node_prompt": self.node_prompt} if self.node_prompt else {}
        return {**prompt, "root": encode(self.root)}

    @classmethod
    def from_card(cls, card: Mapping[str, Any]) -> Tree:
        """The inverse of `to_card`. It validates nothing: users' files go through `tree_files`."""
        names: dict[int, str] = {}

        def decode(node: Mapping[str, Any]) -> Node | Leaf:
            if "among" in node:
                return Leaf(UNDECIDED, tuple(min(decode(each).labels) for each in node["among"]))
            if "question" not in node:
                names[node["label"]] = node["label_name"]
                return Leaf(node["label"])
            several = {lead: tuple(answers) for lead, answers in node.get("several", {}).items()}
            return Node(node["question"], {a: decode(node["children"][a]) for a in node["answers"]}, several)

        root = decode(card["root"])
        assert isinstance(root, Node)
        return cls(root, card.get("node_prompt"), names)
