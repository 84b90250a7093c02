"""All runs side by side: the leaderboard, repeats and cost."""

import pandas as pd

from myopia.tables.layouts.parts import (
    COUNT,
    formatted,
    interval,
    key_columns,
    number,
    wide_csv,
)
from myopia.tables.table import Cell, Column, Context, Table

_ENTRY = ["dataset", "model", "condition", "variant"]
_SCORE = {"n": COUNT, "accuracy": ".2f", "ci_low": ".2f", "ci_high": ".2f"}


def score_columns(runs: pd.DataFrame, spec: str = ".2f") -> list[Column]:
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
            *score_columns(runs),
            number("Macro", runs["macro_accuracy"]),
            number("Unresolved", runs["unresolved"], ".1f"),
            number("Requests", runs["requests"], ".1f"),
        ],
        wide_csv(runs, _ENTRY, {"rank": COUNT, **_SCORE, **details}),
        [
            f"Wilson intervals, with {context.unit} as the unit. Macro is the mean over classes, "
            "and requests the mean for an image. A run on under 90% of its images has no rank."
        ],
    )


def repeats(runs: pd.DataFrame, context: Context) -> Table:
    keys = [*_ENTRY, "temperature"]
    spreads = {"sd": "SD", "min": "Min", "max": "Max", "agreement": "Agreement"}
    return Table(
        "Accuracy (%) over independent repeats",
        [
            *key_columns(runs, context, *keys),
            number("Repeats", runs["repeats"], COUNT),
            *score_columns(runs),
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
