"""Accuracy against the share of images kept, when only predictions of some confidence are."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from myopia.analysis.scoring import group_numbers
from myopia.analysis.statistics import effective_size, wilson_interval

STEPS = 10  # a row for each tenth of the images, unless ties join some

_NUMBERS = ["threshold", "kept", "n", "accuracy", "ci_low", "ci_high"]


def by_confidence(predictions: pd.DataFrame, keys: Sequence[str]) -> pd.DataFrame:
    """The images whose confidence is at least `threshold`: their share, number and accuracy, in percent.

    An image without a confidence is never kept. Only the first repeat counts.
    """
    first = predictions.loc[predictions["repeat"] == 0]
    first = first[[*keys, "confidence", "correct"]].assign(group=group_numbers(first))
    rows = [(*key, *row) for key, run in first.groupby(list(keys)) for row in _rows(run)]
    return pd.DataFrame(rows, columns=[*keys, *_NUMBERS])


def _rows(run: pd.DataFrame) -> Iterator[tuple[float, ...]]:
    confidences = np.sort(run["confidence"].dropna().to_numpy(float))
    if not len(confidences):
        return
    for least in np.unique(confidences[len(confidences) * np.arange(STEPS) // STEPS]):
        kept = run[run["confidence"] >= least]
        share = kept["correct"].mean()
        low, high = wilson_interval(share, effective_size(kept["correct"], kept["group"]))
        threshold = _roundest(confidences[confidences < least].max(initial=-1), least)
        yield (
            threshold,
            100 * len(kept) / len(run),
            len(kept),
            *map(float, 100 * np.array([share, low, high])),
        )


def _roundest(dropped: float, kept: float) -> float:
    """A short number that parts the two, so that the threshold as printed keeps the same images."""
    candidates = (math.floor(kept * 10**digits) / 10**digits for digits in range(2, 16))
    return next((number for number in candidates if dropped < number <= kept), float(kept))
