"""Runs against each other, and whether each is ahead of its rival, behind it or level with it.

The headline and the report only word the `verdicts`. Each sets a run against one kind of `rival`:

- `zero_shot`: the same model's zero-shot, as in the summary table.
- `compare`, `trees`, `models`: as in the comparisons table.
- `fitted`, `raw`, `irrelevant`, `answers_only`: the baselines and controls of the methods table.
- `first`: the most accurate run on the dataset.
- `naming`: the same model's best way of naming the class, for a run that asks questions.
- `fixed`: the same model's fixed tree, for a fitted run that asks questions.
- `guessing`, `random_keys`, `advice`: these name no other run.
"""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import combinations
from typing import Any

import pandas as pd

from myopia.analysis.accuracy import leaderboard, on_all_images
from myopia.analysis.keys import SPREAD, among_random_keys
from myopia.analysis.long_tables import ENTRY, entry_of, ordered
from myopia.analysis.results import Entry, Results, RunKey
from myopia.analysis.statistics import ALPHA, DIFFERENCE, holm
from myopia.methods.conditions import (
    BEST_FITTED,
    asks_questions,
    condition_of,
    conditions_with,
    names_the_class,
)
from myopia.paper.names import PAPER_STUDY

AGAINST = [f"against_{name}" for name in ENTRY[1:]]
CONFIDENCE_BINS = 10
MIN_KEYS_BEATEN = 95  # percent

_COLUMNS = ["rival", *ENTRY, *AGAINST, *DIFFERENCE, "p_holm", "verdict"]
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
    runs = rows.groupby(ENTRY)["confidence"]
    gaps = rows.groupby([*ENTRY, "bin"])["gap"].sum().abs()
    errors = 100 * gaps.groupby(ENTRY).sum() / runs.size()
    return pd.DataFrame({"confidence": 100 * runs.mean(), "calibration_error": errors}).reset_index()


def contenders(results: Results) -> pd.DataFrame:
    """The leaderboard, with the runs on all images first. Of two that tie, the simpler leads."""
    board = leaderboard(results)
    board["whole"] = on_all_images(board)
    board["fitted"] = [condition_of(name).fitted for name in board["condition"]]
    board["score"] = board["accuracy"].round(9)
    return ordered(board, "dataset", "whole", "score", "fitted", "requests", falling=["whole", "score"])


@lru_cache(maxsize=1)
def verdicts(results: Results) -> pd.DataFrame:
    runs = {entry_of(run): run for run in contenders(results).to_dict("records")}
    rows = []
    corrected: dict[frozenset[Entry], float] = {}  # a pair has one p, whichever rows it is in
    for pairs in _families(results, runs):
        gaps = [results.difference(run, other) for _, run, other in pairs]
        p_values = iter(holm([gap["p"] for gap in gaps if gap]))
        for (rival, run, other), gap in zip(pairs, gaps, strict=True):
            if gap:
                p = corrected.setdefault(frozenset((run, other)), next(p_values))
                verdict = "level" if p >= ALPHA else "ahead" if gap["delta"] > 0 else "behind"
                rows.append(_row(rival, run, other, **gap, p_holm=p, verdict=verdict))
            elif {run, other} <= runs.keys():
                rows.append(_row(rival, run, other, **_unpaired(runs[run], runs[other])))
    for entry, run in runs.items():
        verdict = "ahead" if run["ci_low"] > run["majority"] else "level"
        numbers = {"n": run["n"], "accuracy": run["accuracy"], "against_accuracy": run["majority"]}
        rows.append(_row("guessing", entry, **numbers, verdict=verdict))
    for key in among_random_keys(results).to_dict("records"):
        verdict = "ahead" if key["beaten"] >= MIN_KEYS_BEATEN else "level"
        numbers = {"n": key["n"], "accuracy": key["accuracy"], "against_accuracy": key["mean"]}
        rows.append(_row("random_keys", entry_of(key), **numbers, verdict=verdict))
    rows += [_row("advice", entry, verdict="advised") for entry in _advised(results, runs, rows)]
    table = pd.DataFrame(rows, columns=_COLUMNS).astype({"dataset": results.predictions["dataset"].dtype})
    return table.sort_values("dataset", kind="stable", ignore_index=True)


def _row(rival: str, run: Entry, other: Entry = ("",) * 4, **numbers: Any) -> dict[str, Any]:
    return {"rival": rival, **dict(zip([*ENTRY, *AGAINST], [*run, *other[1:]], strict=True)), **numbers}


def _families(results: Results, runs: dict[Entry, Any]) -> Iterator[list[tuple[str, Entry, Entry]]]:
    """The sets of pairs over which p is corrected. The first are those of the tables that print one."""
    zero_shots = {entry[:2]: entry for entry in runs if entry[2] == results.zero_shot}
    for is_reference in (False, True):
        own = (entry for entry in runs if (entry[1] in results.reference_models) == is_reference)
        yield [("zero_shot", e, zero_shots[e[:2]]) for e in own if zero_shots.get(e[:2], e) != e]
    compared = comparisons(results)[["kind", *ENTRY, *AGAINST]].to_numpy()
    yield [(kind, (title, *rest[:3]), (title, *rest[3:])) for kind, title, *rest in compared]

    families: dict[tuple[str, str], list[tuple[str, Entry, Entry]]] = {}
    rivals = {tuple(entry): found for *entry, found in methods(results)[[*ENTRY, "rivals"]].to_numpy()}
    for entry in runs:
        same_dataset = [other for other in runs if other[0] == entry[0]]
        wanted = {role: [other] for role, other in rivals.get(entry, {}).items()} | {"first": same_dataset}
        if asks_questions(entry[2]):
            same_model = [other for other in same_dataset if other[1] == entry[1]]
            wanted["naming"] = [other for other in same_model if names_the_class(other[2])]
            is_fitted = runs[entry]["fitted"] and entry[2] != results.tree
            fixed = [other for other in same_model if other[2] == results.tree and is_fitted]
            wanted["fixed"] = sorted(fixed, key=lambda other: len(other[3]))  # the dataset's own tree first
        for rival, others in wanted.items():
            if others and others[0] != entry:
                families.setdefault((entry[0], rival), []).append((rival, entry, others[0]))
    yield from families.values()


def _unpaired(run: dict[str, Any], other: dict[str, Any]) -> dict[str, Any]:
    """Two runs that share no image, or do not say which they saw, can differ only by their own intervals."""
    is_ahead, is_behind = run["ci_low"] > other["ci_high"], run["ci_high"] < other["ci_low"]
    verdict = "ahead" if is_ahead else "behind" if is_behind else "untested"
    return {"n": 0, "accuracy": run["accuracy"], "against_accuracy": other["accuracy"], "verdict": verdict}


def _advised(results: Results, runs: dict[Entry, Any], rows: list[dict[str, Any]]) -> Iterator[Entry]:
    """Of the runs that are level with a dataset's first, the one that takes least, if the first is sound."""
    found = {(row["rival"], *entry_of(row)): row["verdict"] for row in rows}

    def is_sound(entry: Entry) -> bool:
        is_flagged = any(mark.kind in ("synthetic", "doubtful") for mark in results.marks_of(entry))
        return runs[entry]["whole"] and found["guessing", *entry] == "ahead" and not is_flagged

    for title in results.datasets:
        first, *others = [entry for entry in runs if entry[0] == title] or [()]
        if others and is_sound(first):
            level = [first, *(e for e in others if found["first", *e] == "level" and is_sound(e))]
            yield min(level, key=lambda entry: (runs[entry]["fitted"], round(runs[entry]["requests"], 0)))
