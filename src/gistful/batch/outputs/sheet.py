"""What every output format is given."""

import base64
import datetime
import gzip
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

from gistful.batch.inputs import Input
from gistful.readers.tables import Row


@dataclass(frozen=True)
class Sheet:
    """The input's rows, and the cells that the job adds to each."""

    input: Input
    output: Path
    added_columns: tuple[str, ...]
    added_cells: Callable[[], Iterator[tuple[str | None, ...]]]

    @property
    def header(self) -> tuple[str, ...]:
        return self.input.table.header + self.added_columns

    def __iter__(self) -> Iterator[tuple[Row, tuple[str | None, ...]]]:
        return zip(self.input.table, self.added_cells(), strict=False)

    def cells(self, row: Row) -> list[Any]:
        """A row's own cells, one for each column."""
        return list(map(row.values.get, self.input.table.columns))

    def open_text(self, path: Path) -> TextIO:
        opener: Any = gzip.open if self.output.suffix.lower() == ".gz" else open
        file: TextIO = opener(path, "wt", encoding="utf-8", errors="backslashreplace", newline="")
        return file


def as_text(cell: Any) -> str:
    """A cell, for a format that lacks its type."""
    if isinstance(cell, str):
        return cell
    if cell is None:
        return ""
    if isinstance(cell, bool | list | dict):
        return as_json(cell)
    if isinstance(cell, bytes):
        return base64.b64encode(cell).decode()
    if isinstance(cell, datetime.datetime):
        return cell.isoformat(" ").removesuffix(" 00:00:00")  # a workbook's dates have a time
    return str(cell)


as_json = json.JSONEncoder(ensure_ascii=False, default=as_text).encode
