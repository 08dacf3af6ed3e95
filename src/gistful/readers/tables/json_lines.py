"""JSON Lines, or a JSON file that is one list of objects."""

import json
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

from gistful.document import MAX_CHARACTERS
from gistful.errors import GistfulError
from gistful.readers.tables.grid import HEAD_ROWS
from gistful.readers.tables.lines import Lines
from gistful.readers.tables.table import Row, Table


def load(path: Path, expect: Sequence[str], sheet: None) -> Table:
    lines = Lines(path)
    first = next((line.strip() for line in lines if line.strip()), None)
    if first is None:
        raise GistfulError(f"{path} is empty.")

    def read() -> Iterator[Row]:
        if first.startswith("[") or first == "{":
            return _spread_rows(path, lines)
        return (_row(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip())

    head = list(islice(read(), HEAD_ROWS))
    columns = tuple(dict.fromkeys(chain.from_iterable(row.values for row in head)))
    if not columns:
        cause = next((row.problem for row in head if row.problem), "It has no fields.")
        raise GistfulError(f"Cannot read {path}. {cause}")
    return Table(path, columns, columns, read)


def _row(number: int, line: str) -> Row:
    try:
        values = json.loads(line)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "too deep or too long")
        return Row(number, {}, f"Line {number} is not JSON ({cause}): {line[:200]}")
    return _object_row(number, values, line)


def _object_row(number: int, values: Any, line: str | None = None) -> Row:
    if isinstance(values, dict):
        return Row(number, values, json=line)
    return Row(number, {}, f'Line {number} is not an object, such as {{"text": "..."}}.')


def _spread_rows(path: Path, lines: Lines) -> Iterator[Row]:
    """Objects that are indented, or in a list. These do not stream, so their size is limited."""
    parts, size = [], 0
    for line in lines:
        parts.append(line)
        if (size := size + len(line)) > MAX_CHARACTERS:
            raise GistfulError(f"{path} is too large to read whole. Put one object on each line.")
    rest = "".join(parts)
    decoder, position, number = json.JSONDecoder(), 0, 0
    while (position := json.decoder.WHITESPACE.match(rest, position).end()) < len(rest):  # type: ignore[attr-defined]
        try:
            value, position = decoder.raw_decode(rest, position)
        except (ValueError, RecursionError) as error:
            raise GistfulError(f"{path} is not valid JSON: {error}.") from error
        for item in value if isinstance(value, list) else [value]:
            number += 1
            yield _object_row(number, item)
