"""Trees in files: our YAML form, the dataset card's JSON, the authors' drafting format, and patches."""

import json
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from myopia.data.class_lookup import ClassLookup, fold, parse_id
from myopia.errors import MyopiaError, from_a_later_release, in_words, raise_problems
from myopia.io.documents import DOCUMENT_SUFFIXES, read_document, unknown_keys, yaml_text
from myopia.io.files import write_text
from myopia.trees.tree import UNDECIDED, UNIDENTIFIED, Answers, Leaf, Node, Tree, short_path

MAX_NODES = 20_000  # questions and leaves
MAX_DEPTH = 120  # questions on one path

_PROMPT_KEYS = ("prompt", "node_prompt")
_NODE_KEYS = ("question", "answers", "leads", "children")

_PATCH_VERSION = "1"
_CHANGES = ("swap", "question", "rename")


def read_tree(path: Path, classes: Mapping[int, str] | None = None) -> Tree:
    """Read a tree in any of the three forms, or raise one error that lists all that is wrong with it."""
    document = read_document(path)
    match document:
        case {"key": {"tree": tree}, "classes": dict(names)} if all(map(str.isdecimal, names)):  # from `fit`
            return tree_in(tree, path, classes or {int(label): str(name) for label, name in names.items()})
    return tree_in(document, path, classes)


def tree_in(document: Any, source: Path | str, classes: Mapping[int, str] | None) -> Tree:
    return _TreeReader(source, classes).read(document)


def write_tree(tree: Tree, path: Path) -> None:
    """Write YAML or the card's JSON, by suffix."""
    if path.suffix.lower() not in DOCUMENT_SUFFIXES:
        raise MyopiaError(f"{path}: a tree is written as .yaml or .json. Change the suffix.")
    if path.suffix.lower() == ".json":
        write_text(path, json.dumps(tree.to_card(), indent=2, ensure_ascii=False) + "\n")
    else:
        write_text(path, yaml_text(tree_entries(tree)))


