import csv
import io
import shutil
import subprocess

import pandas as pd
import pytest
from studies import every_condition, load_results, study_tables, toy_study

from myopia.tables.latex import to_latex
from myopia.tables.table import Cell, Column, Table, Tidy, plain_table, to_csv, to_markdown

AWKWARD = [
    r"\undefined{x} 100% $a_b^c$ & #1 ~",
    "[a](b) <b>|*c*\nd",
    "[1] *",
    "café ąþ 鳥 🐦",
    '"x" ' + "long/path " * 12,
]


def one_column(texts):
    columns = [Column(texts[0], [Cell(text) for text in texts], texts[-1][:9], numeric=False)]
    return Table(texts[0], columns, Tidy([], []), notes=texts, marks=texts)


def test_a_spreadsheet_sees_text_as_text_and_numbers_as_numbers():
    formulas, plain = ["=1+1", "+SUM(A1)", "-2+3", "@me", "\t=1"], ["-13.43", "+0.0", "-1e-05", "a,\n=b"]
    _, row = csv.reader(io.StringIO(to_csv(Tidy(["x"], [formulas + plain]))))
    assert row == [f"'{formula}" for formula in formulas] + plain


def test_markdown_escapes_markup_and_leaves_names_readable():
    lines = to_markdown(one_column(["zero_shot", AWKWARD[1], "_a_"])).splitlines()
    assert r"| \[a\](b) \<b\>\|\*c\* d |" in lines
    assert {"| zero_shot |", r"| \_a\_ |"} <= set(lines)


def test_ranks_and_partial_runs_are_marked_in_both_formats():
    cells = [Cell("1.0", bold=True), Cell("-2.0", underline=True), Cell("3.0", superscript="17")]
    table = Table("T", [Column("ZS", cells)], Tidy([], []))
    assert "| **1.0** |\n| <u>-2.0</u> |\n| 3.0<sup>17</sup> |" in to_markdown(table)
    assert all(
        part in to_latex(table) for part in (r"\textbf{1.0}", r"\underline{$-$2.0}", r"\textsuperscript{17}")
    )


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_every_table_compiles_and_fits_an_articles_page(tmp_path):
    records = every_condition(
        models=("small", "Maker_A-Very-Long-Model-Name-72B-Instruct"), trees=("", "chain")
    )
    config, name, layout = toy_study(tmp_path, records, repeats=2)
    tables = study_tables(config.studies[name], load_results(config, name, layout))
    body = "\\clearpage\n".join(map(to_latex, [*tables.values(), one_column(AWKWARD), one_column(["a"] * 3)]))
    preamble = r"\documentclass{article}\usepackage{booktabs}"
    (tmp_path / "all.tex").write_text(f"{preamble}\\begin{{document}}\n{body}\\end{{document}}")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "all.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
    assert "Overfull" not in done.stdout
    assert "too large" not in done.stdout
    assert to_latex(tables["summary"]).count("& p \\\\") == to_latex(tables["summary"]).count(
        "toprule"
    )  # uncut


def test_wide_characters_keep_a_terminal_table_aligned():
    lines = plain_table(pd.DataFrame({"dataset": ["鳥類図鑑", "[b]irds"], "n": [1, 20]})).splitlines()
    assert lines[2:] == ["鳥類図鑑   1", "[b]irds   20"]


def test_plain_table_aligns_and_drops_blank_columns():
    frame = pd.DataFrame(
        {"model": ["a\x1b[2J", "b"], "variant": "", "temperature": 0.7, "accuracy": [100.0, None]}
    )
    assert plain_table(frame).splitlines() == [
        "model  temperature  accuracy",
        "-----  -----------  --------",
        "a [2J          0.7    100.00",
        "b              0.7         –",
    ]


@pytest.mark.parametrize("line_break", ["\r", "\n", "\r\n"])
def test_a_line_break_in_a_cell_splits_no_row(line_break):
    text = to_csv(Tidy(("question", "n"), [(f"Is it{line_break}red?", "1")]))
    assert list(csv.reader(io.StringIO(text, newline=""))) == [
        ["question", "n"],
        [f"Is it{line_break}red?", "1"],
    ]
