"""A sentence as the check reads it: words, names, numbers and negations, however they are spelt."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from gistful.text import stem, stop_words
from gistful.text.words import UNSPACED
from gistful.verify import lexicon, numbers
from gistful.verify.lexicon import UNSEEN, Usage
from gistful.verify.wordlists import DENIALS, TITLES, lists_for

Kind = Literal[
    "word", "name", "number", "date", "unit", "negation", "pronoun", "speech", "function"
]
CONTENT = frozenset({"word", "name", "number", "date", "unit"})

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
_BRITISH = re.compile(r"(?<=\w{3})(is(?=(e|e[ds]|ing|ations?|ers?)$)|our(?=(s|ed|ing|ite|able)?$))")
_MINUS = re.compile(r"(?<![^\s(])[-−](?=\d)")
_NOUNS_CAPITALIZED = {"de", "lb"}


@dataclass(slots=True)
class Term:
    """A word, or a whole number. Terms with the same `key` say the same thing."""

    text: str
    start: int
    key: str
    kind: Kind
    usage: Usage = UNSEEN
    pause: str = ""  # the punctuation before it; "^" at the start of a sentence
    quoted: bool = False
    certain: bool = False  # a name, number or date beyond doubt
    value: float | None = None
    denies: bool = False  # it negates what follows, as "refused" does

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def read_terms(text: str, language: str) -> list[Term]:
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
    return terms


def key_of(word: str, language: str) -> str:
    return _look_up(word, language)[0]


def root_of(word: str, language: str) -> str:
    """What a lower-case word shares with its other forms and spellings."""
    lists = lists_for(language)
    word = lists.forms.get(word, word)
    if len(word) > 1 or not word.isalpha():
        word = lists.units.get(word, word)
    if language == "en":
        word = _BRITISH.sub(lambda ending: "iz" if ending[0] == "is" else "or", word)
    return plain(stem([word], language)[0])


def plain(word: str) -> str:
    """Lower case, without stops or the accents of Latin letters."""
    word = word.lower().replace(".", "")
    if word.isascii():
        return word
    bare = re.sub("(?<=[a-z])[\u0300-\u036f]+|\u00ad", "", unicodedata.normalize("NFKD", word))
    return unicodedata.normalize("NFC", bare)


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
    key, kind, usage, value = _look_up(word, language)
    certain = kind == "date" or (value is not None and value > 1 and word.isascii())
    return Term(word, match.start(), key, kind, usage, certain=certain, value=value)


@lru_cache(maxsize=50_000)
def _look_up(word: str, language: str) -> tuple[str, Kind, Usage, float | None]:
    """What a word is, as far as that can be told without its sentence."""
    lists = lists_for(language)
    lower = unicodedata.normalize("NFKC", word).lower().replace(".", "").replace(" ", "")
    if lower in lists.negations or (lower == "n" and language == "en"):
        return "not", "negation", UNSEEN, None
    value = numbers.number_words(language).get(lower, numbers.SCALES.get(lower))
    if value is not None:
        return numbers.key_of(value), "number", UNSEEN, value
    if word in ("US", "U.S.", "U.S", "u.s.", "u.s", "U.s.", "WHO", "IT"):
        return lower.upper(), "name", UNSEEN, None
    listed: dict[Kind, dict[str, str]]
    listed = {"pronoun": lists.pronouns, "speech": lists.speech, "date": lists.dates}
    for kind, entries in listed.items():
        if lower in entries:
            return entries[lower], kind, UNSEEN, None
    form = lists.forms.get(lower, lower)
    if lower in stop_words(language) or form in ("be", "will", "can") or lower in TITLES:
        if lower not in TITLES or len(lower) <= 4:
            return form, "function", UNSEEN, None
    key = root_of(lower, language)
    return key, "word", lexicon.english().usage(key) if language == "en" else UNSEEN, None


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
    capitals = _meaning_of_capitals(terms, language)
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
            by_number = any(one and one.text[:1].isdigit() for one in (before, after))
            marked = term.text[0].isupper() and place > 0 and capitals != "style"
            if not (marked or (by_number and capitals != "names") or _after_preposition(before)):
                term.kind, term.certain = "function" if word == "may" else "word", False
        elif term.kind == "name":  # US, WHO or IT, which in a line of capitals may be pronouns
            term.certain = not text.isupper()
        elif term.kind in ("word", "function") and word not in TITLES:
            _read_as_name(term, before, after, capitals, language)


def _after_preposition(before: Term | None) -> bool:
    return before is not None and before.key in ("in", "since", "until", "last", "next", "by")


@lru_cache(maxsize=128)
def _denials(language: str) -> frozenset[str]:
    return frozenset(key_of(word, language) for word in DENIALS.split() if language == "en")


_Capitals = Literal["names", "style", "none"]


def _meaning_of_capitals(terms: list[Term], language: str) -> _Capitals:
    """Whether capitals within this sentence mark names, are a title's style, or are not used."""
    words = [term for term in terms[1:] if term.kind in ("word", "speech") and len(term.text) > 3]
    capitalized = [term for term in words if term.text[0].isupper()]
    if not any(term.text[:1].isupper() and term.kind != "pronoun" for term in terms[1:]):
        return "none"
    if language == "en":
        common = sum(
            t.kind == "speech" or t.usage.capitalized < 5 < t.usage.frequency + 5
            for t in capitalized
        )
        is_style = common >= 1 and len(capitalized) >= 0.85 * len(words)
    else:
        is_style = len(capitalized) == len(words) > 3 and language not in _NOUNS_CAPITALIZED
    return "style" if is_style else "names"


def _read_as_name(
    term: Term, before: Term | None, after: Term | None, capitals: _Capitals, language: str
) -> None:
    text = term.text
    capital = text[:1].isupper()
    if len(text) < 2 or not (capital or capitals == "none" or not text.islower()):
        return
    opens = term.pause in ("^", ":", ";") or (before is not None and term.quoted > before.quoted)
    marked = capital and not opens and capitals == "names"
    if language in _NOUNS_CAPITALIZED and text[1:].islower():
        # Every noun has a capital, so only two in a row, or one that speaks, mark a name.
        beside = [
            one
            for one, gap in ((before, term.pause), (after, after and after.pause))
            if one and not gap
        ]
        paired = [one for one in beside if one.kind in ("word", "name") and one.text[0].isupper()]
        speaks = before is not None and before.kind == "speech"
        if capital and term.kind == "word" and (paired or speaks):
            term.kind = "name"
            term.certain = not opens and all(one.pause != "^" for one in paired)
        return
    if term.kind == "function":
        if marked and language != "en" and len(text) > 3:
            term.kind = "name"
    elif marked or (capitals != "style" and text[1:] != text[1:].lower()):
        term.kind, term.certain = "name", True
    elif language != "en":
        if capital and after and after.text[:1].isupper() and capitals == "names":
            term.kind = "name"
    elif term.usage.capitalized >= 7 or term.usage is UNSEEN:
        term.kind = "name"
        term.certain = term.usage.capitalized == 9 or (capital and term.usage is UNSEEN)


def run_around(terms: list[Term], place: int, across: tuple[str, ...] = ()) -> range:
    """The places of the whole name that a term is part of, which may hold the words `across`."""

    def joined(left: int) -> bool:
        pair = terms[left : left + 2]
        return not pair[1].pause and all(one.kind == "name" or one.key in across for one in pair)

    first = last = place
    while first > 0 and joined(first - 1):
        first -= 1
    while last + 1 < len(terms) and joined(last):
        last += 1
    return range(first, last + 1)
