"""The audit's linear models. statsmodels is slow to import, so only a fit imports it."""

import warnings
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from myopia.analysis.statistics import Floats

Groups = NDArray[np.intp]  # numbered from 0, without gaps
# statsmodels' three, each tried if the last fails, and one that needs no gradient: where the groups'
# variance is zero, the best fit lies on a boundary, and the gradient does not vanish there.
_OPTIMISERS = ["bfgs", "lbfgs", "cg", "powell"]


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