class _TreeReader:
    def __init__(self, path: Path | str, classes: Mapping[int, str] | None) -> None:
        self.path = path
        self.lookup = None if classes is None else ClassLookup(classes)
        self.names = dict(classes or {})
        self.labels_by_name: dict[str, int] = {}  # without classes: the names met so far
        self.problems: list[str] = []
        self.nodes = 0

    def read(self, document: Any) -> Tree:
        top = _unwrap(document)
        if not isinstance(top, dict) or not top.keys() & {"root", *_NODE_KEYS}:
            raise MyopiaError(f"{self.path}: not a tree. Start with `question:` and `answers:`.")
        prompt = self._prompt(top)
        root = self._child(top.get("root", top), ())
        if isinstance(root, Node) and root.labels:
            self.problems += [
                f'class {label} ("{name}") has no leaf. Add an answer that leads to it.'
                for label, name in self.names.items()
                if label not in root.labels
            ]
        elif not self.problems:
            self.problems.append("the tree has no question, or no class. Add a question that leads to one.")
        raise_problems(str(self.path), self.problems)
        assert isinstance(root, Node)
        return Tree(root, prompt, dict(sorted(self.names.items())))

    def _note(self, at: Answers, problem: str) -> Leaf:
        """Gives a leaf to stand at the faulty place, so that reading goes on."""
        self.problems.append(f"at {short_path(at)}: {problem}")
        return Leaf(UNDECIDED)

    def _prompt(self, top: dict[str, Any]) -> str | None:
        prompt = top.get("prompt") or top.get("node_prompt")
        if top.get("node_prompt") not in (None, "", prompt):
            self.problems.append("`prompt` and `node_prompt` are one setting. Keep one.")
        # The card's form has further keys, which are passed over. A template under one would be lost.
        if "root" in top and not top.keys() & _PROMPT_KEYS:
            strays = [key for key, value in top.items() if isinstance(value, str) and "{question}" in value]
            self.problems += [f'unknown key "{key}". A template goes under `node_prompt`.' for key in strays]
        placeholders = set(re.findall(r"\{(\w+)\}", prompt)) if isinstance(prompt, str) else set()
        if prompt and placeholders - {"answers", "choices"} != {"question"}:
            self.problems.append(
                "the prompt must be text, in quotes, that holds {question}. "
                "Its only other placeholders are {answers} and {choices}."
            )
        return prompt or None

    def _child(self, value: Any, at: Answers) -> Node | Leaf:
        self.nodes += 1
        if self.nodes > MAX_NODES:
            raise MyopiaError(f"{self.path}: more than the limit of {MAX_NODES:,} questions and leaves.")
        value = _unwrap(value)
        if _is_text(value):
            return self._leaf(value, at)
        if value and isinstance(value, list) and all(map(_is_text, value)):
            return _undecided([self._leaf(name, at) for name in value])
        if not isinstance(value, dict):
            return self._note(at, "expected one question, a class, or a list of classes.")
        return self._question(value, at) if any(map(value.get, _NODE_KEYS)) else self._card_leaf(value, at)

    def _question(self, node: dict[str, Any], at: Answers) -> Node:
        if len(at) >= MAX_DEPTH:
            raise MyopiaError(f"{self.path}: a path is deeper than the limit of {MAX_DEPTH} questions.")
        if not _is_text(text := node.get("question")):
            self._note(at, "`question` is missing or is not text. Write it, in quotes if need be.")
        seen = {""}
        leads = {}
        for typed, child in self._branches(node, at).items():
            answers = tuple(unicodedata.normalize("NFC", each) for each in _answers_in(node, typed))
            lead = in_words(answers)  # whose accents are now as models write them
            for answer in answers if len(answers) == 1 else [*answers, lead]:
                if answer.strip().lower() in seen:
                    self._note(at, f'the answer "{answer}" is repeated or empty. Letter case does not count.')
                seen.add(answer.strip().lower())
            leads[answers] = self._child(child, (*at, lead))
        return Node.with_leads(str(text), leads)

    def _branches(self, node: dict[str, Any], at: Answers) -> dict[str, Any]:
        """In the order that the model sees. The card's form has `children`, and that order in `answers`."""
        key = next((key for key in ("children", "leads") if key in node), "answers")
        if key != "children":
            top_keys = () if at else (*_PROMPT_KEYS, "$schema")
            for problem in unknown_keys(node, ("question", key, *top_keys)):
                self._note(at, f"{problem} Check its indentation.")
        if not isinstance(children := node.get(key), dict) or not children:
            self._note(at, f"`{key}` must map each answer to a class or a question, as in `yes: bird`.")
            return {}
        order = node.get("answers", list(children)) if key == "children" else list(children)
        if not (isinstance(order, list) and all(map(_is_text, order)) and sorted(order) == sorted(children)):
            self._note(at, "`answers` must have each child once, under a text that is not empty.")
            return children
        return {answer: children[answer] for answer in order}

    def _leaf(self, text: str, at: Answers) -> Leaf:
        label = self.lookup.find(text) if self.lookup else None
        if label is not None:
            return Leaf(label)
        if fold(text) == UNIDENTIFIED:
            return Leaf(UNDECIDED)
        if self.lookup:
            return self._note(at, self.lookup.explain_unknown(text))
        unused = next(label for label in count(len(self.names)) if label not in self.names)
        return self._new_class(self.labels_by_name.get(fold(text), unused), text)

    def _card_leaf(self, leaf: dict[str, Any], at: Answers) -> Leaf:
        among = leaf.get("among")
        if isinstance(among, list) and all(isinstance(each, dict) for each in among):
            return _undecided([self._card_leaf(each, at) for each in among])
        given = _unwrap(leaf.get("label", leaf.get("current_classes")))
        name = leaf["label_name"] if _is_text(leaf.get("label_name")) else None
        if given is None and name:
            return self._leaf(name, at)
        if not _is_text(given):
            return self._note(at, "expected one class, or `question` and `answers`.")
        label = parse_id(given)
        if label is None:
            return self._leaf(given, at)
        if self.lookup is None:
            if name and fold(self.names.get(label, name)) != fold(name):
                self._note(at, f'class {label} is called both "{self.names[label]}" and "{name}".')
            return self._new_class(label, name or str(label))
        if label not in self.names:
            return self._note(at, f"unknown class id {label}. Give the id of one of the classes.")
        # A name that no class has is only another spelling. The name of another class is a mix-up of ids.
        if name and name != str(label) and (named := self.lookup.by_name(name)) not in (None, label):
            self._note(at, f'the leaf has the id {label} but the name of class {named} ("{name}"). Fix one.')
        return Leaf(label)

    def _new_class(self, label: int, name: str) -> Leaf:
        self.names.setdefault(label, name)
        self.labels_by_name.setdefault(fold(name), label)
        return Leaf(label)


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _answers_in(node: dict[str, Any], lead: str) -> list[str]:
    """Only under `leads` does a bar part answers. The card's form lists them under `several`."""
    if "leads" in node:
        return [answer.strip() for answer in lead.split("|")]
    listed = several.get(lead) if isinstance(several := node.get("several"), dict) else None
    return list(map(str, listed)) if listed and isinstance(listed, list) else [lead]


