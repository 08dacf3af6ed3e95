"""Finds the few sentences of a source that bear on a claim. Only those are read closely."""

import re
from collections.abc import Collection
from itertools import accumulate

import numpy as np

from gistful.text import Source, stem, tokenize
from gistful.text.lazy import lazy
from gistful.verify import numbers
from gistful.verify.grammar import parser
from gistful.verify.grammar.tree import Tree
from gistful.verify.reading import read_terms
from gistful.verify.terms import Term, plain

_CANDIDATES = 7
_WITH_CONTEXT = 3  # the best candidates bring the sentence before them, for its names
_FOUND = 0.35  # what is left of a word's weight once a candidate has it
_SHORT = 150  # words: a source this short is read whole


class Index:
    """Everything is built when it is first needed, so an index that is not used costs nothing."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.language = source.language
        self._terms: dict[int, list[Term]] = {}
        self._trees: dict[int, Tree] = {}
        self._mentions: dict[str, np.ndarray] = {}

    def terms(self, sentence: int) -> list[Term]:
        if sentence not in self._terms:
            self._terms[sentence] = read_terms(self.source.texts[sentence], self.language)
        return self._terms[sentence]

    def trees(self, sentences: Collection[int], *others: tuple[str, list[Term]]) -> list[Tree]:
        """English sentences of the source, parsed; then any `others`, parsed along with them."""
        new = [number for number in sentences if number not in self._trees]
        texts = [(self.source.texts[number], self.terms(number)) for number in new]
        parsed = parser.english().parse([*texts, *others])
        self._trees.update(zip(new, parsed, strict=False))
        return [self._trees[number] for number in sentences] + parsed[len(new) :]

    def search(self, claim: str) -> set[int]:
        """Sentences that between them have as many of the claim's rarer words as can be had."""
        source = self.source
        if self.words <= _SHORT:
            return set(range(len(source)))
        words = tokenize(claim)
        postings = {one: self.sentences_with(one) for one in stem(words, self.language)}
        weights = {
            one: np.log(len(source) / (len(found) + 0.5) + 1) for one, found in postings.items()
        }
        scores = -1e-3 * source.words
        for one, found in postings.items():
            scores[found] += weights[one]
        for word in self._turns.keys() & words:
            scores[self._turns[word]] += 1
        chosen: list[int] = []
        while len(chosen) < _CANDIDATES and scores.max() > 0:
            chosen.append(best := int(scores.argmax()))
            scores[best] = -np.inf
            for one in postings.keys() & stem(tokenize(source.bodies[best]), self.language):
                scores[postings[one]] -= weights[one] * (1 - _FOUND)
                weights[one] *= _FOUND
        return {*chosen, *(max(best - 1, 0) for best in chosen[:_WITH_CONTEXT])}

    def sentences_with(self, word_stem: str) -> np.ndarray:
        starts, sentences = self._postings
        number = self.source.tokens.stem_vocabulary.get(word_stem)
        return sentences[:0] if number is None else sentences[starts[number] : starts[number + 1]]

    def mentions(self, word: str) -> np.ndarray:
        """The sentences that have a word in any inflection, with or without its accents."""
        if word not in self._mentions:
            self._mentions[word] = self._look_up(word)
        return self._mentions[word]

    def _look_up(self, word: str) -> np.ndarray:
        for spelling in (*tokenize(word)[:1], self._accented.get(plain(word), plain(word))):
            found = self.sentences_with(stem([spelling], self.language)[0])
            if len(found):
                return found
            if spelling in self._turns:
                return self._turns[spelling]
        return np.array([], dtype=np.intp)

    def find(self, pattern: str) -> tuple[int, str] | None:
        """The first sentence that matches a regular expression, and the text that does."""
        match = re.search(pattern, self._text)
        if match is None:
            return None
        return int(self._line_ends.searchsorted(match.start(), side="right")), match[0]

    @lazy
    def words(self) -> int:
        return int(self.source.words.sum())

    @lazy
    def capitalizes_names(self) -> bool:
        """False for the lower-cased text of many corpora."""
        return self.find("[a-z] [A-Z]") is not None

    @lazy
    def copies(self) -> dict[str, int]:
        """The first sentence with each text."""
        source, last = self.source, len(self.source) - 1
        return {
            text: last - back
            for texts in (source.bodies, source.texts)
            for back, text in enumerate(reversed(texts))
        }

    @lazy
    def numbers(self) -> dict[float, tuple[int, str]]:
        """For every value that a number in the source may have: a sentence, and that term's key."""
        tokens = self.source.tokens
        spelt = numbers.number_words(self.language).keys() | numbers.SCALES.keys()
        numeral = re.compile("|".join([r"\d", *(word for word in spelt if len(word) == 1)]))
        is_number = [word in spelt or bool(numeral.search(word)) for word in tokens.vocabulary]
        with_numbers = tokens.sentence[np.array(is_number, dtype=bool)[tokens.ids]]
        found: dict[float, tuple[int, str]] = {}
        for sentence in np.unique(with_numbers).tolist():
            terms = self.terms(sentence)
            for place, term in enumerate(terms):
                for value in readings(terms, place):
                    found.setdefault(value, (sentence, term.key))
        return found

    @lazy
    def _postings(self) -> tuple[list[int], np.ndarray]:
        tokens, size = self.source.tokens, max(len(self.source), 1)
        stems, sentences = np.divmod(np.unique(tokens.stems * size + tokens.sentence), size)
        return stems.searchsorted(np.arange(len(tokens.stem_vocabulary) + 1)).tolist(), sentences

    @lazy
    def _turns(self) -> dict[str, np.ndarray]:
        """The sentences that each word of a speaker's name speaks."""
        turns: dict[str, list[int]] = {}
        for sentence, speaker in enumerate(self.source.speakers):
            for word in tokenize(speaker) if speaker else ():
                turns.setdefault(word, []).append(sentence)
        return {word: np.array(sentences) for word, sentences in turns.items()}

    @lazy
    def _accented(self) -> dict[str, str]:
        return {plain(word): word for word in self.source.tokens.vocabulary if not word.isascii()}

    @lazy
    def _text(self) -> str:
        return "\n".join(self.source.texts)

    @lazy
    def _line_ends(self) -> np.ndarray:
        return np.array(list(accumulate(len(text) + 1 for text in self.source.texts)))


def readings(terms: list[Term], place: int) -> list[float]:
    """What a term may be worth: the 5 of "5 to 10 million" is millions."""
    term = terms[place]
    if term.value is None:
        return []
    values = [term.value]
    for later in terms[place + 1 : place + 4]:
        if later.kind == "number" and not later.pause:
            scale = re.sub(r"^[\d.,\s-]+", "", later.text.lower())
            scales = numbers.SCALES | numbers.SCALE_SUFFIXES
            values += [term.value * scales[scale]] if scale in scales else []
    if 1900 < term.value < 2100:  # 2014-15
        years = [
            later.value for later in terms[place + 1 : place + 2] if later.start == term.end + 1
        ]
        values += [term.value // 100 * 100 + year for year in years if year and year < 100]
    return [float(numbers.key_of(value)) for value in values]
