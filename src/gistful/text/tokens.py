"""Every sentence's tokens and stems, as numbers."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np

from gistful.text.matrix import Integers
from gistful.text.stemming import stem, stop_words
from gistful.text.words import fold, is_unspaced, tokenize

_BATCH = 500  # sentences whose tokens are held as strings at one time
_BREAK = "|"  # stands between sentences; no token has punctuation


class Tokens:
    """The tokens of all sentences in one row: sentence i has `offsets[i]` to `offsets[i + 1]`.

    By token: `ids`, `stems`, `stop` (is it a stop word) and `sentence`.
    `vocabulary` and `stem_vocabulary` map strings to ids, and list them in the order of their ids.
    """

    def __init__(self, sentences: Sequence[str], language: str) -> None:
        """Each sentence must be on one line."""
        self.language = language
        vocabulary = defaultdict(count().__next__, {_BREAK: -1})
        batches = [np.array([-1])]
        for first in range(0, len(sentences), _BATCH):
            lines = fold("\n".join(sentences[first : first + _BATCH]) + "\n")
            batches.append(_look_up(vocabulary, lines.replace("\n", f" {_BREAK} ").split()))
        del vocabulary[_BREAK]
        vocabulary.default_factory = None
        self.vocabulary: dict[str, int] = vocabulary

        with_breaks = np.concatenate(batches)
        del batches
        breaks = (with_breaks < 0).nonzero()[0]
        self.ids = with_breaks[with_breaks >= 0]
        self.offsets = breaks - np.arange(len(breaks))
        self.sentence = np.arange(len(sentences)).repeat(self.offsets[1:] - self.offsets[:-1])

        words = list(vocabulary)
        stems: defaultdict[str, int] = defaultdict(count().__next__)
        self.stems = _look_up(stems, stem(words, language)).take(self.ids)
        stems.default_factory = None
        self.stem_vocabulary: dict[str, int] = stems
        is_stop = map(stop_words(language).__contains__, words)
        self.stop = np.fromiter(is_stop, np.bool_, len(words)).take(self.ids)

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


def _look_up(ids: dict[str, int], strings: list[str]) -> Integers:
    return np.fromiter(map(ids.__getitem__, strings), np.intp, len(strings))
