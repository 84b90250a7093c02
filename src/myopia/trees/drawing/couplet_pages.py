"""Couplets on A4 pages."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path

from myopia.io.files import replacing
from myopia.trees.drawing.fonts import fonts_for, one_line, plain_text_style, wrap

if TYPE_CHECKING:
    from myopia.trees.drawing.couplets import Couplet

# Lengths are in points.
_WIDTH, _HEIGHT, _MARGIN = 595, 842, 60
_FONT_SIZE, _LINE = 10, 14
_QUESTION_AT, _ANSWER_AT, _RIGHT = _MARGIN + 32, _MARGIN + 48, _WIDTH - _MARGIN
_ANSWER_ROOM, _END_ROOM = 225, 180
_LINES_ON_A_PAGE = (_HEIGHT - 2 * _MARGIN) // _LINE
_INK, _CLASS_INK = "#1f2328", "#0b5d2e"


class _Line(NamedTuple):
    number: str = ""
    question: str = ""
    answer: str = ""
    end: str = ""
    is_class: bool = False
    has_leader: bool = False


def write_pages(key: Sequence[Couplet], out: Path) -> None:
    texts = [text for each in key for lead in each.leads for text in (each.question, lead.answer, lead.end)]
    families = fonts_for(set("".join(map(one_line, texts))), out, "Write .txt or .md")
    font = FontProperties(family=families, size=_FONT_SIZE)

    @cache
    def width(text: str) -> float:
        """Between two bars, so that a space counts."""
        measure = text_to_path.get_text_width_height_descent
        return float(measure(f"|{text}|", font, False)[0] - measure("||", font, False)[0])

    with plain_text_style(), replacing(out) as draft, PdfPages(draft, metadata={"CreationDate": None}) as pdf:
        pages = _pages([list(_lines(couplet, width)) for couplet in key])
        for number, lines in enumerate(pages, start=1):
            pdf.savefig(_page(lines, f"Page {number} of {len(pages)}" if len(pages) > 1 else "", font, width))


def _lines(couplet: Couplet, width: Callable[[str], float]) -> Iterator[_Line]:
    for index, text in enumerate(wrap(one_line(couplet.heading), _RIGHT - _QUESTION_AT, width)):
        yield _Line("" if index else f"{couplet.number}.", text)
    for lead in couplet.leads:
        *first, last = wrap(one_line(lead.answer), _ANSWER_ROOM, width) or [""]
        yield from (_Line(answer=text) for text in first)
        ends = zip_longest([last], wrap(one_line(lead.end), _END_ROOM, width), fillvalue="")
        for index, (answer, end) in enumerate(ends):
            yield _Line("", "", answer, end, is_class=lead.goes_to is None, has_leader=index == 0)


def _pages(blocks: Sequence[list[_Line]]) -> list[list[_Line]]:
    """A couplet is cut only if it is longer than a page."""
    pages: list[list[_Line]] = [[]]
    for block in blocks:
        if pages[-1] and len(pages[-1]) + len(block) > _LINES_ON_A_PAGE:
            pages.append([])
        for line in block:
            if len(pages[-1]) == _LINES_ON_A_PAGE:
                pages.append([])
            pages[-1].append(line)
        pages[-1].append(_Line())
    return pages


def _page(lines: Sequence[_Line], footer: str, font: FontProperties, width: Callable[[str], float]) -> Figure:
    figure = Figure(figsize=(_WIDTH / 72, _HEIGHT / 72))

    def put(text: str, x: float, y: float, side: str = "left", colour: str = _INK) -> None:
        if text:
            figure.text(x / _WIDTH, y / _HEIGHT, text, ha=side, color=colour, fontproperties=font)

    for index, line in enumerate(lines, start=1):
        y = _HEIGHT - _MARGIN - index * _LINE
        put(line.number, _QUESTION_AT - 6, y, "right")
        put(line.question, _QUESTION_AT, y)
        put(line.answer, _ANSWER_AT, y)
        put(line.end, _RIGHT, y, "right", _CLASS_INK if line.is_class else _INK)
        if line.has_leader:
            ends = (_ANSWER_AT + width(line.answer) + 4) / _WIDTH, (_RIGHT - width(line.end) - 4) / _WIDTH
            figure.add_artist(Line2D(ends, [y / _HEIGHT] * 2, color=_INK, linewidth=0.7, dashes=(1, 4)))
    put(footer, _WIDTH / 2, _MARGIN / 2, "center")
    return figure
