"""Choosing what the model reads: one pass for each stretch of the summary."""

import os
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from gistful.errors import GistfulError
from gistful.extract.ranker import Ranker
from gistful.extract.select import select
from gistful.generate.rewriter import Rewriter
from gistful.pipeline.prose import for_model, points_elsewhere
from gistful.text import Source, join_sentences
from gistful.text.length import Length

PASS_WORDS = int(os.environ.get("PW", 60))
"""About what a news model writes well in one go."""

# Words to read for each word to write. With little to choose from, the model keeps to the
# ranker's choice, which matters most where the model's own taste is for the top of a news story.
_CONTEXT, _LONG_CONTEXT, _QUERY_CONTEXT = 4.0, float(os.environ.get("LC", 2.5)), 2.0
_LEAST_CONTEXT, _MOST_CONTEXT = 110, int(os.environ.get("MC", 260))


@dataclass(frozen=True)
class Pass:
    """What the model reads at once, and its share of the summary."""

    text: str
    share: float


def plan(
    source: Source, ranker: Ranker, query: str | None, words: int, rewriter: Rewriter
) -> list[Pass]:
    """Passes in reading order, for a summary of so many words."""
    count = max(1, int(words / PASS_WORDS + 0.4))
    context = _QUERY_CONTEXT if query else _CONTEXT if count == 1 else _LONG_CONTEXT
    budget = count * round(np.clip(context * words / count, _LEAST_CONTEXT, _MOST_CONTEXT))
    chosen = best_sentences(source, ranker, query, budget)
    total = source.words[chosen].sum()
    return [
        Pass(text, source.words[part].sum() / total * len(text) / sum(map(len, texts)))
        for part in _divide(source, chosen, count)
        for texts in [_windows(source, part, rewriter)]
        for text in texts
    ]


def plan_one(
    source: Source, ranker: Ranker, query: str | None, words: int, rewriter: Rewriter
) -> list[Pass]:
    """A single pass over the best sentences: at most so many words, and within the window."""
    while True:
        everything = source.words.sum() <= words
        chosen = list(range(len(source))) if everything else best_sentences(source, ranker, query, words)
        texts = _windows(source, chosen, rewriter)
        if len(texts) == 1 or len(chosen) == 1:
            return [Pass(texts[0], 1.0)]
        words = int(0.9 * source.words[chosen].sum() * len(texts[0]) / sum(map(len, texts)))


def plan_whole(source: Source, rewriter: Rewriter) -> list[Pass]:
    """A single pass over the input as it is."""
    text = "\n\n".join(filter(None, (document.text.strip() for document in source.documents)))
    if source.words.sum() > rewriter.window or rewriter.count([text])[0] > rewriter.window:
        raise GistfulError(
            f"The input does not fit the model's window of {rewriter.window:,} tokens. "
            "Leave selection on, and all of it is considered."
        )
    return [Pass(text, 1.0)]


def best_sentences(source: Source, ranker: Ranker, query: str | None, words: int) -> list[int]:
    """The best sentences within so many words, or at least the very best."""
    length = Length(max(words, 1), explicit=not query and words < _LEAST_CONTEXT)
    ranking = ranker(source, query, length)
    chosen = select(source, ranking, length) or select(source, ranking, Length(1, "sentences"))
    return [number for number in chosen if not points_elsewhere(source.bodies[number])] or chosen


def _divide(source: Source, chosen: list[int], count: int) -> list[list[int]]:
    """Runs of about equal size, parted where the text moves on the furthest."""
    numbers = np.array(chosen)
    before = np.cumsum(source.words[numbers])[:-1] / source.words[numbers].sum() * count
    moves_on = (np.diff(source.section[numbers]) != 0) + 0.15 * np.log(np.abs(np.diff(numbers)))
    cuts = {
        1 + int(np.argmax(np.minimum(moves_on, 1.5) - 4 * np.abs(before - place)))
        for place in range(1, min(count, len(chosen)))
    }
    return [chosen[start:end] for start, end in pairwise([0, *sorted(cuts), len(chosen)])]


def _windows(source: Source, numbers: list[int], rewriter: Rewriter) -> list[str]:
    """The sentences as text for the model, in as many pieces as its window calls for."""
    pieces = [for_model(source.bodies[number]) for number in numbers]
    if rewriter.count([text := join_sentences(pieces)])[0] <= rewriter.window:
        return [text]
    texts, room = [], 0
    for sentence in pieces:
        for piece, size in _fitting(sentence, rewriter):
            if size > room:
                texts.append(piece)
                room = rewriter.window - 2 - size  # a first word can take more tokens
            else:
                texts[-1] += f" {piece}"
                room -= size
    return texts


def _fitting(text: str, rewriter: Rewriter) -> list[tuple[str, int]]:
    """A sentence and its size, or its halves if even it is too large for the window."""
    (size,) = rewriter.count([text])
    if size <= rewriter.window - 2 or len(text) < 2:
        return [(text, max(size, 1))]
    middle = text.rfind(" ", 1, len(text) // 2 + 1)
    middle = middle if middle > len(text) // 4 else len(text) // 2
    return _fitting(text[:middle], rewriter) + _fitting(text[middle:].strip(), rewriter)
