"""The `extractive` method."""

import numpy as np

from gistful.extract.query import relevance
from gistful.extract.ranker import Ranking
from gistful.text import Source
from gistful.text.length import Length


def rank(source: Source, query: str | None, length: Length) -> Ranking:
    """Centrality times position."""
    tfidf = source.tfidf
    centroid = np.bincount(tfidf.columns, tfidf.values, tfidf.shape[1])
    scores = tfidf.dot(centroid) * (1 + 2 / np.sqrt(1 + source.position))
    if query:
        scores = scores * (0.05 + relevance(source, query))
    return np.where(source.heading | source.aside, -np.inf, scores)
