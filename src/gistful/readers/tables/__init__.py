"""Tables as people save them, a row at a time: CSV, TSV, JSON Lines, Parquet and XLSX."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from gistful.errors import GistfulError, needs_extra
from gistful.readers.tables.table import Row, Table, reading

__all__ = ["FORMATS", "Row", "Table", "format_of", "is_table", "open_table"]

# Each suffix, and the module that reads it.
FORMATS = {
    ".csv": "delimited",
    ".tsv": "delimited",
    ".jsonl": "json_lines",
    ".ndjson": "json_lines",
    ".json": "json_lines",
    ".parquet": "parquet",
    ".xlsx": "workbook",
}


def format_of(path: str | Path) -> str | None:
    """The suffix that names a table's format, or None. Text formats may be gzipped."""
    name = Path(path).name.lower()
    suffix = Path(name.removesuffix(".gz")).suffix
    if name.endswith(".gz") and suffix in (".parquet", ".xlsx"):
        return None
    return suffix if suffix in FORMATS else None


def is_table(path: str | Path) -> bool:
    return format_of(path) is not None


def open_table(path: str | Path, *, expect: Sequence[str] = (), sheet: str | None = None) -> Table:
    """Find a table's columns; its rows are read when it is iterated.

    `expect` holds names that the caller will look for: a row with one of them is the header.
    """
    path = Path(path)
    with reading(path):
        path.stat()
    suffix = format_of(path)
    if suffix is None:
        raise GistfulError(
            f"{path} is not a table that gistful reads. Save it as one of: {' '.join(FORMATS)}"
        )
    if sheet is not None and suffix != ".xlsx":
        raise GistfulError(f"{path} has no sheets. Leave out the sheet's name.")
    with needs_extra("tables", f"Reading {suffix}"):
        reader = import_module(f"{__name__}.{FORMATS[suffix]}")
    with reading(path):
        table: Table = reader.load(path, expect, sheet)
    return table
