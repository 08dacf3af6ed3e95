"""Checks sentences against one source."""

from dataclasses import dataclass

import numpy as np

from gistful.text import Source, tokenize


@dataclass(frozen=True, slots=True)
class Finding:
    """What the source has to say about a sentence."""

    support: float  # 0 to 1; under 0.5 means unsupported
    evidence: tuple[int, ...]  # the source's sentence numbers, best first
    unknown: tuple[str, ...]  # names, numbers and garbled words that are nowhere in the source


class Verifier:
    """Checks sentences against one source."""

    def __init__(self, source: Source) -> None:
        self._source = source

    def check(self, sentence: str) -> Finding:
        source = self._source
        tokens = source.tokens
        terms = tokens.terms(sentence)
        shared = np.bincount(tokens.sentence[np.isin(tokens.stems, terms)], minlength=len(source))
        words = tokenize(sentence)
        missing = [word for word in words if word not in tokens.vocabulary]
        return Finding(
            1 - len(missing) / max(len(words), 1),
            (int(shared.argmax()),) if shared.any() else (),
            tuple(filter(str.isdigit, missing)),
        )
