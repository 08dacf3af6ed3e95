"""The sentences that a reader should be shown for a claim."""

from collections import Counter

from gistful.verify.alignment import Alignment
from gistful.verify.terms import CONTENT

_MOST = 4


def evidence(alignment: Alignment) -> tuple[int, ...]:
    """The closest sentence, then each that adds a phrase, a number, or the name behind a pronoun."""
    passages = alignment.passages
    wanted = {term.key: term for term in alignment.terms if term.kind in CONTENT}
    wanted = wanted or {term.key: term for term in alignment.terms}
    aligned = Counter(passages.sentence[place] for place in alignment.places if place is not None)
    keys = {number: set(passages.keys_of(number)) for number in passages.extent}
    chosen: list[int] = []

    def worth(number: int) -> float:
        added = [wanted[key] for key in wanted.keys() & keys[number]]
        if chosen and all(term.kind == "name" for term in added):
            if not any(0 < other - number <= 2 for other in chosen) and aligned[number] < 3:
                return 0
        elif chosen and len(added) == 1 and added[0].kind == "word":
            if aligned[number] < 3:
                return 0
        elif chosen and len(added) == 2 and all(term.kind == "word" for term in added):
            if aligned[number] < 2 and all(abs(other - number) > 1 for other in chosen):
                return 0
        return len(added) and len(added) + 0.5 * aligned[number] - 1e-3 * len(keys[number])

    while keys and len(chosen) < _MOST and worth(best := max(keys, key=worth)) > 0:
        chosen.append(best)
        for key in keys.pop(best):
            wanted.pop(key, None)
    return tuple(chosen)
