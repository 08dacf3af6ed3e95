"""Reads a sentence into terms."""

import re
from functools import lru_cache
from itertools import pairwise

from gistful.text.words import UNSPACED
from gistful.verify import numbers
from gistful.verify.capitals import meaning_of_capitals, read_as_name
from gistful.verify.terms import Term, key_of, look_up, root_of
from gistful.verify.wordlists import DENIALS, TITLES, lists_for

_MARKS = "\u00ad\u0300-\u036f\u0591-\u05bd\u0610-\u061a\u064b-\u065f\u0900-\u0963\u0970-\u0dff"
_LETTER = rf"(?:[^\W_{UNSPACED}]|[{_MARKS}])"
_TERM = re.compile(
    rf"(?P<digits>{numbers.DIGITS})(?:(?:st|nd|rd|th|['’]?s|er|ème|e)\b)?"
    r"|(?P<word>(?:[A-Za-z]\.){2,}|[A-Za-z]\.[A-Za-z]\b|[Pp]er cent\b|[%°]"
    rf"|{_LETTER}+|ない|なかった|ません|なく|ไม่|[{UNSPACED}])"
    r"(?P<clitic> ?['’] ?(?:t|s|d|ll|re|ve|m)\b(?!['’]\w))?"
)
_CURRENCY = re.compile("[$£€₹¥]")
_PAUSE = re.compile(r"[,;:()\[\]!?—–，。；：、]|--|\.\s")
_QUOTE = re.compile(r"``|''|[\"“”„«»「」]|(?<!\S)[`'‘](?!\s)|(?<=[,.!?])['’]")
_NOT_NEGATING = re.compile(
    r"(?<=no)(\. ?\d| ?1\b)|\s(only|just|doubt|matter|nur|seulement)\b", re.IGNORECASE
)
_BRACKET = re.compile("-[lr][rs]b-", re.IGNORECASE)  # as tokenized corpora spell them
_MINUS = re.compile(r"(?<![^\s(])[-−](?=\d)")


def read_terms(text: str, language: str) -> list[Term]:
    text = _BRACKET.sub("  (  ", text)
    terms: list[Term] = []
    currency = None  # a sign that is read after its number
    quoted, end = False, 0
    for match in _TERM.finditer(text):
        between, end = text[end : match.start()], match.end()
        pause = "" if terms else "^"
        sign = None
        if between != " ":
            quoted ^= len(_QUOTE.findall(between)) % 2 == 1
            sign = _CURRENCY.search(between)
            if terms and (mark := _PAUSE.search(between)) and not _is_abbreviation(terms[-1], mark):
                pause = mark[0] if mark[0] in ",:" else ";"

        term = _number(match, language) if match["digits"] else _word(match, language)
        if terms and _extend_number(terms[-1], term, text, language, money=bool(currency)):
            continue
        if sign and not match["digits"]:  # 5 €
            currency = _currency(sign[0], match.start(), language)
        if currency:
            terms.append(currency)
        currency = _currency(sign[0], end, language) if sign and match["digits"] else None
        term.pause, term.quoted = pause, quoted
        terms.append(term)
        if match["clitic"] and match["clitic"][-1] == "t" and term.kind != "negation":
            terms.append(Term(match["clitic"], match.start("clitic"), "not", "negation"))
    if not currency and (sign := _CURRENCY.search(text, end)):
        currency = _currency(sign[0], end, language)
    if currency:
        terms.append(currency)
    _read_in_context(terms, text, language)
    _put_months_first(terms)
    return terms


def _is_abbreviation(term: Term, mark: re.Match[str]) -> bool:
    return mark[0][0] == "." and len(term.text) <= 4 and term.text[:1].isupper()


def _currency(sign: str, place: int, language: str) -> Term:
    return Term("", place, root_of(sign, language), "unit")


