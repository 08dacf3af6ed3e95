"""The little of a sparse matrix that ranking needs, without the time it takes to import SciPy."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Mask = NDArray[np.bool_]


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
        width = max(shape[1], 1)
        cells, counts = np.unique(rows * width + columns, return_counts=True)
        return cls(*np.divmod(cells, width), counts.astype(np.float64), shape)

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

    def dense(self) -> Floats:
        matrix = np.zeros(self.shape)
        matrix[self.rows, self.columns] = self.values
        return matrix
