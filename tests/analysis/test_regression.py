import numpy as np
import pytest

from myopia.tables.paper import audit
from myopia.tables.paper.audit import for_few_groups, least_squares, random_intercept


def groups_that_do_not_differ(seed):
    luck = np.random.default_rng(seed)
    x = np.column_stack([np.ones(60), luck.normal(size=60)])
    return x, x @ [0.8, 0.1] + luck.normal(0, 0.1, 60), np.arange(60) % 4


def test_a_best_fit_without_variance_between_groups_is_reached():
    """statsmodels' own optimisers give up on it, with a slope of 0.093."""
    x, y, groups = groups_that_do_not_differ(9)
    plain = least_squares(x, y, np.ones(len(y)))
    assert random_intercept(x, y, groups).beta == pytest.approx(plain.beta, abs=1e-5)


def test_a_fit_that_does_not_converge_is_empty(monkeypatch):
    monkeypatch.setattr(audit, "_OPTIMISERS", ["bfgs"])
    fit = for_few_groups(random_intercept(*groups_that_do_not_differ(9)), 4)
    assert np.isnan([fit.beta, fit.se, fit.p]).all()


@pytest.mark.parametrize("seed", range(10, 15))
def test_a_fit_is_whole_or_empty(seed):
    fit = random_intercept(*groups_that_do_not_differ(seed))
    missing = np.isnan([fit.beta, fit.se, fit.p])
    assert missing.all() or not missing.any()
