"""The audit's linear models, with the defaults of statsmodels, which the tests compare them with.

Importing statsmodels and fitting its mixed model take longer than every table of the paper together.
"""

import sys
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from myopia.analysis.statistics import Floats

Groups = NDArray[np.intp]  # numbered from 0, without gaps

_MOST_SHARED_VARIANCE = 0.9999
_GRID_POINTS, _REFINEMENTS = 21, 7
_STEP = 1e-4


class Fit(NamedTuple):
    beta: Floats
    se: Floats
    p: Floats
    r2: float | None


def least_squares(x: Floats, y: Floats, weights: Floats, clusters: Groups | None = None) -> Fit:
    """Classical errors with a t test, or with `clusters` the sandwich estimator with a normal test."""
    n, k = x.shape
    root = np.sqrt(weights)
    x_weighted = x * root[:, None]
    beta, residuals, bread = _solve(x_weighted, y * root)
    r2 = float(1 - residuals @ residuals / (weights @ (y - np.average(y, weights=weights)) ** 2))
    if clusters is None:
        return _tested(beta, bread * (residuals @ residuals) / (n - k), r2, freedom=n - k)
    scores = _group_sums(x_weighted * residuals[:, None], clusters)
    correction = len(scores) / (len(scores) - 1) * (n - 1) / (n - k)
    return _tested(beta, correction * bread @ scores.T @ scores @ bread, r2)


def random_intercept(x: Floats, y: Floats, groups: Groups) -> Fit:
    """Maximum likelihood. Given the share of variance between groups, the rest is least squares."""
    sizes: Floats = np.bincount(groups).astype(float)
    data = np.column_stack([x, y])
    means = (_group_sums(data, groups) / sizes[:, None])[groups]

    def profile(share: float) -> tuple[float, Floats, Floats]:
        inflation = 1 + sizes * share / (1 - share)
        whitened = data - (1 - inflation**-0.5)[groups, None] * means
        beta, residuals, bread = _solve(whitened[:, :-1], whitened[:, -1])
        variance = max(float(residuals @ residuals) / len(y), sys.float_info.min)
        return -(len(y) * np.log(variance) + np.log(inflation).sum()) / 2, beta, bread * variance

    low, high = 0.0, _MOST_SHARED_VARIANCE
    for _ in range(_REFINEMENTS):
        grid, spacing = np.linspace(low, high, _GRID_POINTS, retstep=True)
        best = float(grid[np.argmax([profile(share)[0] for share in grid])])
        low, high = max(best - float(spacing), low), min(best + float(spacing), high)
    likelihood, beta, covariance = profile(best)
    if _STEP < best < _MOST_SHARED_VARIANCE - _STEP:
        # The share is an estimate too, and beta moves with it.
        (before, beta_before, _), (after, beta_after, _) = profile(best - _STEP), profile(best + _STEP)
        drift = (beta_after - beta_before) / 2
        if (curvature := 2 * likelihood - before - after) > 0:
            covariance = covariance + np.outer(drift, drift) / curvature
    return _tested(beta, covariance, None)


def _solve(x: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
    inverse = np.linalg.pinv(x)
    beta = inverse @ y
    return beta, y - x @ beta, inverse @ inverse.T


def _group_sums(values: Floats, groups: Groups) -> Floats:
    return np.column_stack([np.bincount(groups, weights=column) for column in values.T]).astype(float)


def _tested(beta: Floats, covariance: Floats, r2: float | None, freedom: int | None = None) -> Fit:
    from scipy.special import ndtr, stdtr  # figures do without scipy's import time

    se = np.sqrt(np.diag(covariance).clip(0))
    statistic = -np.abs(beta) / np.where(se > 0, se, np.nan)
    return Fit(beta, se, 2 * (ndtr(statistic) if freedom is None else stdtr(freedom, statistic)), r2)
