"""Luhn (1958): sentences in which frequent words stand close together."""

import numpy as np

from gistful.extract.query import steer
from gistful.extract.ranker import Ranking
from gistful.text import Source
from gistful.text.length import Length
from gistful.text.matrix import run_edges

_WIDEST_STEP = 4  # from one significant word of a cluster to the next
_WORDS_FOR_EACH_USE = 2_000  # in a long text, a word must be used more often to count


def rank(source: Source, query: str | None, length: Length) -> Ranking:
    """A sentence scores as its best cluster: significant words squared, over all its words."""
    tokens = source.tokens
    content = (~tokens.stop).nonzero()[0]
    stems = tokens.stems[content]
    fewest = 2 + len(tokens.stems) // _WORDS_FOR_EACH_USE
    places = content[np.bincount(stems).take(stems) >= fewest]
    sentences = tokens.sentence[places]

    spread = places + _WIDEST_STEP * sentences  # no cluster crosses into another sentence
    edges = run_edges(spread[1:] - spread[:-1] > _WIDEST_STEP, len(places))
    first, last = edges[:-1], edges[1:] - 1
    significant = last - first + 1
    factors = significant**2 / (places[last] - places[first] + 1) * (significant > 1)

    scores = np.zeros(len(source))
    np.maximum.at(scores, sentences[first], factors)
    return steer(source, query, scores)
