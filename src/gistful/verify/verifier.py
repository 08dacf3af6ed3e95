"""Checks sentences against one source."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar

from gistful.summary import SUPPORTED
from gistful.text import Source
from gistful.verify import model, strays
from gistful.verify.alignment import align
from gistful.verify.evidence import evidence
from gistful.verify.facts import describe
from gistful.verify.index import Index
from gistful.verify.overlap import overlap
from gistful.verify.reading import read_terms
from gistful.verify.terms import Term

T = TypeVar("T")

_MOST_TERMS = 120  # a longer claim is checked in pieces, so that the work grows only as it does
_RUN_ON = re.compile(r"[\"”'’] [A-Z]")
_BEST_REWORDING = 0.999  # only the source's own words score 1
_RULED_OUT = 0.8 * SUPPORTED  # the factor for each fault that is beyond doubt


@dataclass(frozen=True, slots=True)
class Finding:
    """What the source has to say about a sentence."""

    support: float  # 0 to 1; under 0.5 means unsupported
    evidence: tuple[int, ...]  # the source's sentence numbers, best first
    unknown: tuple[str, ...] = ()  # names, numbers and garbled words that are not in the source
    invented: tuple[str, ...] = ()  # other words that are not in it, less usual paraphrases
    borrowed: tuple[str, ...] = ()  # words that are in it, but not in the evidence or its title
    doubtful: bool = False  # it fails, or passes only narrowly


class Verifier:
    """Checks sentences against one source. Safe to call from several threads."""

    def __init__(self, source: Source) -> None:
        self._index = Index(source)

    def check(self, sentence: str) -> Finding:
        claim = " ".join(sentence.split())
        if (copied := self._index.copies.get(claim)) is not None:
            return Finding(1.0, (copied,))
        pieces = _pieces(claim, read_terms(claim, self._index.language))
        findings = [self._check(claim, terms) for terms in pieces]
        return Finding(
            min((finding.support for finding in findings), default=0.0),
            _merged(finding.evidence for finding in findings),
            _merged(finding.unknown for finding in findings),
            _merged(finding.invented for finding in findings),
            _merged(finding.borrowed for finding in findings),
            any(finding.doubtful for finding in findings),
        )

    def _check(self, claim: str, terms: list[Term]) -> Finding:
        wording = _wording(terms)
        alignment = align(self._index, claim, terms)
        for number in alignment.passages.extent:
            if _wording(self._index.terms(number)) == wording:
                return Finding(1.0, (number,))
        support, doubtful = model.shipped().judge(describe(alignment), overlap(alignment))
        found = evidence(alignment)
        has_unknown = any(origin.status == "unknown" for origin in alignment.origins)
        support *= _RULED_OUT ** (has_unknown + (not found) + strays.misattributes(alignment))
        return Finding(
            min(support, _BEST_REWORDING),
            found,
            strays.unknown(claim, alignment),
            strays.invented(alignment, found),
            strays.borrowed(alignment, found),
            doubtful or support < SUPPORTED,
        )


def _pieces(claim: str, terms: list[Term]) -> Iterator[list[Term]]:
    """A claim is cut where it is too long, and where a quotation ends a sentence with no stop."""
    first = 0
    for place, term in enumerate(terms):
        opens_sentence = (
            first + 4 < place < len(terms) - 4
            and not terms[first].quoted
            and terms[place - 1].quoted > term.quoted
            and _RUN_ON.match(claim, terms[place - 1].end)
        )
        if opens_sentence or place - first == _MOST_TERMS:
            yield terms[first:place]
            first, term.pause = place, "^"
    if terms:
        yield terms[first:]


def _wording(terms: list[Term]) -> list[tuple[str, str]]:
    """What is left of a sentence without its capitals, spacing and punctuation."""
    return [(term.text.lower(), term.key) for term in terms]


def _merged(groups: Iterable[tuple[T, ...]]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(chain.from_iterable(groups)))
