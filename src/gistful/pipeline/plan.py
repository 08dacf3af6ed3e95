"""Dividing what the model reads: one pass for each stretch of the summary."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

import numpy as np

from gistful.errors import GistfulError
from gistful.extract.ranker import Ranker
from gistful.generate.rewriter import Rewriter
from gistful.pipeline.choice import choose, reads_well, reports
from gistful.pipeline.inputs import whole_text
from gistful.pipeline.prose import as_written, for_model
from gistful.text import Source, join_sentences
from gistful.text.words import encodable

_PASS_WORDS = 60  # about what a news model writes well in one go

# Words to read for each word to write. A news model picks well from a news story. From a paper,
# from talk, or for a query, the ranker picks better, so the model gets little to choose from.
_CONTEXT, _NARROW_CONTEXT = 7.0, 1.5
_LEAST_CONTEXT, _MOST_CONTEXT = 70, 400


@dataclass(frozen=True)
class Pass:
    """What the model reads at once, and its share of the summary."""

    text: str
    share: float = 1.0
    sentences: Sequence[int] = ()  # their numbers in the source
    lead: int | None = None  # the one that the summary should open with


def plan(
    source: Source, ranker: Ranker, query: str | None, words: int, rewriter: Rewriter
) -> list[Pass]:
    """Passes in reading order, for a summary of so many words."""
    count = max(1, int(words / _PASS_WORDS + 0.4))
    is_narrow = query or count > 1 or any(source.speakers)
    context = _NARROW_CONTEXT if is_narrow else _CONTEXT
    budget = count * round(np.clip(context * words / count, _LEAST_CONTEXT, _MOST_CONTEXT))
    choice = choose(source, ranker, query, budget, (reads_well if is_narrow else reports)(source))
    parts = [
        (text, part)
        for part in _divide(source, choice.sentences, count)
        for text in _windows([_clean(source, number) for number in part], rewriter)
    ]
    total = sum(len(text) for text, _ in parts)
    passes = [Pass(text, len(text) / total, part) for text, part in parts]
    return [replace(passes[0], lead=choice.lead), *passes[1:]]


def plan_one(
    source: Source, ranker: Ranker, query: str | None, words: int, rewriter: Rewriter
) -> list[Pass]:
    """One pass over the best sentences, in their paragraphs: so many words, within the window."""
    chosen = list(range(len(source)))
    while True:
        if source.words[chosen].sum() > words:
            chosen = choose(source, ranker, query, words).sentences
        paragraphs = groupby(chosen, key=source.paragraph.__getitem__)
        text = "\n\n".join(join_sentences(source.texts[n] for n in each) for _, each in paragraphs)
        (size,) = rewriter.count([text := encodable(text)])
        if size <= rewriter.window:
            return [Pass(text, sentences=chosen)]
        if len(chosen) == 1:
            texts = _windows([text], rewriter)
            return [Pass(text, 1 / len(texts), chosen) for text in texts]
        words = int(0.95 * min(words, source.words[chosen].sum()) * rewriter.window / size)


def plan_whole(source: Source, rewriter: Rewriter) -> list[Pass]:
    """One pass over the input as it is."""
    text = encodable(whole_text(source))
    if source.words.sum() > rewriter.window or rewriter.count([text])[0] > rewriter.window:
        raise GistfulError(
            f"The input does not fit the model's window of {rewriter.window:,} tokens. "
            "Leave selection on, and all of it is considered."
        )
    return [Pass(text)]


def _clean(source: Source, number: int) -> str:
    if source.language != "en":
        return encodable(source.bodies[number])
    return (as_written if source.speakers[number] else for_model)(source.bodies[number])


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


def _windows(sentences: list[str], rewriter: Rewriter) -> list[str]:
    """The sentences joined, and halved until each part fits the model's window."""
    text = join_sentences(sentences)
    if rewriter.count([text])[0] <= rewriter.window or len(text) < 2:
        return [text]
    if len(sentences) == 1:
        middle = text.rfind(" ", len(text) // 4, len(text) // 2) + 1 or len(text) // 2
        sentences = [text[:middle].rstrip(), text[middle:]]
    half = len(sentences) // 2
    return _windows(sentences[:half], rewriter) + _windows(sentences[half:], rewriter)
