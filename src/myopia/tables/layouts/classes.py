"""Class by class, and what a threshold on confidence keeps."""

import pandas as pd

from myopia.tables.layouts.parts import COUNT, EXACT, interval, key_columns, number, text, wide_csv
from myopia.tables.table import Context, Table

MAX_CLASS_ROWS = 500

_ENTRY = ["dataset", "model", "condition", "variant"]
_SHARES = {"precision": "Precision", "recall": "Recall", "f1": "F1"}


def per_class(classes: pd.DataFrame, context: Context) -> Table:
    means = {name: (name, "mean") for name in _SHARES}
    runs = classes.groupby(_ENTRY, as_index=False).agg(n=("n", "sum"), kappa=("kappa", "first"), **means)
    fits = len(classes) <= MAX_CLASS_ROWS
    parts = [runs.assign(name="All (macro)"), *([classes.drop(columns="kappa")] if fits else [])]
    shown = pd.concat(parts).sort_values(_ENTRY, kind="stable")
    metrics = {"n": COUNT, **dict.fromkeys([*_SHARES, "macro_f1"], ".2f"), "kappa": ".4f"}
    return Table(
        "Precision, recall and F1 (%) of each class, and Cohen's kappa",
        [
            *key_columns(shown, context, *_ENTRY),
            text("Class", shown["name"]),
            number("n", shown["n"], COUNT),
            *(number(heading, shown[name], ".1f") for name, heading in _SHARES.items()),
            number("Kappa", shown["kappa"], ".3f"),
        ],
        wide_csv(classes, [*_ENTRY, "label", "name"], metrics),
        [
            "An image with no prediction is wrong. A class that is never predicted has a precision of 0. "
            "Macro is the mean over the classes that occur as a label or a prediction.",
            *([] if fits else ["The classes are too many to print. The CSV has each one."]),
        ],
    )


def thresholds(rows: pd.DataFrame, context: Context) -> Table:
    metrics = {"threshold": EXACT, "kept": ".2f", "n": COUNT}
    return Table(
        "Accuracy (%) against the share of images kept, by confidence",
        [
            *key_columns(rows, context, *_ENTRY),
            number("At least", rows["threshold"], EXACT),
            number("Kept (%)", rows["kept"], ".1f"),
            number("n", rows["n"], COUNT),
            number("Accuracy", rows["accuracy"], ".1f"),
            interval(rows["ci_low"], rows["ci_high"], ".1f"),
        ],
        wide_csv(rows, _ENTRY, metrics | dict.fromkeys(["accuracy", "ci_low", "ci_high"], ".2f")),
        [
            "Each row keeps the images with at least that confidence, so ties stay together. "
            "An image without a confidence is never kept."
        ],
    )
