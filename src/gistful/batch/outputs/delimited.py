"""CSV and TSV, in UTF-8."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from gistful.batch.inputs import Input
from gistful.batch.outputs.sheet import Sheet, as_text
from gistful.readers.tables import format_of
from gistful.readers.tables.formulas import inert

# A formula, or a sign and then a function's call, another program's (DDE) or another file's cell.
_RUNS = re.compile(r"\s*(=|[-+@].*([A-Za-z]\d*\s*\(|\||['\]]!))", re.DOTALL)


def check(sheet: Sheet) -> None:
    """Any table fits."""


def write(sheet: Sheet, path: Path) -> None:
    separator = "\t" if format_of(sheet.output) == ".tsv" else ","

    def line(cells: Iterable[Any]) -> str:
        return separator.join([_quoted(as_text(cell), separator) for cell in cells]) + "\r\n"

    own = _guard_for(sheet.input)
    with sheet.open_text(path) as file:
        file.write(line([*map(own, sheet.input.table.header), *sheet.added_columns]))
        for row, added in sheet:
            file.write(line([*map(own, sheet.cells(row)), *map(inert, added)]))


def _guard_for(rows: Input) -> Callable[[Any], Any]:
    """What keeps a cell that was text in the input from becoming a formula in the output."""
    if rows.unit == "file":
        return inert
    if format_of(rows.table.path) in (".csv", ".tsv"):  # it means here just what it meant there
        return lambda cell: cell
    return _still_text


def _still_text(cell: Any) -> Any:
    """Guard only what could run, so that `-5`, `+44 20` and `@name` still match their source."""
    return inert(cell) if isinstance(cell, str) and _RUNS.match(cell) else cell


def _quoted(text: str, separator: str) -> str:
    """As `csv.writer` quotes, which goes a character at a time and is slow on long texts."""
    if separator in text or '"' in text or "\n" in text or "\r" in text:
        return '"' + text.replace('"', '""') + '"'
    return text
