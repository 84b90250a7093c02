"""A table as CSV and as Markdown. Whatever users or models wrote stays text in both."""

from myopia.io.escaping import csv_text, escape_markdown
from myopia.tables.table import Cell, Table, Tidy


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
