"""What every reader produces: passages in reading order, laid end to end as a `Document`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from gistful.document import Block, Document, Kind
from gistful.text.stops import STOPS

_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff\ud800-\udfff]")
_STOPS = tuple(STOPS)
_CLOSERS = "\"'’”»“)]」』） "
_LONGEST_PLACE = 100
_PROSE_CELL = 60  # characters


@dataclass(slots=True)
class Passage:
    """A block before it has its position. `places` are pages or times, by offset in `text`."""

    text: str
    kind: Kind = "paragraph"
    speaker: str | None = None
    places: Sequence[tuple[int, str]] = ()


def tidy(text: str) -> str:
    """Text on one line, without characters that do not show."""
    text = text.replace("\n", " ").strip()
    if text.isprintable() and "  " not in text:
        return text
    text = " ".join(text.split())
    return text if text.isprintable() else " ".join(_INVISIBLE.sub("", text).split())


def ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS).endswith(_STOPS)


def total_length(passages: Iterable[Passage]) -> int:
    return sum(len(passage.text) for passage in passages)


def joiner(before: str, after: str) -> str:
    """What stands between two lines of one sentence: nothing in Chinese and Japanese."""
    return "" if _is_ideographic(before[-1]) and _is_ideographic(after[0]) else " "


def _is_ideographic(character: str) -> bool:
    return "\u3000" <= character <= "\u9fff" or "\uff00" <= character <= "\uff9f"


def table_row(cells: Iterable[Passage]) -> list[Passage]:
    """A row's short cells as one passage. A cell of prose keeps its paragraphs."""
    passages: list[Passage] = []
    for are_data, group in groupby(cells, _is_datum):
        run = list(group)
        passages += [Passage("; ".join(cell.text for cell in run), "row")] if are_data else run
    return passages


def _is_datum(cell: Passage) -> bool:
    is_sentence = ends_sentence(cell.text) and (cell.text.count(" ") > 2 or not cell.text.isascii())
    return cell.kind == "paragraph" and len(cell.text) < _PROSE_CELL and not is_sentence


def heading_place(heading: str) -> str:
    heading = " ".join(heading.split())
    return heading if len(heading) <= _LONGEST_PLACE else heading[:_LONGEST_PLACE].rstrip() + "…"


def assemble(
    passages: Sequence[Passage], title: str | None = None, notices: Iterable[str] = ()
) -> Document:
    """Join passages with blank lines. Without pages or times, headings say where text is."""
    by_heading = not any(passage.places for passage in passages)
    blocks = []
    places: list[tuple[int, str]] = []
    where = None
    start = 0
    for passage in passages:
        marks = passage.places
        if by_heading and passage.kind == "heading":
            marks = [(0, heading_place(passage.text))]
        end = start + len(passage.text)
        opening = marks[0][1] if marks else where
        blocks.append(Block(start, end, passage.kind, opening, passage.speaker))
        for offset, place in marks:
            if place != where:
                places.append((start + offset, place))
                where = place
        start = end + 2
    if not title and passages and passages[0].kind == "heading":
        title = passages[0].text
    return Document(
        "\n\n".join([passage.text for passage in passages]),
        blocks=tuple(blocks),
        title=tidy(title or "") or None,
        places=tuple(places),
        notices=tuple(notices),
    )