def _undecided(leaves: list[Leaf]) -> Leaf:
    labels = sorted(frozenset[int]().union(*(leaf.labels for leaf in leaves)))
    return Leaf(labels[0]) if len(labels) == 1 else Leaf(UNDECIDED, tuple(labels))


def _unwrap(value: Any) -> Any:
    """The drafting format puts each node, and each leaf's class, in a list of its own."""
    return value[0] if isinstance(value, list) and len(value) == 1 else value


def tree_entries(tree: Tree) -> dict[str, Any]:
    """Identical subtrees are one object, which YAML writes once."""
    lookup, shapes = ClassLookup(tree.names), tree.shapes()
    written: dict[int, dict[str, Any]] = {}

    def entries(node: Node) -> dict[str, Any]:
        leads = {
            " | ".join(node.answers_of(lead)): leaf_text(child) if isinstance(child, Leaf) else entries(child)
            for lead, child in node.children.items()
        }
        own = {"question": node.text, "leads" if node.several else "answers": leads}
        return written.setdefault(shapes[node], own)

    def leaf_text(leaf: Leaf) -> str | list[str]:
        if not leaf.is_decided:
            return [str(leaf_text(Leaf(label))) for label in leaf.among] or UNIDENTIFIED
        name = tree.names.get(leaf.label)
        return name if name and lookup.by_name(name) == leaf.label else str(leaf.label)

    prompt = {"prompt": tree.node_prompt} if tree.node_prompt else {}
    return prompt | entries(tree.root)


def apply_patch(tree: Tree, path: Path) -> Tree:
    """For a tree that is fetched, and so cannot be edited. A change names a node by its fingerprint."""
    content = read_document(path)
    changes = content.get("changes") if isinstance(content, dict) else None
    if not isinstance(changes, list) or not all(isinstance(change, dict) for change in changes):
        raise MyopiaError(f"{path}: expected `changes:` with a list of entries that each name a `node`.")
    if content.get("version", _PATCH_VERSION) != _PATCH_VERSION:
        raise from_a_later_release(path)
    answers = {node.question.fingerprint: node.answers for _, node in tree.nodes()}
    problems = unknown_keys(content, ("version", "changes", "why"))
    for number, change in enumerate(changes, start=1):
        if problem := _problem_in(change, answers.get(str(change.get("node")))):
            problems.append(f"change {number}: {problem}")
    raise_problems(str(path), problems)

    def patched(node: Node) -> Node:
        text = node.text
        branches = node.children.items()
        names = {}
        children = {a: patched(below) if isinstance(below, Node) else below for a, below in branches}
        for change in (change for change in changes if change["node"] == node.question.fingerprint):
            if "swap" in change:
                first, second = change["swap"]
                children[first], children[second] = children[second], children[first]
            text = change.get("question", text)
            names.update(change.get("rename", {}))
        renamed = {names.get(answer, answer): child for answer, child in children.items()}
        if len(renamed) < len(children):
            raise MyopiaError(f"{path}: node {node.question.fingerprint} would have the same answer twice.")
        return Node(text, renamed, {lead: each for lead, each in node.several.items() if lead in renamed})

    return replace(tree, root=patched(tree.root))


def _problem_in(change: dict[str, Any], offered: Answers | None) -> str | None:
    if unknown := unknown_keys(change, ("node", "why", *_CHANGES)):
        return unknown[0]
    if offered is None:
        return f"the tree has no node {change.get('node')}. `myopia tree check --nodes` lists them."
    if not change.keys() & _CHANGES:
        return "changes nothing. Give it `swap`, `question` or `rename`."
    swap, rename = change.get("swap", list(offered[:2])), change.get("rename", {})
    if not (isinstance(swap, list) and len(swap) == 2 and all(answer in offered for answer in swap)):
        return f"swap takes two of the answers {list(offered)}."
    if not (isinstance(rename, dict) and all(old in offered and _is_text(rename[old]) for old in rename)):
        return f"rename maps some of the answers {list(offered)} to new texts."
    return None if _is_text(change.get("question", "?")) else "question must be a text."
