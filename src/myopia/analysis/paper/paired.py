"""The tree against zero-shot on the same images: Tables 2 and S2, class wins and McNemar's test."""

import numpy as np
import pandas as pd

from myopia.analysis.results import Results, with_pooled
from myopia.analysis.scoring import by_image
from myopia.analysis.statistics import (
    ALONE,
    ALPHA,
    bootstrap_means,
    group_sums,
    holm,
    paired_interval,
    paired_p,
)

RESAMPLES = 10_000
SEED = 42
MIN_TO_RESAMPLE = 20  # images on which the two differ; a bootstrap of fewer is too narrow

_PAIR = ["dataset", "model", "tree"]


def _against_zero_shot(results: Results, conditions: list[str], repeats: bool) -> pd.DataFrame:
    """A row for each image that a condition shares with the same model's zero-shot, in the former's order."""
    rows = results.primary(results.predictions, conditions, repeats)
    baseline = results.primary(results.predictions, [results.zero_shot], repeats)
    image = ["dataset", "model", "unit"]
    zero_shot = by_image(baseline, ["dataset", "model"]).rename(columns={"correct": "zs"})[[*image, "zs"]]
    return by_image(rows, [*_PAIR, "condition", "variant"]).merge(zero_shot, on=image)


def _agreement(pairs: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    own, zs = pairs["correct"] == 1, pairs["zs"] == 1
    counts = pairs[keys].assign(
        n=1, both_right=own & zs, both_wrong=~own & ~zs, only=own & ~zs, zs_only=~own & zs
    )
    return counts.groupby(keys, as_index=False).sum()


def _corrected(results: Results, tests: pd.DataFrame) -> pd.Series:
    """Showing the paper's models beside one's own does not change what is significant."""
    return tests.groupby(tests["model"].isin(results.reference_models))["p"].transform(holm)


def agreement(results: Results) -> pd.DataFrame:
    counts = _agreement(_against_zero_shot(results, [results.tree], repeats=False), _PAIR)
    return with_pooled(counts.rename(columns={"only": "tree_only"}), _PAIR)


def mcnemar(results: Results) -> pd.DataFrame:
    """Exact two-sided tests of every condition against zero-shot, with Holm's correction over the table."""
    others = [name for name in results.ranked if name != results.zero_shot]
    keys = ["dataset", "model", "condition", "variant"]
    pairs = _against_zero_shot(results, others, repeats=False)
    table = _agreement(pairs, keys)
    table["delta"] = 100 * (table["only"] - table["zs_only"]) / table["n"]
    leads = pairs.assign(lead=pairs["correct"] - pairs["zs"]).groupby(keys)[["lead", "group"]]
    table["p"] = np.array([paired_p(run["lead"].to_numpy(), run["group"]) for _, run in leads])
    table["p_holm"] = _corrected(results, table)
    return table.rename(columns={"only": "condition_only"})


def class_accuracy(results: Results) -> pd.DataFrame:
    pairs = _against_zero_shot(results, [results.tree], repeats=True)
    table = pairs.groupby([*_PAIR, "label"], as_index=False).agg(
        n=("zs", "size"), zs_share=("zs", "mean"), tree_share=("correct", "mean")
    )
    classes = zip(table["dataset"], table["label"], strict=True)
    table["name"] = [results.datasets[title].classes[label] for title, label in classes]
    return table


def class_wins(results: Results) -> pd.DataFrame:
    cells = class_accuracy(results)
    lead = (cells["tree_share"] - cells["zs_share"]).round(9)
    wins = cells[["dataset", "tree"]].assign(zs_wins=lead < 0, tree_wins=lead > 0, tie=lead == 0, total=1)
    return wins.groupby(["dataset", "tree"], as_index=False).sum()


def bootstrap(results: Results) -> pd.DataFrame:
    """One generator serves all pairs in turn, as in the paper, so an interval depends on earlier ones."""
    runs = _against_zero_shot(results, [results.tree], repeats=True).groupby(_PAIR)
    table = runs.agg(n=("zs", "size"), zs=("zs", "mean"), tree_accuracy=("correct", "mean")).reset_index()
    table[["zs", "tree_accuracy"]] *= 100
    table["delta"] = table["tree_accuracy"] - table["zs"]
    generator = np.random.default_rng(SEED)
    published = results.reference_models if results.as_published else set()
    summaries = [_tested(pairs, generator, model in published) for (_, model, _), pairs in runs]
    table = table.join(pd.DataFrame(summaries, columns=["ci_low", "ci_high", "q", "p"], dtype=float))
    floor = 2 / RESAMPLES
    table["p"] = table["p"].round(12).clip(floor, 1)
    table["p_holm"] = _corrected(results, table)
    table["significant"] = table["p_holm"] < ALPHA
    table["floored"] = table["p"] == floor
    table["as_published"] = table["model"].isin(published)
    return table


def _tested(pairs: pd.DataFrame, generator: np.random.Generator, as_published: bool) -> tuple[float, ...]:
    """The interval, q and p. The paper's p counts a tie as a win, so it finds effects in a few images."""
    tree, zero_shot = pairs["correct"].to_numpy(), pairs["zs"].to_numpy()
    groups = pairs["group"].to_numpy()
    deltas = 100 * bootstrap_means(group_sums(tree - zero_shot, groups), RESAMPLES, generator)
    low, high = np.percentile(deltas, [2.5, 97.5])
    q = float((deltas < 0).mean())
    grouped = (groups != ALONE).any()  # then `deltas` has only the right signs
    if as_published and not grouped:
        return low, high, q, 2 * min(q, 1 - q) if deltas.any() else 1.0
    if grouped or np.count_nonzero((tree - zero_shot).round(9)) < MIN_TO_RESAMPLE:
        low, high = (100 * end for end in paired_interval(tree, zero_shot, groups))
    return low, high, q, paired_p(tree - zero_shot, groups)
