"""How close each sentence lies to what a query asks about."""

import numpy as np

from gistful.text import Source, tokenize
from gistful.text.matrix import Floats, Integers

WINDOWS = np.array([(0, 0), (2, 1), (10, 2), (2, 10), (30, 10), (10, 30), (60, 60)])
"""How many sentences before and after count as a sentence's surroundings."""

_MOST_TERMS = 32  # of a longer query, the rarest


def window_matches(source: Source, asked: Integers) -> Floats:
    """Windows by sentences: how well each matches the terms, as a share of the best match."""
    counts, idf = source.counts, source.idf
    asked = np.unique(asked)
    sentences = np.arange(len(source))
    starts = np.maximum(sentences - WINDOWS[:, :1], 0)
    ends = np.minimum(sentences + WINDOWS[:, 1:] + 1, len(source))
    matches = np.zeros(starts.shape)
    for term in asked[np.argsort(-idf.take(asked), kind="stable")[:_MOST_TERMS]]:
        holders = counts.rows[counts.columns == term]
        seen = np.bincount(holders + 1, minlength=len(source) + 1).cumsum()
        found = seen.take(ends) - seen.take(starts)
        matches += idf[term] * found / (found + 1.5)
    return matches / np.maximum(matches.max(axis=1, keepdims=True), 1e-9)


def named_speakers(source: Source, query: str) -> list[float]:
    """How nearly the query names each sentence's speaker, from 0 to 1."""
    asked = set(tokenize(query))
    nearness = {}
    for speaker in set(source.speakers):
        name = tokenize(speaker or "")
        nearness[speaker] = (len(asked.intersection(name)) / max(len(name), 1)) ** 2
    return [nearness[speaker] for speaker in source.speakers]
