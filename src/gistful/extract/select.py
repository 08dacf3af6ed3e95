"""The one selection function, which owns a summary's length, repeats and order."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from gistful.extract.ranker import Ranking, Scores, costs
from gistful.extract.repeats import Repeats
from gistful.text import Source
from gistful.text.length import FILL, Length
from gistful.text.matrix import Integers, Mask
from gistful.text.words import UNSPACED

# Once a summary is nearly full, so many better sentences may be passed over for one that fits.
# Beyond that, what fits is chosen for being short.
_PATIENCE, _DEFAULT_PATIENCE = 8, 3
_RESCORE_EACH_UP_TO = 32  # sentences; after that, each time the summary has grown by 1/32
_SAME_STORY = 2  # stems in common

_CLAUSE_END = re.compile(r"[,;:](?=\s)|\s[-–—]+\s|[—，、；：،]")
_WORD_END = re.compile(rf"(?<=\S)\s|(?<=[{UNSPACED}])(?=\w)")

Suits = Callable[[int, Sequence[int]], bool]
"""Whether a sentence would do, beside those chosen so far. Asked only of the best."""


def select(
    source: Source, ranking: Ranking, length: Length, suits: Suits | None = None
) -> list[int]:
    """The best sentences that fit, in the order to show them. Empty only if none fits.

    A sentence is never chosen twice in the same words. Near repeats, mere filler, captions, and
    sentences that do not suit or score minus infinity only fill an explicit length, or stand in
    for nothing at all.
    Headings are not chosen at all, unless they are most of the text.
    """
    selection = _Selection(source, length)
    patience = _PATIENCE if length.explicit else _DEFAULT_PATIENCE
    put_off = []
    for sentence in _best_first(ranking, selection):
        if not selection.fits(sentence):
            patience -= 1
            if selection.is_filled() and (patience <= 0 or not selection.left):
                break
        elif not selection.repeats.adds_to(source.bodies[sentence]) or (
            suits and not suits(sentence, selection.chosen)
        ):
            put_off.append(sentence)
        else:
            selection.add(sentence)
            if not selection.left:
                break

    if selection.needs_more():
        for sentence in put_off + np.flatnonzero(selection.unseen).tolist():
            body = source.bodies[sentence]
            if selection.fits(sentence) and not selection.repeats.has_exactly(body):
                selection.add(sentence)
                if not selection.needs_more():
                    break
    return _in_order(source, selection.chosen)


class _Selection:
    """The sentences chosen so far, and the room that is left."""

    def __init__(self, source: Source, length: Length) -> None:
        self.source = source
        self.length = length
        self.left = length.budget
        # Speakers' names go before every sentence, so a summary could outgrow its source.
        self.characters_left = sum(len(document.text) + 1 for document in source.documents)
        self.chosen: list[int] = []
        self.repeats = Repeats(source.language)
        self.costs = costs(source, length)
        self.unseen: Mask = ~source.heading
        if not self.unseen.all() and 2 * (source.words @ source.heading) >= source.words.sum():
            self.unseen[:] = True

    def fits(self, sentence: int) -> bool:
        is_shorter = not self.chosen or len(self.source.texts[sentence]) < self.characters_left
        return self.costs[sentence] <= self.left and is_shorter

    def add(self, sentence: int) -> None:
        self.chosen.append(sentence)
        self.repeats.add(self.source.bodies[sentence])
        self.left -= int(self.costs[sentence])
        self.characters_left -= len(self.source.texts[sentence]) + bool(
            self.source.speakers[sentence]
        )

    def is_filled(self) -> bool:
        spent = self.length.limit - self.left  # in characters, the last space is not counted
        return spent >= FILL * self.length.limit

    def needs_more(self) -> bool:
        return not self.chosen or (self.length.explicit and not self.is_filled())


def _best_first(ranking: Ranking, selection: _Selection) -> Iterator[int]:
    """Each sentence once, scored afresh as the selection grows. Ties go to the earlier."""
    chosen, unseen = selection.chosen, selection.unseen
    while True:
        scores = ranking(chosen) if callable(ranking) else ranking
        stale_at = len(chosen) + max(1, len(chosen) // _RESCORE_EACH_UP_TO)
        wanted = (unseen & (scores > -np.inf) & ~selection.source.aside).nonzero()[0]
        for sentence in _descending(wanted, scores):
            unseen[sentence] = False
            yield sentence
            if callable(ranking) and len(chosen) >= stale_at:
                break
        else:
            return


def _descending(sentences: Integers, scores: Scores) -> Iterator[int]:
    """Sentences by score. Of a long text, the best few are sorted first, and often suffice."""
    losses = -scores[sentences].astype(np.float64, copy=False)
    if len(sentences) > 1_000:
        best = losses <= np.partition(losses, 100)[100]
        yield from sentences[best][losses[best].argsort(kind="stable")].tolist()
        sentences, losses = sentences[~best], losses[~best]
    yield from sentences[losses.argsort(kind="stable")].tolist()


def _in_order(source: Source, chosen: list[int]) -> list[int]:
    """Reading order, a document at a time, so that "he" and "then" keep their meaning.

    When documents tell one story, and the summary would start in the middle of it, the first
    document whose opening sentence was chosen goes first.
    """
    chosen = sorted(chosen)
    if len(source.documents) == 1 or not chosen:
        return chosen
    prose = np.flatnonzero(~source.heading)
    openings = set(prose[np.unique(source.document[prose], return_index=True)[1]].tolist())
    opening = next((sentence for sentence in chosen if sentence in openings), chosen[0])
    stems, others = (source.counts.columns[source.counts.row(i)] for i in (opening, chosen[0]))
    if len(np.intersect1d(stems, others)) < _SAME_STORY:
        return chosen
    return sorted(chosen, key=lambda i: source.document[i] != source.document[opening])


def shorten(text: str, length: Length) -> str:
    """Cut a sentence to fit, with "…": at a clause if that keeps most of it, or else at a word."""
    if length.cost(text) <= length.budget:
        return text
    cut = partial(_cut, text)
    room = bisect_right(range(len(text)), length.budget, key=lambda end: length.cost(cut(end))) - 1
    for boundary, least in ((_CLAUSE_END, FILL * room), (_WORD_END, 1)):
        ends = [match.start() for match in boundary.finditer(text, 0, room + 2)]
        if usable := [end for end in ends if least <= end <= room]:
            return cut(usable[-1])
    return cut(room)


def _cut(text: str, end: int) -> str:
    return text[:end].rstrip(" ,;:-–—，、；：،") + "…"
