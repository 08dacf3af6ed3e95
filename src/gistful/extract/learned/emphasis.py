"""What a reader wants first, beyond what the network expects. Added to a sentence's log worth."""

import re
from math import sqrt

import numpy as np

from gistful.extract.learned.form import FRAGMENT
from gistful.extract.learned.furniture import under_heading
from gistful.extract.learned.phrases import Phrases
from gistful.extract.learned.speech import outcomes
from gistful.text import Source
from gistful.text.matrix import Floats, Mask
from gistful.text.words import word_set

OPENING, NEWS_LEAD, OWN_SUMMARY = 0.2, 2.0, 0.15
FRAMING, CENTRAL, PURPOSE = 0.1, 0.5, 0.8
ON_TOPIC, OFF_TOPIC = 0.15, 1.0

# The papers in the training data have their abstracts taken out.
_OWN_SUMMARY = re.compile(
    r"(?:[\dIVX.]+ )?(?:abstract|(?:executive )?summary|key (?:findings|points|takeaways)"
    r"|highlights|tl;?dr|zusammenfassung|résumé|resumen|resumo|аннотация|摘要|要旨)\W*",
    re.IGNORECASE,
)
_SUMMARY_LABELS = ("Abstract:", "ABSTRACT:", "Summary:", "SUMMARY:", "TL;DR", "tl;dr")
_FRAMING = re.compile(r".{0,30}\b(?:introduction|overview|conclusions?)\b.{0,20}", re.IGNORECASE)

# An opening that says when, or who says so, tells the news itself.
_NEWS = re.compile(r"\b(?:\w+day|said|says?|announced|confirmed|reported|according to)\b")
_LONGEST_LEAD, STORY_WORDS = 40, 1_500  # words

_PURPOSE = (
    r"\b(?:purpose|aim|object|goal|subject) of this (?:book|volume|handbook|manual|guide|report)"
    r"|^(?:in )?this (?:book|volume|handbook|manual|guide|report),? (?:I |we )?"
    r"(?:is (?:intended|meant|about|an?)|aims?|argues?|covers?|describes?|discuss(?:es)?|examines?"
    r"|explains?|offers?|(?:re)?presents?|provides?|sets? out|tells?)\b"
    r"|\bin (?:these|the (?:foregoing|following)) pages"
)
_ITSELF = Phrases(dict.fromkeys(word_set("book volum handbook manual guid report page"), _PURPOSE))
_STATEMENTS = 2  # the first few are the general ones

_LONG, _BOOK = 5_000, 30_000  # words


def general(source: Source, penalty: Floats) -> Floats:
    """Favour the first sound sentence, which says what a text is about, and its own summary."""
    emphasis = np.zeros(len(source))
    spoken = any(source.speakers)
    if not spoken and source.document[0] == source.document[-1]:
        first = int((penalty < FRAGMENT).argmax())
        emphasis[first] = NEWS_LEAD if _is_news_lead(source, first) else OPENING
    emphasis[own_summary(source)] += OWN_SUMMARY
    if spoken:
        emphasis += outcomes(source)
    bookish = bookishness(source)
    if bookish or spoken:
        emphasis += CENTRAL * max(bookish, 0.5 * spoken) * centrality(source)
        emphasis += FRAMING * under_heading(source, _FRAMING)
        emphasis[purposes(source)] += PURPOSE * bookish
    return emphasis


def own_summary(source: Source) -> Mask:
    """Which sentences are in the text's abstract or executive summary."""
    found = np.zeros(len(source), dtype=np.bool_)
    if source.section[-1]:
        found |= under_heading(source, _OWN_SUMMARY)
    if labelled := [i for i, body in enumerate(source.bodies) if body.startswith(_SUMMARY_LABELS)]:
        found |= source.paragraph == source.paragraph[labelled[0]]
    return found


def _is_news_lead(source: Source, sentence: int) -> bool:
    is_brief = source.words[sentence] <= _LONGEST_LEAD and source.words.sum() <= STORY_WORDS
    return bool(is_brief and _NEWS.search(source.bodies[sentence]))


def purposes(source: Source) -> list[int]:
    """The first sentences in which a book says what it is for."""
    return sorted(set(_ITSELF.find(source)))[:_STATEMENTS]


def bookishness(source: Source) -> float:
    """From 0 for texts of the sizes that training saw most of, to 1 for a book."""
    return sqrt(min(max(len(source.tokens.stems) - _LONG, 0) / (_BOOK - _LONG), 1))


def centrality(source: Source) -> Floats:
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
