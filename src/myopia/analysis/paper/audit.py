"""The tree audit: what a node's shape and grounding gap say about its accuracy. Tables S8 and S9."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from myopia.analysis.paper.nodes import NODE, structure, tally
from myopia.analysis.paper.probes import probe_rows
from myopia.analysis.paper.regression import Fit, for_few_groups, least_squares, random_intercept
from myopia.analysis.paper.walks import scopes
from myopia.analysis.results import Results

LARGEST_EVEN_SHARE = 0.6
FAMILIES = {
    "matched": ["ols", "ols_cluster_node", "ols_cluster_dataset", "wls", "wls_cluster_node", "mixed_node"],
    "pooled": ["ols", "ols_cluster_dataset", "mixed_dataset", "wls"],
}

_PREDICTORS = {"entropy": "entropy", "branching": "branching", "depth": "depth", "gap": "grounding_gap"}
_GROUPINGS = {"node": NODE, "dataset": ["dataset"]}
_NO_VARIATION = 1e-12


def tree_shapes(results: Results) -> pd.DataFrame:
    """A row for each tree, with a column `branching_K` for each number of answers, and a `total` row."""
    reached = tally(results.primary(results.decisions, [results.tree]), NODE)
    nodes = structure(results).merge(reached, "left", NODE)
    trees = nodes.assign(unreached=nodes["reached"].isna()).groupby(["dataset", "tree"])
    table = trees.agg(
        internal=("node", "size"),
        leaves=("leaves", "sum"),
        max_depth=("depth", "max"),
        entropy_mean=("entropy", "mean"),
        entropy_min=("entropy", "min"),
        entropy_max=("entropy", "max"),
        unreached=("unreached", "sum"),
    )
    branchings = trees["branching"].value_counts().unstack().sort_index(axis="columns")
    table = table.join(branchings.add_prefix("branching_")).reset_index().astype({"dataset": "str"})
    total = {"dataset": "total", "tree": "", **table[["internal", "leaves", "unreached"]].sum()}
    return pd.concat([table, pd.DataFrame([total])], ignore_index=True)


@lru_cache(maxsize=1)  # five tables start from it
def node_model(results: Results) -> pd.DataFrame:
    """A row for each node and model with a resolved step in any walk. Shares are between 0 and 1."""
    counts = tally(scopes(results, results.decisions)["all"], [*NODE, "model"])
    table = structure(results).merge(counts[counts["n_resolved"] > 0], on=NODE)
    table["accuracy"] = table["n_right"] / table["n_resolved"]
    question = ["dataset", "tree", "model", "question"]
    for condition, column in (("label_probe", "label_conditioned"), ("image_probe", "image_grounded")):
        shares = probe_rows(results, [condition]).groupby(question)["correct"].mean().rename(column)
        table = table.merge(shares.reset_index().astype({"tree": "str", "question": "str"}), "left", question)
    return table.assign(grounding_gap=table["label_conditioned"] - table["image_grounded"])


def retained(results: Results) -> pd.DataFrame:
    return node_model(results).dropna(subset="grounding_gap", ignore_index=True)


def retention(results: Results) -> pd.DataFrame:
    pairs = retained(results)
    nodes = pairs.drop_duplicates(NODE)
    columns = {
        "nodes": nodes.groupby("dataset").size(),
        "nodes_without_root": (nodes["depth"] > 0).groupby(nodes["dataset"]).sum(),
        "pairs": pairs.groupby("dataset").size(),
    }
    parts = [
        pd.DataFrame(columns).assign(kind="dataset"),
        pairs.groupby("model").size().to_frame("pairs").assign(kind="model"),
        pd.DataFrame({"nodes": len(nodes), "pairs": len(pairs), "kind": "total"}, index=["total"]),
    ]
    table = pd.concat(part.set_axis(part.index.astype("str")) for part in parts).reset_index(names="group")
    return table[table["pairs"] > 0]


def fit_regressions(nodes: pd.DataFrame, terms: Mapping[str, str], as_published: bool = True) -> pd.DataFrame:
    """`terms` names each model's indicator, the reference first. Fits with too few rows are left out."""
    matched = nodes.dropna(subset="grounding_gap")
    compared = [model for model in terms if (matched["model"] == model).any()][1:]
    indicators = {terms[model]: (matched["model"] == model).astype(float) for model in compared}
    rows = [
        *_fit_family("matched", matched, indicators, as_published),
        *_fit_family("pooled", _pooled(nodes), {}, as_published),
    ]
    return pd.DataFrame(rows, columns=["family", "method", "term", "beta", "se", "p", "n", "r2"])


