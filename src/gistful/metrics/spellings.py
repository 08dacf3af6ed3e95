"""The words of folded text and their distinct spellings, with no Python object for each word."""

from dataclasses import dataclass

import numpy as np

from gistful.metrics.arrays import eight_bytes, ranges

_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True, slots=True)
class Spellings:
    """Word i is the `numbers[i]`-th of the `count` words in `distinct`, which is folded text."""

    numbers: np.ndarray
    distinct: bytes
    count: int


def find_words(text: bytes) -> tuple[np.ndarray, Spellings]:
    """The byte at which each word starts, and how the words are spelled."""
    letters = np.frombuffer(b"".join([b" ", text, b" " * 16]), np.uint8)
    in_word = letters > ord(" ")
    edges = (in_word[1:] != in_word[:-1]).nonzero()[0]
    starts = edges[::2].copy()
    lengths = edges[1::2] - starts

    twins = _twins(_keys(text, eight_bytes(letters[1:]), starts, lengths))
    chosen = (twins == np.arange(len(twins))).nonzero()[0]
    numbers = np.empty(len(twins), np.int32)
    numbers[chosen] = np.arange(len(chosen))
    distinct = letters[1:].take(ranges(starts.take(chosen), lengths.take(chosen) + 1))
    return starts, Spellings(numbers.take(twins), distinct.tobytes(), len(chosen))


def _keys(text: bytes, eights: np.ndarray, starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """A number for each word that no other spelling has: up to eight bytes, the word itself."""
    keys = eights[starts]
    keys &= _FIRST_BYTES.take(lengths, mode="clip")
    # Longer words get keys whose lowest byte is zero, as no letter is.
    long = (lengths > 8).nonzero()[0]
    starts, lengths = starts.take(long), lengths.take(long)
    tails = eights[starts + 8] & _FIRST_BYTES.take(lengths - 8, mode="clip")
    keys[long] = (_twins(keys.take(long)) << 36 | _twins(tails) << 8).view(np.uint64)

    longest = (lengths > 16).nonzero()[0]
    seen: dict[bytes, int] = {}
    places = zip(starts[longest].tolist(), lengths[longest].tolist(), strict=True)
    keys[long[longest]] = [
        1 << 63 | seen.setdefault(text[start : start + length], len(seen)) << 8
        for start, length in places
    ]
    return keys


def _twins(keys: np.ndarray) -> np.ndarray:
    """For each key, the index of one chosen occurrence of it: a hash table, filled all at once."""
    bits = len(keys).bit_length() + 1
    slots = keys * _MULTIPLIER
    slots >>= np.uint64(64 - bits)
    slots = slots.view(np.int64)
    table = np.empty(1 << bits, np.int32)
    table[slots] = np.arange(len(keys), dtype=np.int32)
    twins = table.take(slots).astype(np.int64)
    collided = (keys.take(twins) != keys).nonzero()[0]
    if len(collided):
        lost = keys.take(collided)
        order = lost.argsort()
        twins[collided] = collided.take(order.take(lost.take(order).searchsorted(lost)))
    return twins
