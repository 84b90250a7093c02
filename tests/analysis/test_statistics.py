import numpy as np
import pytest
from scipy.stats import binomtest
from statsmodels.regression.linear_model import WLS
from statsmodels.regression.mixed_linear_model import MixedLM
from statsmodels.stats.multitest import multipletests

from myopia.analysis.regression import least_squares, random_intercept
from myopia.analysis.statistics import bootstrap_means, holm, mcnemar_exact, paired_interval, wilson_interval


@pytest.mark.parametrize(("right", "n"), [(0, 7), (3, 7), (7, 7), (641, 901)])
def test_wilson_interval(right, n):
    expected = binomtest(right, n).proportion_ci(method="wilson")
    assert wilson_interval(right / n, n) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(("first", "second"), [(1, 9), (5, 5), (157, 36)])
def test_mcnemar_is_the_exact_binomial_test(first, second):
    assert mcnemar_exact(first, second) == pytest.approx(binomtest(first, first + second).pvalue)


def test_mcnemar_without_disagreements_finds_nothing():
    assert mcnemar_exact(0, 0) == 1


def test_holm():
    p = [0.04, 0.001, 0.03, 0.03, 0.9]
    assert holm(p) == pytest.approx(multipletests(p, method="holm")[1])


def test_bootstrap_in_blocks_draws_what_one_matrix_would():
    values = np.random.default_rng(1).integers(-1, 2, 901).astype(float)
    whole = values[np.random.default_rng(42).integers(0, 901, (700, 901))].mean(axis=1)
    assert bootstrap_means(values, 700, np.random.default_rng(42)) == pytest.approx(whole)


def test_paired_interval_covers_the_truth_and_gains_from_pairing():
    generator = np.random.default_rng(0)
    cells = generator.choice(4, p=[0.55, 0.15, 0.05, 0.25], size=(1000, 80))
    intervals = np.array([paired_interval(1.0 * (row < 2), 1.0 * (row % 2 == 0)) for row in cells])
    assert 0.93 < np.mean((intervals[:, 0] <= 0.1) & (intervals[:, 1] >= 0.1)) < 0.98
    assert np.diff(intervals).mean() < 0.22  # unpaired, it would be 0.29 wide


def test_paired_interval_keeps_a_width_when_both_are_always_right():
    low, high = paired_interval(np.ones(20), np.ones(20))
    assert low < -0.1 < 0.1 < high


@pytest.fixture
def sample():
    generator = np.random.default_rng(3)
    groups = np.repeat(np.arange(25), generator.integers(1, 5, 25))
    x = np.column_stack([np.ones(len(groups)), generator.normal(size=(len(groups), 2))])
    y = x @ [1, 0.2, 0] + generator.normal(size=25)[groups] + generator.normal(size=len(groups))
    return x, y, generator.integers(1, 50, len(groups)).astype(float), groups


@pytest.mark.parametrize("clustered", [False, True])
def test_least_squares_equals_statsmodels(sample, clustered):
    x, y, weights, groups = sample
    options = {"cov_type": "cluster", "cov_kwds": {"groups": groups}} if clustered else {}
    expected = WLS(y, x, weights).fit(**options)
    fit = least_squares(x, y, weights, groups if clustered else None)
    assert np.hstack(fit) == pytest.approx(
        np.hstack([expected.params, expected.bse, expected.pvalues, expected.rsquared])
    )


def test_random_intercept_equals_statsmodels(sample):
    x, y, _, groups = sample
    expected = MixedLM(y, x, groups).fit(reml=False)
    fit = random_intercept(x, y, groups)
    assert np.hstack(fit[:3]) == pytest.approx(
        np.hstack([expected.fe_params, expected.bse_fe, expected.pvalues[:3]]), abs=1e-4
    )
