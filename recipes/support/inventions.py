"""Edits in the manner of a summarizer that makes things up from everyday words."""

from gistful.verify.terms import Term
from recipes.support.setting import Setting, is_verb


def foreign_sentence(at: Setting) -> str:
    """A clause of another document, without the names and numbers that would give it away."""
    text, terms, first = at.borrow(_opens_plain_clause, foreign=1)
    clause = terms[first : first + at.random.randint(7, 14)]
    size = next((n for n, term in enumerate(clause) if term.certain), len(clause))
    return text[terms[first].start : clause[size - 1].end].capitalize() + "."


def foreign_subject(at: Setting) -> str:
    """A word of the subject changed for one that the document does not have."""
    verb = at.pick([n for n in range(1, 7) if is_verb(at.terms, n)][:1])
    term = at.pick([term for term in at.terms[:verb] if term.kind == "word"][-2:])
    return at.put(term, term, _foreign_noun(at))


def foreign_speaker(at: Setting) -> str:
    verb = at.pick(["says", "said", "according to"])
    return f"{at.text.rstrip('. ')}, {verb} the {_foreign_noun(at)}."


def wrong_subject(at: Setting) -> str:
    """For an opening pronoun, something that the two sentences before do not name."""
    if at.terms[0].text.lower() not in ("it", "they", "he", "she") or not is_verb(at.terms, 1):
        raise IndexError
    before = range(max(at.near - 2, 0), at.near)
    recent = {term.key for number in before for term in at.index.terms(number)}
    _, terms, place = at.borrow(
        lambda terms, n: _is_noun(terms, n) and terms[n].key not in recent, 0
    )
    return at.put(at.terms[0], at.terms[0], f"The {terms[place].text}")


INVENTIONS = {foreign_sentence: 3, foreign_subject: 3, foreign_speaker: 1, wrong_subject: 8}
"""How often each is tried."""


def _foreign_noun(at: Setting) -> str:
    _, terms, place = at.borrow(
        lambda terms, n: _is_noun(terms, n) and not len(at.index.mentions(terms[n].text)), foreign=1
    )
    return terms[place].text


def _is_noun(terms: list[Term], place: int) -> bool:
    """A word between "the" and a small word or a verb."""
    if not 0 < place < len(terms) - 1 or terms[place - 1].key != "the":
        return False
    ends = terms[place + 1].kind == "function" or is_verb(terms, place + 1)
    return terms[place].kind == "word" and ends


def _opens_plain_clause(terms: list[Term], place: int) -> bool:
    opening = terms[place : place + 7]
    return (
        opening[0].key in ("the", "it", "he", "she", "they")
        and len(opening) == 7
        and not any(term.certain for term in opening)
        and any(is_verb(opening, n) for n in range(1, 4))
    )
