"""What a study prints last: one model's answer in plain words, or else the leaderboard in a screenful."""

import pandas as pd

from myopia.tables.layouts.parts import (
    DAGGER,
    MOSTLY,
    condition_label,
    doubt_notes,
    doubt_signs,
    formatted,
    key_columns,
    spread,
    text,
    unresolved_note,
)
from myopia.tables.layouts.rankings import score_columns
from myopia.tables.plain_words import QUESTION, answer, listed, name_under_its_method
from myopia.tables.table import DASH, Cell, Column, Context, Table, Tidy

MAX_ROWS = 24

_ENTRY = ["dataset", "model", "condition", "variant"]
_MAIN_CONDITIONS = ["zero_shot", "zero_shot_named", "tree"]
_NO_CSV = Tidy([], [])


def in_plain_words(runs: pd.DataFrame, findings: pd.DataFrame, context: Context) -> Table:
    """A row for each method of one model, and a column for each dataset."""
    model = runs["model"].iloc[0]
    runs = runs.assign(sign=doubt_signs(runs, context)).sort_values(["row", "dataset"])
    methods, datasets = spread(runs, ["condition", "variant"], ["dataset"])
    names = [
        name_under_its_method(name) + (variant and f" ({variant})") for name, variant in methods.to_numpy()
    ]
    collapsed = [
        (run[0], *run[2:])
        for run, fault in context.doubted.items()
        if fault == "collapsed" and run[1] == model
    ]
    sentence = answer(findings, len(datasets), collapsed)
    return Table(
        QUESTION if sentence else f"Accuracy at T = {context.temperature:g}",
        [
            text(context.model(model), names),
            *(_plain_column(title, part) for (title,), part in datasets.items()),
        ],
        _NO_CSV,
        [*([sentence, ""] if sentence else []), *_how_to_read(runs, context)],
    )


def _plain_column(heading: str, runs: pd.DataFrame) -> Column:
    def cell(run: dict[str, float]) -> Cell:
        if pd.isna(run["accuracy"]):
            return Cell(f"{DASH:>5}")
        signs = [
            run["sign"],
            DAGGER * (run["unresolved"] > MOSTLY),
            "" if run["full"] else f"n={run['n']:.0f}",
        ]
        ends = f"[{run['ci_low']:2.0f}, {run['ci_high']:2.0f}]"
        return Cell(" ".join([f"{run['accuracy']:5.1f}", ends, *(str(sign) for sign in signs if sign)]))

    return Column(heading, [cell(run) for run in runs.to_dict("records")], numeric=False)


def _how_to_read(runs: pd.DataFrame, context: Context) -> list[str]:
    largest = runs.dropna(subset="majority").sort_values("n", kind="stable").groupby("dataset").last()

    def each(column: str) -> str:
        values = [f"{value:,.0f}" for value in largest[column]]
        return listed(values if len(set(values)) > 1 else values[:1])

    about = [
        f"Percent right of {each('n')} images, with 95% intervals.",
        f"Always naming the commonest class gives {each('majority')}.",
    ]
    if (runs["condition"] == "random_keys").any():
        about.append("A key is a tree whose every branch is true; random ones show their mean, 5% and 95%.")
    if left_out := runs["methods_left_out"].iloc[0]:
        about.append(f"The tables have {left_out} more.")
    return [" ".join(about), *doubt_notes(runs["sign"].tolist()), *unresolved_note(runs, context)]


def every_run(runs: pd.DataFrame, context: Context) -> Table:
    """Every run if they fit, else a line for each model or method."""
    title = f"Accuracy (%) at T = {context.temperature:g}"
    runs = runs.sort_values(_ENTRY, ignore_index=True)
    if len(runs) <= MAX_ROWS:
        shares = [
            Cell(f"{share:.1f}", superscript=DAGGER if share > MOSTLY else "") for share in runs["unresolved"]
        ]
        columns = [
            *key_columns(runs, context, *_ENTRY),
            *score_columns(runs, ".1f"),
            Column("Unresolved", shares),
        ]
        return Table(title, columns, _NO_CSV, unresolved_note(runs, context))
    main = runs[runs["condition"].isin([*_MAIN_CONDITIONS, context.zero_shot, context.tree])]
    if main["model"].nunique() > 1:
        rows, parts = spread(main, ["dataset", "model", "variant"], ["condition"])
        headed = {condition_label(name): part for (name,), part in parts.items()}
    else:
        rows, parts = spread(runs.sort_values(_ENTRY[1:]), _ENTRY[1:], ["dataset"])
        headed = {name: part for (name,), part in parts.items()}
    columns = [
        *key_columns(rows, context, *rows),
        *(_with_interval(name, part) for name, part in headed.items()),
    ]
    note = "With 95% intervals, and n for a partial run. The leaderboard table has every run in full."
    return Table(title, columns, _NO_CSV, [note, *unresolved_note(runs, context)])


def _with_interval(heading: str, runs: pd.DataFrame) -> Column:
    def cell(accuracy: float, low: float, high: float, n: float, full: object, unresolved: float) -> Cell:
        ends = "" if pd.isna(accuracy) else f" [{low:4.1f}, {high:4.1f}]"
        signs = [f"n={n:.0f}" if full is False else "", DAGGER if unresolved > MOSTLY else ""]
        return Cell(formatted(accuracy, ".1f") + ends, superscript="".join(signs))

    values = (runs[name].tolist() for name in ("accuracy", "ci_low", "ci_high", "n", "full", "unresolved"))
    return Column(heading, list(map(cell, *values)))
