"""Latent semantic analysis, with the sentence score of Steinberger and Ježek (2004)."""

import numpy as np

from gistful.extract.graph import SMALL
from gistful.extract.query import steer
from gistful.extract.ranker import Ranking
from gistful.text import Source, SparseMatrix
from gistful.text.length import Length
from gistful.text.matrix import Floats

_TOPICS = 10  # at most
_LANCZOS_STEPS = 50


def rank(source: Source, query: str | None, length: Length) -> Ranking:
    """A sentence's length among the topics whose singular values are half the largest or more."""
    counts = source.counts
    if not len(counts.values):
        return np.zeros(len(source))
    if len(source) <= SMALL:
        squares, topics = np.linalg.eigh(counts.gram(counts.values))
    else:
        squares, topics = _lanczos(counts)
    squares, topics = squares[-_TOPICS:], topics[:, -_TOPICS:]
    scores = np.sqrt(topics**2 @ (squares * (squares >= squares[-1] / 4)))
    return steer(source, query, scores.round(8))


def _lanczos(matrix: SparseMatrix) -> tuple[Floats, Floats]:
    """The largest eigenvalues of the matrix times its transpose, rising, and their vectors."""
    basis = np.empty((_LANCZOS_STEPS, matrix.shape[0]))
    projected = np.zeros((_LANCZOS_STEPS, _LANCZOS_STEPS))
    vector = matrix.dot(np.random.default_rng(0).random(matrix.shape[1]))
    for step in range(_LANCZOS_STEPS):
        basis[step] = vector / np.linalg.norm(vector)
        known = basis[: step + 1]
        vector = matrix.dot(matrix.transpose_dot(basis[step]))
        projected[step, : step + 1] = overlaps = known @ vector
        vector -= overlaps @ known
        vector -= (known @ vector) @ known  # once more, for what rounding left
        if np.linalg.norm(vector) < 1e-9 * projected[0, 0]:
            break
    values, vectors = np.linalg.eigh(projected[: len(known), : len(known)])
    return values[-_TOPICS:], known.T @ vectors[:, -_TOPICS:]
