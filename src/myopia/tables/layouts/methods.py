"""The methods beside their controls, and the questions of their pools."""

from dataclasses import replace

import pandas as pd

from myopia.methods.conditions import BEST_FITTED, CONDITIONS
from myopia.tables.layouts.parts import (
    COUNT,
    DAGGER,
    MOSTLY,
    condition_label,
    doubt_notes,
    doubt_signs,
    interval,
    key_columns,
    long_csv,
    number,
    text,
    unresolved_note,
    wide_csv,
)
from myopia.tables.table import Cell, Column, Context, Table

_ENTRY = ["dataset", "model", "condition", "variant"]
_IRRELEVANT = "Irrelevant questions"
_RANDOM_KEYS = {"mean": "Mean", "low": "5%", "high": "95%", "beaten": "Beaten"}


def methods(runs: pd.DataFrame, context: Context) -> Table:
    names = [f"{name}@{variant}" if variant else name for name, variant in runs[_ENTRY[2:]].to_numpy()]
    metrics = {"accuracy": ".2f", "n": COUNT, "ci_low": ".2f", "ci_high": ".2f", "requests": ".2f"}
    *keys, condition = key_columns(runs, context, "dataset", "model", "variant", "condition")
    is_best = runs["condition"].astype("str") == runs["best_raw"]
    cells = [replace(cell, bold=best) for cell, best in zip(condition.cells, is_best, strict=True)]
    signs = doubt_signs(runs, context)
    accuracies = [
        Cell(f"{accuracy:.1f}", superscript=sign + (DAGGER if unresolved > MOSTLY else ""))
        for accuracy, unresolved, sign in zip(runs["accuracy"], runs["unresolved"], signs, strict=True)
    ]
    columns = [
        *keys,
        replace(condition, heading="Method", cells=cells),
        number("n", runs["n"], COUNT),
        Column("Accuracy", accuracies),
        interval(runs["ci_low"], runs["ci_high"], ".1f"),
        number("Requests", runs["requests"], ".1f"),
    ]

    def add_number(name: str, heading: str, group: str = "") -> None:
        metrics[name] = ".2f"
        if runs[name].notna().any():
            columns.append(number(heading, runs[name], ".1f", group))

    def add_difference(name: str, group: str) -> None:
        metrics.update({name: ".2f", f"{name}_ci_low": ".2f", f"{name}_ci_high": ".2f", f"{name}_n": COUNT})
        if runs[name].notna().any():
            columns.append(number("Δ", runs[name], "+.1f", group))
            columns.append(interval(runs[f"{name}_ci_low"], runs[f"{name}_ci_high"], "+.1f", group))

    add_difference("delta_raw", "Against raw zero-shot")
    add_difference("delta_fitted", "Against fitted zero-shot")
    add_number("accuracy_irrelevant", "Accuracy", _IRRELEVANT)
    add_difference("delta_irrelevant", _IRRELEVANT)
    add_number("accuracy_answers_only", "Answers only")
    metrics["confidence"] = ".2f"
    add_number("calibration_error", "ECE")
    metrics |= {"balanced_accuracy": ".2f", "majority": ".2f"}
    if (runs["majority"].round(9) != runs["chance"].round(9)).any():
        add_number("balanced_accuracy", "Balanced")
        add_number("majority", "Commonest")
    for name, heading in _RANDOM_KEYS.items():
        add_number(f"random_keys_{name}", heading, "Random keys")
    return Table(
        "Accuracy (%) of each method, and its paired difference from zero-shot",
        columns,
        long_csv(runs.assign(method=names), ["dataset", "model", "method", "family"], metrics),
        [*_notes(runs), *doubt_notes(signs), *unresolved_note(runs, context)],
    )


def _notes(runs: pd.DataFrame) -> list[str]:
    notes = [
        "The best raw zero-shot is in bold. Differences are in points, "
        "on the images that both methods have, with Newcombe's paired score interval."
    ]
    about = [CONDITIONS[name] for name in runs["condition"]]
    if any(each.baseline == BEST_FITTED for each in about):
        notes.append("A method without the dataset's tree is set against the best fitted form of zero-shot.")
    if unlike := dict.fromkeys(runs.loc[runs["not_alike"].astype(bool), "condition"]):
        notes.append(
            f"{', '.join(map(condition_label, unlike))}: zero-shot was not fitted alike, so no difference is "
            "given. It had other images (see `limits`), or only one side had probabilities."
        )
    if runs["accuracy_irrelevant"].notna().any():
        notes.append(
            "The controls are the same fit on irrelevant questions, and on each question's likeliest answer. "
            "Only the lead over the first can be credited to what was asked."
        )
    elif any(each.fitted and each.family == "tree" and not each.uses_traits for each in about):
        notes.append(
            "No controls were run. A fit can succeed on irrelevant questions too: set `controls: true`."
        )
    if runs["random_keys_mean"].notna().any():
        notes.append(
            "Random keys are true of every class too, and follow the same answers. "
            "Beaten is the percentage of them that are less accurate than the chosen key."
        )
    if (runs["majority"].round(9) != runs["chance"].round(9)).any():
        notes.append("Balanced is the mean over classes, and Commonest what always naming that class gives.")
    if runs["calibration_error"].notna().any():
        notes.append(
            "ECE is the expected calibration error in points, over ten bins of confidence. "
            "On a few hundred images, chance alone gives several points."
        )
    return notes


def questions(rows: pd.DataFrame, context: Context) -> Table:
    metrics = {"rank": COUNT, "use": ".2f", "alone": ".2f", "adds": ".2f", "rank_by_adds": COUNT}
    return Table(
        "Each question's use, and what it adds",
        [
            *key_columns(rows, context, *_ENTRY),
            number("Rank", rows["rank"], COUNT),
            text("Question", rows["question"]),
            number("Use", rows["use"], ".1f"),
            number("Alone", rows["alone"], ".1f"),
            number("Adds", rows["adds"], "+.1f"),
        ],
        wide_csv(rows, [*_ENTRY, "question"], metrics),
        [
            "Use is the percentage of images that were asked it. Alone is the accuracy of a linear "
            "classifier on its scores, and Adds the points that one on all the questions loses without it. "
            "Both are cross-validated on the images of the fit, so a point or two either way is noise."
        ],
    )
