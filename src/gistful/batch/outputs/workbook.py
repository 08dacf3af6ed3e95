"""XLSX. Text is stored as text, whatever it looks like."""

import datetime
import tempfile
from pathlib import Path
from typing import Any

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from gistful.batch.outputs.sheet import Sheet, as_text
from gistful.errors import GistfulError
from gistful.text.words import encodable

_MOST_ROWS = 1_048_575
_MOST_COLUMNS = 16_384
_MOST_CHARACTERS = 32_767
_LARGEST_EXACT = 10**15  # Excel keeps 15 digits
_ADVICE = "Choose an --output that ends in .csv, .jsonl or .parquet."


def check(sheet: Sheet) -> None:
    if sheet.input.count > _MOST_ROWS or len(sheet.header) > _MOST_COLUMNS:
        raise GistfulError(
            f"A sheet holds {_MOST_ROWS:,} rows and {_MOST_COLUMNS:,} columns at most. {_ADVICE}"
        )
    for row in sheet.input.table:
        for column, cell in row.values.items():
            if len(as_text(cell)) > _MOST_CHARACTERS:
                raise GistfulError(
                    f"Line {row.line} has more in {column!r} than the {_MOST_CHARACTERS:,} "
                    f"characters that a cell of a workbook holds. {_ADVICE}"
                )


def write(sheet: Sheet, path: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        settings = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        book = xlsxwriter.Workbook(path, settings)
        page = _Page(book, len(sheet.header), len(sheet.input.table.columns))
        page.add(sheet.header, book.add_format({"bold": True}))
        for row, added in sheet:
            page.add([*sheet.cells(row), *added])
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from error  # the OSError behind it


class _Page:
    def __init__(self, book: xlsxwriter.Workbook, width: int, summary_column: int) -> None:
        self._sheet = book.add_worksheet()
        self._sheet.freeze_panes(1, 0)
        self._sheet.set_column(0, width - 1, 18)
        self._sheet.set_column(summary_column, summary_column, 80)
        self._day = book.add_format({"num_format": "yyyy-mm-dd"})
        self._time = book.add_format({"num_format": "hh:mm:ss"})
        self._moment = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        self._row = 0

    def add(self, cells: Any, style: Any = None) -> None:
        for column, cell in enumerate(cells):
            if cell is None or cell == "":
                continue
            if isinstance(cell, bool):
                self._sheet.write_boolean(self._row, column, cell)
            elif isinstance(cell, int | float) and abs(cell) < _LARGEST_EXACT:
                self._sheet.write_number(self._row, column, cell)
            elif date_style := self._date_style(cell):
                self._sheet.write_datetime(self._row, column, cell, date_style)
            else:
                self._add_text(column, encodable(as_text(cell)), style)
        self._row += 1

    def _date_style(self, cell: Any) -> Any:
        """How to show a date or time. Excel has no time zones, and no dates before 1900."""
        if getattr(cell, "tzinfo", None) or getattr(cell, "year", 1901) <= 1900:
            return None
        if isinstance(cell, datetime.datetime) and cell.time() != datetime.time():
            return self._moment
        if isinstance(cell, datetime.date):
            return self._day
        return self._time if isinstance(cell, datetime.time) else None

    def _add_text(self, column: int, text: str, style: Any) -> None:
        if len(text) > _MOST_CHARACTERS:
            raise GistfulError(f"Row {self._row} needs more room than a cell has. {_ADVICE}")
        if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for XML
            self._sheet.write_rich_string(self._row, column, text[:1], text[1:2], text[2:])
        else:
            self._sheet.write_string(self._row, column, text, style)
