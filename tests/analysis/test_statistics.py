from itertools import product

import numpy as np
import pytest
from scipy.stats import binomtest
from statsmodels.stats.multitest import multipletests

from myopia.analysis.statistics import (
    bootstrap_means,
    holm,
    paired_interval,
    paired_p,
    wilson_interval,
)
from myopia.tables.paper.audit import for_few_groups, least_squares


@pytest.mark.parametrize(("right", "n"), [(0, 7), (3, 7), (7, 7), (641, 901)])
def test_wilson_interval(right, n):
    expected = binomtest(right, n).proportion_ci(method="wilson")
    assert wilson_interval(right / n, n) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(("first", "second"), [(1, 9), (5, 5), (157, 36)])
def test_mcnemar_is_the_exact_binomial_test(first, second):
    assert paired_p(np.repeat([1.0, -1.0], [first, second])) == pytest.approx(
        binomtest(first, first + second).pvalue
    )


def test_mcnemar_without_disagreements_finds_nothing():
    assert paired_p(np.zeros(3)) == 1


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


@pytest.mark.parametrize(
    "leads", [[1, 1, 1, 1, 0], [1, -1, 1], [0, 0], [1 / 3, 1, 2 / 3, -1 / 3, 1, 1 / 3, 0, 2 / 3]]
)
def test_paired_p_is_the_share_of_sign_flips_that_are_as_extreme(leads):
    sums = np.array(list(product([1, -1], repeat=len(leads)))) @ leads
    assert paired_p(np.array(leads, float)) == pytest.approx(
        np.mean(abs(sums) > abs(sum(leads)) - 1e-9), abs=0.003
    )


def test_a_fit_on_three_clusters_is_rarely_significant_by_chance():
    generator, groups = np.random.default_rng(0), np.repeat(np.arange(3), 8)
    fits = [
        least_squares(np.column_stack([np.ones(24), x]), y, np.ones(24), groups)
        for x, y in generator.normal(size=(300, 2, 24))
    ]
    assert np.mean([for_few_groups(fit, 3).p[1] < 0.05 for fit in fits]) < 0.08
    assert np.mean([fit.p[1] < 0.05 for fit in fits]) > 0.12
