"""One run against another on the same images: trees, models, and the pairs that a study names."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import combinations

import pandas as pd

from myopia.analysis.long_tables import ENTRY
from myopia.analysis.results import Results, RunKey
from myopia.analysis.statistics import ALPHA, DIFFERENCE, holm
from myopia.methods.selection import condition_of
from myopia.paper.names import PAPER_STUDY

_RUN = ["model", "condition", "tree"]
_SIDES = [prefix + name for prefix in ("", "against_") for name in (*_RUN, "variant")]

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
            "trees": _trees(ranked),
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


def _trees(runs: Collection[RunKey]) -> Iterator[Pair]:
    """The dataset's own tree sorts first, so the others are set against it."""
    return ((later, earlier) for earlier, later in combinations(runs, 2) if earlier[:2] == later[:2])


def _models(results: Results, runs: Collection[RunKey]) -> Iterator[Pair]:
    """The paper's models are set against each other only in a study that has no others."""
    has_own = any(model not in results.reference_models for model, _, _ in runs)
    pairs = [(first, second) for first, second in combinations(runs, 2) if first[1:] == second[1:]]
    return (pair for pair in pairs if not (has_own and {pair[0][0], pair[1][0]} <= results.reference_models))
