"""Whether a full stop belongs to the word before it."""

import re
from functools import lru_cache

import sentencex

from gistful.text.stopwords import stop_words
from gistful.text.words import encodable, word_set

# Never the last word of a sentence; titles only when they have a capital, as "30 ms" has not.
_LINKS = word_set("e.g i.e cf viz vs v p.s डॉ प्रो श्री")
_TITLES = word_set("""
    mr mrs ms dr drs prof messrs mme mlle rev hon pres gov govs sen sens rep reps gen col lt maj
    capt cmdr adm sgt cpl pfc pvt brig supt det insp atty fr sra srta mt ft
""")
# Abbreviations only when a number follows.
_BEFORE_NUMBERS = word_set("""
    no nos nr fig figs tab art sec sect ch chap p pp para ex ca c est min max mar sat sun wed apt
    ext ref refs op rs tel
""")
# sentencex's English list has words such as "ok" and "wash", which end sentences in lower case.
_ENGLISH = word_set("""
    al approx assn assoc ave blvd bros co corp dept dist div ed eds eq eqs esp esq etc excl govt hr
    hrs ibid inc incl intl jr lb lbs ltd mfg misc natl oz pl plc rd resp sp spp sq sr st ste univ
    abbr acct appt conc diam equiv govts orig prev qtr suppl temp
    vol vols yr yrs jan feb apr jun jul aug sep sept oct nov dec mon tue tues thu thur thurs fri ala
    ariz calif colo conn fla ga ind kan ky md mich minn mont neb nev okla tenn va vt wis wyo
""")
_STATES = word_set("Ark Del Ill La Mass Miss Mo Ore Pa Wash")
# In lower case after a stop, these suggest a hasty writer and not an abbreviation.
_SUBJECTS = word_set("i it we you he she they there this my but so")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.-?)+[^\W\d_]{1,2}")  # U.S, p.m, Ph.D, J.-P
_CLIPPED = re.compile(r"[A-Za-z]{1,3}|[A-Z][a-z]{3,4}|[b-df-hj-np-tv-xz]+")  # oz, Phys, tbsp
_LEADING = "\"'`“‘„«([{-—–"
_ORDINALS_TAKE_A_STOP = word_set("cs da de et fi hr hu is lv nb no pl sk sl sr tr")


def ends_sentence(word: str, next_word: str, language: str, cased: bool) -> bool:
    """Whether a full stop between two words ends a sentence. `cased`: the writer uses capitals."""
    word = word.lstrip(_LEADING)
    if _needs_next(word, next_word, cased):
        return False
    if _is_abbreviation(word, language, cased):
        return _opens_sentence(next_word, language) or (word == "etc" and next_word[:1].isupper())
    # A careful writer who goes on in lower case has used an abbreviation that no list has.
    if cased and next_word.islower():
        return language == "en" and (next_word in _SUBJECTS or not _CLIPPED.fullmatch(word))
    return True


@lru_cache(maxsize=20_000)
def is_plain_word(word: str, language: str) -> bool:
    """Whether a full stop after this word ends a sentence whatever capitalized word follows."""
    return word.split() == [word] and ends_sentence(word, "NAME", language, cased=False)


def ends_tokenized_sentence(word: str, next_word: str) -> bool:
    """The same for a stop with a space before it, which tokenizers seldom give an abbreviation."""
    return word != "al" and not _needs_next(word, next_word, cased=False)


def _needs_next(word: str, next_word: str, cased: bool) -> bool:
    lower = word.lower()
    if lower in _TITLES:
        return not cased or word.istitle() or (word.isupper() and next_word.isupper())
    return lower in _LINKS or (lower in _BEFORE_NUMBERS and next_word[:1].isdigit())


def _is_abbreviation(word: str, language: str, cased: bool) -> bool:
    if word.isdigit():
        return len(word) < 3 and language in _ORDINALS_TAKE_A_STOP
    if len(word) == 1 and word.lower() != word.upper():  # an initial
        return language != "en" or not cased or (word.isupper() and word != "I")
    if "." in word and _DOTTED.fullmatch(word):
        return True
    if language == "en":
        return word.lower() in _ENGLISH or word in _STATES
    return len(word) < 8 and _known_to_sentencex(word, language)


def _opens_sentence(word: str, language: str) -> bool:
    """A word such as "The" or "She" has no other reason for its capital."""
    return (
        word.istitle() and word.lower() in stop_words(language) and (len(word) > 1 or word in "AI")
    )


@lru_cache(maxsize=20_000)
def _known_to_sentencex(word: str, language: str) -> bool:
    return len(sentencex.segment(language, f"Xyzzy xyzzy {encodable(word)}. Xyzzy xyzzy")) == 1
