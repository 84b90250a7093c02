"""A tree as numbered couplets, as in a field guide: each lead ends in a class, or in the next couplet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from myopia.errors import MyopiaError
from myopia.io.escaping import escape_latex, escape_markdown
from myopia.io.files import write_text
from myopia.trees.drawing.fonts import columns, one_line
from myopia.trees.tree import Leaf, Node, Tree, node_path

_LINE = 72  # columns, up to the end of a lead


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
    paths: dict[int, list[str]] = {}
    origins: dict[int, set[int]] = {}
    for answers, node in tree.nodes():
        paths.setdefault(number[node], []).append(node_path(answers))
        for child in node.children.values():
            if isinstance(child, Node):
                origins.setdefault(number[child], set()).add(number[node])

    def lead(answer: str, child: Node | Leaf) -> Lead:
        if isinstance(child, Node):
            return Lead(answer, number[child], "", child.labels)
        return Lead(answer, None, tree.name_of(child), child.labels)

    return [
        Couplet(
            n,
            node.text,
            tuple(lead(*branch) for branch in node.children.items()),
            tuple(sorted(origins.get(n, ()))),
            tuple(paths[n]),
        )
        for n, node in sorted({n: node for node, n in number.items()}.items())
    ]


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
    writers: dict[str, Callable[[], str]] = {
        ".txt": lambda: couplets_text(tree),
        ".md": lambda: _markdown(couplets(tree)),
        ".tex": lambda: _latex(couplets(tree)),
    }
    suffix = out.suffix.lower()
    if suffix not in (*writers, ".pdf"):
        raise MyopiaError(f"{out}: couplets are written as .txt, .md, .tex or .pdf. Change the suffix.")
    try:
        if suffix == ".pdf":
            from myopia.trees.drawing.couplet_pages import (
                write_pages,  # matplotlib takes half a second to import
            )

            write_pages(couplets(tree), out)
        else:
            write_text(out, writers[suffix]() + "\n")
    except OSError as error:
        raise MyopiaError(f"{out}: cannot be written ({error.strerror}).") from error


def _markdown(key: Sequence[Couplet]) -> str:
    blocks = []
    for couplet in key:
        blocks.append(f"**{couplet.number}.** {escape_markdown(couplet.heading)}")
        ends = [
            lead.end if lead.goes_to else f"**{escape_markdown(lead.name.strip())}**"
            for lead in couplet.leads
        ]
        # In italics, since an answer such as "1." would start a list of its own.
        answers = [f"*{escape_markdown(lead.answer.strip())}*" for lead in couplet.leads]
        blocks.append("\n".join(f"- {answer} → {end}" for answer, end in zip(answers, ends, strict=True)))
    return "\n\n".join(blocks)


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
