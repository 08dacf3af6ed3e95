"""Paired tests of whether two systems differ, corrected for how many tests are made."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gistful.metrics import bootstrap

LEVEL = 0.05
_RESAMPLES = 10_000


@dataclass(frozen=True, slots=True)
class PairedTest:
    """`system` minus `baseline` on one metric. The interval is for this test on its own."""

    system: str
    baseline: str
    metric: str
    difference: float
    low: float
    high: float
    p_t_test: float
    p_bootstrap: float
    corrected_p_t_test: float
    corrected_p_bootstrap: float

    @property
    def significant(self) -> bool:
        """Whether both tests find a difference after correction."""
        return max(self.corrected_p_t_test, self.corrected_p_bootstrap) < LEVEL

    @property
    def verdict(self) -> str:
        if not self.significant:
            return "no difference shown"
        return "higher" if self.difference > 0 else "lower"


def paired_tests(
    labels: Sequence[tuple[str, str, str]], differences: np.ndarray, confidence: float
) -> list[PairedTest]:
    """Two-sided tests of each row of `differences`, which has a column for each document.

    The bootstrap counts how often a resampled mean strays from the observed mean by as much as
    that is from zero (Berg-Kirkpatrick, Burkett and Klein, 2012).
    """
    means = differences.mean(axis=1)
    # The least p that resampling can give must still be under the level once it is corrected.
    resamples = max(_RESAMPLES, round(2 * len(labels) / LEVEL))
    resampled = bootstrap.resampled_means(differences, resamples)
    strays = np.abs(resampled - means[:, None]) >= np.abs(means[:, None]) - 1e-12
    p_bootstrap = (strays.sum(axis=1) + 1) / (resamples + 1)
    p_t_test = _t_test(differences)
    columns = [means, *bootstrap.bounds(resampled, confidence), p_t_test, p_bootstrap]
    figures = np.transpose([*columns, holm(p_t_test), holm(p_bootstrap)]).tolist()
    return [PairedTest(*label, *row) for label, row in zip(labels, figures, strict=True)]


def holm(p_values: Sequence[float] | np.ndarray) -> np.ndarray:
    """Holm's (1979) correction: below a level, the chance of any false finding is below it too."""
    order = np.argsort(p_values)
    scaled = np.take(p_values, order) * np.arange(len(order), 0, -1)
    corrected = np.empty(len(order))
    corrected[order] = np.maximum.accumulate(scaled).clip(max=1)
    return corrected


def _t_test(differences: np.ndarray) -> np.ndarray:
    from scipy.special import stdtr

    count = differences.shape[1]
    error = differences.std(axis=1, ddof=1) / np.sqrt(count)
    statistic = np.abs(differences.mean(axis=1)) / np.maximum(error, 1e-12)
    return 2 * stdtr(count - 1, -statistic)
