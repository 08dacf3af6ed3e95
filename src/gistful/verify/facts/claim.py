"""An aligned claim, as its facts are read from it."""

from bisect import bisect
from collections import Counter

import numpy as np

from gistful.verify.alignment import Alignment
from gistful.verify.facts.fit import measure_fit
from gistful.verify.facts.speakers import credited
from gistful.verify.terms import CONTENT, Term

SCOPE = 5  # the terms that a negation reaches
_COUNTS = (1, 2, 3, 5, 8, 14)

Spot = tuple[int, int]
"""A sentence of the source, and a place among its terms."""


class Claim:
    """What the facts about a claim's terms have in common, worked out once."""

    def __init__(self, alignment: Alignment) -> None:
        self.alignment = alignment
        self.terms, self.places = alignment.terms, alignment.places
        self.passages = passages = alignment.passages
        self.english = alignment.index.language == "en"
        self.counts = Counter(term.key for term in self.terms)
        self.keys = set(self.counts)
        self.aligned = [(n, place) for n, place in enumerate(self.places) if place is not None]
        self.used = Counter(passages.sentence[place] for _, place in self.aligned)
        self.credited = credited(self.terms)
        self.fit = fit = measure_fit(alignment)
        self.ordered = fit.left + fit.right
        self.kinds = np.array([term.kind for term in passages.terms], dtype=str)
        if self.english:
            content = {term.key for term in self.terms if term.kind in CONTENT}
            close = [
                number
                for number in passages.extent
                if number in self.used or len(content.intersection(passages.keys_of(number))) > 2
            ]
            *trees, self.tree = alignment.index.trees(close, (alignment.claim, self.terms))
            self.trees = dict(zip(close, trees, strict=True))

    def spot(self, number: int) -> Spot | None:
        """The sentence that a term is aligned with, and its place there."""
        place = self.places[number]
        if place is None:
            return None
        sentence = self.passages.sentence[place]
        return sentence, place - self.passages.extent[sentence].start

    def stands_after(self, key: str, sentence: int, place: int) -> bool:
        """Whether a sentence has a key only after this place."""
        return key not in self.passages.keys_of(sentence)[:place]

    def neighbours(self, number: int) -> tuple[tuple[int, int] | None, tuple[int, int] | None]:
        """The nearest aligned terms on either side, with their places."""
        before, after = bisect(self.aligned, (number, -1)), bisect(self.aligned, (number + 1, -1))
        return (
            self.aligned[before - 1] if before else None,
            self.aligned[after] if after < len(self.aligned) else None,
        )

    def preceding(self, place: int) -> list[Term]:
        passages = self.passages
        return passages.terms[passages.extent[passages.sentence[place]].start : place]

    def following(self, place: int) -> list[Term]:
        passages = self.passages
        return passages.terms[place + 1 : passages.extent[passages.sentence[place]].stop]


def coarse(count: int) -> int:
    """A count on a coarse scale."""
    return bisect(_COUNTS, count)
