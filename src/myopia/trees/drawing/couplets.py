"""A tree as numbered couplets, as in a field guide: each lead ends in a class, or in the next couplet."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from myopia.errors import MyopiaError
from myopia.io.escaping import escape_latex, escape_markdown
from myopia.io.files import write_text
from myopia.trees.drawing.fonts import columns, one_line, wrap
from myopia.trees.drawing.outline import LEAF_FILL
from myopia.trees.tree import Leaf, Node, Tree, node_path

_LINE = 72  # columns, up to the end of a lead
_QUESTION_AT, _ANSWER_AT, _RIGHT, _ANSWER_ROOM, _END_ROOM = 32, 48, 475, 225, 180  # points, on a page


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
            lines.append(start + "." * max(3, _LINE - sum(map(columns, start + end))) + end)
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
    from myopia.trees.drawing.pages import Label, Line, Typesetter  # matplotlib is slow to import

    texts = (one_line(each.heading + lead.answer + lead.end) for each in key for lead in each.leads)
    setter = Typesetter(texts, out)
    width = setter.width

    def lines_of(couplet: Couplet) -> Iterator[Line]:
        for at, text in enumerate(wrap(one_line(couplet.heading), _RIGHT - _QUESTION_AT, width)):
            yield Line([Label("" if at else f"{couplet.number}.", 0), Label(text, _QUESTION_AT)])
        for lead in couplet.leads:
            *first, last = wrap(one_line(lead.answer), _ANSWER_ROOM, width) or [""]
            ends = wrap(one_line(lead.end), _END_ROOM, width) or [""]
            fill = None if lead.goes_to else LEAF_FILL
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
