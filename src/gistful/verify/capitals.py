"""Tells names from other words, by their capitals and, in English, by their usual spelling."""

from typing import Literal

from gistful.verify.lexicon import UNSEEN
from gistful.verify.terms import Term

Capitals = Literal["names", "style", "none"]

_NOUNS_CAPITALIZED = {"de", "lb"}
_USUALLY, _ALWAYS = 7, 9  # tenths of a word's uses


def meaning_of_capitals(terms: list[Term], language: str) -> Capitals:
    """Whether capitals within this sentence mark names, are a title's style, or are not used."""
    if not any(term.text[:1].isupper() and term.kind != "pronoun" for term in terms[1:]):
        return "none"
    words = [term for term in terms[1:] if term.kind in ("word", "speech") and len(term.text) > 3]
    capitalized = [term for term in words if term.text[0].isupper()]
    if language == "en":
        is_style = any(map(_is_common, capitalized)) and len(capitalized) >= 0.85 * len(words)
    else:
        is_style = len(capitalized) == len(words) > 3 and language not in _NOUNS_CAPITALIZED
    return "style" if is_style else "names"


def read_as_name(
    term: Term, before: Term | None, after: Term | None, capitals: Capitals, language: str
) -> None:
    """Make a word a name if it is written as one."""
    text, usage = term.text, term.usage
    capital = text[:1].isupper()
    if len(text) < 2 or (text.islower() and capitals != "none"):
        return
    opens = term.pause in ("^", ":", ";") or (before is not None and term.quoted > before.quoted)
    marked = capital and not opens and capitals == "names"
    if language in _NOUNS_CAPITALIZED and text[1:].islower():
        if capital and term.kind == "word":
            _read_among_nouns(term, before, after, opens)
    elif term.kind == "function":
        if marked and language != "en" and len(text) > 3:  # other stop lists hold some names
            term.kind = "name"
    elif marked or (capitals != "style" and text[1:] != text[1:].lower()):
        term.kind, term.certain = "name", True
    elif language != "en":
        if capital and after and after.text[:1].isupper() and capitals == "names":
            term.kind = "name"
    elif usage.capitalized >= _USUALLY or usage is UNSEEN:
        term.kind = "name"
        term.certain = usage.capitalized == _ALWAYS or (capital and usage is UNSEEN)


def _read_among_nouns(term: Term, before: Term | None, after: Term | None, opens: bool) -> None:
    """Where every noun has a capital, only two in a row, or one that speaks, mark a name."""
    beside = [None if term.pause else before, None if after and after.pause else after]
    paired = [
        one for one in beside if one and one.kind in ("word", "name") and one.text[0].isupper()
    ]
    if paired or (before and before.kind == "speech"):
        term.kind = "name"
        term.certain = not opens and all(one.pause != "^" for one in paired)


def _is_common(term: Term) -> bool:
    return term.kind == "speech" or (term.usage is not UNSEEN and term.usage.capitalized < 5)
