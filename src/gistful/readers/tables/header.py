"""Which row of a grid names its columns, when titles and notes may come before it."""

import re
from collections.abc import Sequence
from statistics import median_high
from typing import Any, NamedTuple

from gistful.readers.tables.table import is_blank, loosely

USUAL_NAMES = ("id", "text", "body", "content", "document", "article", "review", "comment")

_MOST_ROWS_ABOVE = 30
_NUMBER_OR_DATE = re.compile(r"[-+]?\d[\d\s.,:/T-]*")


class Record(NamedTuple):
    """A row of cells, not all of them blank."""

    line: int
    cells: Sequence[Any]
    problem: str | None = None


def filled(record: Record) -> int:
    return sum(not is_blank(cell) for cell in record.cells)


def is_prose(cell: object) -> bool:
    text = str(cell).strip()
    return len(text) > 300 or (text.endswith((".", "!")) and text.count(" ") >= 3) or "。" in text


def _is_number(cell: object) -> bool:
    return not is_blank(cell) and bool(_NUMBER_OR_DATE.fullmatch(str(cell).strip()))


def names_any(record: Record, expect: Sequence[str]) -> bool:
    names = {loosely(cell) for cell in record.cells if isinstance(cell, str) and len(cell) < 1000}
    return not names.isdisjoint(map(loosely, expect))


def _holds_labels(record: Record) -> bool:
    return not any(is_prose(cell) or _is_number(cell) for cell in record.cells)


def holds_data(record: Record) -> bool:
    """Whether a record cannot be a header: it has a sentence, or an id and then some text."""
    has_id = _is_number(record.cells[0]) and not all(map(_is_number, record.cells))
    return has_id or any(map(is_prose, record.cells))


def find_header(head: Sequence[Record], expect: Sequence[str]) -> int:
    """The header's place among a table's first records."""
    top = head[:_MOST_ROWS_ABOVE]
    usual = min(median_high(map(filled, head[len(head) // 2 :])), max(map(filled, top)))
    # In a table of one column, a title is as wide as the header, and any row could be a name.
    for index, record in enumerate(top if usual > 1 else top[:5]):
        if _is_wide(record, usual) and names_any(record, expect) and _holds_labels(record):
            return index
    index = _by_shape(top, usual)
    return index + 1 if _is_outdone(head[index], head[index + 1 :]) else index


def _is_wide(record: Record, usual: int) -> bool:
    # pandas and R leave the first column without a name.
    return 2 * (filled(record) + is_blank(record.cells[0])) > usual


def _by_shape(top: Sequence[Record], usual: int) -> int:
    """The first row that is as full as most, unless it is data and a row of labels is near."""
    first_full = next(index for index, record in enumerate(top) if filled(record) >= usual)
    after_gaps = [
        index
        for index in range(first_full + 1, len(top) - 1)
        if top[index].line > top[index - 1].line + 1
    ]
    if usual == 1:
        return int(after_gaps == [1] and _holds_labels(top[1]) and not _holds_labels(top[2]))
    # A header names every column; else it has blanks; else notes as wide as the table precede it.
    for index in (first_full, *reversed(range(first_full)), *after_gaps[:1]):
        if _is_wide(top[index], usual) and _holds_labels(top[index]):
            return index
    above = top[first_full - 1]
    is_ragged = above.line + 1 == top[first_full].line and filled(above) > 1  # unquoted commas
    return first_full - 1 if is_ragged and _holds_labels(above) else first_full


def _is_outdone(record: Record, below: Sequence[Record]) -> bool:
    """Whether the next row is the only other one of labels, and is plainly more of a header."""
    if len(below) < 2 or not _holds_labels(below[0]) or any(map(_holds_labels, below[1:])):
        return False
    if names_any(record, USUAL_NAMES):
        return False
    extra = filled(below[0]) - filled(record)
    return extra >= 2 or (extra >= 0 and names_any(below[0], USUAL_NAMES))
