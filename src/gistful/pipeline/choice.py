"""Which of a source's sentences a model reads."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gistful.extract.learned.emphasis import STORY_WORDS, centrality, own_summary, purposes
from gistful.extract.ranker import Ranker, Scores, first_scores
from gistful.extract.select import Suits, select
from gistful.pipeline.cohesion import points_elsewhere
from gistful.pipeline.flow import Flow
from gistful.pipeline.line import Line
from gistful.text import Source
from gistful.text.length import Length

_BOOK_WORDS = 20_000
_LEAD_WORDS = 12, 45  # the fewest and the most
_INTRODUCTION = 50  # sentences of a book
_BEST_FEW = 4  # sentences


@dataclass(frozen=True)
class Choice:
    """Sentences' numbers in the order to read them, and the one that says what all is about."""

    sentences: list[int]
    lead: int | None = None


def choose(
    source: Source, ranker: Ranker, query: str | None, words: int, suits: Suits | None = None
) -> Choice:
    """The best sentences within so many words, or at least the very best, after their lead."""
    # For a query, only what bears on it. A long meeting has more of that than it has matches.
    is_talk = any(source.speakers)
    is_long_talk = is_talk and source.words.sum() > STORY_WORDS
    length = Length(max(words, 1), explicit=not query or is_long_talk)
    ranking = ranker(source, query, length)
    chosen = select(source, ranking, length, suits)
    chosen = chosen or select(source, ranking, Length(1, "sentences"))
    lead = None if query or is_talk else _lead(source, first_scores(ranking), words / 4)
    if lead is not None:
        chosen = sorted({lead, *chosen})
        if not _is_story(source):
            chosen.sort(key=lambda n: (n != lead, source.document[n] != source.document[lead]))
    if source.language == "en":
        chosen = [each for each in chosen if not points_elsewhere(source.bodies[each])] or chosen
    return Choice(chosen, lead if lead in chosen else None)


def reads_well(source: Source) -> Suits:
    """For a model with little to choose from: only what a summary could keep as it is."""
    flow = Flow(source)

    def suits(number: int, chosen: Sequence[int]) -> bool:
        before = [Line("", 1.0, (number - 1,))] if number - 1 in chosen else []
        return flow.copy(number, before) is not None

    return suits


def reports(source: Source) -> Suits:
    """For a news model, which seldom uses a bare quotation: only the very best of those."""
    return lambda number, chosen: len(chosen) < _BEST_FEW or source.bodies[number][0] not in '"“'


def _is_story(source: Source) -> bool:
    return len(source.documents) == 1 and source.words.sum() <= STORY_WORDS


def _lead(source: Source, scores: Scores, most_words: float) -> int | None:
    """A story's first sentence, the most central of several, or where a text says what it is."""
    sound = np.flatnonzero((scores > -np.inf) & (source.words >= _LEAD_WORDS[0]) & ~source.heading)
    stated = []
    if _is_story(source):
        return int(sound[0]) if len(sound) and source.words[sound[0]] <= most_words else None
    if len(source.documents) > 1:
        openings = sound[np.unique(source.document[sound], return_index=True)[1]]
        scores = centrality(source)  # so that it is the story which they all tell
        openings = openings[scores[openings] >= np.median(scores)]
    elif source.words.sum() >= _BOOK_WORDS:
        openings, stated = sound[:_INTRODUCTION], purposes(source)
    else:  # the first sentence of its abstract, if it begins with one
        openings = sound[own_summary(source)[sound] & (sound < len(source) / 3)][:1]
    flow, most_words = Flow(source), min(most_words, _LEAD_WORDS[1])
    best_first = stated + openings[np.argsort(-scores[openings], stable=True)].tolist()
    return next((n for n in best_first if source.words[n] <= most_words and flow.copy(n)), None)
