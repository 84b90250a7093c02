"""Reading and writing trees: our YAML form, the dataset card's JSON and the authors' drafting format."""

import json
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from myopia.data.class_lookup import ClassLookup, fold, parse_id
from myopia.errors import MyopiaError, raise_problems, shorten, suggest
from myopia.io.documents import Entries, read_document, yaml_text
from myopia.io.files import write_text
from myopia.trees.tree import UNDECIDED, UNIDENTIFIED, Leaf, Node, Tree, in_words, node_path

MAX_NODES = 20_000  # questions and leaves
MAX_DEPTH = 120  # questions on one path
LONGEST_ANSWER = 1_000  # characters, and for a class's name
LONGEST_QUESTION = 20_000
_MAX_PROBLEMS = 1_000

_Answers = tuple[str, ...]
_PROMPT_KEYS = ("prompt", "node_prompt")
_NODE_KEYS = ("question", "answers", "leads", "children")
_TOP_KEYS = (*_PROMPT_KEYS, "$schema")
_UNREADABLE = Leaf(UNDECIDED)  # stands where a problem was noted, so that reading goes on


def read_tree(path: Path, classes: Mapping[int, str] | None = None) -> Tree:
    """Read a tree in any of the three forms, or raise one error that lists all that is wrong with it."""
    document = read_document(path)
    if isinstance(document, Entries) and isinstance(
        document.get("key"), Entries
    ):  # as `myopia fit` saves one
        return tree_in(document["key"].get("tree"), path, classes or _classes_in(document))
    return tree_in(document, path, classes)


def tree_in(document: Any, source: Path | str, classes: Mapping[int, str] | None) -> Tree:
    return _TreeReader(source, classes).read(document)


def _classes_in(document: Entries) -> dict[int, str] | None:
    listed = document.get("classes")
    if not isinstance(listed, Entries) or not all(label.isdecimal() for label in listed):
        return None
    return {int(label): str(name) for label, name in listed.items()}


def write_tree(tree: Tree, path: Path) -> None:
    """Write YAML or the card's JSON, by suffix."""
    suffix = path.suffix.lower()
    if suffix == ".json":
        text = json.dumps(tree.to_card(), indent=2, ensure_ascii=False) + "\n"
    elif suffix in (".yaml", ".yml"):
        text = yaml_text(tree_entries(tree))
    else:
        raise MyopiaError(f"{path}: a tree is written as .yaml or .json. Change the suffix.")
    try:
        write_text(path, text)
    except OSError as error:
        raise MyopiaError(f"{path}: cannot be written ({error.strerror}).") from error


