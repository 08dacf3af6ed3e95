"""TextRank (Mihalcea and Tarau, 2004), by default with the BM25 edges of Barrios et al. (2016)."""

from typing import Literal

import numpy as np

from gistful.extract.graph import pagerank
from gistful.extract.query import focus
from gistful.extract.ranker import Ranking
from gistful.text import Source, SparseMatrix
from gistful.text.length import Length
from gistful.text.matrix import Floats

_K1, _B, _EPSILON = 1.2, 0.75, 0.25


def rank(
    source: Source,
    query: str | None,
    length: Length,
    *,
    similarity: Literal["bm25", "overlap"] = "bm25",
) -> Ranking:
    """Each sentence votes for those that resemble it."""
    counts, weights = source.counts, focus(source, query)
    if not len(counts.values):
        return np.zeros(len(source))
    if similarity == "bm25":
        return pagerank(counts, _bm25(counts), weights)
    ones = np.ones_like(counts.values)
    sizes = counts.sum_by_row(counts.values)
    return pagerank(counts.with_values(ones), ones, weights, _overlap_scales(sizes))


def _bm25(counts: SparseMatrix) -> Floats:
    """What each stem of a sentence scores when another sentence is the query."""
    sentences, having = counts.shape[0], counts.column_sizes()
    idf = np.log((sentences + 0.5 - having) / (having + 0.5))
    common = idf <= 0  # in half of the sentences or more
    used = np.count_nonzero(having)
    idf[common] = _EPSILON * max(idf @ (having > 0) / used, _EPSILON)
    sizes = counts.sum_by_row(counts.values)
    damping = _K1 * (1 - _B) + sizes * (_K1 * _B * sentences / sizes.sum())
    saturated = counts.values * (_K1 + 1) / (counts.values + damping.take(counts.rows))
    return idf.take(counts.columns) * saturated


def _overlap_scales(sizes: Floats) -> list[Floats]:
    """Factors of the paper's 1 / (log |Si| + log |Sj|).

    Between the few distinct lengths this is a Cauchy matrix, which a handful of its eigenvectors
    give to seven digits. A sentence of one word counts as two, or the divisor could be zero.
    """
    logs, classes = np.unique(np.log(np.maximum(sizes, 2)), return_inverse=True)
    values, vectors = np.linalg.eigh(1 / np.add.outer(logs, logs))
    kept = values > 1e-7 * values[-1]
    return list((vectors[:, kept] * np.sqrt(values[kept]))[classes].T)
