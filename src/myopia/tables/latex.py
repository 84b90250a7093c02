"""A table as LaTeX floats that need only booktabs, and fit the text width of an article.

TeX cannot shrink a table without a further package, so the widths are estimated here, in ems. Text wraps, a
table that is still too wide is cut into bands of columns, and a long one continues over several floats.
"""

import math
import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, takewhile

from myopia.io.escaping import escape_latex
from myopia.tables.table import Cell, Column, Table

_TEXT_WIDTH = 38.5  # of an article at 10, 11 or 12 points, in \footnotesize
_GAP = 0.7  # between columns
_NARROWEST = 5.5  # that text is wrapped to
_LINES_ON_A_PAGE = 41
_LINES_AROUND_A_BAND = 5
_WIDTHS = {0.3: "ijl.,:;![]'", 0.4: " -frst()I/", 0.5: "0123456789acegovz–?*", 0.56: "bdhknpquxyS_†‡§"}


def to_latex(table: Table) -> str:
    room = max(_LINES_ON_A_PAGE - sum(_lines(mark, _TEXT_WIDTH) for mark in table.marks), 15)
    blocks = [*_tabulars(table.columns, room)] if table.rows else []
    blocks += [(_paragraph(Cell(note)), _lines(note, _TEXT_WIDTH)) for note in table.notes]
    pages: list[list[str]] = [[]]
    used = 0
    for code, lines in blocks:
        if pages[-1] and used + lines > room:
            pages.append([])
            used = 0
        pages[-1].append(code)
        used += lines
    floats = ["\n".join(_float(table, page, first=page is pages[0])) for page in pages]
    return "% Needs \\usepackage{booktabs}\n" + "\n\\clearpage\n".join(floats) + "\n"


def _float(table: Table, blocks: Sequence[str], first: bool) -> Iterator[str]:
    title = escape_latex(re.sub(r"^Table S?\d+\. ", "", table.title))  # LaTeX numbers its own tables
    yield r"\begin{table}[htbp]\centering"
    if first:
        yield rf"\caption{{{title}}}" + (rf"\label{{{table.label}}}" if table.label else "")
    else:
        yield rf"\addtocounter{{table}}{{-1}}\caption{{{title} (continued)}}"
    yield rf"\footnotesize\setlength{{\tabcolsep}}{{{_GAP / 2}em}}"
    for block in [*blocks, *(_paragraph(Cell(mark, bold=True)) for mark in table.marks)]:
        yield rf"\par\smallskip{block}"
    yield r"\end{table}"


def _paragraph(cell: Cell) -> str:
    return rf"\parbox{{\linewidth}}{{\raggedright {_code(cell, _TEXT_WIDTH)}}}"


def _with_headings(columns: Sequence[Column]) -> tuple[list[str], Sequence[Column]]:
    """Leading columns that repeat themselves become headings among the rows: one, or more to save a band."""
    names, rest = [""] * len(columns[0].cells), columns
    for count in range(1, len(list(takewhile(lambda column: not column.numeric, columns)))):
        leading = zip(*(column.cells for column in columns[:count]), strict=True)
        joined = [", ".join(cell.text for cell in row) for row in leading]
        is_needed = count == 1 or len(_bands(columns[count:])) < len(_bands(rest))
        if is_needed and len(set(joined)) < len(joined) and max(map(_width, joined)) < _TEXT_WIDTH - 2:
            names, rest = joined, columns[count:]
    return names, rest


def _tabulars(columns: Sequence[Column], room: int) -> Iterator[tuple[str, int]]:
    """Each with its height in lines."""
    names, columns = _with_headings(columns)
    for band in _bands(columns):
        limits = [_NARROWEST + step / 2 for step in range(2 * int(_TEXT_WIDTH) + 1)]
        widest = limits[bisect(limits, False, lo=1, key=lambda limit: not _fits(band, limit)) - 1]
        widths = [_column_width(column, widest) for column in band]
        body: list[str] = []
        used, heading = _LINES_AROUND_A_BAND, None
        for name, row in zip(names, zip(*(column.cells for column in band), strict=True), strict=True):
            lines = max(_lines(cell.text, width) for cell, width in zip(row, widths, strict=True))
            if body and used + lines > room:
                yield _tabular(band, widths, body), used
                body, used, heading = [], _LINES_AROUND_A_BAND, None
            if name != heading:
                title = rf"\multicolumn{{{len(band)}}}{{@{{}}l}}{{\textit{{{escape_latex(name)}}}}} \\"
                body += [r"\midrule", *[title] * bool(name)]
                used, heading = used + 2, name
            body.append(" & ".join(map(_boxed, row, widths)) + r" \\")
            used += lines
        yield _tabular(band, widths, body), used


