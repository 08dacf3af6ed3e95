"""XLSX. Numbers and dates keep their types; a formula gives its saved result."""

import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl

from gistful.errors import GistfulError
from gistful.readers.tables.grid import HEAD_ROWS, grid_table
from gistful.readers.tables.header import Record, filled, names_any
from gistful.readers.tables.table import Table, is_blank

_MOST_UNPACKED = 2_000_000_000
_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"
_ESCAPED_CONTROL = re.compile(r"_x(00[01][0-9A-Fa-f])_")


def load(path: Path, expect: Sequence[str], sheet: str | None) -> Table:
    _check_archive(path)
    with _opened(path) as book:
        names = [each.title for each in book.worksheets]
        visible = [each.title for each in book.worksheets if each.sheet_state == "visible"]
        if sheet is not None and sheet not in names:
            raise GistfulError(f"{path} has no sheet {sheet!r}. It has: {', '.join(names)}.")
        heads = {
            name: head
            for name in (visible if sheet is None else [sheet])
            if (head := list(islice(_records(path, book[name]), HEAD_ROWS)))
        }
    if not heads:
        raise GistfulError(f"{path} is empty.")

    def promise(name: str) -> tuple[bool, bool]:
        """Notes beside the data lack the expected columns, or have only one."""
        head = heads[name]
        is_grid = sum(filled(record) > 1 for record in head) > 1
        return any(names_any(record, expect) for record in head), is_grid

    chosen = max(heads, key=promise)
    others = ", ".join(repr(name) for name in heads if name != chosen)

    def records() -> Iterator[Record]:
        with _opened(path) as book:
            yield from _records(path, book[chosen])

    notices = [f"Read the sheet {chosen!r}, and not {others}."] if others else []
    return grid_table(path, records, heads[chosen], expect, notices=notices)


def _check_archive(path: Path) -> None:
    with path.open("rb") as file:
        if file.read(4) == _OLD_OR_LOCKED:
            raise GistfulError(
                f"{path} has a password or is an old .xls file. Save it as .xlsx with no password."
            )
    with _understood(path), zipfile.ZipFile(path) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
    if unpacked > min(_MOST_UNPACKED, 50_000_000 + 200 * path.stat().st_size):
        raise GistfulError(f"{path} unpacks to {unpacked / 1e6:,.0f} MB. Save the sheet as CSV.")


@contextmanager
def _understood(path: Path) -> Iterator[None]:
    try:
        yield
    except GistfulError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML parsers raise
        raise GistfulError(f"{path} is damaged or is not an XLSX workbook ({error}).") from error


@contextmanager
def _opened(path: Path, *, results: bool = False) -> Iterator[Any]:
    with _understood(path):
        with warnings.catch_warnings(action="ignore"):  # of styles and features that we do not use
            book = openpyxl.load_workbook(path, read_only=True, data_only=results, keep_links=False)
        with closing(book):
            yield book


def _cells(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # many programs state a wrong size
    return enumerate(sheet.iter_rows(), 1)


def _results(path: Path, name: str) -> Iterator[tuple[int, Any]]:
    with _opened(path, results=True) as book:
        yield from _cells(book[name])


def _records(path: Path, sheet: Any) -> Iterator[Record]:
    results = _results(path, sheet.title)  # a second reading, which starts at the first formula
    for number, cells in _cells(sheet):
        if any(cell.data_type == "f" for cell in cells):
            saved = next(row for line, row in results if line == number)
            # A program that cannot calculate saves no result: then the formula is all there is.
            cells = [
                formula if result.value is None and result.data_type != "str" else result
                for formula, result in zip(cells, saved, strict=True)
            ]
        values = [_value(cell) for cell in cells]
        if not all(map(is_blank, values)):
            yield Record(number, values)


def _value(cell: Any) -> Any:
    value = cell.value
    if isinstance(value, str):
        return _ESCAPED_CONTROL.sub(lambda escape: chr(int(escape[1], 16)), value)
    if type(value) is int and value >= 0 and re.fullmatch("00+", cell.number_format):
        return str(value).zfill(len(cell.number_format))  # a postcode or an account number
    return getattr(value, "text", value)  # an array formula is an object
