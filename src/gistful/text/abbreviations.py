"""Whether a full stop belongs to the word before it."""

import re
from functools import lru_cache

import sentencex

from gistful.text.stemming import stop_words
from gistful.text.words import encodable

# Never the last word of a sentence.
_TITLES = frozenset(
    ["mr", "mrs", "ms", "dr", "drs", "prof", "messrs", "mme", "mlle", "rev", "hon", "pres", "gov", "govs", "sen", "sens", "rep", "reps", "gen", "col", "lt", "maj", "capt", "cmdr", "adm", "sgt", "cpl", "pfc", "pvt", "brig", "supt", "det", "insp", "atty", "fr", "sra", "srta", "mt", "ft", "e.g", "i.e", "cf", "viz", "vs", "v", "p.s", "डॉ", "प्रो", "श्री"]
)
# Abbreviations only when a number follows.
_BEFORE_NUMBERS = frozenset(
    ["no", "nos", "nr", "fig", "figs", "tab", "art", "sec", "sect", "ch", "chap", "p", "pp", "para", "ex", "ca", "c", "est", "min", "max", "mar", "sat", "sun", "wed", "apt", "ext", "ref", "refs", "op", "rs", "tel"]
)
# sentencex's English list has words such as "ok" and "wash", which end sentences in lower case.
_ENGLISH = frozenset(
    ["al", "approx", "assn", "assoc", "ave", "blvd", "bros", "co", "corp", "dept", "dist", "div", "ed", "eds", "eq", "eqs", "esp", "esq", "etc", "excl", "govt", "hr", "hrs", "ibid", "inc", "incl", "intl", "jr", "lb", "lbs", "ltd", "mfg", "misc", "natl", "oz", "pl", "plc", "rd", "resp", "sp", "spp", "sq", "sr", "st", "ste", "univ", "vol", "vols", "yr", "yrs", "jan", "feb", "apr", "jun", "jul", "aug", "sep", "sept", "oct", "nov", "dec", "mon", "tue", "tues", "thu", "thur", "thurs", "fri", "ala", "ariz", "calif", "colo", "conn", "fla", "ga", "ind", "kan", "ky", "md", "mich", "minn", "mont", "neb", "nev", "okla", "tenn", "va", "vt", "wis", "wyo"]
)
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.-?)+[^\W\d_]{1,2}")  # U.S, p.m, Ph.D, J.-P
_LEADING = "\"'`“‘„«([{-—–"
_ORDINALS_TAKE_A_STOP = frozenset(["cs", "da", "de", "et", "fi", "hr", "hu", "is", "lv", "nb", "no", "pl", "sk", "sl", "sr", "tr"])


def ends_sentence(word: str, next_word: str, language: str, cased: bool) -> bool:
    """Whether a full stop between two words ends a sentence. `cased`: the writer uses capitals."""
    word = word.lstrip(_LEADING)
    lower = word.lower()
    if lower in _TITLES and not (word.isupper() and next_word.istitle() and len(word) == 2):
        return False
    if lower in _BEFORE_NUMBERS and next_word[:1].isdigit():
        return False
    if word.isdigit() and len(word) < 3 and language in _ORDINALS_TAKE_A_STOP:
        return _opens_sentence(next_word, language)
    if len(word) == 1 and word.isalpha() and word.lower() != word.upper():
        is_initial = word != "I" and (word.isupper() or not cased or language != "en")
        return _opens_sentence(next_word, language) if is_initial else next_word[:1].isupper()
    if ("." in word and _DOTTED.fullmatch(word)) or _is_abbreviation(word, language):
        return _opens_sentence(next_word, language) or (lower == "etc" and next_word[:1].isupper())
    # A careful writer who goes on in lower case has used an abbreviation that no list has.
    is_short = len(word) < 4 and word.isalpha() and lower not in stop_words(language)
    return not (cased and next_word.islower() and (is_short or language != "en"))


def _opens_sentence(word: str, language: str) -> bool:
    """A word such as "The" or "She" has no other reason for its capital."""
    return (
        word.istitle() and word.lower() in stop_words(language) and (len(word) > 1 or word in "AI")
    )


def _is_abbreviation(word: str, language: str) -> bool:
    if language == "en":
        return word.lower() in _ENGLISH
    return len(word) < 8 and not word.isdigit() and _known_to_sentencex(word, language)


@lru_cache(maxsize=20_000)
def _known_to_sentencex(word: str, language: str) -> bool:
    return len(sentencex.segment(language, f"Xyzzy xyzzy {encodable(word)}. Xyzzy xyzzy")) == 1
