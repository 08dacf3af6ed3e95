"""What a job reads. A folder, too, is a table: one row for each file."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from gistful.batch.columns import named_column, text_column
from gistful.batch.groups import Groups, NoText
from gistful.document import Document
from gistful.errors import GistfulError
from gistful.progress import Progress
from gistful.readers import expand
from gistful.readers.tables import Row, Table, open_table
from gistful.readers.tables.table import is_blank, reading


@dataclass(frozen=True)
class Input:
    """The rows that the output will have, and the text for each."""

    table: Table
    count: int
    unit: str  # what a row stands for: "row", "file" or "group"
    source: Callable[[Row], Any]  # what to summarize; a `GistfulError` if there is nothing
    fingerprint: Callable[[], str]  # differs whenever the input does
    column: str | None = None


def digest(path: Path) -> str:
    with reading(path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def folder_input(folder: Path) -> Input:
    """The documents in a folder. No table counts as one, so the output may lie among them."""
    notices: list[str] = []
    paths = list(map(Path, expand([folder], notices.append)))

    def read() -> Iterator[Row]:
        for number, path in enumerate(paths):
            yield Row(number, {"file": path.relative_to(folder).as_posix()})

    def fingerprint() -> str:
        stamps = [(path.relative_to(folder).as_posix(), _stamp(path)) for path in paths]
        return hashlib.sha256(ascii(stamps).encode()).hexdigest()

    table = Table(folder, ("file",), ("file",), read, tuple(notices))
    return Input(table, len(paths), "file", lambda row: paths[row.line], fingerprint)


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns


@contextmanager
def table_input(
    path: Path, column: str | None, group_by: Sequence[str], sheet: str | None, progress: Progress
) -> Iterator[Input]:
    """A table's rows, or its groups. It is read once through, to count them."""
    table = open_table(path, expect=[*([column] if column else []), *group_by], sheet=sheet)
    names = dict.fromkeys(table.columns)
    count = 0
    for count, row in enumerate(table, 1):
        if row.json and not names.keys() >= row.values.keys():  # JSON may add a field at any line
            names.update(dict.fromkeys(row.values))
        if not count % 50_000:
            progress("Counting rows", count, None)
    late = tuple(names)[len(table.columns) :]
    table = replace(table, columns=table.columns + late, header=table.header + late)
    if not count:
        raise GistfulError(f"{path} has a header but no rows.")

    keys = tuple(dict.fromkeys(named_column(table, name) for name in group_by))
    notices = list(table.notices)
    text = named_column(table, column) if column else text_column(table, keys, notices.append)
    table = replace(table, notices=tuple(notices))
    rows = Input(table, count, "row", lambda row: _source(row, text), lambda: digest(path), text)
    if not keys:
        yield rows
        return
    with Groups(table, keys, rows.source) as groups:
        yield replace(
            rows, table=groups.table, count=len(groups), unit="group", source=groups.source
        )


def _source(row: Row, column: str) -> str | list[Document] | GistfulError:
    if row.problem:
        return GistfulError(row.problem)
    cell = row.values.get(column)
    if is_blank(cell):
        return NoText(f"There is no text in {column!r}.")
    if isinstance(cell, list) and all(isinstance(text, str | None) for text in cell):
        return [Document(text or "") for text in cell]
    if isinstance(cell, bytes | list | dict):
        return GistfulError(f"{column!r} holds {type(cell).__name__} data, not text.")
    return str(cell)
