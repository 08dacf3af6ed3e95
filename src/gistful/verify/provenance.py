"""Looks through the whole source for the terms of a claim that its best passages lack."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

from gistful.text import tokenize
from gistful.text.words import is_unspaced
from gistful.verify import numbers
from gistful.verify.index import Index, readings
from gistful.verify.lexicon import UNSEEN
from gistful.verify.terms import Term, key_of, plain, read_terms, run_around
from gistful.verify.wordlists import SAME_NAMES, entries, lists_for

_SAME_NAMES = entries(SAME_NAMES)
_PEOPLE_ENDINGS = ("ian", "ians", "an", "ans", "n", "ns", "ese", "i", "is")
_PLACE_ENDINGS = ("", "a", "e", "o", "y", "ia", "on")
_IMPLIED = {2: ("both", "pair", "couple", "duo", "twin", "double"), 3: ("trio", "triple")}


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a term comes from.

    `near`: the best passages. `elsewhere`: `sentence`, perhaps under another `key`. `rounded`: a
    number there. `new`: nowhere, which a paraphrase may explain. `unknown`: nowhere, and nothing can.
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
        dates = lists_for(index.language).dates
        spellings = [form for form, date in dates.items() if date == term.key]
        return _first_mention(index, spellings) or _UNKNOWN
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
    pieces = tokenize(term.text)
    if len(pieces) > 1 or term.value is None:  # "1, 700" in tokenized text, or 7.30 for 7:30
        spaced = r"\W{1,3}".join(map(re.escape, pieces))
        if origin := _at(index, rf"(?i)(?<!\w){spaced}(?!\d)"):
            return origin
    if origin := _hyphenated(index, terms, place) or _first_mention(
        index, _IMPLIED.get(term.value or 0, ())
    ):
        return origin
    if term.value and not (1900 <= term.value <= 2100 and term.text.isdigit()):
        before = [one.text.lower() for one in terms[max(place - 2, 0) : place]]
        hedge = "under" if before in (["less", "than"], ["fewer", "than"]) else "".join(before[-1:])
        for value, (sentence, key) in index.numbers.items():
            if numbers.rounds(term.value, value, hedge):
                return Origin("rounded", sentence, key)
    return _UNKNOWN if term.certain else _NEW


def _trace_name(index: Index, claim: str, terms: list[Term], place: int) -> Origin | None:
    """Find a name as initials, spelt out, abbreviated, inflected or as its people's."""
    term = terms[place]
    name = plain(term.text)
    run = [terms[one].text for one in run_around(terms, place, across=("of", "and", "for"))]
    words = [word for word in run if word.lower() not in ("of", "and", "for")]
    initials = [
        "".join(word[0] for word in words[first:last]).lower()
        for first in range(len(words))
        for last in range(first + 2, min(len(words), first + 5) + 1)
        if term.text in words[first:last]
    ]
    same = {_SAME_NAMES.get(one) for one in (name, *initials)}
    aliases = [alias for alias, entry in _SAME_NAMES.items() if entry in same]
    if origin := _first_mention(index, [alias for alias in aliases if alias != "us"]):
        return origin
    short = [name] if len(name) <= 6 and (term.text.isupper() or "." in term.text) else []
    for letters in (*short, *(alias for alias in aliases if len(alias) == 2)):
        spelt_out = r"\w*\.?[ -]?(?:(?:of|and|for|the|on) )*".join(map(re.escape, letters.upper()))
        if origin := _at(index, rf"\b{spelt_out}\w*|\b{_dotted(letters)}\b"):
            return origin
    for letters in initials:
        if origin := _at(index, rf"\b(?:{re.escape(letters.upper())}|(?i:{_dotted(letters)}))\b"):
            return origin
    if claim[term.end : term.end + 1] == "." and term.end + 1 < len(claim) and len(name) > 2:
        return _at(index, rf"\b{re.escape(term.text)}\w+")
    if index.language != "en" and len(name) > 4:
        root = re.escape(term.text[: max(4, len(name) - 2)])
        return _at(index, rf"\b{root}\w{{0,4}}\b")
    abbreviations = [
        name[:size] for size in range(3, 6) if name[:size] in index.source.tokens.vocabulary
    ]
    for abbreviation in abbreviations:
        if origin := _at(index, rf"\b{re.escape(abbreviation.title())}(?=\.,? [a-z]|\.,)"):
            return origin
    return _first_mention(index, list(_places_and_peoples(name)), exact=True)


def _places_and_peoples(name: str) -> Iterator[str]:
    """China for Chinese, Italian for Italy."""
    for old, new in ((_PEOPLE_ENDINGS, _PLACE_ENDINGS), (_PLACE_ENDINGS, _PEOPLE_ENDINGS)):
        for ending in old:
            if name.endswith(ending) and len(root := name.removesuffix(ending)) >= 4:
                yield from (root + other for other in new)


def _hyphenated(index: Index, terms: list[Term], place: int) -> Origin | None:
    """Find a word that only one of the two texts writes with a hyphen: G20, co-operate."""
    vocabulary = index.source.tokens.vocabulary
    for first, second in zip(
        terms[max(place - 1, 0) : place + 1], terms[max(place, 1) : place + 2], strict=False
    ):
        joined = (first.text + second.text).lower()
        if second.start - first.end <= 1 and first.text and second.text and joined in vocabulary:
            if "-" in (first.pause, second.pause) or second.start > first.end:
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
    if index.language != "en":  # elsewhere we cannot tell a misspelling from an inflection
        return False
    alike = [
        one
        for one in index.source.tokens.vocabulary
        if one[:2] == word[:2] or one[-3:] == word[-3:]
    ]
    if word.startswith(("un", "non", "re", "pre")) and any(
        word.endswith(one) and len(word) - len(one) <= 3 for one in alike
    ):
        return False
    cut_short = any(one.startswith(word) and len(one) > len(word) + 2 for one in alike)
    return cut_short or bool(get_close_matches(word, alike, n=1, cutoff=0.82))


def _first_mention(
    index: Index, words: "list[str] | tuple[str, ...]", exact: bool = False
) -> Origin | None:
    for word in words:
        if (not exact or word in index.source.tokens.vocabulary) and len(
            found := index.mentions(word)
        ):
            return Origin("elsewhere", int(found[0]), key_of(word, index.language))
    return None


def _at(index: Index, pattern: str) -> Origin | None:
    found = index.find(pattern)
    if found is None:
        return None
    return Origin(
        "elsewhere",
        found[0],
        next((term.key for term in read_terms(found[1], index.language)), None),
    )


def _dotted(letters: str) -> str:
    return r"\. ?".join(map(re.escape, letters))
