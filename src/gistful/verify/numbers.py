"""The value of a number, however it is written."""

import re
from functools import lru_cache

# 0 to 20, then the tens to 90. A dash holds the place of a word that usually means something else.
_COUNTING = {
    "de": "null eins zwei/beide/beiden drei vier fünf sechs sieben acht neun zehn elf zwölf "
    "dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn zwanzig dreißig vierzig "
    "fünfzig sechzig siebzig achtzig neunzig",
    "en": "zero/nil one/first two/second/twice three/third/thirds four/fourth five/fifth/fifths "
    "six/sixth seven/seventh eight/eighth nine/ninth ten/tenth eleven/eleventh twelve/twelfth "
    "thirteen/thirteenth fourteen/fourteenth fifteen/fifteenth sixteen/sixteenth "
    "seventeen/seventeenth eighteen/eighteenth nineteen/nineteenth twenty/twentieth/twenties "
    "thirty/thirtieth/thirties forty/forties fifty/fifties sixty/sixties seventy/seventies "
    "eighty/eighties ninety/nineties",
    "es": "cero - dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince "
    "dieciséis diecisiete dieciocho diecinueve veinte treinta cuarenta cincuenta sesenta "
    "setenta ochenta noventa",
    "fr": "zéro - deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze "
    "seize - - - vingt trente quarante cinquante soixante",
    "it": "zero - due tre quattro cinque sei sette otto nove dieci undici dodici tredici "
    "quattordici quindici sedici diciassette diciotto diciannove venti trenta quaranta cinquanta",
    "nl": "nul één twee drie vier vijf zes zeven acht negen tien elf twaalf dertien veertien "
    "vijftien zestien zeventien achttien negentien twintig dertig veertig vijftig",
    "pt": "zero - dois/duas três quatro cinco seis sete oito nove dez onze doze treze catorze "
    "quinze dezesseis dezessete dezoito dezenove vinte trinta quarenta cinquenta",
    "ru": "ноль - два/две/двух три/трех/трёх четыре/четырех пять/пяти шесть/шести семь/семи "
    "восемь/восьми девять/девяти десять/десяти",
    "zh": "零 - 二/两/兩 三 四 五 六 七 八 九 十",
}
_COUNTING["ja"] = _COUNTING["zh"]

_SCALE_WORDS = {
    12: "dozen",
    1e2: "hundred hundert 百",
    1e3: "thousand tausend mille duizend тысяч тысячи тыс 千",
    1e4: "万 萬",
    1e5: "lakh",
    1e6: "million millionen mio millón millones milione milioni miljoen milhão milhões "
    "миллион миллиона миллионов млн",
    1e7: "crore",
    1e8: "亿 億",
    1e9: "billion milliarde milliarden mrd milliard miliardo miliardi miljard bilhão bilhões "
    "миллиард миллиарда миллиардов млрд",
    1e12: "trillion",
}
SCALES = {word: scale for scale, words in _SCALE_WORDS.items() for word in words.split()}
"""Words that multiply the number before them, or stand for one alone."""

SCALE_SUFFIXES = {
    **{f"{word}s": SCALES[word] for word in ("million", "milliard", "billion", "lakh", "crore")},
    **{"k": 1e3, "m": 1e6, "mn": 1e6, "mln": 1e6, "mil": 1e6, "cr": 1e7},
    **{"b": 1e9, "bn": 1e9, "bln": 1e9, "tn": 1e12, "trn": 1e12},
}
"""Scales only after digits; those of one letter, only right after them or in a sum of money."""

FRACTIONS = {"thirds": 3, "quarters": 4, "fifths": 5, "eighths": 8, "tenths": 10}

DIGITS = r"\d{1,3}(?:[ \u00a0\u202f\u2009]\d{3})+(?:,\d+)?(?![\d.,]?\d)|\d+(?:[.,]\d+)*"
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d+)?")
_GROUPED_BY_STOPS = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?")
_DECIMAL_POINT_LANGUAGES = {"en", "zh", "ja", "ko", "hi", "he", "th", "ar"}


@lru_cache(maxsize=128)
def number_words(language: str) -> dict[str, float]:
    values = [*range(21), *range(30, 100, 10)]
    listed = zip(_COUNTING.get(language, "").split(), values, strict=False)
    return {word: value for words, value in listed for word in words.split("/") if word != "-"}


def value_of(digits: str, language: str) -> float | None:
    """None for what is not one quantity, such as 1.2.3."""
    digits = "".join(digits.split())
    if language not in _DECIMAL_POINT_LANGUAGES and _GROUPED_BY_STOPS.fullmatch(digits):
        digits = digits.replace(".", "")
    elif language in _DECIMAL_POINT_LANGUAGES and _GROUPED.fullmatch(digits):
        digits = digits.replace(",", "")
    try:
        return float(digits.replace(",", ".")) if len(digits) < 16 else None
    except ValueError:
        return None


def continued(value: float, word: float) -> float | None:
    """A number with one more of its words read: twenty, five; two hundred, fifty. None if apart."""
    if value >= 20 and value % 10 == 0 and 0 < word < (10 if value % 100 else 100):
        return value + word
    return None


def key_of(value: float) -> str:
    return f"{value:.15g}"


def rounds(rough: float, exact: float, hedge: str) -> bool:
    """Whether `rough`, after a word such as "nearly" or none, is a fair rounding of `exact`."""
    if not rough or _precision(exact) >= _precision(rough):
        return False
    step, error = _precision(rough), rough - exact
    if hedge in ("over", "than", "least", "above"):
        return -min(step, 0.2 * rough) < error < 0
    if hedge in ("nearly", "almost", "under"):
        return 0 < error < min(step, 0.12 * rough)
    if hedge in ("about", "around", "roughly", "approximately", "some"):
        return abs(error) <= min(step / 2, 0.12 * rough)
    return rough >= 1e5 and abs(error) <= min(step / 2, 0.02 * rough)


def _precision(value: float) -> float:
    """The place of a number's last digit that is not zero."""
    digits, _, exponent = f"{value:.12e}".partition("e")
    return float(10.0 ** (int(exponent) - len(digits.rstrip("0")) + 2))
