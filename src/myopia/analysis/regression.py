"""The audit's regressions of a node's accuracy. statsmodels is slow to import, so only a fit imports it."""

import warnings
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from myopia.analysis.statistics import Floats
from myopia.analysis.walks import NODE

FAMILIES = {
    "matched": ["ols", "ols_cluster_node", "ols_cluster_dataset", "wls", "wls_cluster_node", "mixed_node"],
    "pooled": ["ols", "ols_cluster_dataset", "mixed_dataset", "wls"],
}

_PREDICTORS = {"entropy": "entropy", "branching": "branching", "depth": "depth", "gap": "grounding_gap"}
_GROUPINGS = {"node": NODE, "dataset": ["dataset"]}
_NO_VARIATION = 1e-12
# statsmodels' three, each tried if the last fails, and one that needs no gradient: where the groups'
# variance is zero, the best fit lies on a boundary, and the gradient does not vanish there.
_OPTIMISERS = ["bfgs", "lbfgs", "cg", "powell"]

Groups = NDArray[np.intp]  # numbered from 0, without gaps


class Fit(NamedTuple):
    beta: Floats
    se: Floats
    p: Floats
    r2: float | None


def least_squares(x: Floats, y: Floats, weights: Floats, clusters: Groups | None = None) -> Fit:
    """Classical errors with a t test, or with `clusters` the sandwich estimator with a normal test."""
    from statsmodels.regression.linear_model import WLS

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
        *_fit_family("pooled", pooled_nodes(nodes), {}, as_published),
    ]
    return pd.DataFrame(rows, columns=["family", "method", "term", "beta", "se", "p", "n", "r2"])


def pooled_nodes(nodes: pd.DataFrame) -> pd.DataFrame:
    """A row for each node: its accuracy over all models, and the gap of the first model that has gaps."""
    with_gap = nodes.dropna(subset="grounding_gap")
    first = with_gap[with_gap["model"].cat.codes == with_gap["model"].cat.codes.min()]
    sums = nodes.groupby(NODE, as_index=False)[["n_right", "n_resolved"]].sum()
    table = first.drop(columns=["n_right", "n_resolved"]).merge(sums, on=NODE)
    return table.assign(accuracy=table["n_right"] / table["n_resolved"])


def varies(values: pd.Series) -> bool:
    return bool(values.std() > _NO_VARIATION)


def _fit_family(
    family: str, rows: pd.DataFrame, indicators: Mapping[str, pd.Series], as_published: bool
) -> Iterator[dict[str, Any]]:
    standardised = {
        term: (rows[name] - rows[name].mean()) / rows[name].std()
        for term, name in _PREDICTORS.items()
        if varies(rows[name])
    }
    design = pd.DataFrame({"intercept": 1.0, **indicators, **standardised}, index=rows.index)
    n, k = design.shape
    if n <= k or np.linalg.matrix_rank(design) < k or not varies(rows["accuracy"]):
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
