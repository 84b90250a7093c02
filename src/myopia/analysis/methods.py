"""Ways of using a tree, each against zero-shot that was given the same advantages."""

from collections.abc import Mapping

import pandas as pd

from myopia.analysis.leaderboard import ENTRY
from myopia.analysis.results import Results
from myopia.analysis.scoring import accuracy, by_image
from myopia.analysis.statistics import paired_interval
from myopia.conditions import CONDITIONS

_FAMILIES = {name: each.family for name, each in CONDITIONS.items() if each.family}
_DIFFERENCE = ("delta_{}", "delta_{}_ci_low", "delta_{}_ci_high", "delta_{}_n")


def methods(results: Results) -> pd.DataFrame:
    """Accuracy, and paired differences in points from the best raw zero-shot and the one fitted alike."""
    rows = results.primary(results.predictions, list(_FAMILIES), repeats=True)
    table = accuracy(rows, ENTRY)
    table["family"] = [_FAMILIES[name] for name in table["condition"]]
    table["full"] = results.is_full(table)
    scores = [part.set_index("unit")["correct"] for _, part in by_image(rows, ENTRY).groupby(ENTRY)]

    raw = table[table["family"] == "zero_shot"].sort_values(
        ["full", "accuracy"], ascending=False, kind="stable"
    )
    best_raw = raw.drop_duplicates(["dataset", "model"])
    best = {(row.dataset, row.model): row.condition for row in best_raw.itertuples()}
    # A zero-shot condition has no tree, so it has one variant for each model.
    by_run = {(row.dataset, row.model, row.condition): scores[row.Index] for row in table.itertuples()}

    differences = []
    for row in table.itertuples():
        baselines = {"raw": best.get((row.dataset, row.model)), "fitted": CONDITIONS[row.condition].baseline}
        found: dict[str, object] = {"best_raw": baselines["raw"]}
        for name, condition in baselines.items():
            baseline = by_run.get((row.dataset, row.model, condition))
            if baseline is not None and condition != row.condition:
                found |= _difference(name, scores[row.Index], baseline)
        differences.append(found)
    columns = ["best_raw", *(column.format(name) for name in ("raw", "fitted") for column in _DIFFERENCE)]
    return table.join(pd.DataFrame(differences, columns=columns))


def _difference(name: str, method: pd.Series, baseline: pd.Series) -> Mapping[str, float]:
    first, second = (side.to_numpy(float) for side in method.align(baseline, join="inner"))
    if not len(first):
        return {}
    low, high = paired_interval(first, second)
    values = (100 * (first - second).mean(), 100 * low, 100 * high, len(first))
    return {column.format(name): value for column, value in zip(_DIFFERENCE, values, strict=True)}
