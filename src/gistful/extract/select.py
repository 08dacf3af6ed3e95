"""The one selection function: length, repeats and order."""

import numpy as np

from gistful.extract.ranker import Ranking
from gistful.extract.repeats import Repeats
from gistful.text import Source
from gistful.text.length import Length


def select(source: Source, ranking: Ranking, length: Length) -> list[int]:
    """The best sentences that fit, in the order to show them. Empty only if none fits."""
    chosen: list[int] = []
    costs = np.array([length.cost(text) for text in source.texts])
    left = length.budget
    repeats = Repeats(source.language)
    unused = np.ones(len(source), dtype=bool)
    while len(candidates := np.flatnonzero(unused & (costs <= left))):
        scores = ranking(chosen) if callable(ranking) else ranking
        best = int(candidates[scores[candidates].argmax()])
        unused[best] = False
        if source.bodies[best] not in repeats:
            repeats.add(source.bodies[best])
            chosen.append(best)
            left -= costs[best]
    return sorted(chosen)


def shorten(text: str, length: Length) -> str:
    """Cut a sentence that does not fit."""
    words = text.split()
    while len(words) > 1 and length.cost(" ".join(words) + "…") > length.budget:
        words.pop()
    return " ".join(words) + "…"
