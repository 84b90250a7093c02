"""A tree in text or on pages: as an outline, which stays narrow, or as numbered couplets.

As in a field guide, each lead of a couplet ends in a class or in the next couplet.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from rich.cells import cell_len

from myopia.errors import MyopiaError
from myopia.io.escaping import escape_latex, escape_markdown, one_line
from myopia.io.files import write_text
from myopia.trees.tree import Leaf, Node, Tree, node_path

MAX_ROWS_DRAWN = 5000  # questions and leaves
_LEAF_FILL, _UNDECIDED_FILL, _ANSWER_FILL = "#d9f2e0", "#f6ecd2", "#dcebfa"
_INDENT, _GAP = 20, 10  # points
_ANSWER_COLUMNS, _TEXT_COLUMNS = 45, 80

_LINE = 72  # columns, up to the end of a lead
_QUESTION_AT, _ANSWER_AT, _RIGHT, _ANSWER_ROOM, _END_ROOM = 32, 48, 475, 225, 180  # points, on a page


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
            yield _Row(one_line(lead), name, here, _LEAF_FILL if child.is_decided else _UNDECIDED_FILL)


def tree_text(tree: Tree) -> str:
    lines = []
    for row in _rows(tree, tree.root):
        stems = "".join("    " if last else "│   " for last in row.last[:-1])
        branch = f"{'└──' if row.last[-1] else '├──'} {row.answer}" if row.last else ""
        lines.append(stems + branch + (" → " if row.fill else ": " if row.last else "") + row.text)
    return "\n".join(lines)


def draw_tree(tree: Tree, path: Path) -> None:
    """Write SVG, PNG or PDF, by suffix."""
    from myopia.trees.pages import Label, Line, Typesetter  # matplotlib is slow to import

    if path.suffix.lower() not in (".svg", ".png", ".pdf"):
        raise MyopiaError(f"{path}: a tree is drawn as .svg, .png, .pdf or .html. Change the suffix.")
    rows = list(_rows(tree, tree.root))
    if len(rows) > MAX_ROWS_DRAWN:
        raise MyopiaError(f"{path}: a picture holds at most {MAX_ROWS_DRAWN:,} rows. Print the tree as text.")
    setter = Typesetter((row.answer + row.text for row in rows), path)

    def lines_of(row: _Row) -> Iterator[Line]:
        answers = _wrap(row.answer, _ANSWER_COLUMNS)
        texts = _wrap(row.text, _TEXT_COLUMNS)
        left = len(row.last) * _INDENT
        text_at = left + max((setter.width(each) + _GAP for each in answers), default=0)
        going_on = [depth * _INDENT + _GAP / 2 for depth, last in enumerate(row.last) if not last]
        stems = [[(x, 0.0), (x, 1.0)] for x in going_on]
        corner = left - _INDENT + _GAP / 2
        elbow = [(corner, 0), (corner, 0.5), (left, 0.5)]
        for at, (answer, text) in enumerate(zip_longest(answers, texts, fillvalue="")):
            labels = [Label(answer, left, _ANSWER_FILL), Label(text, text_at, row.fill)]
            yield Line(labels, [*stems, elbow] if row.last and not at else stems)

    setter.save([list(lines_of(row)) for row in rows])


@dataclass(frozen=True)
class Lead:
    answer: str
    goes_to: int | None  # the number of the next couplet, which is always a later one
    name: str  # of the class or classes that it ends in; empty if it goes on
    labels: frozenset[int]  # the classes that lie under it

    @property
    def end(self) -> str:
        """A bare number would be mistaken for a class that is named by one."""
        return self.name if self.goes_to is None else f"go to {self.goes_to}"


@dataclass(frozen=True)
class Couplet:
    number: int
    question: str
    leads: tuple[Lead, ...]
    comes_from: tuple[int, ...]
    nodes: tuple[str, ...]  # the paths of the nodes that it stands for: identical subtrees are printed once

    @property
    def heading(self) -> str:
        origin = f" (from {', '.join(map(str, self.comes_from))})" if self.comes_from else ""
        return self.question + origin


def couplets(tree: Tree) -> list[Couplet]:
    shapes = tree.shapes()
    number = {node: shapes[tree.root] + 1 - shape for node, shape in shapes.items()}
    paths: dict[int, list[str]] = defaultdict(list)
    origins: dict[int, set[int]] = defaultdict(set)
    for answers, node in tree.nodes():
        paths[number[node]].append(node_path(answers))
        for child in node.children.values():
            if isinstance(child, Node):
                origins[number[child]].add(number[node])

    def lead(answer: str, child: Node | Leaf) -> Lead:
        if isinstance(child, Node):
            return Lead(answer, number[child], "", child.labels)
        return Lead(answer, None, tree.name_of(child), child.labels)

    def couplet(n: int, node: Node) -> Couplet:
        leads = tuple(lead(*branch) for branch in node.children.items())
        return Couplet(n, node.text, leads, tuple(sorted(origins[n])), tuple(paths[n]))

    return [couplet(*each) for each in sorted({n: node for node, n in number.items()}.items())]


def couplets_text(tree: Tree) -> str:
    key = couplets(tree)
    margin = len(f"{len(key)}. ")
    blocks = []
    for couplet in key:
        lines = [f"{f'{couplet.number}. ':>{margin}}{one_line(couplet.heading)}"]
        for lead in couplet.leads:
            start, end = f"{' ' * (margin + 2)}{one_line(lead.answer)} ", f" {one_line(lead.end)}"
            lines.append(start + "." * max(3, _LINE - cell_len(start + end)) + end)
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def write_couplets(tree: Tree, out: Path) -> None:
    """Write text, Markdown, LaTeX or PDF, by suffix."""
    match out.suffix.lower():
        case ".txt":
            write_text(out, couplets_text(tree) + "\n")
        case ".md":
            write_text(out, "\n\n".join(map(_markdown, couplets(tree))) + "\n")
        case ".tex":
            write_text(out, _latex(couplets(tree)) + "\n")
        case ".pdf":
            _write_pages(couplets(tree), out)
        case _:
            raise MyopiaError(f"{out}: couplets are written as .txt, .md, .tex or .pdf. Change the suffix.")


def _write_pages(key: Sequence[Couplet], out: Path) -> None:
    from myopia.trees.pages import Label, Line, Typesetter  # matplotlib is slow to import

    texts = (one_line(each.heading + lead.answer + lead.end) for each in key for lead in each.leads)
    setter = Typesetter(texts, out)
    width = setter.width

    def lines_of(couplet: Couplet) -> Iterator[Line]:
        for at, text in enumerate(_wrap(one_line(couplet.heading), _RIGHT - _QUESTION_AT, width)):
            yield Line([Label("" if at else f"{couplet.number}.", 0), Label(text, _QUESTION_AT)])
        for lead in couplet.leads:
            *first, last = _wrap(one_line(lead.answer), _ANSWER_ROOM, width) or [""]
            ends = _wrap(one_line(lead.end), _END_ROOM, width) or [""]
            fill = None if lead.goes_to else _LEAF_FILL
            dots = "." * (int((_RIGHT - _ANSWER_AT - width(last + ends[0])) / width(".")) - 3)
            yield from (Line([Label(text, _ANSWER_AT)]) for text in first)
            for answer, end in zip_longest([f"{last} {dots}"], ends, fillvalue=""):
                yield Line([Label(answer, _ANSWER_AT), Label(end, _RIGHT - width(end), fill)])
        yield Line([])

    setter.save([list(lines_of(couplet)) for couplet in key])


def _markdown(couplet: Couplet) -> str:
    lines = [f"**{couplet.number}.** {escape_markdown(couplet.heading)}\n"]
    for lead in couplet.leads:
        end = lead.end if lead.goes_to else f"**{escape_markdown(lead.name.strip())}**"
        # In italics, since an answer such as "1." would start a list of its own.
        lines.append(f"- *{escape_markdown(lead.answer.strip())}* → {end}")
    return "\n".join(lines)


def _latex(key: Sequence[Couplet]) -> str:
    lines = [
        r"% For \input. It needs no package.",
        r"\begin{list}{}{\setlength{\leftmargin}{3em}\setlength{\labelwidth}{2.5em}\setlength{\parsep}{0pt}}",
    ]
    for couplet in key:
        lines.append(rf"\item[\textbf{{{couplet.number}.}}] {escape_latex(couplet.heading)}")
        for lead in couplet.leads:
            end = lead.end if lead.goes_to else rf"\textbf{{{escape_latex(lead.name)}}}"
            lines.append(rf"\par\nopagebreak\quad {escape_latex(lead.answer)} \dotfill\ {end}")
    return "\n".join([*lines, r"\end{list}"])


def _wrap(text: str, room: float, width_of: Callable[[str], float] = cell_len) -> list[str]:
    """Unlike textwrap, it asks how wide each character is."""
    lines, line, width = [], "", 0.0
    for character in text:
        line += character
        width += width_of(character)
        if width > room:
            head, space, tail = line.rpartition(" ")
            lines.append(head if space else line[:-1])
            line = tail if space else character
            width = sum(map(width_of, line))
    return [*lines, line] if line else lines
