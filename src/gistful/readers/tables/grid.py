"""From a grid of cells to rows with named columns."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from gistful.errors import GistfulError
from gistful.readers.tables.header import Record, find_header, holds_data, names_any
from gistful.readers.tables.table import Row, Table, is_blank

HEAD_ROWS = 200
"""How many rows are looked at to tell a table's layout."""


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
    if holds_data(top) and not names_any(top, expect):
        raise GistfulError(
            f"{path} has no header: line {top.line} holds data where the columns' names should "
            "be. Add a row that names them or, if those are names, say which is the text's."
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
