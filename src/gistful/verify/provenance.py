"""Looks through the whole source for the terms of a claim that its best passages lack."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import pairwise
from typing import Literal

from gistful.text import tokenize
from gistful.text.words import is_unspaced
from gistful.verify import numbers
from gistful.verify.index import Index, readings
from gistful.verify.lexicon import UNSEEN
from gistful.verify.reading import read_terms
from gistful.verify.terms import Term, key_of, plain, run_around
from gistful.verify.wordlists import SAME_NAMES, entries, lists_for

_SAME_NAMES = entries(SAME_NAMES)
_PEOPLE_ENDINGS = ("ian", "ians", "an", "ans", "n", "ns", "ese", "i", "is")
_PLACE_ENDINGS = ("", "a", "e", "o", "y", "ia", "on")
_PREFIXES = ("un", "non", "re", "pre", "mis", "anti")
_IMPLIED: dict[float, tuple[str, ...]] = {
    2: ("both", "pair", "couple", "duo", "twin", "double"),
    3: ("trio", "triple"),
}


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a term comes from.

    `near`: the best passages. `elsewhere`: `sentence`, perhaps under another `key`. `rounded`: a
    number there. `new`: nowhere, as in a paraphrase. `unknown`: nowhere, and no paraphrase.
    """

    status: Literal["near", "elsewhere", "rounded", "new", "unknown"]
    sentence: int | None = None
    key: str | None = None


NEAR, _NEW, _UNKNOWN = Origin("near"), Origin("new"), Origin("unknown")


def trace(index: Index, claim: str, terms: list[Term], place: int) -> Origin:
    term = terms[place]
    if term.kind == "number":
        return _trace_number(index, terms, place)
    if term.kind == "date":
        return _trace_date(index, term)
    if term.kind not in ("word", "name"):
        return _NEW
    if is_unspaced(term.text):
        return _at(index, re.escape(term.text)) or _NEW
    if term.key != "US" and len(found := index.mentions(term.text)) and "." not in term.text:
        return Origin("elsewhere", int(found[0]) if term.kind == "name" else None)
    if term.kind == "name" and (origin := _trace_name(index, claim, terms, place)):
        return origin
    if term.usage is UNSEEN or term.certain:
        if origin := _hyphenated(index, terms, place):
            return origin
        if term.certain or _is_garbled(index, term.text.lower()):
            return _UNKNOWN
    return _NEW


def _trace_number(index: Index, terms: list[Term], place: int) -> Origin:
    term = terms[place]
    for value in readings(terms, place):
        if value in index.numbers:
            return Origin("elsewhere", *index.numbers[value])
    if term.value and -term.value in index.numbers:  # "fell 5%" for "-5%", if the context agrees
        return Origin("elsewhere", index.numbers[-term.value][0])
    if origin := _as_metres(index, terms, place):
        return origin
    pieces = tokenize(term.text)
    if len(pieces) > 1 or term.value is None:  # "1, 700" in tokenized text, or 7.30 for 7:30
        spaced = r"\W{1,3}".join(map(re.escape, pieces))
        if origin := _at(index, rf"(?i)(?<!\w){spaced}(?!\d)"):
            return origin
    implied = _IMPLIED.get(term.value or 0, ())
    if origin := _hyphenated(index, terms, place) or _first_mention(index, implied):
        return origin
    if term.value and not (1900 <= term.value <= 2100 and term.text.isdigit()):
        before = [one.text.lower() for one in terms[max(place - 2, 0) : place]]
        hedge = "under" if before in (["less", "than"], ["fewer", "than"]) else "".join(before[-1:])
        for value, (sentence, key) in index.numbers.items():
            if numbers.rounds(term.value, value, hedge):
                return Origin("rounded", sentence, key)
    return _UNKNOWN if term.certain else _NEW


def _as_metres(index: Index, terms: list[Term], place: int) -> Origin | None:
    """100m is read as millions, but is a length if the other text says 100 metres."""
    digits = re.escape(terms[place].text.lower().removesuffix("m"))
    unit = [term.key for term in terms[place + 1 : place + 2] if term.kind == "unit"]
    if terms[place].text.lower().endswith("m") and not unit:
        return _at(index, rf"(?<![\d.,]){digits}[ -](metre|meter|m\b)")
    if unit == [key_of("metre", index.language)]:
        return _at(index, rf"(?<![\d.,$£€]){digits}m\b")
    return None


def _trace_date(index: Index, term: Term) -> Origin:
    """The source's "may" and "march" count only where they are months."""
    spellings = [form for form, date in lists_for(index.language).dates.items() if date == term.key]
    for spelling in spellings:
        for sentence in index.mentions(spelling).tolist():
            if any(one.kind == "date" and one.key == term.key for one in index.terms(sentence)):
                return Origin("elsewhere", sentence)
    return _UNKNOWN


