"""What a reader wants first, beyond what the network expects. Added to a sentence's log worth."""

import re

import numpy as np

from gistful.extract.learned.form import FRAGMENT
from gistful.extract.learned.furniture import under_heading
from gistful.text import Source
from gistful.text.matrix import Floats

OPENING, OWN_SUMMARY = 0.2, 0.15
ON_TOPIC, OFF_TOPIC = 0.3, 1.0

# The papers in the training data have their abstracts taken out.
_OWN_SUMMARY = re.compile(
    r"(?:[\dIVX.]+ )?(?:abstract|(?:executive )?summary|key (?:findings|points|takeaways)"
    r"|highlights|tl;?dr|zusammenfassung|résumé|resumen|resumo|аннотация|摘要|要旨)\W*",
    re.IGNORECASE,
)


def general(source: Source, penalty: Floats) -> Floats:
    """Favour the first sound sentence, which says what a text is about, and its own summary."""
    emphasis = np.zeros(len(source))
    if not any(source.speakers) and source.document[0] == source.document[-1]:
        emphasis[(penalty < FRAGMENT).argmax()] = OPENING
    if source.section[-1]:
        emphasis[under_heading(source, _OWN_SUMMARY)] += OWN_SUMMARY
    return emphasis


def steered(closeness: Floats, must_fill: bool) -> Floats:
    """Put first what matches a query, then what follows a match. Only a set length takes more."""
    emphasis = np.full(len(closeness), -2 * OFF_TOPIC if must_fill else -np.inf)
    matching = closeness > 0
    emphasis[1:][matching[:-1]] = -OFF_TOPIC
    emphasis[matching] = ON_TOPIC * closeness[matching]
    return emphasis
