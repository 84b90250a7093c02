"""The tree audit: what a node's shape and grounding gap say about its accuracy. Tables S8 and S9."""

import warnings
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from myopia.analysis.results import Results
from myopia.analysis.statistics import Floats
from myopia.analysis.walks import NODE, in_scope, structure, tally
from myopia.tables.paper.probes import probe_rows
from myopia.tables.spec import COUNT, EXACT, Row, TableSpec
from myopia.tables.table import DASH

LARGEST_EVEN_SHARE = 0.6
FAMILIES = {
    "matched": ["ols", "ols_cluster_node", "ols_cluster_dataset", "wls", "wls_cluster_node", "mixed_node"],
    "pooled": ["ols", "ols_cluster_dataset", "mixed_dataset", "wls"],
}

_PAIR = [*NODE, "model"]
_SHAPE = ("entropy", "branching", "depth")
_GAP = "The gap is label-probe minus image-probe accuracy on the node's question."
_PREDICTORS = {"entropy": "entropy", "branching": "branching", "depth": "depth", "gap": "grounding_gap"}
_GROUPINGS = {"node": NODE, "dataset": ["dataset"]}
_NO_VARIATION = 1e-12
# statsmodels' three, each tried if the last fails, and one that needs no gradient: where the groups'
# variance is zero, the best fit lies on a boundary, and the gradient does not vanish there.
_OPTIMISERS = ["bfgs", "lbfgs", "cg", "powell"]

Groups = NDArray[np.intp]  # numbered from 0, without gaps


def s8(results: Results) -> TableSpec:
    reached = tally(results.primary(results.decisions, [results.tree]), NODE)
    nodes = structure(results).merge(reached, "left", NODE)
    by_tree = nodes.assign(unreached=nodes["reached"].isna(), internal=1).groupby(["dataset", "tree"])
    sums = by_tree[["internal", "leaves", "unreached"]].sum()
    entropies = by_tree["entropy"].agg(["mean", "min", "max"]).add_prefix("entropy_")
    answers = by_tree["branching"].value_counts().unstack().sort_index(axis="columns")
    trees = sums.join([entropies, answers.add_prefix("branching_")]).assign(max_depth=by_tree["depth"].max())
    total = pd.DataFrame([{"dataset": "total", "tree": "", **sums.sum()}])
    trees = pd.concat([trees.reset_index().astype({"dataset": "str"}), total], ignore_index=True)

    def branching(row: Row) -> str:
        counts = {k: row[f"branching_{k}"] for k in answers}
        return ", ".join(f"{count:.0f}×{k}" for k, count in counts.items() if count > 0) or DASH

    def entropy_range(row: Row) -> str:
        return f"{row['entropy_min']:.2f}–{row['entropy_max']:.2f}" if row["max_depth"] >= 0 else DASH

    table = TableSpec(results, "Table S8. The shape of each tree", trees, ["dataset", "tree"], "metric")
    table.counts(internal="Internal", leaves="Leaves", max_depth="Max depth")
    table.number("entropy_mean", "Mean H")
    table.store(".2f", "entropy_min", "entropy_max")
    table.show("H range", entropy_range)
    table.counts(unreached="Unreached")
    table.store(COUNT, *(f"branching_{k}" for k in answers))
    table.show("Branching", branching, text=True)
    table.note("Branching is nodes × answers, and H the entropy in bits of a node's split of its classes.")
    table.note("No primary walk got to an unreached node while on the true path.")
    return table


@lru_cache(maxsize=1)  # five tables start from it
def _node_model(results: Results) -> pd.DataFrame:
    """A row for each node and model with a resolved step in any walk. Shares are between 0 and 1."""
    counts = tally(in_scope(results, results.decisions, "all", [*_PAIR, "verdict"]), _PAIR)
    table = structure(results).merge(counts[counts["n_resolved"] > 0], on=NODE)
    table["accuracy"] = table["n_right"] / table["n_resolved"]
    question = ["dataset", "tree", "model", "question"]
    for condition, column in (("label_probe", "label_conditioned"), ("image_probe", "image_grounded")):
        shares = probe_rows(results, [condition]).groupby(question)["correct"].mean().rename(column)
        table = table.merge(shares.reset_index().astype({"tree": "str", "question": "str"}), "left", question)
    return table.assign(grounding_gap=table["label_conditioned"] - table["image_grounded"])


