"""What an extractive method is."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gistful.text import Source
from gistful.text.length import Length
from gistful.text.matrix import Integers

Scores = NDArray[Any]
"""One score a sentence, higher for better. Minus infinity: only if nothing else can be had."""

Ranking = Scores | Callable[[Sequence[int]], Scores]
"""Scores, or a function that scores each sentence by what it adds to those chosen so far."""

Ranker = Callable[[Source, str | None, Length], Ranking]
"""A method: ranks a source's sentences for a query, if there is one, and a length."""


def first_scores(ranking: Ranking) -> Scores:
    """The scores before anything has been chosen."""
    return ranking([]) if callable(ranking) else ranking


def costs(source: Source, length: Length) -> Integers:
    """How much of a length's budget each sentence takes."""
    if length.unit == "words":
        return source.words
    return np.fromiter(map(length.cost, source.texts), np.intp, len(source))
