"""Whether a sentence says again what a summary already says."""

import re
from collections import defaultdict

from gistful.text import stem, stop_words, tokenize

_OVERLAP = 0.75  # of the shorter sentence's stems
_FEWEST = 4  # stems in common, unless neither sentence has any others
_RECENT = 8  # sentences to compare for each stem, which keeps a long summary's cost linear
_SIGNS = re.compile(
    r"[-−+#%$€£¥<>=](?:(?<![-−])|(?<!\S.)(?=\d))"
)  # these tell -5 from 5, and C# from C


def content_stems(text: str, language: str) -> list[str]:
    """The stems of a text's words in order, but for stop words."""
    stop = stop_words(language)
    return stem([word for word in tokenize(text) if word not in stop], language)


class Repeats:
    """The sentences of a summary so far. `sentence in repeats` asks if one would repeat them.

    A sentence repeats another that has the same words, or most of the same stems but stop words.
    """

    def __init__(self, language: str) -> None:
        self._language = language
        self._wordings: set[str] = set()
        self._by_stem: defaultdict[str, list[frozenset[str]]] = defaultdict(list)
        self._last: tuple[str, str, frozenset[str]] = ("", "", frozenset())

    def add(self, sentence: str) -> None:
        wording, stems = self._read(sentence)
        self._wordings.add(wording)
        for one in stems:
            self._by_stem[one].append(stems)

    def has_exactly(self, sentence: str) -> bool:
        """Whether these very words have been said, case and punctuation apart."""
        return self._read(sentence)[0] in self._wordings

    def adds_to(self, sentence: str) -> bool:
        """Whether a sentence is no repeat, and has more than stop words."""
        return bool(self._read(sentence)[1]) and sentence not in self

    def __contains__(self, sentence: str) -> bool:
        wording, stems = self._read(sentence)
        if wording in self._wordings:
            return True
        for one in self._by_stem.keys() & stems:
            for said in self._by_stem[one][-_RECENT:]:
                needed = max(_FEWEST, _OVERLAP * min(len(stems), len(said)))
                if len(stems & said) >= needed or stems == said:
                    return True
        return False

    def _read(self, sentence: str) -> tuple[str, frozenset[str]]:
        if sentence != self._last[0]:  # callers ask about a sentence, and then add it
            tokens = tokenize(sentence)
            content = stem(set(tokens) - stop_words(self._language), self._language)
            wording = " ".join(tokens + _SIGNS.findall(sentence)) or sentence
            self._last = sentence, wording, frozenset(content)
        return self._last[1:]
