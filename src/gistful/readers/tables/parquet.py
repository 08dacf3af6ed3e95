"""Parquet."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from gistful.errors import GistfulError
from gistful.readers.tables.grid import distinct
from gistful.readers.tables.table import Row, Table


def load(path: Path, expect: Sequence[str], sheet: None) -> Table:
    with _opened(path) as file:
        header = tuple(file.schema_arrow.names)
    columns = distinct(header)

    def read() -> Iterator[Row]:
        number = 0
        for batch in batches(path):
            for cells in zip(*map(_values, batch.columns), strict=True):
                number += 1
                yield Row(number, dict(zip(columns, cells, strict=True)))

    return Table(path, columns, header, read)


def batches(path: Path) -> Iterator[pa.RecordBatch]:
    """The rows as Arrow holds them, a thousand at a time."""
    with _opened(path) as file:
        yield from file.iter_batches(1000, use_threads=False)


@contextmanager
def _opened(path: Path) -> Iterator[pq.ParquetFile]:
    try:
        with path.open("rb") as raw:
            yield pq.ParquetFile(raw, buffer_size=1 << 20, pre_buffer=False)
    except pa.ArrowException as error:
        raise GistfulError(f"{path} is damaged, cut short or not Parquet: {error}") from error


def _values(column: pa.Array) -> list[Any]:
    try:
        return list(column.to_pylist())
    except (ValueError, OverflowError):  # times finer or later than Python's can be
        return list(column.cast(pa.string()).to_pylist())
