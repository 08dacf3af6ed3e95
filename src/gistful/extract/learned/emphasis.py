"""What a reader wants first, beyond what the network expects. Added to a sentence's log worth."""

import re
from math import sqrt

import numpy as np

from gistful.extract.learned.form import FRAGMENT
from gistful.extract.learned.furniture import under_heading
from gistful.text import Source
from gistful.text.matrix import Floats

OPENING, OWN_SUMMARY = 0.2, 0.15
FRAMING, CENTRAL = 0.1, 0.5
ON_TOPIC, OFF_TOPIC = 0.15, 1.0

# The papers in the training data have their abstracts taken out.
_OWN_SUMMARY = re.compile(
    r"(?:[\dIVX.]+ )?(?:abstract|(?:executive )?summary|key (?:findings|points|takeaways)"
    r"|highlights|tl;?dr|zusammenfassung|résumé|resumen|resumo|аннотация|摘要|要旨)\W*",
    re.IGNORECASE,
)
_SUMMARY_LABELS = ("Abstract:", "ABSTRACT:", "Summary:", "SUMMARY:", "TL;DR", "tl;dr")
_FRAMING = re.compile(r".{0,30}\b(?:introduction|overview|conclusions?)\b.{0,20}", re.IGNORECASE)

_LONG, _BOOK = 5_000, 30_000  # words


def general(source: Source, penalty: Floats) -> Floats:
    """Favour the first sound sentence, which says what a text is about, and its own summary."""
    emphasis = np.zeros(len(source))
    spoken = any(source.speakers)
    if not spoken and source.document[0] == source.document[-1]:
        emphasis[(penalty < FRAGMENT).argmax()] = OPENING
    if source.section[-1]:
        emphasis[under_heading(source, _OWN_SUMMARY)] += OWN_SUMMARY
    if labelled := [i for i, body in enumerate(source.bodies) if body.startswith(_SUMMARY_LABELS)]:
        emphasis[source.paragraph == source.paragraph[labelled[0]]] += OWN_SUMMARY
    bookish = bookishness(source)
    if bookish or spoken:
        emphasis += CENTRAL * max(bookish, 0.5 * spoken) * _centrality(source)
        emphasis += FRAMING * under_heading(source, _FRAMING)
    return emphasis


def bookishness(source: Source) -> float:
    """From 0 for texts of the sizes that training saw most of, to 1 for a book."""
    return sqrt(min(max(len(source.tokens.stems) - _LONG, 0) / (_BOOK - _LONG), 1))


def _centrality(source: Source) -> Floats:
    """The logarithm of each sentence's likeness to the whole, with short ones discounted.

    Any common word of a book is likely to be in its summary, so that alone finds no theme.
    """
    tfidf = source.tfidf
    likeness = tfidf.dot(tfidf.transpose_dot(np.ones(len(source))))
    likeness *= np.minimum(source.words / 20, 1)
    return np.log(likeness + 0.1 * likeness.mean() + 1e-9)


def steered(source: Source, closeness: Floats, penalty: Floats, must_fill: bool) -> Floats:
    """Put first what matches a query, then what follows a match. Only a set length takes more."""
    by_heading = np.bincount(source.section, closeness * source.heading).take(source.section)
    closeness = np.maximum(closeness, by_heading / 2)
    matching = closeness > 0
    is_answered = (penalty[matching] < np.inf).any()
    emphasis = np.full(len(source), -np.inf if is_answered and not must_fill else -2 * OFF_TOPIC)
    emphasis[1:][matching[:-1]] = -OFF_TOPIC
    emphasis[matching] = ON_TOPIC * closeness[matching]
    return emphasis
