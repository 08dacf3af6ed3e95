"""Who is speaking in a sentence, and who a pronoun there may be."""

from gistful.verify.index import Index
from gistful.verify.terms import Term

_LOOK_BACK = 6  # sentences


def credited(terms: list[Term]) -> list[int]:
    """The places of the names or pronoun that a sentence credits with saying something."""
    for place, term in enumerate(terms):
        if term.pause == ":" and not terms[place - 1].quoted:
            if place <= 4 and (names := _names(terms, range(place))):
                return names  # Smith: ...
            if len(terms) - place <= 3 and (names := _names(terms, range(place, len(terms)))):
                return names  # ...: Smith
        if term.kind == "speech" and not term.quoted:
            inverted = term.pause == "," or term.text.lower() in ("according", "laut", "selon")
            inverted = inverted or (place > 0 and terms[place - 1].quoted)
            has_subject = (
                place > 0 and not terms[place - 1].quoted and terms[place - 1].kind == "name"
            )
            if inverted and not has_subject:
                following = range(place + 1, min(place + 9, len(terms)))
                if names := _names(terms, following):
                    return names
            if place and terms[place - 1].kind == "pronoun":
                return [place - 1]
            if names := _names(terms, range(max(place - 16, 0), place)):
                return names
    return []


def speaker_of(index: Index, sentence: int) -> tuple[str, set[str]]:
    """How a sentence's speaker is known ("named", "earlier" or "none"), and their name's keys."""
    terms = index.terms(sentence)
    places = credited(terms)
    if names := _keys(terms, places):
        return "named", names
    if places or any(term.quoted for term in terms[:1] + terms[-1:]):
        for earlier in range(sentence - 1, max(sentence - _LOOK_BACK, 0) - 1, -1):
            terms = index.terms(earlier)
            opening = _names(terms, range(min(len(terms), 6)))
            if names := _keys(terms, credited(terms) or opening):
                return "earlier", names
    return "none", set()


def last_mention(
    index: Index, sentence: int, place: int, keys: set[str]
) -> tuple[int, int, int] | None:
    """Going back from a term to a name: the sentences and other names passed, and its place."""
    passed = 0
    for earlier in range(sentence, max(sentence - _LOOK_BACK, 0) - 1, -1):
        terms = index.terms(earlier)[: place if earlier == sentence else None]
        for at in range(len(terms) - 1, -1, -1):
            term = terms[at]
            if term.key in keys:
                return sentence - earlier, passed, at
            opens_name = at == 0 or bool(term.pause) or terms[at - 1].kind != "name"
            passed += term.kind == "name" and opens_name
    return None


def _names(terms: list[Term], places: range) -> list[int]:
    return [place for place in places if terms[place].kind == "name" and not terms[place].quoted]


def _keys(terms: list[Term], places: list[int]) -> set[str]:
    return {terms[place].key for place in places if terms[place].kind == "name"}
