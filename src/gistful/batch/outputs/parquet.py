"""Parquet. A column whose cells have no one type is written as text."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from gistful.batch.outputs.sheet import Sheet, as_text
from gistful.readers.tables import Table, format_of, parquet
from gistful.text.words import encodable

_ROW_GROUP_BYTES = 8_000_000
_MISFIT = (pa.ArrowException, OverflowError, UnicodeError, TypeError)


def check(sheet: Sheet) -> None:
    """Any table fits."""


def write(sheet: Sheet, path: Path) -> None:
    batches = _extended(sheet)
    group = [next(batches)]
    size = group[0].nbytes
    with path.open("wb") as file, pq.ParquetWriter(file, group[0].schema) as writer:
        for batch in batches:
            if size > _ROW_GROUP_BYTES:
                writer.write_table(pa.Table.from_batches(group))
                group, size = [], 0
            group.append(batch)
            size += batch.nbytes
        writer.write_table(pa.Table.from_batches(group))


def _extended(sheet: Sheet) -> Iterator[pa.RecordBatch]:
    table = sheet.input.table
    is_parquet = sheet.input.unit == "row" and format_of(table.path) == ".parquet"
    added = sheet.added_cells()
    for batch in parquet.batches(table.path) if is_parquet else _converted(table):
        columns = zip(*islice(added, len(batch)), strict=True)
        for name, cells in zip(sheet.added_columns, columns, strict=True):
            batch = batch.append_column(name, pa.array(cells, pa.string()))
        yield batch


def _converted(table: Table) -> Iterator[pa.RecordBatch]:
    types = _types(table)
    for columns in _column_lots(table):
        arrays = [_array(cells, kind) for cells, kind in zip(columns, types, strict=True)]
        yield pa.record_batch(arrays, names=list(map(encodable, table.columns)))


def _column_lots(table: Table) -> Iterator[list[list[Any]]]:
    rows = iter(table)
    while lot := list(islice(rows, 1000)):
        yield [[row.values.get(column) for row in lot] for column in table.columns]


def _types(table: Table) -> list[pa.DataType]:
    """For each column, the type that holds all of its cells."""
    types = [pa.null()] * len(table.columns)
    for _ in range(2):  # twice, because a type that widens must still hold the earlier cells
        for columns in _column_lots(table):
            types = list(map(_widened, types, columns))
        if all(kind in (pa.null(), pa.string()) for kind in types):
            break
    # Parquet has no way to store an object without fields.
    return [pa.string() if kind == pa.null() or "struct<>" in str(kind) else kind for kind in types]


def _widened(kind: pa.DataType, cells: list[Any]) -> pa.DataType:
    if kind == pa.string():
        return kind
    try:
        schemas = [pa.schema({"cell": each}) for each in (kind, pa.array(cells).type)]
        kind = pa.unify_schemas(schemas, promote_options="permissive").types[0]
        pa.array(cells, kind)
    except _MISFIT:
        return pa.string()
    return kind


def _array(cells: list[Any], kind: pa.DataType) -> pa.Array:
    if kind == pa.string():
        cells = [None if cell is None else encodable(as_text(cell)) for cell in cells]
    return pa.array(cells, kind)
