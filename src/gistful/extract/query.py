"""Steering a summary towards a query."""

import numpy as np

from gistful.extract.ranker import Scores
from gistful.text import Source, tokenize
from gistful.text.matrix import Floats, Integers
from gistful.text.words import word_set

# Words that ask for a summary without saying of what.
_REQUESTS = word_set("""
    summarize summarise summary describe explain tell discuss discussed discussing discussion
    discussions talk talked talking mention mentioned think thought regarding concerning please
    whole overall meeting conversation
""")
_NAMED_SPEAKER = 0.5  # what a sentence gains when the query names its speaker
_METHOD_SHARE = 0.3  # how much a method's own order counts among sentences that match


def matches(source: Source, query: str) -> bool:
    """Whether any sentence has a word of the query, stop words apart, or a speaker it names."""
    return bool(relevance(source, query).any())


def query_terms(source: Source, query: str) -> Integers:
    """The stem ids of the query's subject."""
    return source.tokens.terms(query, without=_REQUESTS if len(tokenize(query)) > 1 else ())


def relevance(source: Source, query: str) -> Floats:
    """How well each sentence matches the query, as in Allan et al. (2003); 0 for not at all."""
    counts = source.counts
    asked = np.bincount(query_terms(source, query), minlength=counts.shape[1])
    scores = counts.with_values(np.log1p(counts.values)).dot(np.log1p(asked) * source.idf)
    if any(source.speakers):
        named = _spoken_by_named(source, query)
        return scores * (1 + _NAMED_SPEAKER * named) if scores.any() else named
    return scores


def focus(source: Source, query: str | None) -> Floats | None:
    """Relevance from 0 to 1, or None if there is nothing to steer by.

    Talk stays on a subject without naming it again, so in a transcript neighbours share in it.
    """
    if not query or not (scores := relevance(source, query)).any():
        return None
    if any(source.speakers):
        reach = min(30, len(source) // 20)
        window = np.hanning(2 * reach + 3)
        nearby = np.convolve(scores, window / window.sum())[reach + 1 : reach + 1 + len(source)]
        scores = scores / scores.max() + nearby / nearby.max()
    return scores / scores.max()


def steer(source: Source, query: str | None, scores: Scores) -> Scores:
    """For a method with no query of its own: what matches goes first, the better matches sooner."""
    weights = focus(source, query)
    if weights is None:
        return scores
    standing = 1 - (-scores).argsort(kind="stable").argsort() / len(source)
    matching = weights * (1 - _METHOD_SHARE + _METHOD_SHARE * standing)
    return np.where(weights > 0, matching, standing - 1)


def _spoken_by_named(source: Source, query: str) -> Floats:
    """1 for the sentences of the speakers whose names have most words in the query."""
    asked = set(tokenize(query))
    shared = {name: len(asked.intersection(tokenize(name or ""))) for name in set(source.speakers)}
    most = max(1, *shared.values())
    return np.array([shared[name] == most for name in source.speakers], dtype=np.float64)
