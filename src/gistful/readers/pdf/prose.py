"""Paragraphs to passages: what each one is, and which go on in another column or on a new page."""

import re
from dataclasses import dataclass

from gistful.document import Kind
from gistful.readers.furniture.code import is_code
from gistful.readers.furniture.lists import dotted_page
from gistful.readers.furniture.marks import is_only_marks
from gistful.readers.passage import Passage, ends_sentence, table_row
from gistful.readers.pdf.hyphens import Hyphens
from gistful.readers.pdf.lines import same_size
from gistful.readers.pdf.paragraphs import BULLET, NUMBER, Paragraph, is_full

_CAPTION = re.compile(
    r"(?i:figure|fig\.|table|chart|exhibit|abbildung|abb\.|tabelle|tableau|figura|tabla|рис\.|таблица)"
    r" ?[A-Z]?[\dIVX][\d.IVX-]*(?:[:.|—–]| [A-Z–—|-]|$)"
)
_NOTE_MARK = re.compile(r"\d{1,3} ?(?=[A-ZÀ-ÝА-Я“\"‘„«\u2e80-\u9fff]|http|www)|[*∗†‡]+ ?")
_SECTION_NUMBER = re.compile(r"(?:\d{1,2}(?:\.\d{1,2})+\.?|[IVX]{1,5}\.) [A-Z]")
_FIGURES = re.compile(r"(?:^| )[-–$€£(]?[\d.,]*[\d-][%)]? [-–$€£(]?[\d.,]*[\d-][%)]?$")
_DOTS = re.compile(r" ?\.{5,} ?")
_TWO_WORDS = re.compile(r"[^\W\d_]{3},? [^\W\d_]{3}|[\u2e80-\u9fff]{4}")
_WORD = re.compile(r"[^\W\d_]{2}")
_LONGEST_HEADING = 160
_LOOK_AHEAD = 100  # paragraphs: a chart between two halves of a sentence has many labels


@dataclass(slots=True)
class _Part:
    lines: Paragraph
    kind: Kind


def passages_of(paragraphs: list[Paragraph], body_size: float) -> list[Passage]:
    lines = [line for paragraph in paragraphs for line in paragraph]
    is_typed = sum(line.fixed_width for line in lines) > 0.7 * len(lines)
    parts = [
        _Part(paragraph, _kind(paragraph, body_size))
        for paragraph in paragraphs
        if (is_typed or not _is_listing(paragraph)) and not _is_scrap(paragraph, body_size)
    ]
    _find_notes(parts, body_size)
    _rejoin(parts)
    hyphens = Hyphens([line.text for line in lines])
    return [passage for part in parts if part.lines for passage in _passages(part, hyphens)]


def _is_listing(paragraph: Paragraph) -> bool:
    return all(line.fixed_width for line in paragraph) and is_code(
        " ".join(line.text for line in paragraph)
    )


def _is_scrap(paragraph: Paragraph, body_size: float) -> bool:
    """A tiny label in a figure, a tick on its axis, or a piece of a displayed formula."""
    line = paragraph[0]
    if len(paragraph) > 1 or len(line.text) > 50 or _TWO_WORDS.search(line.text):
        return False
    is_formula = "=" in line.text and not ends_sentence(line.text)
    is_tick = line.size < 0.8 * body_size and not _WORD.search(line.text)
    return is_formula or is_tick or (line.size < 0.65 * body_size and not line.cells)


def _kind(paragraph: Paragraph, body_size: float) -> Kind:
    first, last = paragraph[0], paragraph[-1]
    if first.cells or dotted_page(last.text) or _DOTS.search(first.text) or _is_numeric(paragraph):
        return "row"
    if _CAPTION.match(first.text):
        return "caption"
    if BULLET.match(first.text):
        return "item"
    length = sum(len(line.text) for line in paragraph)
    stopped = last.text[-1] in ".,;。"
    if length > _LONGEST_HEADING or stopped:
        return "item" if NUMBER.match(first.text) else "paragraph"
    if first.size < 0.9 * body_size:
        if length < 40 and not (first.mark or first.bold or _NOTE_MARK.match(first.text)):
            return "caption"
    elif _stands_out(paragraph, body_size) and not first.text[0].islower():
        return "heading"
    return "item" if NUMBER.match(first.text) else "paragraph"


