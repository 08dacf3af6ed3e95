"""What PDFium knows of a page's characters. Asking is slow, so callers ask about few."""

import ctypes
import math
import re
from functools import lru_cache
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

_BOLD = re.compile(rb"bold|black|heavy|demi|-medi|cmbx|sfbx|TB$", re.IGNORECASE)
_FIXED_WIDTH = re.compile(
    rb"mono(?!type)|courier|consol|menlo|monl|cm(?:sl)?tt|sftt|typewriter", re.IGNORECASE
)
_LAM_ALEF = re.compile("[اأإآ]ل")


class Style(NamedTuple):
    size: float
    angle: int  # degrees anticlockwise
    bold: bool
    fixed_width: bool


class Characters:
    """Indexes count in `text`, which holds UTF-16 code units. Positions are the PDF's own."""

    def __init__(self, page: pdfium.PdfTextPage) -> None:
        self._page = page.raw
        count = max(raw.FPDFText_CountChars(self._page), 0)
        units = (ctypes.c_ushort * (2 * count + 1))()
        length = max(raw.FPDFText_GetText(self._page, 0, count, units) - 1, 0) if count else 0
        self.text = bytes(units)[: 2 * length].decode("utf-16-le", errors="surrogatepass")
        if len(self.text) != length:
            self.text = "".join(map(chr, units[:length]))
        self._skips = length != count  # the text leaves out some characters
        self._numbers = [ctypes.c_double() for _ in range(4)]
        self._matrix = raw.FS_MATRIX()
        self._name = ctypes.create_string_buffer(128)
        if "ل" in self.text:
            self.text = _LAM_ALEF.sub(self._in_order, self.text)

    def _in_order(self, pair: re.Match[str]) -> str:
        """Arabic's lam and alef come out the wrong way round where they are one glyph."""
        is_one_glyph = self.origin(pair.start()) == self.origin(pair.start() + 1)
        return pair[0][::-1] if is_one_glyph else pair[0]

    def _index(self, index: int) -> int:
        return raw.FPDFText_GetCharIndexFromTextIndex(self._page, index) if self._skips else index

    def origin(self, index: int) -> tuple[float, float]:
        x, y, _, _ = self._numbers
        raw.FPDFText_GetCharOrigin(self._page, self._index(index), x, y)
        return x.value, y.value

    def style(self, index: int) -> Style:
        index, matrix = self._index(index), self._matrix
        raw.FPDFText_GetMatrix(self._page, index, matrix)
        size = abs(raw.FPDFText_GetFontSize(self._page, index)) * math.hypot(matrix.c, matrix.d)
        angle = round(math.degrees(math.atan2(matrix.b, matrix.a)) / 5) * 5 % 360
        named = raw.FPDFText_GetFontInfo(self._page, index, self._name, len(self._name), None)
        return Style(max(round(size, 1), 1.0), angle, *_face(self._name.value if named else b""))

    def pieces(self, start: int, end: int) -> int:
        """In how many strokes a stretch was written: with one, it has one font and no gaps."""
        first = self._index(start)
        count: int = raw.FPDFText_CountRects(self._page, first, self._index(end - 1) - first + 1)
        return count

    def widest_gap(self, pieces: int) -> float:
        """The widest space between those strokes. Call it straight after `pieces`."""
        left, top, right, bottom = self._numbers
        widest = 0.0
        raw.FPDFText_GetRect(self._page, 0, left, top, right, bottom)
        for piece in range(1, pieces):
            start, end = left.value, right.value
            raw.FPDFText_GetRect(self._page, piece, left, top, right, bottom)
            widest = max(widest, left.value - end, start - right.value)
        return widest


@lru_cache(maxsize=1024)
def _face(font_name: bytes) -> tuple[bool, bool]:
    face = font_name.rpartition(b"+")[2]
    return bool(_BOLD.search(face)), bool(_FIXED_WIDTH.search(face))
