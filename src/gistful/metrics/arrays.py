"""Array idioms that let a whole corpus be scored without a loop over its words."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from gistful.text.matrix import run_edges


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """`range(start, start + length)` for every start, end to end."""
    ends = lengths.cumsum()
    indices = (starts - ends + lengths).repeat(lengths)
    indices += np.arange(len(indices))
    return indices


def owners(bounds: np.ndarray) -> np.ndarray:
    """For each position, the number of the stretch `bounds[i]:bounds[i + 1]` that holds it."""
    return np.arange(len(bounds) - 1).repeat(bounds[1:] - bounds[:-1])


def run_bounds(values: np.ndarray) -> np.ndarray:
    """Where each run of equal values starts, and where the last one ends."""
    return run_edges(values[1:] != values[:-1], len(values))


def batches(sizes: np.ndarray, budget: int) -> Iterator[tuple[int, int]]:
    """Ranges of items whose sizes add up to about the budget. A larger item starts a range."""
    return pairwise(run_bounds(sizes.cumsum() // budget).tolist())


def eight_bytes(letters: np.ndarray) -> np.ndarray:
    """A view in which item i is `letters[i:i + 8]` as one number, the first byte lowest."""
    return np.ndarray(len(letters) - 7, "<u8", letters, strides=(1,))


def divide(dividend: np.ndarray, divisor: np.ndarray) -> np.ndarray:
    """The quotients, with 0 where the divisor is 0."""
    return np.divide(dividend, divisor, out=np.zeros(divisor.shape), where=divisor != 0)
