"""Lead: the opening sentences, the baseline that is hard to beat on news."""

import random
import zlib
from itertools import accumulate, takewhile

import numpy as np

from gistful.extract.query import focus
from gistful.extract.ranker import Ranking
from gistful.text import Source
from gistful.text.length import Length


def rank(source: Source, query: str | None, length: Length, *, seed: int | None = None) -> Ranking:
    """Earlier is better, in each document; with a query, among the sentences that match it.

    With a `seed`, the default length gives way to the first n sentences, where n is 1, 2 or 3 by
    a draw that depends only on the seed and the text.
    """
    weights = focus(source, query)
    wanted = ~(source.heading | source.aside)
    if weights is not None:
        wanted &= weights >= weights[wanted].max(initial=0) / 2
    order = np.flatnonzero(wanted)
    in_document = np.arange(len(order)) - source.document[order].searchsorted(
        source.document[order]
    )
    order = order[in_document.argsort(kind="stable")]
    if seed is not None and not length.explicit and len(source):
        fingerprint = zlib.crc32(source.texts[0].encode("utf-8", "surrogatepass"))
        order = order[: random.Random(f"{seed} {fingerprint}").randint(1, 3)]
    if len(source.documents) == 1:  # stop at a sentence that does not fit, rather than skip it
        spent = accumulate(length.cost(source.texts[sentence]) for sentence in order)
        order = order[: len(list(takewhile(lambda total: total <= length.budget, spent)))]
    scores = np.full(len(source), -np.inf)
    scores[order] = -np.arange(len(order))
    return scores
