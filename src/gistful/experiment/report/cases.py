"""Single rows, with every system's summary beside the references."""

import re
from dataclasses import dataclass

import numpy as np

from gistful.experiment.analysis import Analysis
from gistful.text import detect_language, stem, stop_words, tokenize
from gistful.text.words import UNSPACED

_CASES = 3
_SOURCE_SHOWN = 8000  # characters
_PIECE = re.compile(rf"([{UNSPACED}]{{1,2}}|[^\s{UNSPACED}]+)")


@dataclass(frozen=True, slots=True)
class Card:
    """One system's summary, as pieces of text that a reference has or lacks."""

    system: str
    scores: str
    pieces: list[tuple[str, bool]]
    error: str | None


@dataclass(frozen=True, slots=True)
class Case:
    id: str
    query: str | None
    references: tuple[str, ...]
    cards: list[Card]
    source: str
    hidden: int  # characters of the source that are not shown


def extremes(analysis: Analysis) -> tuple[list[Case], list[Case]]:
    """The best rows and the worst, by their mean over systems and metrics. Not the failed ones."""
    standings = analysis.standings
    means = np.array([analysis.per_row(standing).mean(axis=0) for standing in standings])
    written = np.array([[not result.error for result in one.results] for one in standings])
    rows = np.flatnonzero(written.any(axis=0))
    merit = means.sum(axis=0)[rows] / written.sum(axis=0)[rows]
    ranked = rows[np.argsort(-merit, kind="stable")].tolist()
    count = min(_CASES, (len(ranked) + 1) // 2)
    best, worst = ranked[:count], ranked[count:][::-1][:count]
    return [_case(analysis, row) for row in best], [_case(analysis, row) for row in worst]


def _case(analysis: Analysis, row: int) -> Case:
    example = analysis.run.examples[row]
    references = "\n".join(example.references)
    language = detect_language(references)
    wanted = _content(references, language)
    cards = []
    for standing in analysis.standings:
        result = standing.results[row]
        scores = " / ".join(f"{100 * value:.1f}" for value in analysis.per_row(standing)[:, row])
        pieces = [
            (piece, not wanted.isdisjoint(_content(piece, language)))
            for piece in _PIECE.split(result.text)
        ]
        cards.append(Card(standing.name, scores, pieces, result.error))
    source = "\n\n".join(example.documents)
    hidden = max(len(source) - _SOURCE_SHOWN, 0)
    return Case(
        example.id, example.query, example.references, cards, source[:_SOURCE_SHOWN], hidden
    )


def _content(text: str, language: str) -> set[str]:
    return set(stem(set(tokenize(text)) - stop_words(language), language))
