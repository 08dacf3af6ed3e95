"""Rows gathered by key, on disk: a group's rows need not be next to each other."""

import pickle
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Self

from gistful.document import MAX_CHARACTERS, Document
from gistful.errors import GistfulError
from gistful.readers.tables import Row, Table
from gistful.readers.tables.grid import distinct
from gistful.readers.tables.table import is_blank


class NoText(GistfulError):
    """A blank cell: an error for a row, but not for its group."""


class Groups:
    """A table of one row for each key, in order of first appearance, with its number of rows.

    A row that is damaged or has no key stands alone, and fails, so that no group is spoiled.
    """

    def __init__(self, table: Table, keys: Sequence[str], source: Callable[[Row], Any]) -> None:
        self._keys = keys
        columns = distinct([*keys, "rows"])
        self.table = Table(table.path, columns, columns, self._read, table.notices)
        # A file that only this connection sees, and that goes with it; so its pickles are ours.
        self._database = sqlite3.connect("")
        try:
            self._gather(table, source)
        except sqlite3.Error as error:
            raise GistfulError(
                f"Cannot sort the rows into groups ({error}). Set TMPDIR to a folder with room."
            ) from error

    def _gather(self, table: Table, source: Callable[[Row], Any]) -> None:
        self._database.execute("CREATE TABLE members (key, cells, size, source)")
        members = (self._member(row, source(row)) for row in table)
        self._database.executemany("INSERT INTO members VALUES (?, ?, ?, ?)", members)
        self._database.executescript("""
            CREATE INDEX by_key ON members (key);
            CREATE TABLE groups (first INTEGER PRIMARY KEY, key, cells, rows, size);
            INSERT INTO groups
                SELECT min(rowid), key, cells, count(*), sum(size) FROM members GROUP BY key;
        """)

    def _member(self, row: Row, source: Any) -> tuple[str, bytes, int, bytes]:
        cells = [row.values.get(key) for key in self._keys]
        labels = ["" if is_blank(cell) else str(cell).strip() for cell in cells]
        if isinstance(source, GistfulError) and not isinstance(source, NoText):
            return f"line {row.line}", pickle.dumps(cells), 0, pickle.dumps(source)
        if not any(labels):
            source = GistfulError(f"These rows have nothing in {self._keys[0]!r} to group them by.")
        elif isinstance(source, NoText):
            source = []
        elif isinstance(source, str):
            source = [Document(source)]
        size = sum(len(document.text) for document in source) if isinstance(source, list) else 0
        return repr(labels), pickle.dumps(cells), size, pickle.dumps(source)

    def _read(self) -> Iterator[Row]:
        groups = self._database.execute("SELECT first, cells, rows FROM groups ORDER BY first")
        for first, cells, rows in groups:
            values = [*pickle.loads(cells), rows]
            yield Row(first, dict(zip(self.table.columns, values, strict=True)))

    def source(self, group: Row) -> list[Document] | GistfulError:
        """The texts of a group's rows, in order."""
        query = "SELECT key, size FROM groups WHERE first = ?"
        key, size = self._database.execute(query, [group.line]).fetchone()
        if size > MAX_CHARACTERS:
            return GistfulError(f"This group has over {MAX_CHARACTERS:,} characters. Split it.")
        documents = []
        query = "SELECT source FROM members WHERE key = ? ORDER BY rowid"
        for (stored,) in self._database.execute(query, [key]):
            source = pickle.loads(stored)
            if isinstance(source, GistfulError):
                return source
            documents += source
        return documents or GistfulError("No row of this group has any text.")

    def __len__(self) -> int:
        return int(self._database.execute("SELECT count(*) FROM groups").fetchone()[0])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._database.close()
