"""What an extractive method is."""

from collections.abc import Callable, Sequence
from typing import Any

from numpy.typing import NDArray

from gistful.text import Source
from gistful.text.length import Length

Scores = NDArray[Any]
"""One score a sentence, higher for better. Minus infinity: only if nothing else can be had."""

Ranking = Scores | Callable[[Sequence[int]], Scores]
"""Scores, or a function that scores each sentence by what it adds to those chosen so far."""

Ranker = Callable[[Source, str | None, Length], Ranking]
"""A method: ranks a source's sentences for a query, if there is one, and a length."""
