"""A tree as an outline, in text or as a picture. However many leaves it has, an outline stays narrow."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

from myopia.errors import MyopiaError
from myopia.trees.drawing.fonts import fonts_for, one_line, plain_text_style, wrap
from myopia.trees.tree import Node, Tree

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_ROWS_DRAWN = 5000  # questions and leaves

# Lengths are in points.
_FONT_SIZE = 9
_LINE = 12
_ROW_GAP = 6
_INDENT = 20
_PAD = 4
_MARGIN = 14
_PAGE_HEIGHT = 720  # fits on A4 and on US Letter
_ANSWER_COLUMNS = 45
_TEXT_COLUMNS = 80
_DPI = 144
_MIN_DPI = 60
_MAX_PIXELS = 60_000_000
_MAX_PIXELS_A_SIDE = 65_000
_INK, _RULE = "#1f2328", "#8c959f"
_ANSWER_FILL, _LEAF_FILL, _UNDECIDED_FILL = "#dcebfa", "#d9f2e0", "#f6ecd2"
_METADATA: dict[str, dict[str, Any]] = {".svg": {"Date": None}, ".pdf": {"CreationDate": None}, ".png": {}}


@dataclass(frozen=True)
class _Row:
    answer: str  # that leads here; empty for the root
    text: str
    is_leaf: bool
    last: tuple[bool, ...]  # for each level down to this row, whether it is its parent's last child
    is_decided: bool = True


def tree_text(tree: Tree) -> str:
    lines = []
    for row in _rows(tree):
        stems = "".join("    " if last else "│   " for last in row.last[:-1])
        branch = f"{'└──' if row.last[-1] else '├──'} {row.answer}" if row.last else ""
        lines.append(stems + branch + (" → " if row.is_leaf else ": " if row.last else "") + row.text)
    return "\n".join(lines)


def draw_tree(tree: Tree, path: Path) -> None:
    """Write SVG, PNG or PDF, by suffix."""
    suffix = path.suffix.lower()
    if suffix not in _METADATA:
        raise MyopiaError(f"{path}: a tree is drawn as .svg, .png, .pdf or .html. Change the suffix.")
    rows = list(_rows(tree))
    if len(rows) > MAX_ROWS_DRAWN:
        raise MyopiaError(f"{path}: a picture holds at most {MAX_ROWS_DRAWN:,} rows. Print the tree as text.")
    characters = {character for row in rows for character in row.answer + row.text}
    families = fonts_for(characters, path, "Write .svg, which uses the viewer's fonts")
    with plain_text_style():
        figure, tops = _figure(rows, families)
        if suffix == ".pdf":
            _save_pages(figure, tops, path)
        else:
            dpi = _png_dpi(figure, path) if suffix == ".png" else 72
            figure.savefig(path, dpi=dpi, metadata=_METADATA[suffix])


def _save_pages(figure: Figure, tops: list[float], path: Path) -> None:
    """Cut between rows, since a printer would shrink one long page until nobody could read it."""
    from matplotlib.backends.backend_pdf import PdfPages

    cuts = [0.0]
    for top, bottom in pairwise(tops):
        if bottom - cuts[-1] > _PAGE_HEIGHT and top > cuts[-1]:
            cuts.append(top)
    [axes] = figure.axes
    with PdfPages(path, metadata=_METADATA[".pdf"]) as pdf:
        for top, bottom in pairwise([*cuts, tops[-1]]):
            for text in axes.texts:
                text.set_visible(top <= text.get_position()[1] < bottom)
            height = bottom - top + 2 * _MARGIN
            figure.set_figheight(height / 72)
            axes.set_position((0, _MARGIN / height, 1, 1 - 2 * _MARGIN / height))
            axes.set_ylim(bottom - _ROW_GAP / 2, top - _ROW_GAP / 2)
            pdf.savefig(figure)


def _rows(tree: Tree) -> Iterator[_Row]:
    def below(node: Node, last: tuple[bool, ...]) -> Iterator[_Row]:
        for position, (answer, child) in enumerate(node.children.items(), start=1):
            here = (*last, position == len(node.children))
            if isinstance(child, Node):
                yield _Row(one_line(answer), one_line(child.text), False, here)
                yield from below(child, here)
            else:
                is_named = child.label in tree.names or not child.is_decided
                name = tree.name_of(child) if is_named else f"class {child.label}"
                yield _Row(one_line(answer), one_line(name), True, here, child.is_decided)

    yield _Row("", one_line(tree.root.text), False, ())
    yield from below(tree.root, ())


def _figure(rows: list[_Row], families: list[str]) -> tuple[Figure, list[float]]:
    """With the top of each row, and the bottom of the last."""
    from matplotlib.collections import LineCollection, PatchCollection
    from matplotlib.figure import Figure
    from matplotlib.font_manager import FontProperties
    from matplotlib.patches import FancyBboxPatch
    from matplotlib.textpath import text_to_path

    figure = Figure()
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    font = FontProperties(family=families, size=_FONT_SIZE)
    boxes: list[FancyBboxPatch] = []
    rules: list[list[tuple[float, float]]] = []

    def label(lines: list[str], left: float, top: float, fill: str | None) -> float:
        """Returns the right edge."""
        widths = (text_to_path.get_text_width_height_descent(line, font, False)[0] for line in lines)
        width = max(widths, default=0) + 2 * _PAD
        for number, line in enumerate(lines, start=1):
            axes.text(left + _PAD, top + number * _LINE - 3, line, fontproperties=font, color=_INK)
        if fill:
            shape = "round,pad=0,rounding_size=3"
            boxes.append(FancyBboxPatch((left, top - 1), width, len(lines) * _LINE + 2, shape, fc=fill, lw=0))
        return left + width

    tops, right = [0.0], 0.0
    stem_tops: dict[int, float] = {}  # by depth: where the line down from the latest question has got to
    for row in rows:
        top, depth = tops[-1], len(row.last)
        left, middle = float(depth * _INDENT), top + _LINE / 2
        answer, text = wrap(row.answer, _ANSWER_COLUMNS), wrap(row.text, _TEXT_COLUMNS)
        if depth:
            stem = left - _INDENT + 2 * _PAD
            rules.append([(stem, stem_tops[depth - 1]), (stem, middle), (left, middle)])
            stem_tops[depth - 1] = middle
            left = label(answer, left, top, _ANSWER_FILL)
        if row.is_leaf:
            rules.append([(left, middle), (left + 2 * _PAD, middle)])
            left += 2 * _PAD
        fill = _LEAF_FILL if row.is_decided else _UNDECIDED_FILL
        right = max(right, label(text, left, top, fill if row.is_leaf else None))
        stem_tops[depth] = top + len(answer or text) * _LINE + 1
        tops.append(top + max(len(answer), len(text)) * _LINE + _ROW_GAP)
    axes.add_collection(LineCollection(rules, colors=_RULE, linewidths=0.7))
    axes.add_collection(PatchCollection(boxes, match_original=True))
    bottom = tops[-1] - _ROW_GAP
    axes.set(xlim=(-_MARGIN, right + _MARGIN), ylim=(bottom + _MARGIN, -_MARGIN))
    figure.set_size_inches((right + 2 * _MARGIN) / 72, (bottom + 2 * _MARGIN) / 72)
    return figure, tops


def _png_dpi(figure: Figure, path: Path) -> int:
    width, height = figure.get_size_inches()
    dpi = int(min(_DPI, math.sqrt(_MAX_PIXELS / (width * height)), _MAX_PIXELS_A_SIDE / max(width, height)))
    if dpi < _MIN_DPI:
        raise MyopiaError(f"{path}: the tree is too large for a readable PNG. Write .svg or .pdf.")
    return dpi
