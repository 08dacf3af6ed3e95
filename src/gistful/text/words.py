"""Words: how many a text has, and the tokens by which texts are compared."""

import re
import sys
import unicodedata
from collections.abc import Iterable

import numpy as np

_HAN = "\u3005\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_HIRAGANA = "\u3041-\u309f"
_KATAKANA = "\u30a0-\u30ff\uff66-\uff9f"
_SOUTHEAST_ASIAN = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Burmese, Khmer
UNSPACED = _HAN + _HIRAGANA + _KATAKANA + _SOUTHEAST_ASIAN
"""The letters of scripts written without spaces, as the inside of a character class."""

_UNSPACED_LETTER = re.compile(f"[{UNSPACED}]")
_UNSPACED_RUN = re.compile(f"([{_HAN}]+|[{_SOUTHEAST_ASIAN}]+)|[{_HIRAGANA}]+|[{_KATAKANA}]+")
_INVISIBLE = re.compile("[\u00ad\u200c\u200d\u2060\ufeff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_SHORT, _PIECE = 500, 1 << 16  # characters
_ASCII_SPACES = bytes(chr(code).isspace() for code in range(256))

# Each character's folded form, filled in when it is first met. Threads can only write equal values.
_FOLDED = np.zeros(sys.maxunicode + 1, dtype="<u4")


def word_set(words: str) -> frozenset[str]:
    """A list of words written with spaces between them."""
    return frozenset(words.split())


def is_unspaced(text: str) -> bool:
    """Whether any of the text is in a script written without spaces."""
    return not text.isascii() and _UNSPACED_LETTER.search(text) is not None


def count_words(text: str) -> int:
    """Words lie between white space; in scripts without spaces, two characters make one."""
    if len(text) > _PIECE and (cut := text.find(" ", len(text) // 2, -1)) > 0:
        return count_words(text[:cut]) + count_words(text[cut + 1 :])  # never a list of them all
    if len(text) > _SHORT and text.isascii():
        is_space = np.frombuffer(f" {text}".encode().translate(_ASCII_SPACES), np.bool_)
        return int(np.count_nonzero(is_space[:-1] > is_space[1:]))
    if not is_unspaced(text):
        return len(text.split())
    return sum((len(run) + 1) // 2 if is_unspaced(run) else 1 for run in text.split())


def count_each(sentences: Iterable[str]) -> list[int]:
    """As `count_words`, but faster, for sentences whose words have single spaces between them."""
    return [
        text.count(" ") + 1 if text.isascii() or not is_unspaced(text) else count_words(text)
        for text in sentences
    ]


def tokenize(text: str) -> list[str]:
    """Lower-cased runs of letters and digits; in scripts without spaces, overlapping pairs."""
    return fold(text).split()


def fold(text: str) -> str:
    """The text's tokens with spaces between them. Line feeds stay."""
    if text.isascii():
        return text.encode().translate(_FOLDED_ASCII).decode()
    text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype="<u4")
    folded = _FOLDED.take(codes)
    if not folded.all():
        for code in set(codes[folded == 0].tolist()):
            _FOLDED[code] = _fold_character(code)
        folded = _FOLDED.take(codes)
    text = folded.tobytes().decode("utf-32-le")
    may_be_unspaced = folded.max(initial=0) >= ord(_SOUTHEAST_ASIAN[0])  # the lowest of them
    return _UNSPACED_RUN.sub(_spaced, text) if may_be_unspaced else text


def encodable(text: str) -> str:
    """The text with lone surrogates, which native libraries refuse, replaced one for one."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def _fold_character(code: int) -> int:
    character = chr(code)
    if character == "\n" or unicodedata.category(character)[0] in "LMN":
        return ord(character.lower()[0])
    return ord(" ")


def _spaced(run: re.Match[str]) -> str:
    letters = run[1]
    if letters is None or len(letters) == 1:
        return f" {run[0]} "
    return f" {' '.join(map(str.__add__, letters, letters[1:]))} "


_FOLDED_ASCII = bytes(map(_fold_character, range(128))) * 2
