"""A page's lines of text, in the order in which they were drawn."""

import math
import re
import unicodedata
from collections import Counter
from contextlib import closing
from dataclasses import replace
from itertools import pairwise

import pypdfium2 as pdfium

from gistful.readers.furniture.marks import superscript
from gistful.readers.passage import tidy
from gistful.readers.pdf.characters import Characters, Style
from gistful.readers.pdf.lines import Line

_HYPHEN = "\ufffe"  # PDFium's stand-in for a hyphen at the end of a line
_LINE = re.compile(r"[^\s\ufffe](?:[^\r\n\ufffe]*[^\s\ufffe])?\ufffe?")
_WORD = re.compile(r"\S+")
_MARK_END = re.compile(r"[\d*∗†‡](?!\d)")
_MARK = set("0123456789,-–−*∗†‡[]()")
_RIGHT_TO_LEFT = re.compile(r"[\u0590-\u08ff\ufb1d-\ufefc]")
_PRESENTATION_FORMS = re.compile(r"[\ufb00-\ufdff\ufe70-\ufefc]+")  # ligatures and joined letters
_ACCENTS = dict(zip("´¨ˆ˜˘ˇ˚¸", "\u0301\u0308\u0302\u0303\u0306\u030c\u030a\u0327", strict=True))
# TeX draws an accent, and then its letter.
_LOOSE_ACCENT = re.compile(r"([´¨ˆ˜˘ˇ˚¸])([aeiouyncgzrıAEIOUCSZ])| [´¨ˆ˜˘ˇ˚¸](?!\w)")
_GAP = 1.3  # font sizes: wider than any space between words
_STAMP = 300  # characters: less text than this, set at an angle, is a stamp or a watermark


def lines_of(page: pdfium.PdfPage, number: int) -> list[Line]:
    with closing(page.get_textpage()) as text_page:
        reader = _LineReader(Characters(text_page), page.get_bbox(), number)
        angled = [reader.line(*found.span()) for found in _LINE.finditer(reader.text)]
    amounts: Counter[int] = Counter()
    for angle, line in angled:
        amounts[angle] += len(line.text)
    kept = {page.get_rotation(), *(angle for angle, _ in amounts.most_common(1) if angle % 90 == 0)}
    return _rejoined(
        [line for angle, line in angled if line.text and (angle in kept or amounts[angle] > _STAMP)]
    )


def is_picture(page: pdfium.PdfPage, has_text: bool) -> bool:
    """Whether images cover much of the page, or it has no text and yet is not blank."""
    objects = list(page.get_objects(max_depth=3))
    images = [each for each in objects if each.type == pdfium.raw.FPDF_PAGEOBJ_IMAGE]
    if not has_text:
        return bool(images) or len(objects) > 20
    boxes = [image.get_bounds() for image in images]
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return area > 0.3 * math.prod(page.get_size())


