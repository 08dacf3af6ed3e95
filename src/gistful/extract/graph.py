"""Graphs of sentences, held as products of sparse matrices and never edge by edge."""

from collections.abc import Sequence

import numpy as np

from gistful.text import SparseMatrix
from gistful.text.matrix import Floats, Integers, sort_with_order

SMALL = 96
"""Up to so many sentences, dense algebra is faster than iterating."""

_JUMP = 0.15  # the chance that the walk leaves the edges
_QUERY_JUMP = 0.85  # the same with a query, which Otterbacher et al. (2005) found should be high
_TOLERANCE = 1e-6


def pagerank(
    left: SparseMatrix,
    right: Floats,
    focus: Floats | None,
    scales: Sequence[Floats] = (),
) -> Floats:
    """PageRank, where the edge from i to j weighs row i of `left` times row j of `right`.

    `right` holds other values for the same entries. With `scales`, each edge is multiplied by the
    sum of `scale[i] * scale[j]` over them. No sentence votes for itself. Jumps land in proportion
    to `focus`, or evenly.
    """
    size = left.shape[0]
    if not size:
        return np.zeros(0)
    jump, landing = (_JUMP, np.ones(size)) if focus is None else (_QUERY_JUMP, focus)
    solve = _solve if size <= SMALL else _iterate
    return solve(left, right, scales, 1 - jump, landing)


def _solve(
    left: SparseMatrix, right: Floats, scales: Sequence[Floats], follow: float, landing: Floats
) -> Floats:
    edges = left.gram(right)
    if len(scales):
        edges *= np.transpose(scales) @ scales
    diagonal = edges.ravel()[:: len(edges) + 1]
    diagonal[:] = 0
    edges *= -follow / np.maximum(edges.sum(axis=1, keepdims=True), 1e-12)
    diagonal[:] = 1
    return np.asarray(np.linalg.solve(edges.T, landing), np.float64).round(10)  # so that equals tie


def _iterate(
    left: SparseMatrix, right: Floats, scales: Sequence[Floats], follow: float, landing: Floats
) -> Floats:
    shared = left.column_sizes().take(left.columns) > 1  # the other stems make no edges
    givers, takers = left.where(shared), left.with_values(right).where(shared)
    to_itself = givers.sum_by_row(givers.values * takers.values)

    def flow(source: SparseMatrix, target: SparseMatrix, amounts: Floats) -> Floats:
        def unscaled(vector: Floats) -> Floats:
            return target.dot(source.transpose_dot(vector)) - to_itself * vector

        if not len(scales):
            return unscaled(amounts)
        return np.sum([scale * unscaled(scale * amounts) for scale in scales], axis=0)

    degrees = flow(takers, givers, np.ones(len(landing)))
    linked = degrees > 1e-12
    share = follow / np.where(linked, degrees, np.inf)
    # Starting with the right total saves the many steps in which it would build up.
    scores = np.where(linked, landing / (1 - follow), landing)
    for _ in range(200):
        previous, scores = scores, landing + flow(givers, takers, share * scores)
        if np.abs(scores - previous).sum() < _TOLERANCE * scores.sum():
            break
    return scores


def products_with_higher(
    matrix: SparseMatrix, levels: Integers, others: SparseMatrix, other_levels: Integers
) -> Floats:
    """For each row, the sum of its products with the rows of `others` that have a higher level."""
    height = max(levels.max(initial=0), other_levels.max(initial=0)) + 1
    if height == 1:
        return np.zeros(matrix.shape[0])

    def by_column_and_level(entries: SparseMatrix, level: Integers) -> tuple[Integers, Integers]:
        return sort_with_order(entries.columns * height + level.take(entries.rows))

    keys, order = by_column_and_level(others, other_levels)
    totals = np.concatenate([[0], others.values.take(order).cumsum()])
    is_same = matrix is others and levels is other_levels
    wanted, order = (keys, order) if is_same else by_column_and_level(matrix, levels)
    higher = totals.take(others.column_sizes().cumsum()).repeat(matrix.column_sizes())
    higher -= totals.take(keys.searchsorted(wanted, "right"))
    by_entry = np.empty_like(higher)
    by_entry[order] = higher
    return matrix.sum_by_row(matrix.values * by_entry).round(9)
