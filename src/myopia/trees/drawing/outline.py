"""A tree as an outline, in text or as a picture. However many leaves it has, an outline stays narrow."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from myopia.errors import MyopiaError
from myopia.trees.drawing.fonts import one_line, wrap
from myopia.trees.tree import Node, Tree

MAX_ROWS_DRAWN = 5000  # questions and leaves
LEAF_FILL, _UNDECIDED_FILL, _ANSWER_FILL = "#d9f2e0", "#f6ecd2", "#dcebfa"
_INDENT, _GAP = 20, 10  # points
_ANSWER_COLUMNS, _TEXT_COLUMNS = 45, 80


class _Row(NamedTuple):
    answer: str  # that leads here; empty for the root
    text: str
    last: tuple[bool, ...]  # for each level down to this row, whether it is its parent's last child
    fill: str | None = None  # only a leaf has one


def _rows(tree: Tree, node: Node, answer: str = "", last: tuple[bool, ...] = ()) -> Iterator[_Row]:
    yield _Row(one_line(answer), one_line(node.text), last)
    for position, (lead, child) in enumerate(node.children.items(), start=1):
        here = (*last, position == len(node.children))
        if isinstance(child, Node):
            yield from _rows(tree, child, lead, here)
        else:
            is_named = child.label in tree.names or not child.is_decided
            name = one_line(tree.name_of(child)) if is_named else f"class {child.label}"
            yield _Row(one_line(lead), name, here, LEAF_FILL if child.is_decided else _UNDECIDED_FILL)


def tree_text(tree: Tree) -> str:
    lines = []
    for row in _rows(tree, tree.root):
        stems = "".join("    " if last else "│   " for last in row.last[:-1])
        branch = f"{'└──' if row.last[-1] else '├──'} {row.answer}" if row.last else ""
        lines.append(stems + branch + (" → " if row.fill else ": " if row.last else "") + row.text)
    return "\n".join(lines)


def draw_tree(tree: Tree, path: Path) -> None:
    """Write SVG, PNG or PDF, by suffix."""
    from myopia.trees.drawing.pages import Label, Line, Typesetter  # matplotlib is slow to import

    if path.suffix.lower() not in (".svg", ".png", ".pdf"):
        raise MyopiaError(f"{path}: a tree is drawn as .svg, .png, .pdf or .html. Change the suffix.")
    rows = list(_rows(tree, tree.root))
    if len(rows) > MAX_ROWS_DRAWN:
        raise MyopiaError(f"{path}: a picture holds at most {MAX_ROWS_DRAWN:,} rows. Print the tree as text.")
    setter = Typesetter((row.answer + row.text for row in rows), path)

    def lines_of(row: _Row) -> Iterator[Line]:
        answers, texts = wrap(row.answer, _ANSWER_COLUMNS), wrap(row.text, _TEXT_COLUMNS)
        left = len(row.last) * _INDENT
        text_at = left + max((setter.width(each) + _GAP for each in answers), default=0)
        going_on = [depth * _INDENT + _GAP / 2 for depth, last in enumerate(row.last) if not last]
        stems, corner = [[(x, 0.0), (x, 1.0)] for x in going_on], left - _INDENT + _GAP / 2
        elbow = [(corner, 0), (corner, 0.5), (left, 0.5)]
        for at, (answer, text) in enumerate(zip_longest(answers, texts, fillvalue="")):
            labels = [Label(answer, left, _ANSWER_FILL), Label(text, text_at, row.fill)]
            yield Line(labels, [*stems, elbow] if row.last and not at else stems)

    setter.save([list(lines_of(row)) for row in rows])
