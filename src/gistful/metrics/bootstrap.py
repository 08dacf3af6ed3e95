"""Means of resampled items, for intervals and paired tests."""

from collections.abc import Callable

import numpy as np

_DRAWS_AT_ONCE = 1 << 17


def by_group(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """One value for each group of items that depend on each other, along the last axis.

    Their mean is the items' mean, and their spread gives its cluster-robust error.
    """
    sizes = np.bincount(groups)
    if len(sizes) == len(groups):
        return values
    mean = values.mean(axis=1, keepdims=True)
    sums = np.array([np.bincount(groups, series) for series in values - mean])
    return mean + sums / sizes.mean()


def resampled_means(values: np.ndarray, resamples: int, perl: bool = False) -> np.ndarray:
    """For values as (series, item), their means as (series, resample). Always the same draws.

    With `perl` the draws are ROUGE-1.5.5's own, for items numbered from 1.
    """
    items = values.shape[1]
    if perl:
        values = values[:, sorted(range(items), key=lambda item: f"{item + 1}.")]
    draw = _drand48(items) if perl else _seeded(items)
    means = []
    step = max(_DRAWS_AT_ONCE // items, 1)
    for first in range(0, resamples, step):
        rounds = np.arange(first, min(first + step, resamples))
        picks = draw(rounds) + (rounds - first)[:, None] * items
        counts = np.bincount(picks.ravel(), minlength=picks.size).reshape(picks.shape)
        means.append(values @ counts.T.astype(float) / items)
    return np.hstack(means)


def bounds(means: np.ndarray, confidence: float, perl: bool = False) -> np.ndarray:
    """The low and high ends of each series' percentile interval, as (2, series)."""
    tail = (100 - confidence) / 2 / 100
    if not perl:
        return np.quantile(means, [tail, 1 - tail], axis=1)
    ordered = np.sort(means, axis=1).T
    skipped = len(ordered) * ((100 - confidence) / 2) / 100
    upper, fraction = divmod(len(ordered) - skipped - 1, 1)
    ends = np.array([int(skipped), int(upper)])
    return ordered[ends] + (ordered.take(ends + 1, axis=0, mode="clip") - ordered[ends]) * fraction


def _seeded(items: int) -> Callable[[np.ndarray], np.ndarray]:
    generator = np.random.default_rng(0)
    return lambda rounds: generator.integers(items, size=(len(rounds), items))


def _drand48(items: int) -> Callable[[np.ndarray], np.ndarray]:
    """C's drand48, seeded with each round's number. Its k-th state is linear in its first."""
    powers = np.full(items, 0x5DEECE66D, np.uint64).cumprod()
    offsets = (powers.cumsum() - powers + 1) * 11

    def draw(rounds: np.ndarray) -> np.ndarray:
        seeds = (rounds * 65536 + 0x330E).astype(np.uint64)
        states = (seeds[:, None] * powers + offsets) & (1 << 48) - 1
        return (states.view(np.int64) / 2**48 * items).astype(np.int64)

    return draw