def _stands_out(paragraph: Paragraph, body_size: float) -> bool:
    first = paragraph[0]
    is_numbered = len(paragraph) == 1 and bool(_SECTION_NUMBER.match(first.text))
    return first.size > 1.12 * body_size or is_numbered or all(line.bold for line in paragraph)


def _is_numeric(paragraph: Paragraph) -> bool:
    return all(_FIGURES.search(line.text[-30:]) for line in paragraph)


def _find_notes(parts: list[_Part], body_size: float) -> None:
    """Footnotes are marked paragraphs in small type, with no larger type below them."""
    at_foot = True
    for index in reversed(range(len(parts))):
        part = parts[index]
        first = part.lines[0]
        if index + 1 < len(parts):
            following = parts[index + 1].lines[0]
            at_foot |= following.page != first.page or following.baseline < first.baseline - 20
        at_foot = at_foot and first.size < 0.93 * body_size
        if at_foot and part.kind in ("paragraph", "item") and first.depth > 0.3:
            if first.mark:
                part.kind = "note"
            elif (mark := _NOTE_MARK.match(first.text)) and mark.end() < len(first.text):
                part.kind = "note"
                first.text = first.text[mark.end() :]


def _rejoin(parts: list[_Part]) -> None:
    """Give each unfinished paragraph its end, which may lie past notes, tables and figures."""
    for index, part in enumerate(parts):
        while (
            part.lines
            and part.kind in ("paragraph", "item", "note")
            and not ends_sentence(part.lines[-1].text)
            and len(part.lines[-1].text) > 15
        ):
            rest = _continuation(part, parts, index + 1)
            if rest is None:
                break
            index = rest
            part.lines += parts[rest].lines
            parts[rest].lines = []


def _continuation(part: _Part, parts: list[_Part], start: int) -> int | None:
    last = part.lines[-1]
    past_heading = False
    for index in range(start, min(start + _LOOK_AHEAD, len(parts))):
        other = parts[index]
        if not other.lines:
            continue
        first = other.lines[0]
        past_heading = past_heading or other.kind == "heading"
        if other.kind not in ("paragraph", "item") or not same_size(last, first):
            continue
        if other.kind == "item" or first.page > last.page + 3:
            return None
        moved = first.page != last.page or first.baseline < last.baseline
        if first.text[0].islower() and first.text[0].isalpha():
            adjacent = index == start and last.text[-1] != ":" and len(part.lines) > 1
            return index if adjacent or is_full(last, first) else None
        if moved and len(other.lines) == 1 and not ends_sentence(first.text):
            continue  # a label in a figure or a table
        is_prose = len(part.lines) > 1 or len(last.text) > 30
        runs_on = moved and is_prose and last.text[-1] != ":" and is_full(last, first)
        return index if runs_on and not past_heading else None
    return None


def _passages(part: _Part, hyphens: Hyphens) -> list[Passage]:
    first = part.lines[0]
    if first.cells:
        passages = table_row(Passage(cell.text) for cell in first.cells)
        for passage in passages:
            passage.places = [(0, f"p. {first.page}")]
        return passages
    bullet = BULLET.match(first.text)
    pieces = [first.text[bullet.end() :] if bullet else first.text]
    places = [(0, f"p. {first.page}")]
    page = first.page
    for line in part.lines[1:]:
        if pieces[-1]:
            pieces[-1] = hyphens.line_end(pieces[-1], line.text)
        if line.page != page:
            page = line.page
            places.append((sum(map(len, pieces)), f"p. {page}"))
        pieces.append(line.text)
    text = "".join(pieces)
    if part.kind == "row" and len(places) == 1 and not dotted_page(text):
        text = _DOTS.sub("; ", text).strip("; ")
    if not any(map(str.isalnum, text)) or (is_only_marks(text) and len(text) > 5):
        return []
    return [Passage(text, part.kind if _WORD.search(text) else "row", places=places)]
