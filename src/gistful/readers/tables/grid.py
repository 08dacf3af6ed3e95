"""From a grid of cells to named columns: past titles, notes and blank rows."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import median_high
from typing import Any, NamedTuple

from gistful.errors import GistfulError
from gistful.readers.tables.table import Row, Table, is_blank, loosely

HEAD_ROWS = 200
"""How many rows are looked at to tell a table's layout."""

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


def names_any(record: Record, expect: Sequence[str]) -> bool:
    names = {loosely(cell) for cell in record.cells if isinstance(cell, str) and len(cell) < 1000}
    return not names.isdisjoint(map(loosely, expect))


def _holds_labels(record: Record) -> bool:
    return all(
        isinstance(cell, str) and not is_prose(cell) and not _NUMBER_OR_DATE.fullmatch(cell.strip())
        for cell in record.cells
        if not is_blank(cell)
    )


def find_header(head: Sequence[Record], expect: Sequence[str]) -> int:
    """Which of a table's first records names its columns."""
    usual = median_high(map(filled, head[len(head) // 2 :]))
    usual = min(usual, max(map(filled, head[:_MOST_ROWS_ABOVE])))
    top = head[:_MOST_ROWS_ABOVE]

    def is_wide(record: Record) -> bool:
        # pandas and R leave the first column without a name.
        return 2 * (filled(record) + is_blank(record.cells[0])) > usual

    if usual > 1:
        for index, record in enumerate(top):
            if is_wide(record) and names_any(record, expect) and _holds_labels(record):
                return index

    first_full = next(index for index, record in enumerate(top) if filled(record) >= usual)
    after_gaps = [
        index
        for index in range(first_full + 1, len(top) - 1)
        if top[index].line > top[index - 1].line + 1
    ]
    if usual == 1:  # a title is as wide as the header, so only a name or a gap tells them apart
        named = [index for index, record in enumerate(top[:5]) if names_any(record, expect)]
        titled = after_gaps == [1] and _holds_labels(top[1]) and not _holds_labels(top[2])
        return named[0] if named else int(titled)
    # A header names every column; else it has blanks; else notes as wide as the table precede it.
    for index in (first_full, *reversed(range(first_full)), *after_gaps[:1]):
        if is_wide(top[index]) and _holds_labels(top[index]):
            return index
    above = top[first_full - 1]
    is_ragged = above.line + 1 == top[first_full].line and filled(above) > 1  # unquoted commas
    return first_full - 1 if is_ragged and _holds_labels(above) else first_full


def grid_table(
    path: Path,
    records: Callable[[], Iterator[Record]],
    head: Sequence[Record],
    expect: Sequence[str],
    *,
    separator: str = " ",
    notices: Sequence[str] = (),
) -> Table:
    """The table in a grid. `head` is its first records; `separator` rejoins surplus cells."""
    if not head:
        raise GistfulError(f"{path} is empty.")
    index = find_header(head, expect)
    top = head[index]
    if any(map(is_prose, top.cells)) and not names_any(top, expect):
        raise GistfulError(
            f"{path} has no header: line {top.line} holds text where the columns' names should "
            "be. Add a first row that names them."
        )
    width = len(top.cells)
    while width > 1 and all(_lacks(record, width - 1) for record in head[index:]):
        width -= 1
    header = tuple("" if cell is None else str(cell).strip() for cell in top.cells[:width])
    columns = distinct(header)
    padding = [None] * width

    def read() -> Iterator[Row]:
        for line, cells, problem in records():
            if line <= top.line:
                continue
            if len(cells) > width and not all(map(is_blank, cells[width:])):
                problem = problem or (
                    f"Line {line} has {len(cells)} cells, but the header has {width}. "
                    "Name every column, and put text that holds a separator in quotes."
                )
                surplus = (str(cell) for cell in cells[width - 1 :] if cell is not None)
                cells = [*cells[: width - 1], separator.join(surplus)]
            elif len(cells) < width:
                cells = [*cells, *padding]
            yield Row(line, dict(zip(columns, cells, strict=False)), problem)

    if index:
        notices = [*notices, f"Took line {top.line} as the header and left out what is above it."]
    return Table(path, columns, header, read, tuple(notices))


def _lacks(record: Record, column: int) -> bool:
    return column >= len(record.cells) or is_blank(record.cells[column])


def distinct(header: Sequence[str]) -> tuple[str, ...]:
    """Names that can be keys: a blank one is numbered, and so is a repeat."""
    written = set(header)
    names: dict[str, None] = {}
    for number, label in enumerate(header, 1):
        name = label or f"column {number}"
        while name in names or (name != label and name in written):
            name = f"{name} ({number})"
        names[name] = None
    return tuple(names)
