"""What the check compares: words, names, numbers and negations, however they are spelt."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from gistful.text import stem, stop_words
from gistful.verify import lexicon, numbers
from gistful.verify.lexicon import UNSEEN, Usage
from gistful.verify.wordlists import TITLES, lists_for

Kind = Literal[
    "word", "name", "number", "date", "unit", "negation", "pronoun", "speech", "function"
]
CONTENT = frozenset({"word", "name", "number", "date", "unit"})
_BRITISH = re.compile(r"(?<=\w{3})(is(?=(e|e[ds]|ing|ations?|ers?)$)|our(?=(s|ed|ing|ite|able)?$))")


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


@lru_cache(maxsize=50_000)
def look_up(word: str, language: str) -> tuple[str, Kind, Usage, float | None]:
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
    is_small = lower in stop_words(language) or form in ("be", "will", "can")
    if len(lower) <= 4 if lower in TITLES else is_small:  # "Mr" says nothing, "mayor" does
        return form, "function", UNSEEN, None
    key = root_of(lower, language)
    return key, "word", lexicon.english().usage(key) if language == "en" else UNSEEN, None


def key_of(word: str, language: str) -> str:
    return look_up(word, language)[0]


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
