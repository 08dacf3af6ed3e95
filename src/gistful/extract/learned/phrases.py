"""Finding phrases in a text without searching every sentence for them."""

import re
from collections.abc import Iterator

from gistful.text import Source


class Phrases:
    """Patterns, each filed under an English stem that any match must have."""

    def __init__(self, patterns: dict[str, str]) -> None:
        self.patterns = [re.compile(one, re.IGNORECASE) for one in patterns.values()]
        self.numbers = {stem: number for number, stem in enumerate(patterns, 1)}

    def find(self, source: Source) -> Iterator[int]:
        """Each sentence that has a phrase, once for each kind that it has."""
        tokens = source.tokens
        numbers = tokens.by_stem(self._number)
        for term in numbers.nonzero()[0].tolist():
            pattern = self.patterns[numbers[term] - 1]
            for sentence in set(tokens.sentence[tokens.stems == term].tolist()):
                if pattern.search(source.bodies[sentence]):
                    yield sentence

    def _number(self, stem: str) -> int:
        return self.numbers.get(stem, 0)
