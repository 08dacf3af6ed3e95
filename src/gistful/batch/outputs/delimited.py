"""CSV and TSV, in UTF-8."""

import csv
from pathlib import Path

from gistful.batch.outputs.sheet import Sheet, as_text
from gistful.readers.tables import format_of
from gistful.readers.tables.formulas import inert


def check(sheet: Sheet) -> None:
    """Any table fits."""


def write(sheet: Sheet, path: Path) -> None:
    # A table's own cells stay as they were; a folder's only column is of our making.
    carried = inert if sheet.input.unit == "file" else as_text
    with sheet.open_text(path) as file:
        writer = csv.writer(file, delimiter="\t" if format_of(sheet.output) == ".tsv" else ",")
        writer.writerow(sheet.header)
        writer.writerows(
            [*map(carried, sheet.cells(row)), *map(inert, added)] for row, added in sheet
        )
