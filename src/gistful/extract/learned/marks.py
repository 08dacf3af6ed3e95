"""The punctuation of each sentence, counted in one pass over the text."""

import string
from collections.abc import Sequence

import numpy as np

from gistful.text.matrix import Integers

_KINDS = (
    "0123456789",
    ",;，、；،",
    '"`“”«»„「」『』',
    "?？؟",
    "!！",
    ":：",
    "([（",
    ")]）",
    "=+/\\|_<>{}@#*^~",
    "%$£€¥",
    ".。।",
    string.ascii_uppercase,
)
KINDS = len(_KINDS)
DIGIT, COMMA, QUOTE, QUESTION, OPEN, CLOSE, SYMBOL, CAPITAL = 0, 1, 2, 3, 6, 7, 8, 11

_BREAK = KINDS + 1
_CODES = np.zeros(1 << 16, dtype=np.uint8)  # by UTF-16 unit: one more than its kind, or zero
_CODES[ord("\n")] = _BREAK
for _kind, _characters in enumerate(_KINDS):
    _CODES[list(map(ord, _characters))] = _kind + 1

_BATCH = 2_000


def count_marks(sentences: Sequence[str]) -> Integers:
    """Kinds of mark by sentences. Each sentence must be on one line."""
    counts = np.empty((KINDS, len(sentences)), dtype=np.intp)
    for first in range(0, len(sentences), _BATCH):
        batch = sentences[first : first + _BATCH]
        units = np.frombuffer("\n".join(batch).encode("utf-16-le", "surrogatepass"), dtype="<u2")
        codes = _CODES.take(units)
        codes = codes[codes > 0].astype(np.intp)
        cells = (codes - 1) * len(batch) + (codes == _BREAK).cumsum()
        tally = np.bincount(cells, minlength=_BREAK * len(batch)).reshape(_BREAK, -1)
        counts[:, first : first + _BATCH] = tally[:KINDS]
    return counts
