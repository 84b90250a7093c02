"""Accuracy with its interval, and doubts where a run has collapsed or is no better than naming one class.

The unit is the image, however often it was repeated, or else its group.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np
import pandas as pd
from pydantic import BaseModel

from myopia.analysis.long_tables import RUN
from myopia.analysis.statistics import ALONE, Floats, effective_size, wilson_interval
from myopia.errors import MyopiaError
from myopia.marks import Mark
from myopia.methods.conditions import condition_of
from myopia.records import NO_PREDICTION

THRESHOLDS = 10  # one for each tenth of the images, unless ties join some
MIN_ROWS = 10  # a smaller run is a trial, and its interval says enough
NEARLY_ALL = 0.9
MAX_OTHERS = 0.75  # of the images of other classes, since one class may rightly be named for nearly all
LOPSIDED = 1.5  # the commonest class, as a multiple of an equal share

Fault = Literal["collapsed", "unbeaten"]

PRIORS = "A fit takes all classes as equally likely unless it has `priors: observed`."
FAULTS: dict[Fault, str] = {
    "collapsed": "Collapsed, with one class for nearly all images",
    "unbeaten": "No better than always naming the commonest class",
}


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
    first = predictions[predictions["repeat"] == 0]
    rows = []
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


class Doubt(BaseModel):
    """About one run of a study."""

    fault: Fault
    model: str
    condition: str
    variant: str
    temperature: float
    prompt: int
    reference: bool
    text: str  # of its mark

    @property
    def run(self) -> tuple[str, str, str]:
        return self.model, self.condition, self.variant

    @property
    def mark(self) -> Mark:
        return Mark(self.text, "doubtful", self.model, [self.condition], only_reference=self.reference)


def doubts_by_run(predictions: pd.DataFrame, classes: Mapping[int, str], temperature: float) -> list[Doubt]:
    """For the rows of one dataset. `temperature` is the primary one, which goes without saying."""
    found = []
    for key, rows in predictions[[*RUN, "source", "label", "prediction", "correct"]].groupby(RUN):
        if fault := _fault(rows, classes):
            run = dict(zip(RUN, key, strict=True))
            text = f"On {run.pop('dataset')}, {_named(temperature=temperature, run=run)} {fault[1]}"
            reference = rows["source"].iloc[0] == "reference"
            found.append(Doubt(fault=fault[0], reference=reference, text=text, **run))
    return found


def in_short(
    doubted: Mapping[str, Sequence[Doubt]], models: Mapping[str, str], temperature: float
) -> list[Mark]:
    """One mark for each fault, which names its runs. `doubted` is by dataset, and `models` has the labels."""
    marks = []
    for fault, heading in FAULTS.items():
        own = [(title, each) for title, found in doubted.items() for each in found if each.fault == fault]
        primary = {(title, *doubt.run) for title, doubt in own if doubt.temperature == temperature}
        runs: dict[str, dict[str, None]] = {}
        for title, doubt in own:
            if doubt.temperature == temperature or (title, *doubt.run) not in primary:
                place = f"{models[doubt.model]} on {title}" if len(models) > 1 else title
                runs.setdefault(place, {})[_named(dict(doubt), temperature, in_short=True)] = None
        if own:
            listed = "; ".join(f"{place} ({', '.join(names)})" for place, names in runs.items())
            advice = f" {PRIORS}" if any(PRIORS in doubt.text for _, doubt in own) else ""
            conditions = dict.fromkeys(doubt.condition for _, doubt in own)
            only_reference = all(doubt.reference for _, doubt in own)
            text = f"{heading}: {listed}.{advice}"
            marks.append(Mark(text, "doubtful", conditions=conditions, only_reference=only_reference))
    return marks


def _named(run: Mapping[str, object], temperature: float, in_short: bool = False) -> str:
    prompt = "with some prompts" if in_short else f"with prompt {run['prompt']}"
    parts = [
        f"{run['condition']}@{run['variant']}" if run["variant"] else str(run["condition"]),
        prompt if run["prompt"] or run["condition"] == "prompt_sweep" else "",
        f"at T = {run['temperature']:g}" if run["temperature"] != temperature else "",
    ]
    return " ".join(filter(None, parts))


def _fault(rows: pd.DataFrame, classes: Mapping[int, str]) -> tuple[Fault, str] | None:
    """The graver fault, and the rest of a sentence that starts with the run's name."""
    sizes = rows["label"].value_counts(sort=False).sort_index()
    if len(rows) < MIN_ROWS or len(sizes) < 2:
        return None
    condition = condition_of(rows["condition"].iloc[0])
    if condition.control or condition.kind == "probe":  # a control is meant to fail
        return None
    n, right, commonest = len(rows), int(rows["correct"].sum()), int(sizes.max())
    is_lopsided = commonest * len(sizes) >= LOPSIDED * n
    advice = f" {PRIORS}" if condition.fitted and is_lopsided and right < commonest else ""

    def name(label: int) -> str:
        return f'"{classes[label]}"' if label in classes else f"class {label}"

    given = rows["prediction"].value_counts().drop(NO_PREDICTION, errors="ignore")
    if len(given) and given.iloc[0] >= NEARLY_ALL * n:
        favourite = given.index[0]
        if (rows.loc[rows["label"] != favourite, "prediction"] == favourite).mean() >= MAX_OTHERS:
            share = f"{given.iloc[0] / n:.0%} of the images, where {sizes.get(favourite, 0) / n:.0%} are"
            return "collapsed", f"has collapsed: it names {name(favourite)} for {share}.{advice}"
    if right > commonest:
        return None
    is_balanced = sizes.min() == commonest
    rival = "chance" if is_balanced else f"always naming the commonest class, {name(sizes.idxmax())}"
    return "unbeaten", f"does not beat {rival}: {right / n:.1%} against {commonest / n:.1%}.{advice}"
