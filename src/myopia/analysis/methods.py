"""Ways of using a tree, each beside its controls and against zero-shot that was given the same advantages."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import pandas as pd

from myopia.analysis.keys import random_keys
from myopia.analysis.long_tables import ENTRY
from myopia.analysis.results import Entry, Results
from myopia.analysis.scoring import accuracy
from myopia.methods.conditions import BEST_FITTED
from myopia.methods.selection import condition_of, conditions_with

CONFIDENCE_BINS = 10

_DIFFERENCE = {"delta": "delta_{}", **{part: "delta_{}_" + part for part in ("ci_low", "ci_high", "n")}}
_ADDED = [
    *("rivals", "best_raw", "not_alike", "accuracy_irrelevant", "accuracy_answers_only"),
    *("confidence", "calibration_error"),
    *(f"random_keys_{name}" for name in ("mean", "low", "high", "beaten")),
    *(column.format(name) for name in ("raw", "fitted", "irrelevant") for column in _DIFFERENCE.values()),
]


@lru_cache(maxsize=1)
def methods(results: Results) -> pd.DataFrame:
    """Accuracy, with paired differences in points. `rivals` has the run that each difference is from."""
    rows = results.primary(results.predictions, conditions_with(family=True), repeats=True)
    table = accuracy(rows, ENTRY)
    table["family"] = [condition_of(name).family for name in table["condition"]]
    table["full"] = results.is_full(table)
    best_first = list(table.sort_values(["full", "accuracy"], ascending=False, kind="stable").itertuples())

    added = []
    for run, (entry, own) in zip(table.itertuples(), rows.groupby(ENTRY), strict=True):
        others = [other for other in best_first if (other.dataset, other.model) == entry[:2]]
        raw = [_entry(other) for other in others if other.family == "zero_shot"]
        baselines = [_entry(other) for other in others if _is_baseline_of(run, other)]
        alike = [other for other in baselines if _fitted_on(results, other) == _fitted_on(results, entry)]
        wanted = {"fitted": alike, "raw": raw} | {
            str(condition_of(name).control): [(*entry[:2], name, run.variant)]
            for name in conditions_with(control_of=run.condition)
        }
        rivals = {role: runs[0] for role, runs in wanted.items() if runs and runs[0][2] != run.condition}
        rivals = {role: rival for role, rival in rivals.items() if rival in results.scores}
        found: dict[str, Any] = {
            "rivals": rivals,
            "best_raw": raw[0][2] if raw else None,
            "not_alike": baselines and not alike,
        }
        for role, rival in rivals.items():
            gap = results.difference(entry, rival)
            found |= {column.format(role): gap.get(part) for part, column in _DIFFERENCE.items()}
            found[f"accuracy_{role}"] = 100 * results.scores[rival].mean()
        if condition_of(run.condition).fitted:
            found |= _calibration(own)
        if spread := random_keys(results, entry, own):
            found |= {f"random_keys_{name}": value for name, value in spread.summary.items()}
        added.append(found)
    return table.join(pd.DataFrame(added, columns=_ADDED))


def _entry(run: Any) -> Entry:
    return run.dataset, run.model, run.condition, run.variant


def _is_baseline_of(run: Any, other: Any) -> bool:
    wanted = condition_of(run.condition).baseline
    return bool(other.family == "zero_shot_fitted" and wanted in (other.condition, BEST_FITTED))


def _fitted_on(results: Results, entry: Entry) -> tuple[set[str | None], set[str]]:
    """The images of its fit, and whether that had probabilities or only text to go by."""
    run = results.run(entry)
    return {settings.get("fitted_on") for settings in run.settings}, {fit.basis for fit in run.fits}


def _calibration(predictions: pd.DataFrame) -> Mapping[str, float]:
    """The mean confidence, and its expected distance from the accuracy of predictions as confident."""
    rows = predictions[predictions["confidence"].notna()]
    if rows.empty:
        return {}
    bins = (rows["confidence"] * CONFIDENCE_BINS).astype(int).clip(upper=CONFIDENCE_BINS - 1)
    gaps = (rows["confidence"] - rows["correct"]).groupby(bins).sum()
    return {
        "confidence": 100 * rows["confidence"].mean(),
        "calibration_error": 100 * gaps.abs().sum() / len(rows),
    }


def questions(results: Results) -> pd.DataFrame:
    """Most used first within each run. `use` and `alone` are in percent, and `adds` in points."""
    pools = [*conditions_with(uses_pool=True, control=None), *conditions_with(decides="by_key")]
    asked = results.primary(results.decisions, pools).drop_duplicates([*ENTRY, "unit", "question"])
    times = asked.groupby([*ENTRY, "question"]).size().to_dict()
    rows = [
        (*entry, each.question, times.get((*entry, each.question), 0) / images, each.alone, each.adds)
        for entry, images in results.primary(results.predictions, pools).groupby(ENTRY).size().items()
        for fit in results.run(entry).fits
        for each in fit.questions
    ]
    frame = pd.DataFrame(rows, columns=[*ENTRY, "question", "use", "alone", "adds"])
    frame[["use", "alone", "adds"]] *= 100
    frame = frame.astype({name: results.predictions[name].dtype for name in ENTRY[:3]})
    table = frame.groupby([*ENTRY, "question"], as_index=False).mean()
    order = dict.fromkeys(ENTRY, True) | {"use": False, "adds": False}
    table = table.sort_values(list(order), ascending=list(order.values()), kind="stable", ignore_index=True)
    table["rank"] = table.groupby(ENTRY).cumcount() + 1
    table["rank_by_adds"] = table.groupby(ENTRY)["adds"].rank(method="min", ascending=False)
    return table
