"""Running heads, footers and page numbers: what repeats at the edge of the pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from gistful.readers.passage import ends_sentence
from gistful.readers.pdf.lines import Line, body_size

_BAND = 0.2  # the share of a page, at the top and at the bottom, that running heads are in
_MOST_ROWS = 4
_SLOT = 4.0  # points: lines this close in height share a slot
_FOLIO = re.compile(
    r"\W*(?:(?i:page|p\.|seite|página|pagina|стр\.|第) ?)?(?:(?:\w{1,2}[-–])?\d{1,4}|[ivx]{1,5})"
    r"(?: ?(?:/|of|von|de|sur|из) ?\d+)?\W*页?"
)
_DIGITS = re.compile(r"\d+")
_OUTER_NUMBERS = re.compile(r"^\d{1,6}\b|\b\d{1,6}$")


@dataclass(slots=True)
class _Candidate:
    line: Line
    apart: bool  # a gap parts it from the page's text, or it is in smaller type
    alone: bool  # the page has nothing further in

    @property
    def slot(self) -> int:
        return round(self.line.baseline / _SLOT)


def without_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    size = body_size(line for page in pages for line in page)
    candidates = [candidate for page in pages for candidate in _candidates(page, size)]
    heads = _repeated(candidates, len(pages)) | _numbered(candidates)
    heads |= _in_the_same_slots(candidates, heads)
    seen = set()
    for candidate in candidates:
        line = candidate.line
        # A title may be repeated as a running head, and several slides may share one.
        is_title = line.size > 1.15 * size and line.depth < _BAND and not line.cells
        if is_title and not _FOLIO.fullmatch(line.text):
            if line.text not in seen:
                heads.discard(id(line))
            seen.add(line.text)
    return [[line for line in page if id(line) not in heads] for page in pages]


def _candidates(page: list[Line], size: float) -> Iterator[_Candidate]:
    """The outermost lines at the top and the bottom of a page."""
    downward = sorted(page, key=lambda line: line.baseline)
    for lines in (downward, downward[::-1]):
        at_top = lines is downward
        edge = [
            line
            for line in lines[:_MOST_ROWS]
            if (line.depth < _BAND if at_top else line.depth > 1 - _BAND)
        ]
        gaps = [
            index
            for index, (line, inner) in enumerate(zip(edge, lines[1:], strict=False))
            if abs(inner.baseline - line.baseline) > 1.9 * min(line.size, size)
        ]
        for index, line in enumerate(edge):
            apart = bool(gaps and index <= gaps[-1]) or line.size < 0.9 * size
            yield _Candidate(line, apart, alone=len(edge) == len(page))


def _repeated(candidates: list[_Candidate], page_count: int) -> set[int]:
    """Lines that come back on other pages at the same height, with other numbers or the same."""
    groups = defaultdict(list)
    for candidate in candidates:
        text = candidate.line.text
        is_sentence = ends_sentence(text) and candidate.line.depth < 1 - _BAND / 2
        groups[text if is_sentence else _DIGITS.sub("", text).replace(" ", "")].append(candidate)
    heads = set()
    for group in groups.values():
        slots = Counter(
            candidate.slot for candidate in group if candidate.apart and not candidate.alone
        )
        for candidate in group:
            repeats = sum(slots[candidate.slot + shift] for shift in (-1, 0, 1))
            if repeats >= (2 if page_count < 6 else 3) and page_count > 1:
                heads.add(id(candidate.line))
    return heads


def _numbered(candidates: list[_Candidate]) -> set[int]:
    """Page numbers, and lines that start or end with a number that keeps step with the pages."""
    heads = set()
    by_offset = defaultdict(list)
    for candidate in candidates:
        line = candidate.line
        if _FOLIO.fullmatch(line.text) and (candidate.apart or candidate.alone):
            heads.add(id(line))
        elif candidate.apart and not candidate.alone and not ends_sentence(line.text):
            for number in _OUTER_NUMBERS.findall(line.text):
                by_offset[int(number) - line.page, candidate.slot].append(id(line))
    return heads.union(*(lines for lines in by_offset.values() if len(lines) > 2))


def _in_the_same_slots(candidates: list[_Candidate], heads: set[int]) -> set[int]:
    """Where nearly every page has a running head, the odd ones are heads too: a short chapter's."""
    slots = defaultdict(list)
    for candidate in candidates:
        slots[candidate.slot].append(candidate)
    found = set()
    for group in slots.values():
        known = sum(id(candidate.line) in heads for candidate in group)
        if known >= max(3, 0.6 * len(group)):
            found |= {
                id(candidate.line)
                for candidate in group
                if (candidate.apart or candidate.alone) and not ends_sentence(candidate.line.text)
            }
    return found
