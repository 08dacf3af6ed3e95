"""How much of its source a summary copies, and how much it repeats itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from gistful.metrics.arrays import divide, owners, run_bounds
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
    found: list[Copying] = []
    for chunk in chunks(texts):
        tokens = tokenize(chunk, _UNSTEMMED)
        for first, last in tokens.batches_of_pairs():
            found += _measure(Overlap(tokens.part(first, last)))
    return found


def repetition(summaries: Sequence[str]) -> list[float]:
    """The share of each summary's trigrams that have come before in it."""
    shares = []
    for start in range(0, len(summaries), 1000):
        tokens = tokenize(summaries[start : start + 1000], _UNSTEMMED)
        text, ids = owners(tokens.texts), tokens.ids.astype(np.int64)
        bigrams = np.unique(ids[:-2] * len(ids) + ids[1:-1], return_inverse=True)[1]
        trigrams = (text[2:] * len(ids) + bigrams) * len(ids) + ids[2:]
        trigrams = np.sort(trigrams[text[:-2] == text[2:]])
        writers = trigrams[run_bounds(trigrams)[:-1]] // len(ids) ** 2
        distinct = np.bincount(writers, minlength=len(tokens.lengths))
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


def _measure(overlap: Overlap) -> Iterator[Copying]:
    longest = _longest_copies(overlap)
    places = overlap.text_at * (LONGEST_NGRAM + 1) + longest.clip(max=LONGEST_NGRAM)
    tally = np.bincount(places, minlength=2 * overlap.pairs * (LONGEST_NGRAM + 1))
    tally = tally.reshape(-1, LONGEST_NGRAM + 1)[1::2]
    copied = tally[:, :0:-1].cumsum(axis=1)[:, ::-1]
    novel = 1 - divide(copied, overlap.candidate_lengths[:, None] - np.arange(LONGEST_NGRAM))

    bounds = overlap.tokens.texts.tolist()
    for shares, start, end in zip(novel.tolist(), bounds[1::2], bounds[2::2], strict=True):
        fragments, words = _fragments(longest[start:end].tolist()), end - start
        yield Copying(
            novel=shares[:words],
            coverage=sum(fragments) / max(words, 1),
            density=sum(size * size for size in fragments) / max(words, 1),
        )


def _fragments(longest: list[int]) -> list[int]:
    """The lengths of the copied fragments, taking the longest at each step."""
    fragments = []
    position = 0
    while position < len(longest):
        fragments.append(longest[position])
        position += longest[position] or 1
    return fragments
