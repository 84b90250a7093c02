"""Ways of using a tree, each beside its controls and against zero-shot that was given the same advantages."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from myopia.analysis.comparisons import difference
from myopia.analysis.keys import random_keys
from myopia.analysis.leaderboard import ENTRY
from myopia.analysis.results import Results
from myopia.analysis.scoring import accuracy, by_image, class_balance
from myopia.methods.conditions import BEST_FITTED, CONDITIONS

CONFIDENCE_BINS = 10

_FAMILIES = {name: each.family for name, each in CONDITIONS.items() if each.family}
_CONTROLS = {(each.control_of, each.control): name for name, each in CONDITIONS.items() if each.control}
_DIFFERENCE = {"delta": "delta_{}", **{part: "delta_{}_" + part for part in ("ci_low", "ci_high", "n")}}
_ADDED = [
    *("best_raw", "fitted_baseline", "not_alike", "accuracy_irrelevant", "accuracy_answers_only"),
    *("confidence", "calibration_error"),
    *(f"random_keys_{name}" for name in ("mean", "low", "high", "beaten")),
    *(column.format(name) for name in ("raw", "fitted", "irrelevant") for column in _DIFFERENCE.values()),
]


def methods(results: Results) -> pd.DataFrame:
    """Accuracy, with paired differences in points from zero-shot and from the irrelevant questions."""
    rows = results.primary(results.predictions, [*_FAMILIES, *_CONTROLS.values()], repeats=True)
    scores = {key: part.set_index("unit")["correct"] for key, part in by_image(rows, ENTRY).groupby(ENTRY)}
    rows = rows[rows["condition"].isin(list(_FAMILIES))]
    table = accuracy(rows, ENTRY).join(class_balance(rows, ENTRY))
    table["family"] = [_FAMILIES[name] for name in table["condition"]]
    table["full"] = results.is_full(table)
    best_first = list(table.sort_values(["full", "accuracy"], ascending=False, kind="stable").itertuples())
    predictions = dict(list(rows.groupby(ENTRY)))

    added = []
    for run in table.itertuples():
        own, groups = scores[_key(run)], results.groups.get(run.dataset)
        rivals = [other for other in best_first if (other.dataset, other.model) == (run.dataset, run.model)]
        found: dict[str, object] = {}
        if raw := next((other for other in rivals if other.family == "zero_shot"), None):
            found["best_raw"] = raw.condition
            if raw.condition != run.condition:
                found |= _difference("raw", own, scores[_key(raw)], groups)
        baselines = [other for other in rivals if _is_baseline_of(run, other)]
        if alike := [other for other in baselines if _fitted_on(results, other) == _fitted_on(results, run)]:
            found |= {
                "fitted_baseline": alike[0].condition,
                **_difference("fitted", own, scores[_key(alike[0])], groups),
            }
        found["not_alike"] = bool(baselines and not alike)
        for control in ("irrelevant", "answers_only"):
            key = (run.dataset, run.model, _CONTROLS.get((run.condition, control)), run.variant)
            if key in scores:
                found[f"accuracy_{control}"] = 100 * scores[key].mean()
                found |= _difference(control, own, scores[key], groups)
        if CONDITIONS[run.condition].fitted:
            found |= _calibration(predictions[_key(run)])
        if spread := random_keys(results, _key(run), predictions[_key(run)]):
            found |= {f"random_keys_{name}": value for name, value in spread.summary.items()}
        added.append(found)
    return table.join(pd.DataFrame(added, columns=_ADDED))


def _key(run: Any) -> tuple[str, ...]:
    return run.dataset, run.model, run.condition, run.variant


def _is_baseline_of(run: Any, other: Any) -> bool:
    wanted = CONDITIONS[run.condition].baseline
    return bool(other.family == "zero_shot_fitted" and wanted in (other.condition, BEST_FITTED))


def _fitted_on(results: Results, run: Any) -> tuple[set[str | None], set[str]]:
    """The images of its fit, and whether that had probabilities or only text to go by."""
    for each in results.datasets[run.dataset].runs:
        if (each.model, each.condition, each.variant) == _key(run)[1:]:
            return {settings.get("fitted_on") for settings in each.settings}, {fit.basis for fit in each.fits}
    return set(), set()


def _difference(name: str, own: pd.Series, rival: pd.Series, groups: pd.Series | None) -> dict[str, float]:
    found = difference(own, rival, groups)
    return {column.format(name): found[part] for part, column in _DIFFERENCE.items() if found}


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
