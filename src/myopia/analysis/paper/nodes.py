"""The shape of each question in a tree, and how many images it loses."""

import numpy as np
import pandas as pd

from myopia.analysis.results import Results
from myopia.analysis.scoring import effective_sizes
from myopia.analysis.statistics import ALPHA, binomial_cdf
from myopia.methods.selection import conditions_with
from myopia.trees.tree import Leaf, node_path

NODE = ["dataset", "tree", "node"]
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
    counts = decisions[keys].assign(
        reached=1, n_resolved=verdicts.isin(["right", "wrong"]), n_right=verdicts == "right"
    )
    totals = counts[verdicts != "unscored"].groupby(keys, as_index=False).sum()
    return totals.astype({name: "str" for name in ("tree", "node", "question") if name in keys})


def independent_decisions(results: Results, decisions: pd.DataFrame, keys: list[str]) -> pd.Series:
    """By key, what the resolved decisions are worth as a count, given that images come in groups."""
    columns = list(dict.fromkeys([*keys, "dataset", "unit", "verdict"]))
    rows = decisions.loc[decisions["verdict"].isin(["right", "wrong"]), columns]
    rows = rows.assign(correct=rows["verdict"] == "right", group=results.groups_of(rows))
    rows = rows.astype({name: "str" for name in ("tree", "node") if name in keys})
    return pd.Series(effective_sizes(rows, keys), rows.groupby(keys).size().index, name="independent")


def with_losses(
    results: Results, decisions: pd.DataFrame, table: pd.DataFrame, run: list[str]
) -> pd.DataFrame:
    """`table` is the `tally` of these decisions by `run` and node, with each node's `branching`."""
    keys, resolved, lost = [*run, "node"], table["n_resolved"], table["reached"] - table["n_right"]
    trials = resolved
    if results.groups:
        trials = table.join(independent_decisions(results, decisions, keys), on=keys)["independent"].fillna(0)
    table = table.assign(unresolved=table["reached"] - resolved, lost=lost)
    table["share_of_losses"] = 100 * lost / table.groupby(run)["lost"].transform("sum")
    table["accuracy"] = 100 * table["n_right"] / resolved
    table["chance"] = 100 / table["branching"]
    right = table["n_right"] * (trials / resolved)
    table["p_below_chance"] = binomial_cdf(right, trials, 1 / table["branching"])
    table["below_chance"] = table["p_below_chance"] < ALPHA
    return table


def blame(results: Results) -> pd.DataFrame:
    """For each run, the nodes ranked by the images whose walk first fails there. Shares are in percent."""
    run = ["dataset", "model", "condition", "tree"]
    decisions = results.primary(results.decisions, conditions_with(kind="walk"))
    table = tally(decisions, [*run, "node"])
    table = table.merge(structure(results)[[*NODE, "question", "depth", "branching"]], on=NODE)
    table["wrong"] = table["n_resolved"] - table["n_right"]
    table = with_losses(results, decisions, table, run)
    order = [*run, "lost", "depth", "node"]
    table = table.sort_values(order, ascending=[key != "lost" for key in order])
    table["rank"] = table.groupby(run).cumcount() + 1
    return table.drop(columns=["n_resolved", "n_right", "branching"]).reset_index(drop=True)
