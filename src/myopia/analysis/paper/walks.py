"""How walks end and how deep they get: Table 6, the failure breakdown and the depth profile."""

from collections.abc import Collection

import pandas as pd

from myopia.analysis.paper.nodes import independent_decisions, tally
from myopia.analysis.results import POOLED, Results, with_pooled
from myopia.analysis.statistics import wilson_interval
from myopia.methods.selection import conditions_with
from myopia.paper.names import OTHER_WALK
from myopia.trees.tree import UNIDENTIFIED

OUTCOMES = ["correct", "unparsed", "mismatch", "recovered_right", "recovered_wrong", "wrong", UNIDENTIFIED]

_TREE = ["dataset", "tree"]


def scopes(results: Results, rows: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """`primary` is the plain tree at the primary temperature; `all` is every walk."""
    return {
        "primary": results.primary(rows, [results.tree]),
        "all": rows[rows["condition"].isin([*conditions_with(kind="walk"), OTHER_WALK])],
    }


def failure_breakdown(results: Results) -> pd.DataFrame:
    """How the walks ended, and how many of their replies the paper's parser and the strict one read apart."""
    parts, decisions = [], scopes(results, results.decisions)
    for name, rows in scopes(results, results.predictions).items():
        compared = decisions[name].dropna(subset="read_differently").groupby(_TREE)["read_differently"]
        counts = compared.agg(replies="size", read_differently="sum").reset_index()
        parts.append(_outcomes(rows).merge(counts, "left", _TREE).assign(scope=name))
    return pd.concat(parts, ignore_index=True)


def calls_and_failures(results: Results) -> pd.DataFrame:
    rows = results.primary(results.predictions, [results.tree])
    calls = rows.groupby(_TREE)["calls"].agg(
        mean_calls="mean", max_calls="max", n_paths="count", total_calls="sum"
    )
    table = _outcomes(rows).merge(calls.reset_index(), on=_TREE)
    unreadable = table["mismatch"] + table["unparsed"]
    recovered = table["recovered_right"] + table["recovered_wrong"]
    table["unresolved_pct"] = 100 * (unreadable + recovered) / table["total"]
    table["oracle_pct"] = 100 * unreadable / table["total"]
    return table


def depth_profile(results: Results, wanted: Collection[str] = ("primary", "all")) -> pd.DataFrame:
    """The chance of staying on the true path at each depth, given that the walk was still on it."""
    keys = [*_TREE, "model", "depth"]
    needed = [*keys, "condition", "temperature", "repeat", "unit", "verdict"]
    rows = scopes(results, results.decisions[needed])
    table = pd.concat(with_pooled(tally(rows[name], keys), keys).assign(scope=name) for name in wanted)
    table = table[table["n_resolved"] > 0].reset_index(drop=True)
    table["accuracy"] = table["n_right"] / table["n_resolved"]
    sizes = table["n_resolved"]
    if results.groups:
        scoped = pd.concat([rows[name].assign(scope=name) for name in wanted]).astype({"model": "str"})
        both, keys = pd.concat([scoped, scoped.assign(model=POOLED)], ignore_index=True), ["scope", *keys]
        independent = independent_decisions(results, both, keys)
        sizes = table.astype({"model": "str"}).join(independent, on=keys)["independent"]
    table["ci_low"], table["ci_high"] = wilson_interval(table["accuracy"], sizes)
    return table


def _outcomes(predictions: pd.DataFrame) -> pd.DataFrame:
    rows = predictions.loc[predictions["outcome"].notna(), [*_TREE, "outcome"]]
    counts = rows[_TREE].assign(**{name: rows["outcome"] == name for name in OUTCOMES}, total=1)
    return counts.groupby(_TREE, as_index=False).sum()
