"""CSV and TSV, with whichever separator the file uses. Every cell stays text."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from gistful.document import MAX_CHARACTERS
from gistful.readers.tables.grid import HEAD_ROWS, grid_table
from gistful.readers.tables.header import (
    USUAL_NAMES,
    Record,
    filled,
    find_header,
    is_prose,
    names_any,
)
from gistful.readers.tables.lines import Lines
from gistful.readers.tables.table import Table

_SEPARATORS = {".csv": ",;\t|", ".tsv": "\t,;|"}  # the first wins a tie
_NO_SEPARATOR = "\x1f"  # for a table of one column, whose commas are part of its text
_HEAD_CHARACTERS = 2_000_000
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\s]*')


class _Dialect(NamedTuple):
    separator: str
    spaced: bool = False  # a space follows each separator


def load(path: Path, expect: Sequence[str], sheet: None) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS))
    lines = Lines(path)
    top = _first_lines(lines)
    hint = _EXCEL_HINT.fullmatch(top[0]) if top else None
    separators = hint[1] if hint else _SEPARATORS[".tsv" if ".tsv" in path.suffixes else ".csv"]

    def head(dialect: _Dialect) -> list[Record]:
        records = islice(_records(top, dialect), HEAD_ROWS)
        return [record for record in records if not hint or record.line > 1]

    fits = {each: _fit(head(_Dialect(each)), expect) for each in separators}
    separator = max(fits, key=fits.__getitem__)
    dialect = _Dialect(separator if fits[separator] else _NO_SEPARATOR)
    if fits[separator]:
        spaced = head(_Dialect(separator, spaced=True))
        header_line = top[spaced[find_header(spaced, expect)].line - 1].rstrip()
        dialect = _Dialect(
            separator, header_line.count(separator) == header_line.count(f"{separator} ")
        )
    return grid_table(
        path, lambda: _records(lines, dialect), head(dialect), expect, separator=dialect.separator
    )


def _first_lines(lines: Lines) -> list[str]:
    top, size = [], 0
    for line in lines:
        top.append(line)
        size += len(line)
        if size > _HEAD_CHARACTERS or len(top) == 50 * HEAD_ROWS:
            break
    return top


def _fit(head: Sequence[Record], expect: Sequence[str]) -> float:
    """How well a separator explains the first records: 0 if they have just one column."""
    if not head or (len(head[0].cells) == 1 and names_any(head[0], USUAL_NAMES)):
        return 0
    index = find_header(head, expect)
    header, body = head[index], head[index + 1 :]
    if len(header.cells) == 1 and names_any(header, expect):
        return 0
    if len(header.cells) == 1 or any(map(is_prose, header.cells)):
        # Either the header is a single name, or rows are so ragged that it was passed over.
        header, body = head[0], head[1:]
        if len(header.cells) == 1:
            return 0
    width = len(header.cells)
    even = sum(len(record.cells) == width and not record.problem for record in body)
    share = (even + 1) / (len(body) + 1)
    named = names_any(header, expect)
    if header is head[0]:
        return named + share + min(filled(header), 100) / 1000
    return named + share - 0.001 if named or (body and share >= 0.8) else 0


def _records(lines: Iterable[str], dialect: _Dialect) -> Iterator[Record]:
    """Split lines into cells. A stray quote spoils its own line, never the ones after it."""
    source = iter(lines)
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while (line := again.popleft() if again else next(source, None)) is not None:
            taken.append(line)
            yield line

    number = 1
    while True:
        reader = csv.reader(
            feed(), delimiter=dialect.separator, skipinitialspace=dialect.spaced, strict=True
        )
        try:
            for cells in reader:
                if any(map(str.strip, cells)):
                    yield Record(number, cells)
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            yield _unquoted(number, taken[0], dialect.separator)
            again.extendleft(reversed(taken[1:]))
            number += 1
            taken.clear()


def _unquoted(number: int, line: str, separator: str) -> Record:
    """A line whose quotes are not CSV's, such as `"Great" value`: they are part of the text."""
    cells = line.rstrip("\r\n").split(separator)
    if separator != "\t" and any(cell.startswith('"') and cell.count('"') % 2 for cell in cells):
        problem = (
            f"Line {number} has a quote that is not closed. Close it, and double any quotes "
            "inside the text."
        )
        return Record(number, cells, problem)
    return Record(number, cells)