def summarise_nodes(nodes: pd.DataFrame) -> pd.DataFrame:
    """Correlations of a node's pooled accuracy with its shape, and its mean at even and lopsided splits."""
    pooled = _pooled(nodes)
    rows: list[dict[str, Any]] = []
    if len(pooled):
        shape = ("entropy", "branching", "depth")
        rows.append({"group": "all", **{f"r_{name}": _correlation(pooled, name) for name in shape}})
    for name, part in pooled.groupby("dataset"):
        rows.append({"group": name, "r_depth": _correlation(part, "depth")})
    even = pooled["largest_share"] <= LARGEST_EVEN_SHARE
    for name, part in (("even", pooled[even]), ("lopsided", pooled[~even])):
        if len(part):
            rows.append({"group": name, "n": len(part), "accuracy_pct": 100 * part["accuracy"].mean()})
    return pd.DataFrame(rows, columns=["group", "r_entropy", "r_branching", "r_depth", "n", "accuracy_pct"])


def _pooled(nodes: pd.DataFrame) -> pd.DataFrame:
    """A row for each node: its accuracy over all models, and the gap of the first model that has gaps."""
    with_gap = nodes.dropna(subset="grounding_gap")
    first = with_gap[with_gap["model"].cat.codes == with_gap["model"].cat.codes.min()]
    sums = nodes.groupby(NODE, as_index=False)[["n_right", "n_resolved"]].sum()
    table = first.drop(columns=["n_right", "n_resolved"]).merge(sums, on=NODE)
    return table.assign(accuracy=table["n_right"] / table["n_resolved"])


def _varies(values: pd.Series) -> bool:
    return bool(values.std() > _NO_VARIATION)


def _correlation(nodes: pd.DataFrame, name: str) -> float:
    defined = _varies(nodes[name]) and _varies(nodes["accuracy"])
    return float(np.corrcoef(nodes["accuracy"], nodes[name])[0, 1]) if defined else np.nan


def _fit_family(
    family: str, rows: pd.DataFrame, indicators: Mapping[str, pd.Series], as_published: bool
) -> Iterator[dict[str, Any]]:
    standardised = {
        term: (rows[name] - rows[name].mean()) / rows[name].std()
        for term, name in _PREDICTORS.items()
        if _varies(rows[name])
    }
    design = pd.DataFrame({"intercept": 1.0, **indicators, **standardised}, index=rows.index)
    n, k = design.shape
    if n <= k or np.linalg.matrix_rank(design) < k or not _varies(rows["accuracy"]):
        return
    for method in FAMILIES[family]:
        if fit := _fit(method, design, rows, as_published):
            names = {"family": family, "method": method}
            for term, beta, se, p in zip(design, fit.beta, fit.se, fit.p, strict=True):
                yield names | {"term": term, "beta": beta, "se": se, "p": p}
            yield names | {"term": "fit", "n": n, "r2": fit.r2 if family == "matched" else None}


def _fit(method: str, design: pd.DataFrame, rows: pd.DataFrame, as_published: bool) -> Fit | None:
    estimator, *grouped_by = method.split("_")
    x, y = design.to_numpy(float), rows["accuracy"].to_numpy(float)
    weights = rows["n_resolved"].to_numpy(float) if estimator == "wls" else np.ones(len(y))
    if not grouped_by:
        return least_squares(x, y, weights)
    groups = rows.groupby(_GROUPINGS[grouped_by[-1]]).ngroup().to_numpy()
    count = groups.max() + 1
    if count == 1 or (estimator == "mixed" and count == len(y)):
        return None
    fit = random_intercept(x, y, groups) if estimator == "mixed" else least_squares(x, y, weights, groups)
    return fit if fit is None or as_published else for_few_groups(fit, count)
