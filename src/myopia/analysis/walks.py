"""The shape of each question in a tree, how many images it loses, and how deep walks get."""

import numpy as np
import pandas as pd

from myopia.analysis.long_tables import ordered
from myopia.analysis.results import Results
from myopia.analysis.scoring import effective_sizes
from myopia.analysis.statistics import ALONE, ALPHA, binomial_cdf, wilson_interval
from myopia.methods.conditions import conditions_with
from myopia.paper.names import OTHER_WALK
from myopia.trees.tree import Leaf, node_path

NODE = ["dataset", "tree", "node"]
POOLED = "pooled"

_STRUCTURE = [*NODE, "question", "depth", "branching", "leaves", "entropy", "largest_share"]


def structure(results: Results) -> pd.DataFrame:
    """A row for each question, in pre-order. `leaves` counts those directly below it."""
    rows = []
    for (dataset, name), tree in results.trees.items():
        for answers, node in tree.nodes():
            children = node.children.values()
            sizes = np.array([len(child.labels) for child in children if child.labels] or [1])
            shares = sizes / sizes.sum()
            leaves = sum(isinstance(child, Leaf) for child in children)
            shape = (len(answers), len(children), leaves, -(shares * np.log2(shares)).sum(), shares.max())
            rows.append((dataset, name, node_path(answers), node.text, *shape))
    types = dict.fromkeys(["tree", "node", "question"], "str") | {"depth": "int64", "branching": "int64"}
    types["dataset"] = results.decisions["dataset"].dtype
    return pd.DataFrame(rows, columns=_STRUCTURE).astype(types)


def tally(decisions: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Counts of the scored decisions in each group: reached, n_resolved and n_right."""
    verdicts = decisions["verdict"]
    is_resolved = verdicts.isin(["right", "wrong"])
    counts = decisions[keys].assign(reached=1, n_resolved=is_resolved, n_right=verdicts == "right")
    totals = counts[verdicts != "unscored"].groupby(keys, as_index=False).sum()
    return totals.astype({name: "str" for name in ("tree", "node", "question") if name in keys})


def in_scope(results: Results, rows: pd.DataFrame, scope: str, columns: list[str]) -> pd.DataFrame:
    """The scope `primary` is the plain tree at the primary temperature, and `all` is every walk."""
    if scope == "primary":
        return results.primary(rows, [results.tree])[columns]
    return rows.loc[rows["condition"].isin([*conditions_with(kind="walk"), OTHER_WALK]), columns]


def with_pooled(counts: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Add the sums over models as the model `pooled`, and sort by the keys."""
    sums = counts.drop(columns="model").groupby([key for key in keys if key != "model"], as_index=False).sum()
    models = pd.CategoricalDtype(list(dict.fromkeys([*counts["model"].cat.categories, POOLED])))
    both = [part.astype({"model": models}) for part in (counts, sums.assign(model=POOLED))]
    return pd.concat(both).sort_values(keys, kind="stable", ignore_index=True)


def _independent(results: Results, walked: pd.DataFrame, table: pd.DataFrame, keys: list[str]) -> pd.Series:
    """What each `n_resolved` in the `tally` of these decisions is worth, given that images come in groups."""
    rows = walked[walked["verdict"].isin(["right", "wrong"])]
    found = pd.Series(ALONE, rows.index)
    for title, groups in results.groups.items():
        found = found.mask(rows["dataset"] == title, groups.reindex(rows["unit"], fill_value=ALONE).array)
    rows = rows[keys].astype("str").assign(correct=rows["verdict"] == "right", group=found)
    sizes = pd.Series(effective_sizes(rows, keys), rows.groupby(keys).size().index, name="size")
    return table[keys].astype("str").join(sizes, on=keys)["size"].fillna(0)


def with_losses(results: Results, walked: pd.DataFrame, table: pd.DataFrame, run: list[str]) -> pd.DataFrame:
    """`table` is the `tally` of the decisions `walked` by `run` and node, with each node's `branching`.

    Each run's worst node comes first. Shares are in percent.
    """
    resolved = table["n_resolved"]
    lost = table["reached"] - table["n_right"]
    trials = _independent(results, walked, table, [*run, "node"]) if results.groups else resolved
    table = table.assign(unresolved=table["reached"] - resolved, lost=lost)
    table["share_of_losses"] = 100 * lost / table.groupby(run)["lost"].transform("sum")
    table["accuracy"] = 100 * table["n_right"] / resolved
    table["chance"] = 100 / table["branching"]
    right = table["n_right"] * (trials / resolved)
    table["p_below_chance"] = binomial_cdf(right, trials, 1 / table["branching"])
    table["below_chance"] = table["p_below_chance"] < ALPHA
    return ordered(table, *run, "lost", "depth", "node", falling=["lost"])


def depth_profile(results: Results, scope: str) -> pd.DataFrame:
    """The chance of staying on the true path at each depth, given that the walk was still on it."""
    keys = ["dataset", "tree", "model", "depth"]
    rows = in_scope(results, results.decisions, scope, [*keys, "unit", "verdict"])
    table = with_pooled(tally(rows, keys), keys).query("n_resolved > 0").assign(scope=scope)
    table["accuracy"] = table["n_right"] / table["n_resolved"]
    sizes = table["n_resolved"]
    if results.groups:
        both = pd.concat([rows.astype({"model": "str"}), rows.assign(model=POOLED)], ignore_index=True)
        sizes = _independent(results, both, table, keys)
    table["ci_low"], table["ci_high"] = wilson_interval(table["accuracy"], sizes)
    return table
