"""How much of a claim, as a whole, its passages contain."""

from collections import Counter
from itertools import pairwise
from math import log1p

from gistful.verify.alignment import Alignment
from gistful.verify.terms import CONTENT

UNALIGNED, NEW_TRIGRAMS = 5, 11
"""Where the shares of unaligned content terms and of new trigrams lie among the measures."""


def overlap(alignment: Alignment) -> list[float]:
    """Measures of about the size of 1, that grow as the claim strays; and last, its length."""
    terms, passages, places = alignment.terms, alignment.passages, alignment.places
    content = [number for number, term in enumerate(terms) if term.kind in CONTENT]
    size = max(len(content), 1)
    status = [origin.status for origin in alignment.origins]
    absent = [terms[number] for number in content if status[number] in ("new", "unknown")]
    wanted = {terms[number].key for number in content}
    left_over = []
    for _ in range(3):
        found = (wanted.intersection(passages.keys_of(number)) for number in passages.extent)
        wanted -= max(found, key=len, default=set())
        left_over.append(len(wanted) / size)
    aligned = [place for place in places if place is not None]
    used = Counter(passages.sentence[place] for place in aligned)
    jumps = sum(second != first + 1 for first, second in pairwise(aligned))
    keys = [term.key for term in terms]
    content_keys = [term.key for term in passages.terms if term.kind in CONTENT]
    return [
        len(absent) / size,
        log1p(len(absent)) / 2,
        log1p(sum(1 - term.usage.supplied / 10 for term in absent)) / 2,
        log1p(sum(term.kind == "name" for term in absent)),
        log1p(sum(term.kind in ("number", "date") for term in absent)),
        sum(places[number] is None for number in content) / size,
        *left_over,
        *(_new_grams(keys, passages.keys, length) for length in (1, 2, 3, 4)),
        _new_grams([keys[number] for number in content], content_keys, 2),
        1 - max(used.values(), default=0) / len(terms),
        log1p(max(len(used) - 1, 0)),
        log1p(jumps) / 2,
        log1p(len(terms)) / 3,
    ]


def _new_grams(ours: list[str], theirs: list[str], length: int) -> float:
    """The share of our runs of this many keys that they lack."""
    length = max(min(length, len(ours)), 1)
    grams = set(zip(*(ours[shift:] for shift in range(length)), strict=False))
    new = grams.difference(zip(*(theirs[shift:] for shift in range(length)), strict=False))
    return len(new) / max(len(grams), 1)
