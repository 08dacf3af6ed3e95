"""Many texts to one array of word numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from gistful.metrics import vocabulary
from gistful.metrics.arrays import batches, run_bounds
from gistful.metrics.folding import fold
from gistful.metrics.parallel import map_ranges
from gistful.metrics.settings import Settings
from gistful.metrics.spellings import Spellings, find_words

# So much is worked on at a time that its arrays stay in the processor's cache.
_CHARACTERS_AT_ONCE = 1 << 19
_WORDS_AT_ONCE = 1 << 17


@dataclass(frozen=True, slots=True)
class Tokens:
    """Words as numbers. Text i is `ids[texts[i]:texts[i + 1]]`, and likewise for sentences."""

    ids: np.ndarray
    texts: np.ndarray
    sentences: np.ndarray

    @property
    def lengths(self) -> np.ndarray:
        return self.texts[1:] - self.texts[:-1]

    def part(self, first: int, last: int) -> "Tokens":
        """Texts `first` up to `last`."""
        start, end = self.texts[first], self.texts[last]
        inside = slice(self.sentences.searchsorted(start), self.sentences.searchsorted(end) + 1)
        return Tokens(
            self.ids[start:end],
            self.texts[first : last + 1] - start,
            self.sentences[inside] - start,
        )

    def batches_of_pairs(self) -> Iterator[tuple[int, int]]:
        """Ranges of texts, of a good size to work on, that keep texts 2i and 2i + 1 together."""
        for first, last in batches(np.diff(self.texts[::2]) + 8, _WORDS_AT_ONCE):
            yield 2 * first, 2 * last


def tokenize(texts: Sequence[str], settings: Settings) -> Tokens:
    """Number the words of the texts, each line of which is a sentence."""
    sizes = np.fromiter(map(len, texts), np.int64, len(texts))
    pieces = map_ranges(
        lambda first, last: _scan(texts[first:last], settings.dialect),
        batches(sizes, _CHARACTERS_AT_ONCE),
    )

    # The pieces' spellings are merged as words themselves, so that each is stemmed only once.
    _, merged = find_words(b"".join(spellings.distinct for _, spellings in pieces))
    stems = vocabulary.number(merged.distinct.split(), settings).take(merged.numbers)
    numbered, text_bounds, line_bounds = [stems[:0]], [np.zeros(1, int)], [np.zeros(1, int)]
    for piece, spellings in pieces:
        numbered.append(stems.take(piece.ids))
        stems = stems[spellings.count :]
        line_bounds.append(piece.sentences[1:] + text_bounds[-1][-1])
        text_bounds.append(piece.texts[1:] + text_bounds[-1][-1])
    ids, ends, lines = map(np.concatenate, (numbered, text_bounds, line_bounds))
    if settings.stop_words:
        kept = (ids != vocabulary.DROPPED).nonzero()[0]
        ids, ends, lines = ids[kept], kept.searchsorted(ends), kept.searchsorted(lines)
    return Tokens(ids, ends, lines.take(run_bounds(lines)[:-1]))


def _scan(texts: Sequence[str], dialect: str) -> tuple[Tokens, Spellings]:
    """Some texts' words, numbered by their spelling."""
    text, sizes = fold(texts, dialect)
    starts, spellings = find_words(text)
    text_breaks = np.cumsum([0, *sizes]) + np.arange(len(sizes) + 1)
    line_breaks = (np.frombuffer(text, np.uint8) == ord("\n")).nonzero()[0]
    bounds = starts.searchsorted(text_breaks), starts.searchsorted(line_breaks)
    return Tokens(spellings.numbers, *bounds), spellings
