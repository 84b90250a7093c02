"""A table as CSV, Markdown and LaTeX. Whatever users or models wrote stays text in all three."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from myopia.io.csv_text import csv_text
from myopia.io.escaping import escape_latex, escape_markdown
from myopia.tables.table import Cell, Column, Table, Tidy


def to_csv(tidy: Tidy) -> str:
    return csv_text([tidy.header, *tidy.rows])


def to_markdown(table: Table) -> str:
    blocks = [f"# {escape_markdown(table.title)}"]
    blocks += [f"> **{escape_markdown(mark)}**" for mark in table.marks]
    if table.rows:
        lines = [
            [escape_markdown(column.full_heading) for column in table.columns],
            ["--:" if column.numeric else ":--" for column in table.columns],
            *([_markdown_cell(cell) for cell in row] for row in table.rows),
        ]
        blocks.append("\n".join(f"| {' | '.join(line)} |" for line in lines))
    blocks += map(escape_markdown, table.notes)
    return "\n\n".join(blocks) + "\n"


def _markdown_cell(cell: Cell) -> str:
    text = escape_markdown(cell.text)
    if cell.bold:
        text = f"**{text}**"
    if cell.underline:
        text = f"<u>{text}</u>"
    return f"{text}<sup>{escape_markdown(cell.superscript)}</sup>" if cell.superscript else text


_LINES_ON_A_PAGE = 48
_LINES_ABOVE_A_BAND = 4
_CHARACTERS_IN_A_LINE = 125
_LONGEST_UNWRAPPED = 36
_WRAPPED_WIDTH = 28
# The largest type that fits this many characters across a text width of about 16 cm.
_SIZES = ((95, r"\small"), (108, r"\footnotesize"), (124, r"\scriptsize"))
_WIDEST = 140  # characters in the smallest type


def to_latex(table: Table) -> str:
    """Floats that need only the booktabs package. A long table continues over several."""
    bands = _bands(table.columns) if table.rows else []
    lines = [len(bands) * max(_lines_in(cell) for cell in row) for row in table.rows]
    pages: list[list[tuple[Cell, ...]]] = [[]]
    note_lines = sum(1 + len(text) // _CHARACTERS_IN_A_LINE for text in (*table.marks, *table.notes))
    room = max(_LINES_ON_A_PAGE - _LINES_ABOVE_A_BAND * len(bands) - note_lines, _LINES_ON_A_PAGE // 4)
    used = 0
    for row, height in zip(table.rows, lines, strict=True):
        if used + height > room and pages[-1]:
            pages.append([])
            used = 0
        pages[-1].append(row)
        used += height
    floats = ["\n".join(_latex_float(table, bands, rows, first=page == 0)) for page, rows in enumerate(pages)]
    return "% Needs \\usepackage{booktabs}\n" + "\n\\clearpage\n".join(floats) + "\n"


def _lines_in(cell: Cell) -> int:
    return 1 if len(cell.text) <= _LONGEST_UNWRAPPED else len(cell.text) // _WRAPPED_WIDTH + 1


def _width(column: Column, cells: Sequence[Cell]) -> int:
    return max(len(column.heading), *(len(cell.text) + len(cell.superscript) for cell in cells))


def _room(width: int) -> int:
    return (_WRAPPED_WIDTH if width > _LONGEST_UNWRAPPED else width) + 2


def _bands(columns: Sequence[Column]) -> list[list[int]]:
    """The columns of each tabular. A table that is too wide is cut, and repeats its leading text columns."""
    widths = [_width(column, column.cells) for column in columns]

    def room(band: Sequence[int]) -> int:
        return _room_across([columns[index] for index in band], [widths[index] for index in band])

    if room(range(len(columns))) <= _WIDEST:
        return [list(range(len(columns)))]
    keys = list(takewhile(lambda index: not columns[index].numeric, range(len(columns))))
    bands = [keys.copy()]
    for index in range(len(keys), len(columns)):
        if bands[-1] != keys and room([*bands[-1], index]) > _SIZES[-1][0]:
            bands.append(keys.copy())
        bands[-1].append(index)
    return bands


def _room_across(columns: Sequence[Column], widths: Sequence[int]) -> int:
    """A group's heading may be wider than its columns."""
    groups = groupby(zip(columns, widths, strict=True), key=lambda pair: pair[0].group)
    return sum(max(len(group) + 2, sum(_room(width) for _, width in members)) for group, members in groups)