def s9(results: Results) -> TableSpec:
    pairs = _node_model(results).dropna(subset="grounding_gap")
    nodes = pairs.drop_duplicates(NODE)
    datasets = nodes.assign(nodes=1, nodes_without_root=nodes["depth"] > 0).groupby("dataset")
    parts = [
        datasets[["nodes", "nodes_without_root"]].sum().assign(pairs=pairs.groupby("dataset").size()),
        pairs.groupby("model").size().to_frame("pairs"),
        pd.DataFrame({"nodes": len(nodes), "pairs": len(pairs)}, index=["total"]).query("pairs > 0"),
    ]
    groups = pd.concat(part.set_axis(part.index.astype("str")) for part in parts).reset_index(names="group")
    stored = groups.assign(nodes=groups["nodes"].where(groups["nodes_without_root"].isna()))
    title = "Table S9. Nodes and node × model pairs that the audit retains"
    table = TableSpec(results, title, stored, ["group"], "metric")
    names = list(map(results.label, groups["group"].replace("total", "Total")))
    table.print_as(groups.assign(group=names), ["group"])
    table.counts(nodes_without_root="Without the root", nodes="Nodes", pairs="Pairs")
    table.note("A pair is retained if it has a resolved decision and both probes.")
    table.note("The paper counts nodes without the root.")
    return table


def audit_node_model(results: Results) -> TableSpec:
    title = "Accuracy and grounding gap of each node and model, over all walks"
    table = TableSpec(results, title, _node_model(results), _PAIR, "metric")
    table.counts(n_resolved="Resolved")
    table.number("accuracy", "Accuracy", ".3f", EXACT)
    table.number("grounding_gap", "Gap", "+.3f", EXACT)
    table.note(_GAP)
    return table


def audit_grounding(results: Results) -> TableSpec:
    pairs = _node_model(results).dropna(subset="grounding_gap")
    table = TableSpec(results, "Probe accuracies of each retained node and model", pairs, _PAIR, "metric")
    table.number("label_conditioned", "Label", ".3f", EXACT)
    table.number("image_grounded", "Image", ".3f", EXACT)
    return table


def audit_regression(results: Results) -> TableSpec:
    labels = {name.term: name.label for name in results.models.values()}
    terms = {model: name.term for model, name in results.models.items()}
    fits = fit_regressions(_node_model(results), terms, results.as_published).astype({"p": float})
    title = "Regressions of a node's accuracy on its shape and grounding gap"
    table = TableSpec(results, title, fits, ["family", "method", "term"], "metric")
    table.print_as(fits, ["family", "method"])
    table.show("Term", lambda row: labels.get(row["term"], str(row["term"])), text=True)
    digits = ".12g"  # since the last few depend on the machine's linear algebra library
    table.number("beta", "β", "+.4f", digits)
    table.number("se", "SE", ".4f", digits)
    table.p_value("p", "p", digits)
    table.counts(n="n")
    table.number("r2", "R²", ".3f", digits)
    table.note("Entropy, branching, depth and gap are standardised.", _GAP)
    table.note("A predictor that never varies, or a fit with too few nodes or groups, is left out.")
    table.note("A mixed model that did not converge has empty cells.")
    return table


def audit_text(results: Results) -> TableSpec:
    groups = summarise_nodes(_node_model(results))
    table = TableSpec(results, "A node's accuracy against its shape", groups, ["group"], "metric")
    for name in _SHAPE:
        table.number(f"r_{name}", name, "+.2f", ".2f", "Pearson r with")
    table.counts(n="n")
    table.number("accuracy_pct", "Accuracy (%)", ".1f")
    table.note("Pooled over the models. At an even node no answer leads to more than 60% of the classes.")
    return table


