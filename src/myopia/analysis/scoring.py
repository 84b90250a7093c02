"""Accuracy with its interval. The unit is the image, however often it was repeated, or else its group."""

import json
import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from myopia.analysis.long_tables import PREDICTIONS, RUN, conform
from myopia.analysis.statistics import ALONE, Floats, effective_size, wilson_interval
from myopia.errors import MyopiaError
from myopia.marks import Mark
from myopia.methods.conditions import CONDITIONS, Kind
from myopia.records import NO_PREDICTION, Record, Step

THRESHOLDS = 10  # one for each tenth of the images, unless ties join some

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
        row.update(reply=last.reply, probabilities=as_json(last.probabilities), detail=as_json(last.detail))
    return row


def step_details(steps: Iterable[Step]) -> pd.DataFrame:
    """The columns of the decisions table that come from a step as it was recorded."""
    rows = [
        (as_json(step.probabilities), step.basis, step.outside, step.likely_refusal, as_json(step.detail))
        for step in steps
    ]
    return pd.DataFrame(rows, columns=["probabilities", "basis", "outside", "likely_refusal", "detail"])


def predictions_frame(records: Iterable[Record]) -> pd.DataFrame:
    """The `predictions` table of these records. Probes make no predictions, so they give no rows."""
    frame = pd.DataFrame([prediction_row(record) for record in records if kind_of(record) != "probe"])
    if len(frame):
        frame["unit"] = pd.factorize(frame["image_id"])[0]
    return conform(frame, PREDICTIONS)


def _group_numbers(predictions: pd.DataFrame) -> Any:
    """ALONE for an image in no group, and for all where the column is absent."""
    return pd.factorize(predictions["group"])[0] if "group" in predictions else ALONE


def by_image(predictions: pd.DataFrame, keys: Sequence[str]) -> pd.DataFrame:
    """A row for each image under each key, in the order of the rows, with its means over repeats."""
    rows = predictions[[*keys, "unit", "label", "requests"]].assign(
        correct=predictions["correct"].astype(float),
        unresolved=(predictions["prediction"] == NO_PREDICTION).astype(float),
        group=_group_numbers(predictions),
    )
    if not predictions["repeat"].any():
        return rows
    return rows.groupby([*keys, "unit", "label", "group"], sort=False, as_index=False).mean()


def effective_sizes(rows: pd.DataFrame, keys: Sequence[str]) -> Floats:
    """For each key in sorted order, the number of independent images that its `correct` is worth."""
    parts = rows.groupby(list(keys))
    if (rows["group"] == ALONE).all():
        return np.asarray(parts.size(), dtype=float)
    return np.array([effective_size(part["correct"], part["group"]) for _, part in parts])


def accuracy(predictions: pd.DataFrame, keys: Sequence[str]) -> pd.DataFrame:
    """n, accuracy, its Wilson interval and the unresolved share in percent, and requests for each image.

    Over the classes that have an image, `balanced_accuracy` is the mean of their accuracies, `majority` what
    always naming the commonest gives, and `chance` what guessing gives.
    """
    images = by_image(predictions, keys)
    runs = images.groupby(list(keys))
    n, sums = runs.size(), runs[["correct", "unresolved"]].sum()
    low, high = wilson_interval(sums["correct"] / n, effective_sizes(images, keys))
    classes = images.groupby([*keys, "label"])["correct"].agg(["mean", "size"]).groupby(list(keys))
    columns = {
        "n": n,
        "accuracy": 100 * sums["correct"] / n,
        "ci_low": 100 * low,
        "ci_high": 100 * high,
        "unresolved": 100 * sums["unresolved"] / n,
        "requests": runs["requests"].mean(),
        "balanced_accuracy": 100 * classes["mean"].mean(),
        "majority": 100 * classes["size"].max() / n,
        "chance": 100 / classes.size(),
    }
    return pd.DataFrame(columns).reset_index()


def groups_note(predictions: pd.DataFrame) -> list[Mark]:
    """For the rows of one dataset."""
    images = predictions.loc[predictions["group"].notna()].drop_duplicates("image_id")
    if images.empty:
        return []
    counts = f"{len(images):,} images lie in {images['group'].nunique():,} groups"
    text = f"{images['dataset'].iloc[0]}: {counts}. Intervals and tests take the group as the unit."
    return [Mark(text, "note")]


def score(predictions: pd.DataFrame, *more: str) -> pd.DataFrame:
    """A row for each run: n, then accuracy, unresolved share and 95% Wilson interval in percent.

    `more` are further columns of `accuracy`.
    """
    repeated = predictions[predictions.duplicated([*RUN, "repeat", "unit"])]
    if len(repeated):
        row = repeated.iloc[0]
        raise MyopiaError(
            f"Image {row['image_id']} of {row['dataset']} occurs twice for "
            f"{row['model']}, {row['condition']}. Score runs that overlap one at a time."
        )
    scores = accuracy(predictions, RUN)[[*RUN, "n", "accuracy", "unresolved", "ci_low", "ci_high", *more]]
    return scores.astype(dict.fromkeys(["dataset", "model", "condition", "variant"], "str"))


def by_confidence(predictions: pd.DataFrame, keys: Sequence[str]) -> pd.DataFrame:
    """The images whose confidence is at least `threshold`: their share, number and accuracy, in percent.

    An image without a confidence is never kept. Only the first repeat counts.
    """
    first, rows = predictions[predictions["repeat"] == 0], []
    for key, run in first.assign(group=_group_numbers(first)).groupby(list(keys)):
        sure = np.sort(run["confidence"].dropna().to_numpy(float))
        for least in np.unique(sure[len(sure) * np.arange(THRESHOLDS) // THRESHOLDS]) if len(sure) else []:
            kept = run[run["confidence"] >= least]
            share = kept["correct"].mean()
            ends = wilson_interval(share, effective_size(kept["correct"], kept["group"]))
            threshold = _roundest(sure[sure < least].max(initial=-1), least)
            rows.append((*key, threshold, 100 * len(kept) / len(run), len(kept), *100 * np.r_[share, *ends]))
    return pd.DataFrame(rows, columns=[*keys, "threshold", "kept", "n", "accuracy", "ci_low", "ci_high"])


def _roundest(dropped: float, kept: float) -> float:
    """A short number that parts the two, so that the threshold as printed keeps the same images."""
    candidates = (math.floor(kept * 10**digits) / 10**digits for digits in range(2, 16))
    return next((number for number in candidates if dropped < number <= kept), float(kept))
