"""Steering a summary towards a query."""

import numpy as np

from gistful.text import Source
from gistful.text.matrix import Floats


def matches(source: Source, query: str) -> bool:
    """Whether any sentence has a word of the query, stop words apart."""
    return bool(relevance(source, query).any())


def relevance(source: Source, query: str) -> Floats:
    """How well each sentence matches the query, as in Allan et al. (2003)."""
    counts = source.counts
    asked = np.bincount(source.tokens.terms(query), minlength=counts.shape[1])
    return counts.with_values(np.log1p(counts.values)).dot(np.log1p(asked) * source.idf)