def summarise_nodes(nodes: pd.DataFrame) -> pd.DataFrame:
    """Correlations of a node's pooled accuracy with its shape, and its mean at even and lopsided splits."""
    pooled = _pooled(nodes)
    rows: list[dict[str, Any]] = []
    if len(pooled):
        rows.append({"group": "all", **{f"r_{name}": _correlation(pooled, name) for name in _SHAPE}})
    for name, part in pooled.groupby("dataset"):
        rows.append({"group": name, "r_depth": _correlation(part, "depth")})
    even = pooled["largest_share"] <= LARGEST_EVEN_SHARE
    for name, part in (("even", pooled[even]), ("lopsided", pooled[~even])):
        if len(part):
            rows.append({"group": name, "n": len(part), "accuracy_pct": 100 * part["accuracy"].mean()})
    return pd.DataFrame(rows, columns=["group", "r_entropy", "r_branching", "r_depth", "n", "accuracy_pct"])


def _correlation(nodes: pd.DataFrame, name: str) -> float:
    defined = _varies(nodes[name]) and _varies(nodes["accuracy"])
    return float(np.corrcoef(nodes["accuracy"], nodes[name])[0, 1]) if defined else np.nan


class Fit(NamedTuple):
    beta: Floats
    se: Floats
    p: Floats
    r2: float | None


def least_squares(x: Floats, y: Floats, weights: Floats, clusters: Groups | None = None) -> Fit:
    """Classical errors with a t test, or with `clusters` the sandwich estimator with a normal test."""
    from statsmodels.regression.linear_model import WLS  # slow to import

    errors = {} if clusters is None else {"cov_type": "cluster", "cov_kwds": {"groups": clusters}}
    fit = WLS(y, x, weights).fit(**errors)
    with np.errstate(invalid="ignore", divide="ignore"):  # a variance of zero has no test
        return Fit(fit.params, fit.bse, fit.pvalues, float(fit.rsquared))


def random_intercept(x: Floats, y: Floats, groups: Groups) -> Fit | None:
    """By maximum likelihood. None where the data do not determine it, and empty if it does not converge."""
    from statsmodels.regression.mixed_linear_model import MixedLM

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # it warns whenever the groups' variance is near zero
        try:
            fit = MixedLM(y, x, groups).fit(reml=False, method=_OPTIMISERS)
        except np.linalg.LinAlgError:
            return None
        # An optimiser can also report success at a point that is no maximum, which has no standard errors.
        if not (fit.converged and np.isfinite([fit.llf, *fit.bse_fe]).all()):
            empty = np.full(x.shape[1], np.nan)
            return Fit(empty, empty, empty, None)
        return Fit(fit.fe_params, fit.bse_fe, fit.pvalues[: x.shape[1]], None)


def for_few_groups(fit: Fit, groups: int) -> Fit:
    """With t tests on one degree of freedom fewer than the groups. A normal test takes them for many."""
    from scipy.special import stdtr

    statistic = np.abs(fit.beta) / np.where(fit.se > 0, fit.se, np.nan)
    return fit._replace(p=2 * stdtr(groups - 1, -statistic))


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


def _pooled(nodes: pd.DataFrame) -> pd.DataFrame:
    """A row for each node: its accuracy over all models, and the gap of the first model that has gaps."""
    with_gap = nodes.dropna(subset="grounding_gap")
    first = with_gap[with_gap["model"].cat.codes == with_gap["model"].cat.codes.min()]
    sums = nodes.groupby(NODE, as_index=False)[["n_right", "n_resolved"]].sum()
    table = first.drop(columns=["n_right", "n_resolved"]).merge(sums, on=NODE)
    return table.assign(accuracy=table["n_right"] / table["n_resolved"])


def _varies(values: pd.Series) -> bool:
    return bool(values.std() > _NO_VARIATION)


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
