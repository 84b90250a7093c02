"""Accuracy by condition and by prompt: Tables 1, 3, S1, S3 and S4, and the cost frontier."""

import pandas as pd

from myopia.tables.layouts.parts import (
    COUNT,
    DAGGER,
    MOSTLY,
    condition_label,
    formatted,
    key_columns,
    labelled,
    long_csv,
    model_if_several,
    model_note,
    number,
    spread,
    unresolved_note,
)
from myopia.tables.table import Cell, Column, Context, Table

_PAIR = ["dataset", "model", "tree"]
_CELL = [*_PAIR, "temperature", "condition"]
_SUMMARY = {"mean": ".2f", "sd": ".2f", "range": ".2f"}
_EMBEDDING_NAMES = {"clip": "clip_zero_shot", "clip_described": "description_based", "chils": "chils"}
_EMBEDDING_HEADINGS = {"clip": "CLIP ZS", "clip_described": "Description", "chils": "CHiLS"}
_RANKS = "Best in bold, second best underlined; ties share a place."
_COT = "CoT uses at most 100 images and has no coverage rule."


def _ranked(heading: str, cells: pd.DataFrame, group: str = "") -> Column:
    def cell(accuracy: float, sd: float, place: float, n: float, full: object, unresolved: float) -> Cell:
        over_repeats = "" if pd.isna(sd) else f" ± {sd:.2f}"
        signs = [f"{n:.0f}" if full is False else "", DAGGER if unresolved > MOSTLY else ""]
        return Cell(formatted(accuracy, ".2f") + over_repeats, place == 1, place == 2, "".join(signs))

    values = (cells[name].tolist() for name in ("accuracy", "sd", "place", "n", "full", "unresolved"))
    return Column(heading, list(map(cell, *values)), group)


def _notes(cells: pd.DataFrame, context: Context) -> list[str]:
    repeats = ["± is the standard deviation over the repeats."] if cells["sd"].notna().any() else []
    return [*repeats, *_cot_note(cells), *unresolved_note(cells, context)]


def _cot_note(cells: pd.DataFrame) -> list[str]:
    return [_COT] if (cells["condition"] == "cot").any() else []


def table1(cells: pd.DataFrame, context: Context) -> Table:
    of_full_runs = {name: cells[name].where(cells["full"]) for name in ("accuracy", "sd", "unresolved")}
    shown = cells.assign(**of_full_runs, full=True, last=cells["condition"] == "cot")
    rows, columns = spread(shown, _PAIR, ["temperature", "last", "condition"])
    printed = cells[cells["full"] & (cells["condition"] != "cot")]
    return Table(
        "Table 1. Accuracy (%) by condition",
        [
            *key_columns(rows, context, *_PAIR),
            *(_ranked(condition_label(name), part, f"T={t:g}") for (t, _, name), part in columns.items()),
        ],
        long_csv(labelled(printed, "condition"), _CELL, {"accuracy": ".2f"}, None),
        [
            f"{_RANKS} A dash is a run on under 90% of the images, or none. Table S1 has the partial runs.",
            *_notes(shown, context),
        ],
    )


def s1(cells: pd.DataFrame, context: Context) -> Table:
    rows, columns = spread(cells, _CELL[:-1], ["condition"])
    return Table(
        "Table S1. Accuracy (%) of every run",
        [
            *key_columns(rows, context, *_CELL[:-1]),
            *(_ranked(condition_label(name), part) for (name,), part in columns.items()),
        ],
        long_csv(labelled(cells, "condition"), _CELL, {"accuracy": ".2f", "n": COUNT, "rank": COUNT}),
        [f"{_RANKS} A superscript is the n of a partial run, which is not ranked.", *_notes(cells, context)],
    )


def table3(cells: pd.DataFrame, context: Context) -> Table:
    keys = ["dataset", *model_if_several(cells), "tree"]
    rows, columns = spread(cells, keys, ["condition"])
    methods = [_EMBEDDING_NAMES.get(name, name) for name in cells["condition"]]
    return Table(
        "Table 3. Accuracy (%) of the CLIP-style baselines",
        [
            *key_columns(rows, context, *keys),
            *(
                number(_EMBEDDING_HEADINGS.get(name, name), part["accuracy"], ".1f")
                for (name,), part in columns.items()
            ),
        ],
        long_csv(cells.assign(method=methods), [*keys, "method"], {"accuracy": ".1f"}, None),
        model_note(cells, context),
    )


def external_accuracy(cells: pd.DataFrame, context: Context) -> Table:
    return Table(
        "Accuracy (%) of chain-of-thought and CLIP",
        [
            *key_columns(cells, context, "dataset", "model", "condition"),
            number("n", cells["n"], COUNT),
            number("Accuracy", cells["accuracy"]),
        ],
        long_csv(labelled(cells, "method"), ["dataset", "model", "method"], {"accuracy": ".2f"}, None),
    )


def cost_frontier(points: pd.DataFrame, context: Context) -> Table:
    keys = ["dataset", *model_if_several(points), "tree"]
    return Table(
        "Accuracy (%) against calls for each image",
        [
            *key_columns(points, context, *keys, "condition"),
            number("Calls", points["calls"]),
            number("Accuracy", points["accuracy"]),
        ],
        long_csv(labelled(points, "method"), [*keys, "method"], {"calls": ".4f", "accuracy": ".2f"}),
        model_note(points, context),
    )


def _summary_columns(pairs: pd.DataFrame) -> list[Column]:
    return [number("Mean", pairs["mean"]), number("SD", pairs["sd"]), number("Δ", pairs["range"])]


def s3(runs: pd.DataFrame, context: Context) -> Table:
    rows, by_prompt = spread(runs, ["dataset", "model", *_SUMMARY], ["prompt"])
    prompts = {f"P{prompt}": part["accuracy"] for (prompt,), part in by_prompt.items()}
    columns = [
        Column(name, [Cell(formatted(value, ".2f"), underline=name == "P0") for value in values])
        for name, values in prompts.items()
    ]
    tidy = long_csv(rows.assign(**prompts), ["dataset", "model"], dict.fromkeys(prompts, ".2f") | _SUMMARY)
    return Table(
        "Table S3. Zero-shot accuracy (%) for each paraphrase of the prompt",
        [*key_columns(rows, context, "dataset", "model"), *columns, *_summary_columns(rows)],
        tidy,
        ["Pairs with at least two full runs. P0, underlined, is the primary prompt. Δ is the range."],
    )


def s4(pairs: pd.DataFrame, context: Context) -> Table:
    return Table(
        "Table S4. Zero-shot accuracy (%) over paraphrases, on small samples",
        [
            *key_columns(pairs, context, "dataset", "model"),
            number("n", pairs["n"], COUNT),
            number("Prompts", pairs["prompts"], COUNT),
            *_summary_columns(pairs),
        ],
        long_csv(pairs, ["dataset", "model"], {"n": COUNT, "prompts": COUNT} | _SUMMARY),
        ["Pairs that are not in Table S3, on the images that all their runs share, if at least 10."],
    )
