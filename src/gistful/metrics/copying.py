"""How much of its source a summary copies, and how much it repeats itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from gistful.metrics.arrays import owners
from gistful.metrics.overlap import Overlap
from gistful.metrics.scoring import chunks
from gistful.metrics.settings import Settings
from gistful.metrics.tokens import tokenize

LONGEST_NGRAM = 25
_UNSTEMMED = Settings(stem=False)


@dataclass(frozen=True, slots=True)
class Copying:
    """One summary against its source. Words are compared without case, and unstemmed.

    `novel[n - 1]` is the share of its n-grams that the source lacks; the list ends where the
    summary has no more. `coverage` is the share of its words that lie in copied fragments, and
    `density` the mean length of the fragment that a word lies in (Grusky, Naaman and Artzi, 2018).
    """

    novel: list[float]
    coverage: float
    density: float


def copying(summaries: Sequence[str], sources: Sequence[str]) -> list[Copying]:
    """Measure each summary against its own source."""
    texts = list(chain.from_iterable(zip(sources, summaries, strict=True)))
    found = []
    for chunk in chunks(texts):
        tokens = tokenize(chunk, _UNSTEMMED)
        for first, last in tokens.batches_of_pairs():
            overlap = Overlap(tokens.part(first, last))
            longest, bounds = _longest_copies(overlap), overlap.tokens.texts
            spans = zip(bounds[1::2], bounds[2::2], strict=True)
            found += [_measure(longest[start:end]) for start, end in spans]
    return found


def repetition(summaries: Sequence[str]) -> list[float]:
    """The share of each summary's trigrams that have come before in it."""
    shares = []
    for start in range(0, len(summaries), 1000):
        tokens = tokenize(summaries[start : start + 1000], _UNSTEMMED)
        text, ids = owners(tokens.texts), tokens.ids
        trigrams = np.stack([text[2:], ids[:-2], ids[1:-1], ids[2:]])[:, text[:-2] == text[2:]]
        distinct = np.bincount(np.unique(trigrams, axis=1)[0], minlength=len(tokens.lengths))
        totals = np.maximum(tokens.lengths - 2, 0)
        shares += ((totals - distinct) / np.maximum(totals, 1)).tolist()
    return shares


def _longest_copies(overlap: Overlap) -> np.ndarray:
    """At each word of a summary, the length of the longest run from there that its source has."""
    longest = np.zeros(len(overlap.text_at), int)
    for size, shared in enumerate(overlap.ngrams(), 1):
        if not len(shared):
            break
        longest[shared.in_candidate] = size
    return longest


def _measure(longest: np.ndarray) -> Copying:
    words = len(longest)
    sizes = np.arange(1, min(words, LONGEST_NGRAM) + 1)
    copied = (longest >= sizes[:, None]).sum(axis=1)
    fragments = []
    position = 0
    while position < words:
        fragments.append(int(longest[position]))
        position += max(fragments[-1], 1)
    return Copying(
        novel=(1 - copied / (words - sizes + 1)).tolist(),
        coverage=sum(fragments) / max(words, 1),
        density=sum(size * size for size in fragments) / max(words, 1),
    )