class _LineReader:
    def __init__(self, characters: Characters, box: tuple[float, ...], number: int) -> None:
        self.characters = characters
        self.text = characters.text
        self.box = box
        self.number = number
        self.mirrored = len(_RIGHT_TO_LEFT.findall(self.text)) * 3 > len(self.text)

    def line(self, start: int, end: int) -> tuple[int, Line]:
        """The angle at which a stretch of the text runs, and the stretch as a line."""
        pieces = self.characters.pieces(start, end)
        gap = self.characters.widest_gap(pieces) if pieces > 1 else 0.0
        main, style = self._main_character(start, end, pieces)
        _, baseline, depth = self._position(main, style.angle)
        mark, text = "", self.text[start:end]
        if pieces > 1:
            mark, text = self._without_marks(start, end, baseline, style)
        left, right = self._extent(start, end, style)
        line = Line(_letters(text), self.number, left, right, baseline, depth, style.size)
        line.bold, line.fixed_width, line.mark = style.bold, style.fixed_width, mark
        if gap > _GAP * style.size:
            line.cells = self._cells(line, start, end, style)
        return style.angle, line

    def _main_character(self, start: int, end: int, pieces: int) -> tuple[int, Style]:
        """A character in the line's usual size. A line is bold only if it is so throughout."""
        style_of = self.characters.style
        if pieces == 1:
            return start, style_of(start)
        middle = (start + end) // 2
        while self.text[middle].isspace():
            middle += 1
        samples = sorted((style_of(index), index) for index in (start, middle, end - 1))
        (small, _), (medium, _), (large, _) = samples
        # Of small capitals or subscripts the largest is right, but not of a dropped capital.
        style, index = samples[2 if medium.size < large.size < 2 * medium.size else 1]
        bold = small.bold and medium.bold and large.bold
        fixed_width = small.fixed_width and medium.fixed_width and large.fixed_width
        return index, Style(style.size, style.angle, bold, fixed_width)

    def _position(self, index: int, angle: int) -> tuple[float, float, float]:
        """How far along and down a character is, read upright, and that depth as a share."""
        x, y = self.characters.origin(index)
        left, bottom, right, top = self.box
        if angle == 90:
            along, down, height = y - bottom, x - left, right - left
        elif angle == 180:
            along, down, height = right - x, y - bottom, top - bottom
        elif angle == 270:
            along, down, height = top - y, right - x, right - left
        else:
            along, down, height = x - left, top - y, top - bottom
        return -along if self.mirrored else along, down, down / (height or 1)

    def _extent(self, start: int, end: int, style: Style) -> tuple[float, float]:
        first, last = self._position(start, style.angle)[0], self._position(end - 1, style.angle)[0]
        return min(first, last), max(first, last) + style.size / 2

    def _without_marks(
        self, start: int, end: int, baseline: float, style: Style
    ) -> tuple[str, str]:
        """The mark that opens a line, and its text without calls to notes. Powers stay raised."""

        def is_raised(index: int) -> bool:
            if self.text[index] not in _MARK:
                return False
            return baseline - self._position(index, style.angle)[1] > 0.2 * style.size

        opening, text, done = "", "", start
        for found in _MARK_END.finditer(self.text, start, end):
            stop = first = found.end()
            while first > done and is_raised(first - 1):
                first -= 1
            while first < stop < end and is_raised(stop):
                stop += 1
            if first == start:
                opening, done = self.text[first:stop], stop
            elif first < stop:
                text = (text + self.text[done:first]).rstrip()
                text += superscript(text, self.text[first:stop])
                done = stop
        return opening, text + self.text[done:end]

    def _cells(self, line: Line, start: int, end: int, style: Style) -> tuple[Line, ...]:
        words = [word.span() for word in _WORD.finditer(self.text, start, end)]
        extents = [self._extent(*word, style) for word in words]
        gaps = [after[0] - before[1] for before, after in pairwise(extents)]
        cuts = [index for index, gap in enumerate(gaps, 1) if gap > _GAP * style.size]
        if not cuts:
            return ()
        are_even = len(gaps) > 1 and max(gaps) - min(gaps) < 0.6 * style.size
        if are_even and max(gaps) < 3 * style.size:
            return ()  # a justified line of few words
        return tuple(
            replace(
                line,
                text=text,
                left=min(extents[first][0], extents[stop - 1][0]),
                right=max(extents[first][1], extents[stop - 1][1]),
            )
            for first, stop in pairwise([0, *cuts, len(words)])
            if (text := _letters(self.text[words[first][0] : words[stop - 1][1]]))
        )


def _letters(text: str) -> str:
    """Glyphs as the letters that they stand for."""
    if not text.isascii():
        units = text.replace(_HYPHEN, "-").encode("utf-16", "surrogatepass")
        text = units.decode("utf-16", "ignore")
        text = _PRESENTATION_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), text)
        text = _LOOSE_ACCENT.sub(_accented, text)
        text = text[:-1] + "-" if text.endswith("\xad") else text
    return tidy(text)


def _accented(pair: re.Match[str]) -> str:
    if not pair[1]:
        return ""  # it has strayed from its letter
    return unicodedata.normalize("NFC", pair[2].replace("ı", "i") + _ACCENTS[pair[1]])


def _rejoined(fragments: list[Line]) -> list[Line]:
    """PDFium starts a new line at a raised or lowered character: put such lines together."""
    lines = fragments[:1]
    for line in fragments[1:]:
        last = lines[-1]
        size = max(last.size, line.size)
        is_level = abs(line.baseline - last.baseline) < 0.7 * size
        if (
            is_level
            and -size < line.left - last.right < _GAP * size
            and not (last.cells or line.cells)
        ):
            lines[-1] = _joined(last, line)
        else:
            lines.append(line)
    return lines


def _joined(last: Line, line: Line) -> Line:
    if line.size > last.size and _MARK.issuperset(last.text):
        return replace(line, mark=last.text, left=last.left)
    if line.size < last.size:
        is_raised = last.baseline - line.baseline > 0.2 * last.size
        added = superscript(last.text, line.text) if is_raised else line.text
    else:
        added = superscript(last.text, line.mark) + " " * (line.text[0] not in ".,;:)]") + line.text
    return replace(last, text=last.text + added, right=line.right)
