"""Accuracy with its interval, with the image as the unit however often it was repeated."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd

from myopia.analysis.long_tables import PREDICTIONS, RUN, conform
from myopia.analysis.statistics import wilson_interval
from myopia.conditions import CONDITIONS, Kind
from myopia.errors import MyopiaError
from myopia.records import NO_PREDICTION, Record

_COPIED = [name for name in PREDICTIONS if name in Record.model_fields]


def kind_of(record: Record) -> Kind:
    """The steps of a user's own method are not known to be a path."""
    if record.condition in CONDITIONS:
        return CONDITIONS[record.condition].kind
    return "single" if len(record.steps) <= 1 else "search"


def as_json(values: dict[str, Any] | None) -> str | None:
    return None if values is None else json.dumps(values, ensure_ascii=False)


def prediction_row(record: Record) -> dict[str, Any]:
    row = {name: getattr(record, name) for name in _COPIED}
    row |= {"source": "run", "correct": record.prediction == record.label}
    if record.steps and kind_of(record) == "single":
        last = record.steps[-1]
        row |= {
            "reply": last.reply,
            "probabilities": as_json(last.probabilities),
            "detail": as_json(last.detail),
        }
    return row


def predictions_frame(records: Iterable[Record]) -> pd.DataFrame:
    """The `predictions` table of these records. Probes make no predictions, so they give no rows."""
    frame = pd.DataFrame([prediction_row(record) for record in records if kind_of(record) != "probe"])
    if len(frame):
        frame["unit"] = pd.factorize(frame["image_id"])[0]
    return conform(frame, PREDICTIONS)


def by_image(predictions: pd.DataFrame, keys: Sequence[str]) -> pd.DataFrame:
    """A row for each image of each group, in the order of the rows, with its means over repeats."""
    rows = predictions[[*keys, "unit", "label", "requests"]].assign(
        correct=predictions["correct"].astype(float),
        unresolved=(predictions["prediction"] == NO_PREDICTION).astype(float),
    )
    if not predictions["repeat"].any():
        return rows
    return rows.groupby([*keys, "unit", "label"], sort=False, as_index=False).mean()


def accuracy(predictions: pd.DataFrame, keys: Sequence[str]) -> pd.DataFrame:
    """n, accuracy, its Wilson interval and the unresolved share in percent, and requests for each image."""
    groups = by_image(predictions, keys).groupby(list(keys))
    n, sums = groups.size(), groups[["correct", "unresolved"]].sum()
    low, high = wilson_interval(sums["correct"] / n, n)
    columns = {
        "n": n,
        "accuracy": 100 * sums["correct"] / n,
        "ci_low": 100 * low,
        "ci_high": 100 * high,
        "unresolved": 100 * sums["unresolved"] / n,
        "requests": groups["requests"].mean(),
    }
    return pd.DataFrame(columns).reset_index()


def score(predictions: pd.DataFrame) -> pd.DataFrame:
    """A row for each run: n, then accuracy, unresolved share and 95% Wilson interval in percent."""
    repeated = predictions[predictions.duplicated([*RUN, "repeat", "unit"])]
    if len(repeated):
        row = repeated.iloc[0]
        raise MyopiaError(
            f"Image {row['image_id']} of {row['dataset']} occurs twice for "
            f"{row['model']}, {row['condition']}. Score runs that overlap one at a time."
        )
    scores = accuracy(predictions, RUN)[[*RUN, "n", "accuracy", "unresolved", "ci_low", "ci_high"]]
    return scores.astype(dict.fromkeys(["dataset", "model", "condition", "variant"], "str"))


def probe_scores(records: Iterable[Record]) -> pd.DataFrame:
    """For each probe, the questions asked and the shares answered rightly and left unresolved, in percent."""
    keys = ["dataset", "model", "condition", "arm"]
    rows = [
        (*(getattr(record, key) for key in keys), 100.0 * bool(step.right), 100.0 * (step.answer is None))
        for record in records
        for step in record.steps
    ]
    groups = pd.DataFrame(rows, columns=[*keys, "accuracy", "unresolved"]).groupby(keys)
    return pd.concat([groups.size().rename("n"), groups.mean()], axis=1).reset_index()
