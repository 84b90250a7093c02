"""Class by class: precision, recall and F1, and which class is taken for which. No prediction is wrong."""

import warnings
from collections.abc import Collection

import pandas as pd

from myopia.analysis.leaderboard import leaderboard
from myopia.analysis.long_tables import ENTRY
from myopia.analysis.results import Results
from myopia.methods.selection import condition_of
from myopia.records import NO_PREDICTION

MATRICES_ACROSS = 3
MAX_MATRICES = 9  # unless the datasets are so many that each has a single row

_METRICS = ["n", "precision", "recall", "f1", "macro_f1", "kappa"]


def confusion_counts(results: Results, conditions: Collection[str]) -> pd.DataFrame:
    """The `images` of each run by label and prediction. Over repeats, an image is shared out."""
    rows = results.primary(results.predictions, conditions, repeats=True)
    rows = rows.loc[rows["label"] != NO_PREDICTION, [*ENTRY, "unit", "repeat", "label", "prediction"]]
    shares = 1 / rows.groupby([*ENTRY, "unit"])["repeat"].transform("size") if rows["repeat"].any() else 1.0
    return rows.assign(images=shares).groupby([*ENTRY, "label", "prediction"], as_index=False)["images"].sum()


def class_metrics(counts: pd.DataFrame) -> pd.DataFrame:
    """For one run's label, prediction and images: a row for each class that is among the first two.

    Shares are in percent, and 0 where they have no denominator. Kappa is at most 1.
    """
    from sklearn.metrics import cohen_kappa_score, precision_recall_fscore_support  # takes over a second

    true, given, weights = (counts[name].to_numpy() for name in ("label", "prediction", "images"))
    labels = sorted({*true, *given} - {NO_PREDICTION})
    precision, recall, f1, n = precision_recall_fscore_support(
        true, given, labels=labels, average=None, sample_weight=weights, zero_division=0
    )
    with warnings.catch_warnings(action="ignore"):  # with one class there is no kappa
        kappa = cohen_kappa_score(true, given, sample_weight=weights)
    values = (n, 100 * precision, 100 * recall, 100 * f1, 100 * f1.mean(), kappa)
    return pd.DataFrame({"label": labels, **dict(zip(_METRICS, values, strict=True))})


def per_class(results: Results, conditions: Collection[str]) -> pd.DataFrame:
    counts = confusion_counts(results, conditions)
    parts = []
    for run, own in counts.groupby(ENTRY):
        metrics = class_metrics(own)
        names = metrics["label"].map(results.datasets[run[0]].classes)
        parts.append(metrics.assign(**dict(zip(ENTRY, run, strict=True)), name=names))
    table = pd.concat(parts, ignore_index=True) if parts else pd.DataFrame()
    return table.reindex(columns=[*ENTRY, "label", "name", *_METRICS]).astype(counts[ENTRY].dtypes.to_dict())


def confusions(results: Results) -> pd.DataFrame:
    """The counts of the runs that a figure has room for. The best of each family comes first."""
    board = leaderboard(results)
    board["family"] = [condition_of(name).family or "" for name in board["condition"]]
    board["turn"] = board.groupby(["dataset", "family"]).cumcount() + (board["family"] == "")
    room = MATRICES_ACROSS * max(1, MAX_MATRICES // MATRICES_ACROSS // len(results.datasets))
    shown = board.sort_values("turn", kind="stable").groupby("dataset").head(room)
    counts = confusion_counts(results, results.ranked).merge(shown[[*ENTRY, "accuracy"]], on=ENTRY)
    for column, name in (("label", "name"), ("prediction", "predicted_name")):
        classes = zip(counts["dataset"], counts[column], strict=True)
        counts[name] = [results.datasets[title].classes.get(label) for title, label in classes]
    return counts.assign(runs_left_out=len(board) - len(shown))