class _TreeReader:
    def __init__(self, path: Path | str, classes: Mapping[int, str] | None) -> None:
        self.path = path
        self.lookup = None if classes is None else ClassLookup(classes)
        self.names = dict(classes or {})
        self.labels_by_name: dict[str, int] = {}  # without classes: the names met so far
        self.reached: set[int] = set()
        self.problems: list[str] = []
        self.nodes = 0

    def read(self, document: Any) -> Tree:
        top = _unwrap(document)
        if not isinstance(top, Entries) or not top.keys() & {"root", *_NODE_KEYS}:
            raise MyopiaError(f"{self.path}: not a tree. Start with `question:` and `answers:`.")
        if "root" in top:
            self._note_repeated_keys(top, ())
            self._note_misspelt_prompt(top)
        prompt = self._prompt(top)
        root = self._child(top.get("root", top), ())
        if isinstance(root, Node):
            self.problems += [
                f'class {label} ("{name}") has no leaf. Add an answer that leads to it.'
                for label, name in self.names.items()
                if label not in self.reached
            ]
            if not self.names and not self.problems:
                self.problems.append("the tree has no class. Add an answer that leads to one.")
        elif not self.problems:
            self.problems.append("the tree has no question. Start with `question:` and `answers:`.")
        raise_problems(str(self.path), self.problems)
        assert isinstance(root, Node)
        return Tree(root, prompt, dict(sorted(self.names.items())))

    def _note(self, at: _Answers, problem: str, near: Entries | None = None) -> Leaf:
        line = f" (line {near.line})" if near is not None and near.line else ""
        self.problems.append(f"at {node_path([shorten(answer) for answer in at])}{line}: {problem}")
        if len(self.problems) == _MAX_PROBLEMS:
            raise_problems(f"{self.path}, as far as it was read", self.problems)
        return _UNREADABLE

    def _check_length(self, text: object, most: int, at: _Answers) -> None:
        if isinstance(text, str) and len(text) > most:
            self._note(at, f'"{shorten(text)}" is longer than the limit of {most:,} characters. Shorten it.')
            raise_problems(str(self.path), self.problems)

    def _note_repeated_keys(self, entries: Entries, at: _Answers) -> None:
        for key in entries.repeated:
            self._note(at, f'the key "{key}" is repeated. Keep one.', entries)

    def _note_misspelt_prompt(self, top: Entries) -> None:
        """The card's form has further keys, which are passed over. A template under one would be lost."""
        if not top.keys() & _PROMPT_KEYS:
            for key, value in top.items():
                if isinstance(value, str) and "{question}" in value:
                    self._note((), f'unknown key "{key}". A template goes under `node_prompt`.', top)

    def _prompt(self, top: Entries) -> str | None:
        if top.get("prompt") and top.get("node_prompt") not in (None, "", top["prompt"]):
            self.problems.append("`prompt` and `node_prompt` are one setting. Keep one.")
        prompt = top.get("prompt") or top.get("node_prompt")
        if not prompt:
            return None
        if not isinstance(prompt, str) or "{question}" not in prompt:
            self.problems.append("the prompt must be text, in quotes, that holds {question}.")
            return None
        for unknown in sorted(set(re.findall(r"\{\w+\}", prompt)) - {"{question}", "{answers}", "{choices}"}):
            self.problems.append(
                f"the prompt holds {unknown}. Only {{question}}, {{answers}} and {{choices}} are filled."
            )
        return prompt

    def _child(self, value: Any, at: _Answers) -> Node | Leaf:
        self.nodes += 1
        if self.nodes > MAX_NODES:
            raise MyopiaError(f"{self.path}: more than the limit of {MAX_NODES:,} questions and leaves.")
        value = _unwrap(value)
        if isinstance(value, str) and value.strip():
            return self._leaf(value, at)
        if isinstance(value, str) or not value:
            return self._note(at, "this answer has no child. Give it a class or a question.")
        if isinstance(value, list) and all(isinstance(name, str) and name.strip() for name in value):
            return _undecided([self._leaf(name, at) for name in value])
        if not isinstance(value, Entries):
            return self._note(at, "expected one question, a class, or a list of classes.")
        self._note_repeated_keys(value, at)
        if any(map(value.get, _NODE_KEYS)):
            return self._question(value, at)
        return self._card_leaf(value, at)

    def _question(self, node: Entries, at: _Answers) -> Node | Leaf:
        if len(at) >= MAX_DEPTH:
            raise MyopiaError(f"{self.path}: a path is deeper than the limit of {MAX_DEPTH} questions.")
        text = node.get("question")
        self._check_length(text, LONGEST_QUESTION, at)
        if not isinstance(text, str) or not text.strip():
            self._note(at, "`question` is missing or is not text. Write it, in quotes if need be.", node)
        branches = self._card_branches(node, at) if "children" in node else self._branches(node, at)
        seen: set[str] = set()
        leads = {}
        for typed, child in branches.items():
            answers = tuple(unicodedata.normalize("NFC", each) for each in _answers_in(node, typed))
            lead = in_words(answers)  # whose accents are now as models write them
            for answer in answers if len(answers) == 1 else [*answers, lead]:
                self._check_length(answer, LONGEST_ANSWER * len(answers), at)
                spelling = answer.strip().lower()
                if not spelling:
                    self._note(at, "an answer is empty. Give it some text.", node)
                elif spelling in seen:
                    self._note(at, f'the answer "{answer}" is repeated: letter case does not count.', node)
                seen.add(spelling)
            leads[answers] = self._child(child, (*at, lead))
        return Node.with_leads(str(text), leads)

    def _branches(self, node: Entries, at: _Answers) -> Mapping[str, Any]:
        branches = "leads" if "leads" in node else "answers"
        known = ("question", branches, *(() if at else _TOP_KEYS))
        for key in node:
            if key not in known:
                self._note(at, f'unknown key "{key}". Check its indentation. {suggest(key, known)}', node)
        return self._children(node, branches, at)

    def _children(self, node: Entries, key: str, at: _Answers) -> Mapping[str, Any]:
        children = node.get(key)
        if not isinstance(children, Entries) or not children:
            self._note(at, f"`{key}` must map each answer to a class or a question, as in `yes: bird`.", node)
            return {}
        for answer in children.repeated:
            self._note(at, f'the answer "{answer}" is repeated. Keep one.', children)
        return children

    def _card_branches(self, node: Entries, at: _Answers) -> Mapping[str, Any]:
        """The children in the order of `answers`, which is the order that the model sees."""
        children = self._children(node, "children", at)
        answers = node.get("answers", list(children))
        if not isinstance(answers, list) or not all(isinstance(answer, str) for answer in answers):
            self._note(at, "beside `children`, `answers` must be a list of texts.", node)
            return children
        branches: dict[str, Any] = {}
        for answer in answers:
            if answer in branches:
                self._note(at, f'the answer "{answer}" is repeated. Keep one.', node)
            branches[answer] = children.get(answer)
        for answer, child in children.items():
            if answer not in branches:
                self._note(at, f'the child "{answer}" is not among the answers. Add it there.', node)
                branches[answer] = child
        return branches

    def _leaf(self, text: str, at: _Answers) -> Leaf:
        self._check_length(text, LONGEST_ANSWER, at)
        if fold(text) == UNIDENTIFIED and (self.lookup is None or self.lookup.find(text) is None):
            return Leaf(UNDECIDED)
        if self.lookup is None:
            label = self.labels_by_name.get(fold(text))
            if label is None:
                label = len(self.names)
                while label in self.names:
                    label += 1
            return self._reach(label, text)
        label = self.lookup.find(text)
        return self._note(at, self.lookup.explain_unknown(text)) if label is None else self._reach(label)

    def _card_leaf(self, leaf: Entries, at: _Answers) -> Leaf:
        among = leaf.get("among")
        if isinstance(among, list) and all(isinstance(each, Entries) for each in among):
            return _undecided([self._card_leaf(each, at) for each in among])
        given = _unwrap(leaf.get("label", leaf.get("current_classes")))
        name = leaf.get("label_name")
        self._check_length(name, LONGEST_ANSWER, at)
        name = name if isinstance(name, str) and name.strip() else None
        if given is None and name:
            return self._leaf(name, at)
        if isinstance(given, list) and given:
            return self._note(at, f"this leaf holds {len(given)} classes. Split them with a question.", leaf)
        if not isinstance(given, str) or not given.strip():
            return self._note(at, "expected a class, or `question` and `answers`.", leaf)
        label = parse_id(given)
        if label is None:
            return self._leaf(given, at)
        if self.lookup is None:
            if name and fold(self.names.get(label, name)) != fold(name):
                self._note(at, f'class {label} is called both "{self.names[label]}" and "{name}".', leaf)
            return self._reach(label, name or str(label))
        if label not in self.names:
            return self._note(at, f"unknown class id {label}. Give the id of one of the classes.", leaf)
        # A name that no class has is only another spelling. The name of another class is a mix-up of ids.
        if name and name != str(label) and (named := self.lookup.by_name(name)) not in (None, label):
            self._note(
                at,
                f'the leaf has the id {label} ("{self.names[label]}") but the name of class {named} '
                f'("{name}"). Correct one of them.',
                leaf,
            )
        return self._reach(label)

    def _reach(self, label: int, name: str | None = None) -> Leaf:
        if name is not None:
            self.names.setdefault(label, name)
            self.labels_by_name.setdefault(fold(name), label)
        self.reached.add(label)
        return Leaf(label)


def _answers_in(node: Entries, lead: str) -> list[str]:
    """Only under `leads` does a bar part answers. The card's form lists them under `several`."""
    if "leads" in node:
        return [answer.strip() for answer in lead.split("|")]
    listed = several.get(lead) if isinstance(several := node.get("several"), Entries) else None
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
