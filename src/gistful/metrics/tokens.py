"""Many texts to one array of word numbers."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gistful.metrics import vocabulary
from gistful.metrics.arrays import eight_bytes, ranges
from gistful.metrics.settings import Settings

_SPACE, _LINE_BREAK = b" \n"
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_UNSPACED = re.compile(
    "[\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u3400-\u9fff"
    "\uf900-\ufaff\U00020000-\U000323af]"
)
_ASCII_FOLD = bytes(
    byte if bytes([byte]).isalnum() or byte == _LINE_BREAK else _SPACE
    for byte in bytes(range(256)).lower()
)
_UTF8_FOLD = _ASCII_FOLD[:128] + bytes(range(128, 256))
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True, slots=True)
class Tokens:
    """Words as numbers. Text i is `ids[texts[i]:texts[i + 1]]`, and likewise for sentences."""

    ids: np.ndarray
    texts: np.ndarray
    sentences: np.ndarray

    @property
    def lengths(self) -> np.ndarray:
        return self.texts[1:] - self.texts[:-1]

    def part(self, first: int, last: int) -> "Tokens":
        """Texts `first` up to `last`."""
        start, end = self.texts[first], self.texts[last]
        inside = slice(self.sentences.searchsorted(start), self.sentences.searchsorted(end) + 1)
        return Tokens(
            self.ids[start:end],
            self.texts[first : last + 1] - start,
            self.sentences[inside] - start,
        )


class _Folds(dict[int, str]):
    """What stands for each character beyond ASCII: its plain lower-case form, or a space."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        if character in "\xad\u200c\u200d" or 0xFE00 <= code <= 0xFE0F:
            folded = ""  # hints for the typesetter, inside a word
        elif category[0] == "L" or category in ("Mn", "Mc", "Nd", "Nl"):
            folded = unicodedata.normalize("NFKC", character.replace("İ", "i")).casefold()
            folded = _UNSPACED.sub(r" \g<0> ", folded)
        else:
            folded = " "
        self[code] = folded
        return folded


_FOLDS = _Folds()


def _fold(text: str, dialect: str) -> str:
    """Lower-case what is beyond ASCII, as far as the dialect does."""
    if dialect == "unicode":
        composed = unicodedata.normalize("NFC", text)
        return _NOT_ASCII.sub(lambda run: run[0].translate(_FOLDS), composed)
    return text.lower() if dialect == "rouge-score" else text


def tokenize(texts: Sequence[str], settings: Settings) -> Tokens:
    """Number the words of the texts, each line of which is a sentence."""
    encoded = [
        (text if text.isascii() else _fold(text, settings.dialect)).encode("utf-8", "replace")
        for text in texts
    ]
    table = _UTF8_FOLD if settings.dialect == "unicode" else _ASCII_FOLD
    joined = b"\n".join([b"", *encoded, b" " * 16]).translate(table)
    letters = np.frombuffer(joined, np.uint8)
    in_word = letters > _SPACE
    edges = (in_word[1:] != in_word[:-1]).nonzero()[0]
    edges += 1
    starts = edges[::2].copy()
    lengths = edges[1::2] - starts

    twins = _find_twins(joined, starts, lengths)
    distinct = (twins == np.arange(len(twins))).nonzero()[0]
    words = letters[ranges(starts[distinct], lengths[distinct] + 1)].tobytes().split()
    numbers = np.empty(len(twins), np.int64)
    numbers[distinct] = vocabulary.number(words, settings)
    ids = numbers.take(twins)
    if settings.stop_words:
        kept = ids != vocabulary.DROPPED
        ids, starts = ids[kept], starts[kept]

    text_breaks = np.cumsum([0, *map(len, encoded)]) + np.arange(len(encoded) + 1)
    line_breaks = (letters == _LINE_BREAK).nonzero()[0]
    return Tokens(
        ids, starts.searchsorted(text_breaks), np.unique(starts.searchsorted(line_breaks))
    )


def _find_twins(text: bytes, starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """For each word, the index of one chosen occurrence of the same spelling."""
    eights = eight_bytes(np.frombuffer(text, np.uint8))
    heads = eights[starts] & _FIRST_BYTES.take(lengths, mode="clip")
    long = (lengths > 8).nonzero()[0]
    tails = eights[starts[long] + 8] & _FIRST_BYTES.take(lengths[long] - 8, mode="clip")
    # A long word's key is made of the twins of its two halves. No short word has a zero byte first.
    heads[long] = (_twins_of(heads[long]) << 36 | _twins_of(tails) << 8).view(np.uint64)

    longest = long[lengths[long] > 16]
    seen: dict[bytes, int] = {}
    places = zip(starts[longest].tolist(), lengths[longest].tolist(), strict=True)
    heads[longest] = [
        1 << 63 | seen.setdefault(text[start : start + length], len(seen)) << 8
        for start, length in places
    ]
    return _twins_of(heads)


def _twins_of(keys: np.ndarray) -> np.ndarray:
    """For each key, the index of one chosen occurrence of it: a hash table, filled all at once."""
    bits = max(len(keys).bit_length(), 4)
    slots = keys * _MULTIPLIER
    slots >>= np.uint64(64 - bits)
    slots = slots.view(np.int64)
    table = np.empty(1 << bits, np.int64)
    table[slots] = np.arange(len(keys))
    twins = table.take(slots)
    collided = (keys.take(twins) != keys).nonzero()[0]
    if len(collided):
        _, first, inverse = np.unique(keys[collided], return_index=True, return_inverse=True)
        twins[collided] = collided[first[inverse]]
    return twins
