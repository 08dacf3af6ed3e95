"""The words met so far in a language, numbered, so that each is stemmed only once."""

import threading
from array import array
from collections.abc import Callable, Iterable

import numpy as np
import Stemmer

from gistful.text.matrix import Integers
from gistful.text.stopwords import stop_words

# An entry packs three things: the word's number, its stem's number, and whether it is a stop word.
WORD_SHIFT, STEM_SHIFT, NUMBER_MASK = 30, 1, (1 << 29) - 1

BREAK = "|"
"""Stands between sentences, with the entry -1. No token has punctuation."""

_NEAREST_STEMMER = {"ms": "id", "nb": "no", "nn": "no", "hr": "sr", "bs": "sr"}
_MOST_CHARACTERS, _MOST_LANGUAGES = 300_000, 16


class Lexicon(dict[str, int]):
    """Gives any word its entry. It only grows, so threads may read it while one adds to it."""

    def __init__(self, language: str) -> None:
        super().__init__({BREAK: -1})
        self.words: list[str] = []
        self.stems: list[str] = []
        self._language = language
        self._characters = 0
        self._stem_numbers: dict[str, int] = {}
        self._tables: dict[Callable[[str], int], array[int]] = {}
        self._stop_words = stop_words(language)
        self._lock = threading.Lock()
        try:
            self._stem = Stemmer.Stemmer(_NEAREST_STEMMER.get(language, language), 0).stemWord
        except (KeyError, UnicodeError):
            self._stem = str

    def __missing__(self, word: str) -> int:
        with self._lock:
            if word in self:
                return self[word]
            stem = self._stem(word) or word
            number = self._stem_numbers.setdefault(stem, len(self.stems))
            if number == len(self.stems):
                self.stems.append(stem)
            entry = (
                len(self.words) << WORD_SHIFT | number << STEM_SHIFT | (word in self._stop_words)
            )
            self.words.append(word)
            self[word] = entry
            self._characters += len(word)
            if self._characters > _MOST_CHARACTERS:  # later texts start afresh
                _lexicons.pop(self._language, None)
                self._characters = 0
        return entry

    def by_stem(self, value: Callable[[str], int], numbers: Integers) -> Integers:
        """A function's value for some stems. It is called once for each stem in the lexicon."""
        with self._lock:
            table = self._tables.setdefault(value, array("q"))
            table.extend(map(value, self.stems[len(table) :]))
            return np.frombuffer(table, np.int64).take(numbers)


_lexicons: dict[str, Lexicon] = {}


def lexicon(language: str) -> Lexicon:
    """The language's current lexicon, whose numbers depend on what was read before."""
    if (found := _lexicons.get(language)) is None:
        if len(_lexicons) >= _MOST_LANGUAGES:
            forget()
        found = _lexicons[language] = Lexicon(language)
    return found


def forget() -> None:
    """Drop every lexicon."""
    _lexicons.clear()


def stem(tokens: Iterable[str], language: str) -> list[str]:
    """The Snowball stem of each token. A language that has no stemmer keeps its words."""
    entries = lexicon(language)
    stems = entries.stems
    return [
        stems[entries[token] >> STEM_SHIFT & NUMBER_MASK] if token != BREAK else token
        for token in tokens
    ]