def _trace_name(index: Index, claim: str, terms: list[Term], place: int) -> Origin | None:
    """Find a name under another, as initials, spelt out, abbreviated, inflected or a people's."""
    term = terms[place]
    name, initials = plain(term.text), _initials(terms, place)
    same = {_SAME_NAMES.get(one) for one in (name, *initials)}
    aliases = [alias for alias, entry in _SAME_NAMES.items() if entry in same]
    vocabulary = index.source.tokens.vocabulary
    others = (one for one in (*aliases, *_places_and_peoples(name)) if one != "us")
    if origin := _first_mention(index, filter(vocabulary.__contains__, others)):
        return origin

    acronyms = [alias for alias in aliases if len(alias) == 2]
    if len(name) <= 6 and (term.text.isupper() or "." in term.text):
        acronyms.insert(0, name)
    patterns = [rf"\b{_spelt_out(one)}|\b{_dotted(one)}\b" for one in acronyms]
    if not index.capitalizes_names:  # then only long words are taken to spell out initials
        spelt = (r"\w{3,} ".join(map(re.escape, one)) for one in acronyms)
        patterns += [rf"(?i)\b{one}\w{{3,}}" for one in spelt]
    patterns += [
        rf"\b(?:{re.escape(one.upper())}|(?i:{_dotted(one)}))\b"
        for one in initials
        if one in vocabulary or vocabulary.keys() >= set(one)
    ]
    if claim[term.end : term.end + 2] in (". ", ".,") and len(name) > 2:  # Calif.
        patterns.append(rf"\b{re.escape(term.text)}\w+")
    short = [name[:size].title() for size in range(3, 6) if name[:size] in vocabulary]
    patterns += [rf"\b{re.escape(one)}(?=\.,? [a-z]|\.,)" for one in short]
    if index.language != "en" and len(name) > 4:  # with another ending
        patterns.append(rf"\b{re.escape(term.text[: max(4, len(name) - 2)])}\w{{0,4}}\b")
    return next(filter(None, (_at(index, pattern) for pattern in patterns)), None)


def _initials(terms: list[Term], place: int) -> list[str]:
    """Those of each stretch of two to five words of a name that takes in this term."""
    run = run_around(terms, place, across=("of", "and", "for"))
    words = [one for one in run if terms[one].kind == "name" and abs(one - place) < 8]
    stretches = (words[first : first + size] for first in range(len(words)) for size in range(2, 6))
    initials = (
        "".join(terms[one].text[0] for one in stretch).lower()
        for stretch in stretches
        if place in stretch and len(stretch) > 1
    )
    return list(dict.fromkeys(initials))


def _spelt_out(letters: str) -> str:
    rest_of_word = r"\w*\.?[ -]?(?:(?:of|and|for|the|on) )*"
    return rest_of_word.join(map(re.escape, letters.upper())) + r"\w*"


def _places_and_peoples(name: str) -> Iterator[str]:
    """China for Chinese, Italian for Italy."""
    for old, new in ((_PEOPLE_ENDINGS, _PLACE_ENDINGS), (_PLACE_ENDINGS, _PEOPLE_ENDINGS)):
        for ending in old:
            if name.endswith(ending) and len(root := name.removesuffix(ending)) >= 4:
                yield from (root + other for other in new)


def _hyphenated(index: Index, terms: list[Term], place: int) -> Origin | None:
    """Find a word that only one of the two texts writes with a hyphen: G20, co-operate."""
    for first, second in pairwise(terms[max(place - 1, 0) : place + 2]):
        joined = (first.text + second.text).lower()
        is_split = first.text and second.text and second.start == first.end + 1
        if is_split and joined in index.source.tokens.vocabulary:
            return _first_mention(index, [joined])
    return _in_two(index, terms[place].text.lower(), "(?:-| - |['’&/])")


def _in_two(index: Index, word: str, joint: str) -> Origin | None:
    vocabulary = index.source.tokens.vocabulary
    for cut in range(1, min(len(word), 30)):
        if word[:cut] in vocabulary and word[cut:] in vocabulary:
            pattern = rf"(?i)\b{re.escape(word[:cut])}{joint}{re.escape(word[cut:])}\b"
            if origin := _at(index, pattern):
                return origin
    return None


def _is_garbled(index: Index, word: str) -> bool:
    """Whether an unfamiliar word is two of the source's run together, or one of them mangled."""
    if len(word) < 5 or not word.isalpha():
        return False
    if _in_two(index, word, r"[,.]? "):
        return True
    vocabulary = index.source.tokens.vocabulary
    is_derived = any(word.removeprefix(prefix) in vocabulary for prefix in _PREFIXES)
    if is_derived or index.language != "en":  # elsewhere, an inflection would look the same
        return False
    alike = [one for one in vocabulary if one[:2] == word[:2] or one[-3:] == word[-3:]]
    cut_short = any(one.startswith(word) and len(one) > len(word) + 2 for one in alike)
    return cut_short or bool(get_close_matches(word, alike, n=1, cutoff=0.82))


def _first_mention(index: Index, words: Iterable[str]) -> Origin | None:
    for word in words:
        if len(found := index.mentions(word)):
            return Origin("elsewhere", int(found[0]), key_of(word, index.language))
    return None


def _at(index: Index, pattern: str) -> Origin | None:
    found = index.find(pattern)
    if found is None:
        return None
    sentence, text = found
    keys = (term.key for term in read_terms(text, index.language))
    return Origin("elsewhere", sentence, next(keys, None))


def _dotted(letters: str) -> str:
    return r"\. ?".join(map(re.escape, letters))
