"""Whether a run is ahead of a rival, behind it or level with it. The headline and the report only word these.

Each row sets a run against one kind of `rival`:

- `zero_shot`: the same model's zero-shot, as in the summary table.
- `compare`, `trees`, `models`: as in the comparisons table.
- `fitted`, `raw`, `irrelevant`, `answers_only`: the baselines and controls of the methods table.
- `first`: the most accurate run on the dataset.
- `naming`: the same model's best way of naming the class, for a run that asks questions.
- `fixed`: the same model's fixed tree, for a fitted run that asks questions.
- `guessing`, `random_keys`, `advice`: these name no other run.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import pandas as pd

from myopia.analysis.accuracy import leaderboard, on_all_images
from myopia.analysis.comparisons import comparisons, methods
from myopia.analysis.keys import among_random_keys
from myopia.analysis.long_tables import ENTRY, entry_of, ordered
from myopia.analysis.results import Entry, Results
from myopia.analysis.statistics import ALPHA, DIFFERENCE, holm
from myopia.methods.selection import asks_questions, condition_of, names_the_class

AGAINST = [f"against_{name}" for name in ENTRY[1:]]
MIN_KEYS_BEATEN = 95  # percent

_COLUMNS = ["rival", *ENTRY, *AGAINST, *DIFFERENCE, "p_holm", "verdict"]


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
