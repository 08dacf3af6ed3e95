"""Lines a claim up, term by term, with the passages that it most likely came from."""

from collections import defaultdict
from dataclasses import dataclass
from heapq import nlargest
from operator import itemgetter

from gistful.verify.index import Index
from gistful.verify.provenance import NEAR, Origin, trace
from gistful.verify.terms import CONTENT, Term

_BEAM = 8
_MOST_MATCHES = 40  # of one term


class Passages:
    """Some sentences of the source, as one row of terms in reading order."""

    def __init__(self, index: Index, sentences: set[int]) -> None:
        self.terms: list[Term] = []
        self.sentence: list[int] = []  # of each term
        self.extent: dict[int, range] = {}  # of each sentence
        for number in sorted(sentences):
            terms = index.terms(number)
            self.extent[number] = range(len(self.terms), len(self.terms) + len(terms))
            self.terms += terms
            self.sentence += [number] * len(terms)
        self.keys = [term.key for term in self.terms]
        self.places: dict[str, list[int]] = defaultdict(list)
        for place, key in enumerate(self.keys):
            self.places[key].append(place)
        self.places = dict(self.places)

    def keys_of(self, sentence: int) -> list[str]:
        extent = self.extent[sentence]
        return self.keys[extent.start : extent.stop]


@dataclass(frozen=True)
class Alignment:
    """For each of a claim's `terms`: its origin, and its place in the passages if it has one."""

    index: Index
    passages: Passages
    claim: str
    terms: list[Term]
    origins: list[Origin]
    places: list[int | None]


def align(index: Index, claim: str, terms: list[Term]) -> Alignment:
    """Terms that the source spells another way take its key, so that they match."""
    sentences = index.search(claim[terms[0].start : terms[-1].end])
    near = {term.key: term for number in sentences for term in index.terms(number)}
    origins = []
    for place, term in enumerate(terms):
        twin = near.get(term.key)
        if twin and twin.kind == "name" and term.kind == "word" and term.text[0].isupper():
            term.kind = "name"  # its capital opened the sentence, and told nothing
        elif twin and twin.kind == "word" and term.kind == "name" and twin.pause != "^":
            term.kind = "word"
        origins.append(NEAR if twin else trace(index, claim, terms, place))
    for term, origin in zip(terms, origins, strict=True):
        term.key = origin.key or term.key
        if origin.sentence is not None:
            sentences.add(origin.sentence)
    passages = Passages(index, sentences)
    return Alignment(index, passages, claim, terms, origins, _best_path(terms, passages))


_Path = tuple[int, int, "_Path"] | None  # a term, its place, and the path before it


def _best_path(terms: list[Term], passages: Passages) -> list[int | None]:
    """A beam search that gains by every match and pays for every jump."""
    sentence = passages.sentence
    beam: list[tuple[float, int, _Path]] = [(0.0, -1, None)]
    for number, term in enumerate(terms):
        gain = 3.0 if term.kind in CONTENT else 1.5 if term.kind in ("negation", "speech") else 0.9
        extended: list[tuple[float, int, _Path]] = []
        for place in passages.places.get(term.key, ())[:_MOST_MATCHES]:
            best, before = -1e9, None
            for score, last, path in beam:
                if path is None:
                    pass  # the first match is free, wherever it is
                elif sentence[last] != sentence[place]:
                    distance = sentence[place] - sentence[last]
                    score -= 2.0 if distance == 1 else 2.4 - 0.3 / abs(distance)
                elif place <= last:
                    score -= 1.6 if place < last else 3.0
                elif place > last + 1:
                    score -= min(0.5 + 0.04 * (place - last), 1.4)
                elif path[0] != number - 1:
                    score -= 0.2
                if score > best:
                    best, before = score, path
            extended.append((best + gain, place, (number, place, before)))
        if extended:
            beam = nlargest(_BEAM, beam + extended, key=itemgetter(0))
    places: list[int | None] = [None] * len(terms)
    path = beam[0][2]
    while path:
        number, place, path = path
        places[number] = place
    return places
