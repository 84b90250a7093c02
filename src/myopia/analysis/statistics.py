"""Intervals and tests, on arrays. Shares are between 0 and 1."""

from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

Z_95 = NormalDist().inv_cdf(0.975)
ALPHA = 0.05
ALONE = -1  # the group of an image that belongs with no other
DIFFERENCE = ["n", "accuracy", "against_accuracy", "delta", "ci_low", "ci_high", "wins", "losses", "p"]
_SIGN_FLIPS = 100_000
_DRAWS_AT_ONCE = 60_000  # few enough to stay in the processor's cache


def wilson_interval(share: ArrayLike, n: ArrayLike) -> tuple[Floats, Floats]:
    p, size = np.asarray(share, dtype=float), np.asarray(n, dtype=float)
    prior = Z_95**2 / size
    centre = (p + prior / 2) / (1 + prior)
    half = Z_95 * np.sqrt((p * (1 - p) + prior / 4) / size) / (1 + prior)
    return np.clip(centre - half, 0, p), np.clip(centre + half, p, 1)


def group_sums(values: ArrayLike, groups: ArrayLike | None) -> Floats:
    """One sum for each group, and for each value that is alone."""
    values = np.asarray(values, dtype=float)
    if groups is None:
        return values
    alone = np.asarray(groups) == ALONE
    members = np.unique(np.asarray(groups)[~alone], return_inverse=True)[1]
    return np.concatenate([values[alone], np.bincount(members, values[~alone])])


def effective_size(values: ArrayLike, groups: ArrayLike | None) -> float:
    """How many independent values would give their mean as surely as these do, which come in groups.

    It is Korn and Graubard's size, from the jackknife's variance over groups and Student's t. It lies between
    n and Kish's count of the groups, which is what remains if each group is right or wrong as a whole.
    """
    values = np.asarray(values, dtype=float)
    n, sizes = len(values), group_sums(np.ones(len(values)), groups)
    if len(sizes) == n:
        return n
    typical = float(sizes @ sizes) / n
    fewest = n / typical
    if fewest < 2:
        return fewest
    from scipy.special import stdtrit

    residuals = group_sums(values - values.mean(), groups) / (1 - sizes / n)
    # A rare kind of group may be missing from the sample, so one more is supposed, which goes half astray.
    variance = (residuals @ residuals * (1 - 1 / len(sizes)) + typical * (typical - 1) / 4) / n**2
    size = values.var() / variance * (Z_95 / stdtrit(fewest - 1, 1 - ALPHA / 2)) ** 2
    return float(np.clip(size, fewest, n))


def paired_interval(first: Floats, second: Floats, groups: ArrayLike | None = None) -> tuple[float, float]:
    """Newcombe's 95% score interval for mean(first) - mean(second), measured on the same images.

    It is his method 10 of 1998, which keeps a width when the two agree on every image.
    """
    n, shares = effective_size(first - second, groups), np.array([first.mean(), second.mean()])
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


def difference(first: Floats, second: Floats, groups: ArrayLike | None = None) -> dict[str, float]:
    """The numbers of DIFFERENCE, for two runs' scores on the same images. Here shares are in percent."""
    lead = (first - second).round(9)
    shares = [first.mean(), second.mean(), (first - second).mean(), *paired_interval(first, second, groups)]
    counts = [int((lead > 0).sum()), int((lead < 0).sum())]
    numbers = [len(lead), *(100 * share for share in shares), *counts, paired_p(lead, groups)]
    return dict(zip(DIFFERENCE, numbers, strict=True))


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
    """The counts need not be whole, as those of an effective size are not."""
    from scipy.special import betainc  # figures and `myopia score` do without scipy's import time

    k, n = np.asarray(successes, float), np.asarray(trials, float)
    return np.where(k < n, betainc(n - k, k + 1, 1 - np.asarray(chance, float)), 1.0)


def paired_p(differences: Floats, groups: ArrayLike | None = None) -> float:
    """Two-sided, from the test that flips the sign of each image's or group's difference.

    It is McNemar's exact test where all differences have one size. With several sizes it is simulated.
    """
    leads = group_sums(differences, groups).round(9)
    sizes, counts = np.unique(np.abs(leads[leads != 0]), return_counts=True)
    if len(sizes) <= 1:
        fewer = min((leads > 0).sum(), (leads < 0).sum())
        return min(1.0, 2 * float(binomial_cdf(fewer, counts.sum(), 0.5)))
    generator, sums = np.random.default_rng(0), np.zeros(_SIGN_FLIPS)
    for size, count in zip(sizes, counts, strict=True):
        sums += size * (2 * generator.binomial(count, 0.5, _SIGN_FLIPS) - count)
    as_extreme = int((np.abs(sums) >= abs(leads.sum()) - 1e-4).sum())
    return (1 + as_extreme) / (1 + _SIGN_FLIPS)