def _bands(columns: Sequence[Column]) -> list[list[Column]]:
    """Each band repeats the leading columns of text. A group of columns is parted only if it must be."""
    keys = list(takewhile(lambda column: not column.numeric, columns))
    bands = [keys.copy()]
    for name, members in groupby(columns[len(keys) :], key=lambda column: column.group):
        group = list(members)
        for part in [group] if name and _fits([*keys, *group], _NARROWEST) else ([each] for each in group):
            if len(bands[-1]) > len(keys) and not _fits([*bands[-1], *part], _NARROWEST):
                bands.append(keys.copy())
            bands[-1] += part
    return bands


def _fits(band: Sequence[Column], widest: float) -> bool:
    return sum(_column_width(column, widest) + _GAP for column in band) - _GAP <= _TEXT_WIDTH


def _column_width(column: Column, widest: float) -> float:
    """Text wraps at `widest`, and a heading between its words."""
    cells = max(map(_cell_width, set(column.cells)))
    heading = min(max(map(_width, column.heading.split()), default=0), _NARROWEST)
    return max(cells if column.numeric else min(cells, widest), heading, 2.5 * bool(column.group))


def _tabular(band: Sequence[Column], widths: Sequence[float], body: Sequence[str]) -> str:
    alignment = "".join("r" if column.numeric else "l" for column in band)
    lines = [rf"\begin{{tabular}}{{@{{}}{alignment}@{{}}}}", r"\toprule"]
    groups, rules, start = [], [], 0
    for name, members in groupby(column.group for column in band):
        span = len(list(members))
        width = sum(widths[start : start + span]) + _GAP * (span - 2)
        groups.append(rf"\multicolumn{{{span}}}{{c}}{{{_boxed(Cell(name), width, 'b', 'centering')}}}")
        rules += [rf"\cmidrule(lr){{{start + 1}-{start + span}}}"] * bool(name)
        start += span
    if rules:
        lines += [" & ".join(groups) + r" \\", " ".join(rules)]
    headings = (
        _boxed(Cell(column.heading), width, "b", "raggedleft" if column.numeric else "raggedright")
        for column, width in zip(band, widths, strict=True)
    )
    return "\n".join([*lines, " & ".join(headings) + r" \\", *body, r"\bottomrule", r"\end{tabular}"])


@cache
def _boxed(cell: Cell, width: float, base: str = "t", side: str = "raggedright") -> str:
    if _cell_width(cell) <= width:
        return _code(cell, width)
    return rf"\parbox[{base}]{{{width:.1f}em}}{{\{side} {_code(cell, width)}\strut}}"


def _code(cell: Cell, width: float) -> str:
    """A word that is wider than its box may break after a sign, or failing that anywhere."""

    def word(text: str) -> str:
        if _width(text) * (1.15 if cell.bold else 1) <= width:
            return escape_latex(text)
        parts = re.findall(r"[^/_-]*[/_-]|[^/_-]+", text)
        return r"\allowbreak{}".join(map(word, parts) if len(parts) > 1 else map(escape_latex, text))

    code = re.sub(r"(?<![\w-])-(?=\d)", "$-$", " ".join(map(word, cell.text.split())))
    if cell.bold:
        code = rf"\textbf{{{code}}}"
    if cell.underline:
        code = rf"\underline{{{code}}}"
    return rf"{code}\textsuperscript{{{escape_latex(cell.superscript)}}}" if cell.superscript else code


def _lines(text: str, width: float) -> int:
    filled = max(width - 2, width / 2)  # lines end short
    return 1 if _width(text) <= width else math.ceil(_width(text) / filled)


@cache
def _cell_width(cell: Cell) -> float:
    minus_signs = len(re.findall(r"(?<![\w-])-\d", cell.text))  # these are wider than hyphens
    return (_width(cell.text) + 0.4 * minus_signs) * (1.15 if cell.bold else 1) + _width(cell.superscript)


@cache
def _width(text: str) -> float:
    return sum(map(_letter_width, text))


@cache
def _letter_width(letter: str) -> float:
    if "U+" in escape_latex(letter):
        return 5.5
    otherwise = 1.05 if letter in "MW—…" else 0.84
    return next((width for width, letters in _WIDTHS.items() if letter in letters), otherwise)
