"""Latent semantic analysis, with the sentence score of Steinberger and Ježek (2004)."""

import numpy as np

from gistful.extract.graph import SMALL
from gistful.extract.query import steer
from gistful.extract.ranker import Ranking
from gistful.text import Source, SparseMatrix
from gistful.text.length import Length
from gistful.text.matrix import Floats

_TOPICS = 10  # at most
_WEAKEST = 0.5**2  # a topic's squared singular value, as a share of the largest
_LANCZOS_STEPS = 60  # at most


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
    scores = np.sqrt(topics**2 @ (squares * (squares >= _WEAKEST * squares[-1])))
    return steer(source, query, scores.round(8))


def _lanczos(matrix: SparseMatrix) -> tuple[Floats, Floats]:
    """The largest eigenvalues of the matrix times its transpose, rising, and their vectors."""
    basis = np.empty((_LANCZOS_STEPS, matrix.shape[0]))
    projected = np.zeros((_LANCZOS_STEPS, _LANCZOS_STEPS))
    vector = matrix.dot(np.random.default_rng(0).random(matrix.shape[1]))
    for step in range(_LANCZOS_STEPS):
        basis[step] = vector / np.linalg.norm(vector)
        known, recent = basis[: step + 1], slice(max(step - 1, 0), step + 1)
        vector = matrix.dot(matrix.transpose_dot(basis[step]))
        projected[step, recent] = known[recent] @ vector
        vector -= projected[step, recent] @ known[recent]
        vector -= (known @ vector) @ known  # what rounding left
        values, vectors = np.linalg.eigh(projected[: step + 1, : step + 1])
        values, vectors = values[-_TOPICS:], vectors[:, -_TOPICS:]
        errors = np.linalg.norm(vector) * np.abs(vectors[-1]) / values[-1]
        may_count = values / values[-1] + errors >= _WEAKEST
        if errors.max() < 1e-9 or (step >= _TOPICS and errors[may_count].max() < 1e-7):
            break
    return values, known.T @ vectors
