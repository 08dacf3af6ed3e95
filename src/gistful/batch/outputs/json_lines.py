"""JSON Lines, or for `.json` one list."""

import math
from pathlib import Path

from gistful.batch.outputs.sheet import Sheet, as_json
from gistful.readers.tables import Row, format_of


def check(sheet: Sheet) -> None:
    """Any table fits."""


def write(sheet: Sheet, path: Path) -> None:
    lines = (_line(row, dict(zip(sheet.added_columns, added, strict=True))) for row, added in sheet)
    with sheet.open_text(path) as file:
        if format_of(sheet.output) == ".json":
            file.write(f"[\n{next(lines)}")
            file.writelines(f",\n{line}" for line in lines)
            file.write("\n]\n")
        else:
            file.writelines(f"{line}\n" for line in lines)


def _line(row: Row, added: dict[str, str | None]) -> str:
    if row.json and row.values:  # the object as it was written, so that no number is rounded
        return f"{row.json[:-1]}, {as_json(added)[1:]}"
    values = {
        name: str(cell) if isinstance(cell, float) and not math.isfinite(cell) else cell
        for name, cell in row.values.items()
    }
    return as_json(values | added)
