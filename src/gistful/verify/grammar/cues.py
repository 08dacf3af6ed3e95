"""What the parser is told about each term. It has a row of weights for each common cue."""

import re
from functools import lru_cache

from gistful.verify.terms import Term

_QUOTES = re.compile(r"``|''|[“”„«»]")
_DASHES = re.compile(r"--|[—–]|\s-\s")


def cues(text: str, terms: list[Term]) -> list[tuple[str, ...]]:
    """Its spelling, and the marks on either side of it."""
    starts = [*(term.start for term in terms), terms[-1].end + 3]
    ends = [max(starts[0] - 1, 0), *(term.end for term in terms)]
    marks = [_marks(text[end:start]) for end, start in zip(ends, starts, strict=True)]
    return [
        (*_spelling(term.text), f"is {term.kind} {term.usage.capitalized // 3}", *gaps)
        for term, gaps in zip(terms, _sides(marks), strict=True)
    ]


def _sides(marks: list[str]) -> list[tuple[str, str]]:
    return [(f"after {marks[n]}", f"before {marks[n + 1]}") for n in range(len(marks) - 1)]


@lru_cache(maxsize=20_000)
def _spelling(word: str) -> tuple[str, ...]:
    shape = "lower" if word.islower() else "upper" if word.isupper() else "mixed"
    word = re.sub(r"\d", "0", word.lower())
    return f"word {word}", f"ends {word[-3:]}", f"ends in {word[-2:]}", f"looks {shape}"


@lru_cache(maxsize=2_000)
def _marks(gap: str) -> str:
    """The same for text as it is written and for text with spaces round its punctuation."""
    plain = re.sub("[‘’`]", "'", _DASHES.sub("—", _QUOTES.sub('"', gap)))
    return plain.replace(" ", "").lower()[:3]
