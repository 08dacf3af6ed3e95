"""Whether the words that a claim puts in place of the source's may mean the same thing."""

from bisect import bisect

from gistful.verify.index import Index
from gistful.verify.terms import CONTENT, Term

_DEFINITE = ("the", "this", "that", "these", "those", "he", "she", "they", "it")
_MOST_WORDS = 4  # of a phrase
_MOST_SENTENCES = 4


def subject_of(terms: list[Term]) -> list[Term]:
    """A guess at the subject of whatever follows these terms: their last clause, or their first."""
    starts = [
        place
        for place, term in enumerate(terms)
        if term.pause or (place and terms[place - 1].kind == "speech")
    ]
    if not starts:
        return []
    last = terms[starts[-1] :]
    if len(starts) > 1 and (last[0].key in ("who", "which") or _is_empty(last)):
        return terms[: starts[1]]
    return last


def shape(phrase: list[Term]) -> str:
    content = [term for term in phrase if term.kind in CONTENT]
    if not content:
        return "none" if _is_empty(phrase) else "pronoun"
    if len(content) > _MOST_WORDS:
        return "long"
    if content[-1].kind == "name":
        return "name"
    if any(term.key in _DEFINITE for term in phrase[:2]):
        return "age" if content[-1].key == "old" else "definite"
    return "other"


def closeness(index: Index, ours: list[Term], theirs: list[Term]) -> int:
    """How closely the source ever puts two phrases, as in "the minister, Jo Lee": 0 to 4."""
    phrases = [
        [term for term in one if term.kind in CONTENT][-_MOST_WORDS:] for one in (ours, theirs)
    ]
    first, second = (
        {n for term in one for n in index.mentions(term.text)[:200].tolist()} for one in phrases
    )
    distances = [99]
    for sentence in sorted(first & second)[:_MOST_SENTENCES]:
        keys = [term.key for term in index.terms(sentence)]
        here, there = (
            [place for place, key in enumerate(keys) if any(key == term.key for term in one)]
            for one in phrases
        )
        distances += [abs(one - other) for one in here for other in there]
    return bisect((2, 4, 8, 99), min(distances))


def _is_empty(phrase: list[Term]) -> bool:
    return all(term.kind == "function" for term in phrase)