def _latex_float(
    table: Table, bands: Sequence[Sequence[int]], rows: Sequence[Sequence[Cell]], first: bool
) -> Iterator[str]:
    yield r"\begin{table}[htbp]"
    yield r"\centering"
    if not first:
        yield r"\addtocounter{table}{-1}"
    title = re.sub(r"^Table S?\d+\. ", "", table.title)  # LaTeX numbers its own tables
    label = rf"\label{{{table.label}}}" if first and table.label else ""
    yield rf"\caption{{{escape_latex(title)}{'' if first else ' (continued)'}}}{label}\smallskip"
    for band in bands:
        if band is not bands[0]:
            yield r"\par\medskip"
        yield from _tabular([table.columns[i] for i in band], [[row[i] for i in band] for row in rows])
    for text in [
        *(rf"\textbf{{{escape_latex(mark)}}}" for mark in table.marks),
        *map(escape_latex, table.notes),
    ]:
        yield rf"\par\smallskip\parbox{{\linewidth}}{{\footnotesize\raggedright {text}}}"
    yield r"\end{table}"


def _tabular(columns: Sequence[Column], rows: Sequence[Sequence[Cell]]) -> Iterator[str]:
    widths = list(map(_width, columns, zip(*rows, strict=True)))
    wrapped = [width > _LONGEST_UNWRAPPED for width in widths]
    total = _room_across(columns, widths)
    size = next((size for most, size in _SIZES if total <= most), r"\tiny")
    yield size + r"\setlength{\tabcolsep}{0.45em}"
    alignment = "".join(
        f"p{{{_WRAPPED_WIDTH // 2}em}}" if wraps else "r" if column.numeric else "l"
        for column, wraps in zip(columns, wrapped, strict=True)
    )
    yield rf"\begin{{tabular}}{{{alignment}}}"
    yield r"\toprule"
    if any(column.group for column in columns):
        yield from _group_headings(columns)
    yield " & ".join(escape_latex(column.heading) for column in columns) + r" \\"
    blocks = [list(block) for _, block in groupby(rows, key=lambda row: row[0].text)]
    for block in blocks:
        if block is blocks[0] or len(blocks) < len(rows):
            yield r"\midrule"
        for position, row in enumerate(block):
            cells = [_latex_cell(*each) for each in zip(row, columns, wrapped, strict=True)]
            yield " & ".join([cells[0] if position == 0 else "", *cells[1:]]) + r" \\"
    yield r"\bottomrule"
    yield r"\end{tabular}"


def _group_headings(columns: Sequence[Column]) -> Iterator[str]:
    headings, rules, start = [], [], 1
    for group, members in groupby(columns, key=lambda column: column.group):
        span = len(list(members))
        headings.append(rf"\multicolumn{{{span}}}{{c}}{{{escape_latex(group)}}}")
        if group:
            rules.append(rf"\cmidrule(lr){{{start}-{start + span - 1}}}")
        start += span
    yield " & ".join(headings) + r" \\"
    yield " ".join(rules)


def _latex_cell(cell: Cell, column: Column, wrapped: bool) -> str:
    text = escape_latex(cell.text)
    if wrapped:
        text = r"\parbox[t]{\hsize}{\raggedright " + text.replace("/", r"/\allowbreak{}") + r"\strut}"
    if column.numeric:
        text = re.sub(r"(?<![\w-])-(?=\d)", "$-$", text)
    if cell.bold:
        text = rf"\textbf{{{text}}}"
    if cell.underline:
        text = rf"\underline{{{text}}}"
    return rf"{text}\textsuperscript{{{escape_latex(cell.superscript)}}}" if cell.superscript else text
