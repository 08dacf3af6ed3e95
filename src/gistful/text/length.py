"""How long a summary may be."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from gistful.text.words import count_words

FILL = 0.7
"""An explicit length is filled to this share, as long as an unused sentence still fits."""


@dataclass(frozen=True, slots=True)
class Length:
    """A ceiling on a summary. `explicit` says that the user asked for it."""

    limit: int
    unit: Literal["words", "sentences", "characters"] = "words"
    explicit: bool = True

    @property
    def budget(self) -> int:
        """What the sentences' costs may add up to: the last needs no space after it."""
        return self.limit + (self.unit == "characters")

    def cost(self, sentence: str) -> int:
        """How much of the budget a sentence takes."""
        if self.unit == "words":
            return count_words(sentence)
        return 1 if self.unit == "sentences" else len(sentence) + 1


def default_length(words: int) -> Length:
    """The ceiling for an input of so many words: a news story, a paper, a book."""
    limit = np.interp(np.log(max(words, 1)), np.log([1_500, 3_500, 100_000]), [64, 150, 400])
    return Length(round(limit), explicit=False)
