"""Every sentence's tokens and stems, as numbers."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count

import numpy as np

from gistful.text.lazy import lazy
from gistful.text.lexicon import BREAK, NUMBER_MASK, STEM_SHIFT, WORD_SHIFT, lexicon, stem
from gistful.text.matrix import Integers
from gistful.text.stopwords import stop_words
from gistful.text.words import fold, is_unspaced, tokenize

_BATCH = 500  # sentences whose tokens are held as strings at one time


class Tokens:
    """The tokens of all sentences in one row: sentence i has `offsets[i]` to `offsets[i + 1]`.

    By token: `ids`, `stems`, `stop` (is it a stop word) and `sentence`. Ids count up from 0 in the
    order of first use. `vocabulary` and `stem_vocabulary` map strings to ids, in that order.
    """

    def __init__(self, sentences: Sequence[str], language: str) -> None:
        """Each sentence must be on one line."""
        self.language = language
        self._lexicon = lexicon(language)
        batches = [np.array([-1])]
        for first in range(0, len(sentences), _BATCH):
            lines = fold("\n".join(sentences[first : first + _BATCH]) + "\n")
            words = lines.replace("\n", f" {BREAK} ").split()
            batches.append(np.fromiter(map(self._lexicon.__getitem__, words), np.intp, len(words)))
        entries = np.concatenate(batches)
        del batches

        is_break = entries < 0
        self._entries = entries = entries[~is_break]
        self.offsets = is_break.nonzero()[0] - np.arange(len(sentences) + 1)
        self.sentence = np.arange(len(sentences)).repeat(self.offsets[1:] - self.offsets[:-1])
        self.stop = (entries.astype(np.uint8) & 1).view(np.bool_)
        numbers = entries >> STEM_SHIFT
        numbers &= NUMBER_MASK
        self.stems, self._stem_numbers = _renumber(numbers, len(self._lexicon.stems))
        self.stem_count = len(self._stem_numbers)

    @property
    def ids(self) -> Integers:
        return self._words[0]

    @lazy
    def vocabulary(self) -> dict[str, int]:
        return _named(self._words[1], self._lexicon.words)

    @lazy
    def stem_vocabulary(self) -> dict[str, int]:
        return _named(self._stem_numbers, self._lexicon.stems)

    @lazy
    def _words(self) -> tuple[Integers, Integers]:
        return _renumber(self._entries >> WORD_SHIFT, len(self._lexicon.words))

    def by_stem(self, value: Callable[[str], int]) -> Integers:
        """A value for each stem id, remembered between texts.

        The function must be long-lived, pure, and must not itself stem.
        """
        return self._lexicon.by_stem(value, self._stem_numbers)

    def of(self, sentence: int) -> slice:
        """Where a sentence's tokens lie."""
        return slice(self.offsets[sentence], self.offsets[sentence + 1])

    def terms(self, text: str, without: Iterable[str] = ()) -> Integers:
        """The stem ids of another text's words, less stop words and those that do not occur."""
        ignored = stop_words(self.language).union(without)
        stems = stem([word for word in tokenize(text) if word not in ignored], self.language)
        known = self.stem_vocabulary
        # One character of a script without spaces stands for every pair that has it.
        if lone := {one for one in stems if len(one) == 1 and is_unspaced(one)}:
            stems += [pair for pair in known if len(pair) == 2 and not lone.isdisjoint(pair)]
        return np.array([known[one] for one in stems if one in known], dtype=np.intp)


def _renumber(numbers: Integers, limit: int) -> tuple[Integers, Integers]:
    """Ids in the order of first use for numbers below a limit, and the number that each id had."""
    table = np.empty(limit, dtype=np.intp)
    places = np.arange(len(numbers))
    table[numbers] = len(numbers)
    np.minimum.at(table, numbers, places)
    distinct = numbers[table.take(numbers) == places]
    table[distinct] = places[: len(distinct)]
    return table.take(numbers), distinct


def _named(numbers: Integers, names: list[str]) -> dict[str, int]:
    return dict(zip(map(names.__getitem__, numbers.tolist()), count()))
