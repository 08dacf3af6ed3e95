"""Whether a model is saying again what it has said."""

from itertools import pairwise

from gistful.extract.repeats import Repeats
from gistful.text import tokenize

_SHARED, _FEWEST = 0.45, 4  # of the shorter sentence's pairs of words
_NEW_STEMS = 2
_RECENT = 12


class Said(Repeats):
    """Stricter than `Repeats`, since a model rewords a point and keeps its long phrases,
    or makes a sentence out of parts of others."""

    def __init__(self, language: str) -> None:
        super().__init__(language)
        self._pairs: list[set[tuple[str, str]]] = []

    def add(self, sentence: str) -> None:
        super().add(sentence)
        self._pairs.append(set(pairwise(tokenize(sentence))))

    def __contains__(self, sentence: str) -> bool:
        pairs = set(pairwise(tokenize(sentence)))
        stems = self._read(sentence)[1]
        if len(stems) >= _FEWEST and len(stems - self._by_stem.keys()) < _NEW_STEMS:
            return True
        return super().__contains__(sentence) or any(
            len(pairs & earlier) >= max(_FEWEST, _SHARED * min(len(pairs), len(earlier)))
            for earlier in self._pairs[-_RECENT:]
        )
