"""All runs side by side: the leaderboard, the headline, methods, repeats and cost."""

from dataclasses import replace

import pandas as pd

from myopia.render.layouts.parts import (
    COUNT,
    DAGGER,
    MOSTLY,
    condition_label,
    formatted,
    interval,
    key_columns,
    number,
    spread,
    unresolved_note,
    wide_csv,
)
from myopia.render.table import Cell, Column, Context, Table

MOST_HEADLINE_ROWS = 24

_ENTRY = ["dataset", "model", "condition", "variant"]
_SCORE = {"n": COUNT, "accuracy": ".2f", "ci_low": ".2f", "ci_high": ".2f"}
_HEADLINE_CONDITIONS = ["zero_shot", "zero_shot_named", "tree"]


def _score_columns(runs: pd.DataFrame, spec: str = ".2f") -> list[Column]:
    return [
        number("n", runs["n"], COUNT),
        number("Accuracy", runs["accuracy"], spec),
        interval(runs["ci_low"], runs["ci_high"], spec),
    ]


def leaderboard(runs: pd.DataFrame, context: Context) -> Table:
    dataset, *others = key_columns(runs, context, *_ENTRY)
    details = dict.fromkeys(["macro_accuracy", "unresolved", "requests"], ".2f")
    return Table(
        f"Leaderboard: accuracy (%) at T = {context.temperature:g}",
        [
            dataset,
            number("Rank", runs["rank"], COUNT),
            *others,
            *_score_columns(runs),
            number("Macro", runs["macro_accuracy"]),
            number("Unresolved", runs["unresolved"], ".1f"),
            number("Requests", runs["requests"], ".1f"),
        ],
        wide_csv(runs, _ENTRY, {"rank": COUNT, **_SCORE, **details}),
        [
            "Wilson intervals, with the image as the unit. Macro is the mean over classes, "
            "and requests the mean for an image. A run on under 90% of its images has no rank."
        ],
    )


def headline(runs: pd.DataFrame, context: Context) -> Table:
    """The leaderboard in a screenful: every run if they fit, else a line for each model or method."""
    board = leaderboard(runs, context)
    title = f"Accuracy (%) at T = {context.temperature:g}"
    runs = runs.sort_values(_ENTRY, ignore_index=True)
    if len(runs) <= MOST_HEADLINE_ROWS:
        shares = [
            Cell(f"{share:.1f}", superscript=DAGGER if share > MOSTLY else "") for share in runs["unresolved"]
        ]
        columns = [
            *key_columns(runs, context, *_ENTRY),
            *_score_columns(runs, ".1f"),
            Column("Unresolved", shares),
        ]
        return replace(board, title=title, columns=columns, notes=unresolved_note(runs, context))
    main = runs[runs["condition"].isin(_HEADLINE_CONDITIONS)]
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
    return replace(board, title=title, columns=columns, notes=[note, *unresolved_note(runs, context)])


def _with_interval(heading: str, runs: pd.DataFrame) -> Column:
    def cell(accuracy: float, low: float, high: float, n: float, full: object, unresolved: float) -> Cell:
        ends = "" if pd.isna(accuracy) else f" [{low:4.1f}, {high:4.1f}]"
        signs = [f"n={n:.0f}" if full is False else "", DAGGER if unresolved > MOSTLY else ""]
        return Cell(formatted(accuracy, ".1f") + ends, superscript="".join(signs))

    values = (runs[name].tolist() for name in ("accuracy", "ci_low", "ci_high", "n", "full", "unresolved"))
    return Column(heading, list(map(cell, *values)))


def repeats(runs: pd.DataFrame, context: Context) -> Table:
    keys = [*_ENTRY, "temperature"]
    spreads = {"sd": "SD", "min": "Min", "max": "Max", "agreement": "Agreement"}
    return Table(
        "Accuracy (%) over independent repeats",
        [
            *key_columns(runs, context, *keys),
            number("Repeats", runs["repeats"], COUNT),
            *_score_columns(runs),
            *(number(heading, runs[name]) for name, heading in spreads.items()),
        ],
        wide_csv(runs, keys, {"repeats": COUNT, **_SCORE, **dict.fromkeys(spreads, ".2f")}),
        [
            "Accuracy is the mean over images of the mean over repeats, and n counts images. "
            "SD, Min and Max are over the repeats. "
            "Agreement is the share of images that get the same prediction every time."
        ],
    )


def cost(runs: pd.DataFrame, context: Context) -> Table:
    def known(heading: str, name: str, spec: str, group: str) -> Column:
        total = runs["input_tokens" if "tokens" in name else name.removesuffix("_per_correct")]
        cells = [
            Cell("unknown" if pd.isna(a) else formatted(b, spec))
            for a, b in zip(total, runs[name], strict=True)
        ]
        return Column(heading, cells, group)

    metrics = {
        **dict.fromkeys(["answers", "correct", "requests", "input_tokens", "output_tokens"], COUNT),
        **{
            "cost": ".6f",
            "requests_per_correct": ".2f",
            "tokens_per_correct": ".1f",
            "cost_per_correct": ".8f",
        },
    }
    return Table(
        "Requests, tokens and US dollars",
        [
            *key_columns(runs, context, *_ENTRY),
            number("Correct", runs["correct"], COUNT),
            known("Requests", "requests", COUNT, "Total"),
            known("In", "input_tokens", COUNT, "Total"),
            known("Out", "output_tokens", COUNT, "Total"),
            known("USD", "cost", ".4f", "Total"),
            known("Requests", "requests_per_correct", ".1f", "Per correct"),
            known("Tokens", "tokens_per_correct", COUNT, "Per correct"),
            known("USD", "cost_per_correct", ".5f", "Per correct"),
        ],
        wide_csv(runs, _ENTRY, metrics),
        [
            "Over all temperatures, prompts and repeats. In and Out are tokens. Probes are left out. "
            "A reply that conditions share counts in each, so the rows can add up to more than was spent."
        ],
    )
