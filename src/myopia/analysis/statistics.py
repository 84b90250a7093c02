"""Intervals and tests, on arrays. Shares are between 0 and 1."""

from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

Z_95 = NormalDist().inv_cdf(0.975)
ALPHA = 0.05
_SIGN_FLIPS = 100_000
_DRAWS_AT_ONCE = 15_000  # few enough that the allocator reuses their memory


def wilson_interval(share: ArrayLike, n: ArrayLike) -> tuple[Floats, Floats]:
    p, size = np.asarray(share, dtype=float), np.asarray(n, dtype=float)
    prior = Z_95**2 / size
    centre = (p + prior / 2) / (1 + prior)
    half = Z_95 * np.sqrt((p * (1 - p) + prior / 4) / size) / (1 + prior)
    return np.clip(centre - half, 0, p), np.clip(centre + half, p, 1)


def paired_interval(first: Floats, second: Floats) -> tuple[float, float]:
    """Newcombe's 95% score interval for mean(first) - mean(second), measured on the same images.

    It is his method 10 of 1998, which keeps a width when the two agree on every image.
    """
    n, shares = len(first), np.array([first.mean(), second.mean()])
    low, high = wilson_interval(shares, n)
    below, above = shares - low, high - shares
    covariance = float(np.mean(first * second) - shares.prod())
    if covariance > 0:
        covariance = max(covariance - 1 / (2 * n), 0)
    spread = float(np.sqrt(np.prod(shares * (1 - shares))))
    phi = covariance / spread if spread else 0.0

    def reach(a: float, b: float) -> float:
        return float(np.sqrt(max(a * a - 2 * phi * a * b + b * b, 0)))

    difference = float(shares[0] - shares[1])
    return difference - reach(below[0], above[1]), difference + reach(above[0], below[1])


def bootstrap_means(values: Floats, resamples: int, generator: np.random.Generator) -> Floats:
    """Draws what one matrix of resamples by n would, a block of rows at a time."""
    n = len(values)
    rows = max(1, _DRAWS_AT_ONCE // n)
    sums = [
        values.take(generator.integers(n, size=(min(rows, resamples - done), n)), mode="clip").sum(axis=1)
        for done in range(0, resamples, rows)
    ]
    # Thirds and the like must cancel exactly, or a tie would count as a loss.
    means: Floats = np.concatenate(sums).round(9) / n
    return means


def holm(p_values: ArrayLike) -> Floats:
    p = np.asarray(p_values, dtype=float)
    order = np.argsort(p, kind="stable")
    adjusted = np.empty_like(p)
    adjusted[order] = np.maximum.accumulate(np.minimum(1, p[order] * np.arange(len(p), 0, -1)))
    return adjusted


def binomial_cdf(successes: ArrayLike, trials: ArrayLike, chance: ArrayLike) -> Floats:
    from scipy.special import bdtr  # figures and `myopia score` do without scipy's import time

    return np.asarray(bdtr(np.asarray(successes, int), np.asarray(trials, int), np.asarray(chance, float)))


def mcnemar_exact(only_first: ArrayLike, only_second: ArrayLike) -> Floats:
    tail = binomial_cdf(np.minimum(only_first, only_second), np.add(only_first, only_second), 0.5)
    return np.minimum(1, 2 * tail)


def paired_p(differences: Floats) -> float:
    """Two-sided, from the test that flips the sign of each image's difference. Valid for any count.

    It is McNemar's exact test where all differences have one size. Repeats give several, and are simulated.
    """
    leads = differences.round(9)
    sizes, counts = np.unique(np.abs(leads[leads != 0]), return_counts=True)
    if len(sizes) <= 1:
        return float(mcnemar_exact((leads > 0).sum(), (leads < 0).sum()))
    generator, sums = np.random.default_rng(0), np.zeros(_SIGN_FLIPS)
    for size, count in zip(sizes, counts, strict=True):
        sums += size * (2 * generator.binomial(count, 0.5, _SIGN_FLIPS) - count)
    as_extreme = int((np.abs(sums) >= abs(leads.sum()) - 1e-4).sum())
    return (1 + as_extreme) / (1 + _SIGN_FLIPS)
