"""CSV and TSV, in UTF-8."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from gistful.batch.outputs.sheet import Sheet, as_text
from gistful.readers.tables import format_of
from gistful.readers.tables.formulas import inert


def check(sheet: Sheet) -> None:
    """Any table fits."""


def write(sheet: Sheet, path: Path) -> None:
    separator = "\t" if format_of(sheet.output) == ".tsv" else ","

    def line(cells: Iterable[Any]) -> str:
        return separator.join([_quoted(as_text(cell), separator) for cell in cells]) + "\r\n"

    with sheet.open_text(path) as file:
        file.write(line(sheet.header))
        for row, added in sheet:
            # A table's own cells stay as they were; a folder's only column is of our making.
            own = map(inert, sheet.cells(row)) if sheet.input.unit == "file" else sheet.cells(row)
            file.write(line([*own, *map(inert, added)]))


def _quoted(text: str, separator: str) -> str:
    """As `csv.writer` quotes, which goes a character at a time and is slow on long texts."""
    if separator in text or '"' in text or "\n" in text or "\r" in text:
        return '"' + text.replace('"', '""') + '"'
    return text
