"""One run against another on the same images: trees, models, and the pairs that a study names."""

from collections.abc import Collection, Iterator
from itertools import combinations

import pandas as pd

from myopia.analysis.results import Results, RunKey
from myopia.analysis.scoring import by_image
from myopia.analysis.statistics import ALONE, ALPHA, holm, paired_interval, paired_p
from myopia.methods.conditions import RANKED
from myopia.paper.names import PAPER_STUDY

RUN = ["model", "condition", "tree"]
AGAINST = [f"against_{name}" for name in RUN]
_NUMBERS = ["n", "accuracy", "against_accuracy", "delta", "ci_low", "ci_high", "wins", "losses", "p"]

Pair = tuple[RunKey, RunKey]


def comparisons(results: Results) -> pd.DataFrame:
    """Differences in points, with Holm's correction over the table."""
    named = [condition for pair in results.compared for _, condition, _ in pair]
    predictions = results.primary(results.predictions, [*RANKED, *named], repeats=True)
    rows = []
    for dataset, own in predictions[predictions["image_id"].notna()].groupby("dataset"):
        scores = {run: part.set_index("unit")["correct"] for run, part in by_image(own, RUN).groupby(RUN)}
        reference = set(own.loc[own["source"] == "reference", "model"].unique())
        ranked = [run for run in scores if run[1] in RANKED]
        kinds = {
            "compare": _named(results, scores),
            "trees": _trees(ranked),
            "models": _models(ranked, reference),
        }
        seen = set()
        for kind, pairs in kinds.items():
            for first, second in pairs:
                if frozenset((first, second)) not in seen:
                    seen.add(frozenset((first, second)))
                    if found := difference(scores[first], scores[second], results.groups.get(dataset)):
                        runs = dict(zip([*RUN, *AGAINST], [*first, *second], strict=True))
                        rows.append({"dataset": dataset, "kind": kind} | runs | found)
    table = pd.DataFrame(rows, columns=["dataset", "kind", *RUN, *AGAINST, *_NUMBERS])
    table["p_holm"] = holm(table["p"])
    table["significant"] = table["p_holm"] < ALPHA
    return table


def difference(first: pd.Series, second: pd.Series, groups: pd.Series | None = None) -> dict[str, float]:
    """Between two runs' scores by unit, on the images that both have. Empty if there are none.

    `groups` is `results.groups.get(dataset)`. Without it, every image counts as independent.
    """
    first, second = first.align(second, join="inner")
    if first.empty:
        return {}
    ours, theirs = first.to_numpy(float), second.to_numpy(float)
    members = None if groups is None else groups.reindex(first.index, fill_value=ALONE)
    lead = (ours - theirs).round(9)
    low, high = paired_interval(ours, theirs, members)
    return {
        "n": len(ours),
        "accuracy": 100 * ours.mean(),
        "against_accuracy": 100 * theirs.mean(),
        "delta": 100 * (ours - theirs).mean(),
        "ci_low": 100 * low,
        "ci_high": 100 * high,
        "wins": int((lead > 0).sum()),
        "losses": int((lead < 0).sum()),
        "p": paired_p(lead, members),
    }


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


def _models(runs: Collection[RunKey], reference: set[str]) -> Iterator[Pair]:
    """The paper's models are set against each other only in a study that has no others."""
    has_own = any(model not in reference for model, _, _ in runs)
    pairs = [(first, second) for first, second in combinations(runs, 2) if first[1:] == second[1:]]
    return (pair for pair in pairs if not (has_own and {pair[0][0], pair[1][0]} <= reference))
