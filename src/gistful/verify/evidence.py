"""The sentences that a reader should be shown for a claim."""

from collections import Counter

from gistful.verify.alignment import Alignment
from gistful.verify.terms import CONTENT, Kind

_MOST = 4


def evidence(alignment: Alignment) -> tuple[int, ...]:
    """The closest sentence, then each that adds a phrase, a number or a pronoun's name."""
    passages = alignment.passages
    wanted = {term.key: term for term in alignment.terms if term.kind in CONTENT}
    wanted = wanted or {term.key: term for term in alignment.terms}
    aligned = Counter(passages.sentence[place] for place in alignment.places if place is not None)
    keys = {number: set(passages.keys_of(number)) for number in passages.extent}
    chosen: list[int] = []

    def worth(number: int) -> float:
        added = [wanted[key].kind for key in wanted.keys() & keys[number]]
        if not added or (chosen and not _is_wanted(added, aligned[number], number, chosen)):
            return 0
        return len(added) + 0.5 * aligned[number] - 1e-3 * len(keys[number])

    while keys and len(chosen) < _MOST and worth(best := max(keys, key=worth)) > 0:
        chosen.append(best)
        for key in keys.pop(best):
            wanted.pop(key, None)
    return tuple(chosen)


def _is_wanted(added: list[Kind], aligned: int, sentence: int, chosen: list[int]) -> bool:
    """Whether a further sentence is more than a chance meeting of a word or two."""
    if aligned >= 3:
        return True
    if set(added) == {"name"}:
        return any(0 < other - sentence <= 2 for other in chosen)
    if added == ["word", "word"]:
        return aligned == 2 or any(abs(other - sentence) == 1 for other in chosen)
    return added != ["word"]