def _number(match: re.Match[str], language: str) -> Term:
    value = numbers.value_of(match["digits"], language)
    if value and match.start() > 1 and _MINUS.match(match.string, match.start() - 1):
        value = -value
    key = match["digits"] if value is None else numbers.key_of(value)
    return Term(match[0], match.start(), key, "number", certain=True, value=value)


def _word(match: re.Match[str], language: str) -> Term:
    word = match["word"]
    if match["clitic"] and match["clitic"][-1] == "t" and len(word) > 1:
        word = word[:-1]  # the n of n't
    key, kind, usage, value = look_up(word, language)
    certain = kind == "date" or (value is not None and value > 1 and word.isascii())
    return Term(word, match.start(), key, kind, usage, certain=certain, value=value)


def _extend_number(last: Term, term: Term, text: str, language: str, money: bool) -> bool:
    """Take `term` into the number before it if it is part of it: 5m, 5 million, twenty-five."""
    if last.value is None or term.text[0].isdigit():
        return False
    between, word = text[last.end : term.start], term.text.lower()
    if between not in ("", " ", "-", " - ", "\u00a0"):
        return False
    in_digits = last.text[-1].isdigit()
    scale = numbers.SCALES.get(word)
    if in_digits and (len(word) > 1 or money or (not between and word != "b")):
        scale = scale or numbers.SCALE_SUFFIXES.get(word)
    if scale:
        value = last.value * scale
    elif word in numbers.FRACTIONS and not in_digits:
        value = last.value / numbers.FRACTIONS[word]
    elif term.value is not None and not in_digits:
        value = numbers.continued(last.value, term.value) or 0
    else:
        return False
    if value:
        last.text, last.certain = text[last.start : term.end], True
        last.key, last.value = numbers.key_of(value), value
    return bool(value)


def _read_in_context(terms: list[Term], text: str, language: str) -> None:
    """Settle what only a word's neighbours and capitals can: names, units, "may" and "second"."""
    lists = lists_for(language)
    denials = _denials(language)
    capitals = meaning_of_capitals(terms, language)
    for place, term in enumerate(terms):
        before = terms[place - 1] if place else None
        after = terms[place + 1] if place + 1 < len(terms) else None
        word = term.text.lower()
        term.denies = term.key in denials
        if before and before.kind == "number" and not term.pause and word in lists.units:
            term.key, term.kind = root_of(lists.units[word], language), "unit"
            term.value, term.certain = None, False
        elif term.kind == "negation" and _NOT_NEGATING.match(text, term.end) and word != "n":
            term.key, term.kind = word, "function"
        elif term.kind == "date" and word in ("may", "march", "jan"):
            beside = (None if term.pause else before, None if after and after.pause else after)
            by_number = any(one and one.text[:1].isdigit() for one in beside)
            marked = term.text[0].isupper() and place > 0 and capitals != "style"
            if not (marked or (by_number and capitals != "names") or _after_preposition(before)):
                term.key, term.kind = ("might", "function") if word == "may" else (word, "word")
                term.certain = False
        elif term.kind == "name":  # US, WHO or IT, which in a line of capitals may be pronouns
            term.certain = not text.isupper()
        elif term.kind in ("word", "function") and word not in TITLES:
            read_as_name(term, before, after, capitals, language)


def _put_months_first(terms: list[Term]) -> None:
    """So that 14 November matches November 14."""
    for place, (day, month) in enumerate(list(pairwise(terms))):
        is_day = day.text[:1].isdigit() and 1 <= (day.value or 0) <= 31
        if is_day and month.kind == "date" and not month.pause and not month.key.endswith("day"):
            terms[place : place + 2] = month, day
            month.pause, day.pause = day.pause, ""


def _after_preposition(before: Term | None) -> bool:
    return before is not None and before.key in ("in", "since", "until", "last", "next", "by")


@lru_cache(maxsize=128)
def _denials(language: str) -> frozenset[str]:
    return frozenset(key_of(word, language) for word in DENIALS.split() if language == "en")
