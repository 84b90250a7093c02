"""What a study prints last: one model's answer in plain words, or else the leaderboard in a screenful."""

import csv
from collections.abc import Mapping, Sequence
from dataclasses import replace

import pandas as pd

from myopia.analysis.doubts import PRIORS
from myopia.analysis.headline import RANDOM_KEYS, findings, main_runs, with_controls
from myopia.analysis.long_tables import ENTRY
from myopia.analysis.results import Results
from myopia.io.files import workflow_root
from myopia.marks import Mark
from myopia.methods.selection import condition_of
from myopia.paper.names import PAPER_TEMPERATURE
from myopia.tables.fields import Field, Row, columns, number
from myopia.tables.notes import sign_notes, signs
from myopia.tables.plain_words import QUESTION, answer, listed, name_under_its_method
from myopia.tables.runs import score_fields
from myopia.tables.table import Table, Tidy
from myopia.tables.text import to_text

WIDTH = 100
MAX_ROWS = 24
MAX_PLAIN_DATASETS = 4
MAX_MARKS_SHOWN = 6  # under the headline and on a figure

_NO_CSV = Tidy([], [])


def headline_text(results: Results, tables: Mapping[str, Table]) -> str:
    """In plain words for one model on a few datasets. A study of probes alone shows its first table."""
    board = with_controls(results)
    if board["model"].nunique() == 1 and len(results.datasets) <= MAX_PLAIN_DATASETS:
        doubts = {doubt.text for dataset in results.datasets.values() for doubt in dataset.doubts}
        marks = [mark for mark in results.marks(in_full=True) if mark not in doubts]  # signs stand for these
        advice = [PRIORS] * any(PRIORS in text for text in doubts)
        text = to_text(replace(_in_plain_words(results, board), marks=[*advice, *shortened(marks)]), WIDTH)
    else:
        table = next(iter(tables.values())) if board.empty and tables else _every_run(results, board)
        text = to_text(replace(table, marks=shortened(results.marks())))
    return text + (_against_the_card(tables["table1"]) if results.as_published and "table1" in tables else "")


def shortened(marks: Sequence[Mark]) -> list[str]:
    more = len(marks) - MAX_MARKS_SHOWN
    return [*marks[:MAX_MARKS_SHOWN], *[f"See tables/MARKS.txt for {more} more."] * (more > 0)]


def _against_the_card(table1: Table) -> str:
    """The dataset card's headline is the part of Table 1 with ZS and Tree at the primary temperature."""
    header, *rows = csv.reader(
        (workflow_root() / "data/published/table1.csv").read_text("utf-8").splitlines()
    )
    published = [row for row in rows if float(row[2]) == PAPER_TEMPERATURE and row[3] in ("ZS", "Tree")]
    cells = (dict(zip(table1.tidy.header, row, strict=True)) for row in table1.tidy.rows)
    built = [[cell[name] for name in header] for cell in cells if not cell.get("tree")]
    matches = sum(row in built for row in published)
    advice = "" if matches == len(published) else " The target `verify` lists the differences."
    return f"\n{matches} of the dataset card's {len(published)} headline cells match.{advice}\n"


def _with_interval(results: Results) -> Field:
    def cell(run: Row) -> str:
        ends = f"[{run['ci_low']:2.0f}, {run['ci_high']:2.0f}]"
        size = "" if run["full"] else f"n={run['n']:.0f}"
        return " ".join(filter(None, [f"{run['accuracy']:5.1f}", ends, signs(results, run), size]))

    return Field("Accuracy", cell, numeric=False)


def _in_plain_words(results: Results, board: pd.DataFrame) -> Table:
    """A row for each method of the one model, and a column for each dataset."""
    model, runs = board["model"].iloc[0], main_runs(results, board).sort_values(["row", "dataset"])
    names = [
        name_under_its_method(name) + (variant and f" ({variant})")
        for name, variant in runs[ENTRY[2:]].to_numpy()
    ]
    _, side, *body = columns(
        results, runs.assign(name=names), ["row", "name"], [_with_interval(results)], ["dataset"]
    )
    collapsed = [(run[0], *run[2:]) for run, fault in results.doubted.items() if fault == "collapsed"]
    sentence = answer(findings(results), len(body), collapsed)
    return Table(
        QUESTION if sentence else f"Accuracy at T = {results.temperature:g}",
        [replace(side, heading=results.label(model)), *body],
        _NO_CSV,
        [*([sentence, ""] if sentence else []), _how_to_read(runs), *sign_notes(results, runs)],
    )


def _how_to_read(runs: pd.DataFrame) -> str:
    largest = runs.dropna(subset="majority").sort_values("n", kind="stable").groupby("dataset").last()

    def each(column: str) -> str:
        values = [f"{value:,.0f}" for value in largest[column]]
        return listed(values if len(set(values)) > 1 else values[:1])

    about = [
        f"Percent right of {each('n')} images, with 95% intervals.",
        f"Always naming the commonest class gives {each('majority')}.",
    ]
    if (runs["condition"] == RANDOM_KEYS).any():
        about.append("A key is a tree whose every branch is true; random ones show their mean, 5% and 95%.")
    if any(condition_of(name).reads_embeddings for name in runs["condition"]):
        about.append("Learned traits may do as well on a false table: see reader_controls.")
    if left_out := runs["methods_left_out"].iloc[0]:
        about.append(f"The tables have {left_out} more.")
    return " ".join(about)


def _every_run(results: Results, runs: pd.DataFrame) -> Table:
    """Every run if they fit, else a line for each model or method."""
    title, runs = f"Accuracy (%) at T = {results.temperature:g}", runs.sort_values(ENTRY)
    if len(runs) <= MAX_ROWS:
        fields = [*score_fields(results, ".1f"), number("unresolved", "Unresolved", ".1f")]
        return Table(title, columns(results, runs, ENTRY, fields), _NO_CSV, sign_notes(results, runs))
    main = runs[runs["condition"].isin(["zero_shot_named", results.zero_shot, results.tree])]
    shown, across = (main, "condition") if main["model"].nunique() > 1 else (runs, "dataset")
    down = [key for key in ENTRY if key != across]
    printed = columns(results, shown.sort_values(down), down, [_with_interval(results)], [across])
    note = "With 95% intervals, and n for a partial run. The summary table has every run in full."
    return Table(title, printed, _NO_CSV, [note, *sign_notes(results, shown)])
