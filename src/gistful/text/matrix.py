"""The little of a sparse matrix that ranking needs, without the time it takes to import SciPy."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Mask = NDArray[np.bool_]

_SMALL = 250_000  # multiplications in a product that OpenBLAS does without waking other threads


def run_edges(differs: Mask, size: int) -> Integers:
    """Where each run starts, and the last ends, given whether each item differs from the next."""
    is_edge = np.ones(size + 1, dtype=np.bool_)
    is_edge[1:-1] = differs
    return is_edge.nonzero()[0]


def sort_with_order(keys: Integers) -> tuple[Integers, Integers]:
    """Keys that are not negative, sorted, and where each came from.

    Sorting them with their places in their low bits is several times as fast as `argsort`.
    """
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        order = keys.argsort(kind="stable")
        return keys.take(order), order
    packed = keys << bits
    packed |= np.arange(len(keys))
    packed.sort()
    return packed >> bits, np.bitwise_and(packed, (1 << bits) - 1, out=packed)


def distinct_keys(keys: Integers) -> tuple[Integers, Integers]:
    """As `np.unique(keys, return_inverse=True)`."""
    keys, order = sort_with_order(keys)
    edges = run_edges(keys[1:] != keys[:-1], len(keys))
    inverse = np.empty_like(order)
    inverse[order] = np.arange(len(edges) - 1).repeat(edges[1:] - edges[:-1])
    return keys.take(edges[:-1]), inverse


@dataclass(slots=True)
class SparseMatrix:
    """The entries that are not zero, sorted by row and then by column."""

    rows: Integers
    columns: Integers
    values: Floats
    shape: tuple[int, int]

    @classmethod
    def tally(cls, rows: Integers, columns: Integers, shape: tuple[int, int]) -> "SparseMatrix":
        """How many times each (row, column) pair occurs."""
        bits = shape[1].bit_length()
        cells = rows << bits
        cells |= columns
        cells.sort()
        edges = run_edges(cells[1:] != cells[:-1], len(cells))
        counts = np.subtract(edges[1:], edges[:-1], dtype=np.float64)
        cells = cells.take(edges[:-1])
        return cls(cells >> bits, np.bitwise_and(cells, (1 << bits) - 1, out=cells), counts, shape)

    def with_values(self, values: Floats) -> "SparseMatrix":
        """The same entries with other values."""
        return SparseMatrix(self.rows, self.columns, values, self.shape)

    def where(self, keep: Mask) -> "SparseMatrix":
        """Only some of the entries."""
        return SparseMatrix(self.rows[keep], self.columns[keep], self.values[keep], self.shape)

    def dot(self, vector: Floats) -> Floats:
        """The matrix times a vector: one number a row."""
        return self.sum_by_row(self.values * vector.take(self.columns))

    def transpose_dot(self, vector: Floats) -> Floats:
        """The transpose times a vector: one number a column."""
        return self.sum_by_column(self.values * vector.take(self.rows))

    def sum_by_row(self, values: Floats) -> Floats:
        """Add up one number an entry, row by row."""
        return np.bincount(self.rows, values, self.shape[0]).astype(np.float64, copy=False)

    def sum_by_column(self, values: Floats) -> Floats:
        """Add up one number an entry, column by column."""
        return np.bincount(self.columns, values, self.shape[1]).astype(np.float64, copy=False)

    def column_sizes(self) -> Integers:
        """How many rows have an entry in each column."""
        return np.bincount(self.columns, minlength=self.shape[1])

    def row(self, index: int) -> slice:
        """Where a row's entries lie in `columns` and `values`."""
        return slice(*self.rows.searchsorted((index, index + 1)).tolist())

    def normalized(self) -> "SparseMatrix":
        """With rows of unit length, so that their products are cosines."""
        lengths = np.sqrt(self.sum_by_row(self.values**2))
        return self.with_values(self.values / np.maximum(lengths, 1e-12).take(self.rows))

    def gram(self, other: Floats) -> Floats:
        """All rows' products with the rows that have `other` values, as a dense matrix."""
        # A column with one entry adds only to the diagonal, and most columns are such.
        is_shared = self.column_sizes() > 1
        slots = (is_shared.cumsum() * is_shared).take(self.columns)
        left, right = np.zeros((2, self.shape[0], slots.max(initial=0) + 1))
        left[self.rows, slots], right[self.rows, slots] = self.values, other
        left[:, 0] = 0
        # BLAS gives a larger product to threads, which then spin for longer than a summary takes.
        is_tiny = left.size * len(left) <= 1 << 18
        products = left @ right.T if is_tiny else np.einsum("ik,jk->ij", left, right, order="C")
        products.ravel()[:: self.shape[0] + 1] = self.sum_by_row(self.values * other)
        return products

    def dense(self) -> Floats:
        matrix = np.zeros(self.shape)
        matrix[self.rows, self.columns] = self.values
        return matrix


def product(rows: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """`rows @ matrix` on one core: more would spin for longer than they work."""
    step = max(_SMALL // matrix.size, 1)
    if len(rows) <= step:
        return np.asarray(rows @ matrix)
    result = np.empty((len(rows), matrix.shape[1]), dtype=matrix.dtype)
    for first in range(0, len(rows), step):
        np.matmul(rows[first : first + step], matrix, out=result[first : first + step])
    return result
