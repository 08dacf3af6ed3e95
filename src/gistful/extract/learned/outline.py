"""The parts of a book, so that its summary follows them and does not dwell on one."""

import re
from collections.abc import Sequence

import numpy as np

from gistful.extract.learned import marks as mark
from gistful.text import Source
from gistful.text.matrix import Floats, Integers

THEME, SUBJECT, TITLE, EARLY = 0.35, 0.25, 0.25, 0.4
CROWDING = 0.2  # for each sentence already taken from a part
DETAIL, LONG, VERBLESS = 0.15, 0.02, 1.0

_PARTS = 12
_OPENING = 6  # sentences in which a section says what it is about
_SUBJECT_TOKENS, _MANY_WORDS = 4, 30
_TINY = 1e-9
# Nearly every general statement in English has one of these. A chapter's list of topics has none.
_VERB = re.compile(r"\b(?:is|are|was|were|ha[sd]|have|will|can|cannot|may|must|should|would)\b")


class Outline:
    """A long text in parts of about equal size, which begin at headings where it has them."""

    def __init__(self, source: Source, strength: float) -> None:
        self._source, self._strength = source, strength
        self._part = _parts(source)

    def emphasis(self, marks: Integers) -> Floats:
        """For stating what a part is about: in its own terms, early, and without details."""
        source = self._source
        section = source.section
        into = np.arange(len(source)) - section.searchsorted(section)
        share = np.bincount(section, source.words).take(section) / source.words.sum()
        framing = TITLE * self._echoes() + EARLY * np.exp(-into / _OPENING)
        framing *= np.sqrt(np.minimum(_PARTS * share, 1))
        details = DETAIL * np.sign(marks[[mark.DIGIT, mark.OPEN, mark.QUOTE]]).sum(axis=0)
        details += LONG * np.maximum(source.words - _MANY_WORDS, 0)
        if source.language == "en":
            details += VERBLESS * np.array([not _VERB.search(body) for body in source.bodies])
        return self._strength * (self._themes() + framing - details)

    def crowding(self, chosen: Sequence[int]) -> Floats:
        """A penalty that grows with what has been taken from each sentence's part."""
        taken = np.bincount(self._part.take(chosen), minlength=_PARTS)
        return self._strength * CROWDING * taken.take(self._part).astype(np.float64)

    def _themes(self) -> Floats:
        """For having the words that set its part apart, and most of all as its subject."""
        source, tfidf, tokens = self._source, self._source.tfidf, self._source.tokens
        cells = self._part.take(tfidf.rows) * tfidf.shape[1] + tfidf.columns
        sums = np.bincount(cells, tfidf.values, _PARTS * tfidf.shape[1]).reshape(_PARTS, -1)
        weights = sums * np.sqrt(sums / (sums.sum(axis=0) + _TINY))  # (parts, stems)
        weights /= weights.max(axis=1, keepdims=True) + _TINY
        likeness = tfidf.sum_by_row(tfidf.values * weights.take(cells))
        likeness *= np.minimum(source.words / 15, 1)
        opening = np.minimum(
            tokens.offsets[:-1, None] + np.arange(_SUBJECT_TOKENS), tokens.offsets[1:, None] - 1
        )
        subject = weights[self._part[:, None], tokens.stems.take(opening)].max(axis=1)
        return THEME * np.log(likeness + 0.1) + SUBJECT * subject

    def _echoes(self) -> Floats:
        """Whether each sentence has a word of its heading."""
        source, counts = self._source, self._source.counts
        cells = source.section.take(counts.rows) * counts.shape[1] + counts.columns
        titled = np.isin(cells, cells[source.heading.take(counts.rows)])
        return np.minimum(counts.sum_by_row(titled.astype(np.float64)), 1)


def _parts(source: Source) -> Integers:
    """Each sentence's part. A section stays whole, unless it is as long as two parts."""
    progress = (source.words.cumsum() - source.words) * (_PARTS / source.words.sum())
    section = source.section
    size = np.bincount(section, source.words).take(section) * (_PARTS / source.words.sum())
    middle = progress.take(section.searchsorted(section)) + size / 2
    return np.where(size < 2, middle, progress).astype(np.intp).clip(max=_PARTS - 1)
