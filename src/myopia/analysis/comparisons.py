"""One run against another on the same images: trees, models, named pairs, and each method's rivals."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import combinations
from typing import Any

import pandas as pd

from myopia.analysis.keys import SPREAD, among_random_keys
from myopia.analysis.long_tables import ENTRY, entry_of
from myopia.analysis.results import Entry, Results, RunKey
from myopia.analysis.statistics import ALPHA, DIFFERENCE, holm
from myopia.methods.conditions import BEST_FITTED
from myopia.methods.selection import condition_of, conditions_with
from myopia.paper.names import PAPER_STUDY

CONFIDENCE_BINS = 10

_RUN = ["model", "condition", "tree"]
_SIDES = [prefix + name for prefix in ("", "against_") for name in (*_RUN, "variant")]
_GAP = {"delta": "delta_{}", **{part: "delta_{}_" + part for part in ("ci_low", "ci_high", "n")}}
_AGAINST_RIVALS = [
    *("rivals", "best_raw", "not_alike", "accuracy_irrelevant", "accuracy_answers_only"),
    *(column.format(name) for name in ("raw", "fitted", "irrelevant") for column in _GAP.values()),
]

Pair = tuple[RunKey, RunKey]


@lru_cache(maxsize=1)
def comparisons(results: Results) -> pd.DataFrame:
    """Differences in points, with Holm's correction over the table."""
    rows = []
    for dataset, own in results.predictions[[*ENTRY, "tree"]].drop_duplicates().groupby("dataset"):
        entries = {
            (model, condition, tree): (dataset, model, condition, variant)
            for _, model, condition, variant, tree in own.sort_values(_RUN).to_numpy()
            if len(results.scores.get((dataset, model, condition, variant), ()))
        }
        ranked = [run for run in entries if condition_of(run[1]).ranked]
        kinds = {
            "compare": _named(results, entries),
            # The dataset's own tree sorts first, so the others are set against it.
            "trees": ((later, first) for first, later in combinations(ranked, 2) if first[:2] == later[:2]),
            "models": _models(results, [run for run in ranked if not results.is_of_2025(dataset, *run[:2])]),
        }
        seen = set()
        for kind, pairs in kinds.items():
            for first, second in pairs:
                found = results.difference(entries[first], entries[second])
                if found and frozenset((first, second)) not in seen:
                    seen.add(frozenset((first, second)))
                    sides = [*first, entries[first][-1], *second, entries[second][-1]]
                    rows.append([dataset, kind, *sides, *found.values()])
    table = pd.DataFrame(rows, columns=["dataset", "kind", *_SIDES, *DIFFERENCE])
    table["p_holm"] = holm(table["p"])
    table["significant"] = table["p_holm"] < ALPHA
    return table


def _named(results: Results, runs: Collection[RunKey]) -> Iterator[Pair]:
    def resolved(run: RunKey, each: str) -> RunKey:
        model, condition, tree = run
        if results.as_published:
            model = model.removeprefix(f"{PAPER_STUDY}/")
        return model or each, condition, tree

    for pair in results.compared:
        for model in results.models:
            first, second = (resolved(run, model) for run in pair)
            if first != second and first in runs and second in runs:
                yield first, second


def _models(results: Results, runs: Collection[RunKey]) -> Iterator[Pair]:
    """The paper's models are set against each other only in a study that has no others."""
    has_own = any(model not in results.reference_models for model, _, _ in runs)
    pairs = [(first, second) for first, second in combinations(runs, 2) if first[1:] == second[1:]]
    return (pair for pair in pairs if not (has_own and {pair[0][0], pair[1][0]} <= results.reference_models))


@lru_cache(maxsize=1)
def methods(results: Results) -> pd.DataFrame:
    """Each method beside its controls, and against zero-shot that was given the same advantages.

    Differences are paired and in points. `rivals` has the run that each is from.
    """
    table = results.accuracies(conditions_with(family=True))
    table["family"] = [condition_of(name).family for name in table["condition"]]
    best_first = table.sort_values(["full", "accuracy"], ascending=False, kind="stable").to_dict("records")
    entries = list(map(entry_of, best_first))
    added = [_against_rivals(results, entry_of(run), entries) for run in table.to_dict("records")]
    table = table.join(pd.DataFrame(added, columns=_AGAINST_RIVALS))
    random = among_random_keys(results).set_index(ENTRY)[SPREAD].add_prefix("random_keys_")
    return table.merge(_calibration(results), "left", ENTRY).merge(random.reset_index(), "left", ENTRY)


def _against_rivals(results: Results, entry: Entry, best_first: list[Entry]) -> dict[str, Any]:
    dataset, model, condition, variant = entry
    families = {other: condition_of(other[2]).family for other in best_first if other[:2] == entry[:2]}
    raw = [other for other, family in families.items() if family == "zero_shot"]
    fitted = [other for other, family in families.items() if family == "zero_shot_fitted"]
    baselines = [other for other in fitted if condition_of(condition).baseline in (other[2], BEST_FITTED)]
    alike = [other for other in baselines if _fitted_on(results, other) == _fitted_on(results, entry)]
    wanted = {"fitted": alike, "raw": raw}
    for name in conditions_with(control_of=condition):
        wanted[str(condition_of(name).control)] = [(dataset, model, name, variant)]
    rivals = {role: runs[0] for role, runs in wanted.items() if runs and runs[0][2] != condition}
    rivals = {role: rival for role, rival in rivals.items() if rival in results.scores}
    found: dict[str, Any] = {"rivals": rivals, "not_alike": baselines and not alike}
    found["best_raw"] = raw[0][2] if raw else None
    for role, rival in rivals.items():
        gap = results.difference(entry, rival)
        found |= {column.format(role): gap.get(part) for part, column in _GAP.items()}
        found[f"accuracy_{role}"] = 100 * results.scores[rival].mean()
    return found


def _fitted_on(results: Results, entry: Entry) -> tuple[set[str | None], set[str]]:
    """The images of its fit, and whether that had probabilities or only text to go by."""
    run = results.run(entry)
    return {settings.get("fitted_on") for settings in run.settings}, {fit.basis for fit in run.fits}


def _calibration(results: Results) -> pd.DataFrame:
    """A fit's mean confidence, and its expected distance from the accuracy of predictions as confident."""
    rows = results.primary(results.predictions, conditions_with(fitted=True), repeats=True)
    rows = rows.assign(gap=rows["confidence"] - rows["correct"]).dropna(subset="confidence")
    rows["bin"] = (rows["confidence"] * CONFIDENCE_BINS).astype(int).clip(upper=CONFIDENCE_BINS - 1)
    runs, gaps = rows.groupby(ENTRY)["confidence"], rows.groupby([*ENTRY, "bin"])["gap"].sum().abs()
    errors = 100 * gaps.groupby(ENTRY).sum() / runs.size()
    return pd.DataFrame({"confidence": 100 * runs.mean(), "calibration_error": errors}).reset_index()
