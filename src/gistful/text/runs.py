"""Pieces of a readable size from text that runs on without stops, such as transcribed speech."""

import re
from collections.abc import Iterator

from gistful.text.stops import CLOSERS, STOPS
from gistful.text.words import is_unspaced

SHORTEST_RUN = 100
"""No span of fewer characters is a run."""

# In characters of a spaced script. A character of an unspaced one counts for _DENSITY.
_UNSTOPPED, _WITHOUT_COMMAS, _ANY_SENTENCE = 220, 700, 2_500
_PIECE, _CLAUSES = 150, 300
_DENSITY = 2.2

_COMMA = re.compile("[,;，、；،]")
# Where to cut, best first. The cut falls on the match, which is white space or nothing.
_SEAMS = [
    re.compile(seam, re.IGNORECASE)
    for seam in (
        r"(?<=;)\s+|(?<=；)\s*",
        r"(?<=[,:،])\s+|(?<=[，、])\s*",
        r"(?<!\band)(?<!\bbut)(?<!\bso)(?<!okay)(?<!\bum)(?<!\bnow)\s+(?=(?:okay|um|uh|anyway|but|so|then"
        r"|and (?:then|so|i|you|we|it|they|if|please))\s)",
        r"(?<!\band)(?<!\bbut)(?<!\bso)(?<!\bnow)\s+(?=(?:and|because|if|when|i|we)\s)",
        r"\s+",
    )
]
_SPACE = re.compile(r"\s+")


def divide_run(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The span itself if it may be one sentence, and otherwise its pieces."""
    span = text[start:end]
    unspaced = is_unspaced(span[:SHORTEST_RUN])
    scale = _DENSITY if unspaced else 1
    size = len(span) * scale
    if len(_COMMA.findall(span)) * 250 >= size:
        longest, piece = _ANY_SENTENCE, _CLAUSES
    elif span.rstrip(CLOSERS + " ").endswith(tuple(STOPS + ":;")):
        longest, piece = _WITHOUT_COMMAS, _PIECE
    else:
        longest, piece = _UNSTOPPED, _PIECE
    if size > longest:
        piece = round(piece / scale)
        while end - start > piece:
            low, high = start + piece // 3, min(start + piece, end - piece // 4)
            if seam := _seam(text, low, high) or _SPACE.search(
                text, high, high if unspaced else end
            ):
                last, following = seam.span()
            elif unspaced:
                last = following = high
            else:
                break
            yield start, start + len(text[start:last].rstrip())
            space = _SPACE.match(text, following)
            start = space.end() if space else following
    yield start, end


def _seam(text: str, low: int, high: int) -> re.Match[str] | None:
    """The last seam of the best kind between two offsets."""
    for seam in _SEAMS:
        if found := list(seam.finditer(text, low, high)):
            return found[-1]
    return None
