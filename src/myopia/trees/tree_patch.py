"""Small changes to a tree that is fetched, and so cannot be edited in place."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from myopia.errors import MyopiaError, raise_problems
from myopia.io.documents import read_document, unknown_keys
from myopia.trees.tree import Leaf, Node, Tree

PATCH_VERSION = "1"
TOP_KEYS = {"version", "changes", "why"}
CHANGE_KEYS = {"node", "swap", "question", "rename", "why"}


def apply_patch(tree: Tree, path: Path) -> Tree:
    """Each change names a node by its question's fingerprint, and swaps, rewords or renames."""
    content = read_document(path)
    changes = content.get("changes") if isinstance(content, dict) else None
    if not isinstance(changes, list) or not all(isinstance(change, dict) for change in changes):
        raise MyopiaError(f"{path}: expected `changes:` with a list of entries that each name a `node`.")
    if content.get("version", PATCH_VERSION) != PATCH_VERSION:
        raise MyopiaError(f"{path}: version {content['version']} is not known. Upgrade myopia.")
    answers = {node.question.fingerprint: node.question.answers for _, node in tree.nodes()}
    problems = unknown_keys(content, TOP_KEYS)
    for number, change in enumerate(changes, start=1):
        if problem := _problem(change, answers):
            problems.append(f"change {number}: {problem}")
    raise_problems(str(path), problems)

    def patched(node: Node) -> Node:
        text = node.text
        children: dict[str, Node | Leaf] = {
            answer: patched(child) if isinstance(child, Node) else child
            for answer, child in node.children.items()
        }
        names = {}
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


def _problem(change: dict[str, Any], answers: dict[str, tuple[str, ...]]) -> str | None:
    if unknown := unknown_keys(change, CHANGE_KEYS):
        return unknown[0]
    offered = answers.get(str(change.get("node")))
    if offered is None:
        return f"the tree has no node {change.get('node')}. `myopia tree check --nodes` lists them."
    if not change.keys() & {"swap", "question", "rename"}:
        return "changes nothing. Give it `swap`, `question` or `rename`."
    swap, rename = change.get("swap", list(offered[:2])), change.get("rename", {})
    if not (isinstance(swap, list) and len(swap) == 2 and all(answer in offered for answer in swap)):
        return f"swap takes two of the answers {list(offered)}."
    if not (
        isinstance(rename, dict) and all(a in offered and isinstance(b, str) and b for a, b in rename.items())
    ):
        return f"rename maps some of the answers {list(offered)} to new texts."
    if not isinstance(change.get("question", "?"), str) or change.get("question") == "":
        return "question must be a text."
    return None
