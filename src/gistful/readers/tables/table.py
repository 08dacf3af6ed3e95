"""What every table format gives."""

import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from gistful.errors import GistfulError
from gistful.readers.limits import Unreadable


class Row(NamedTuple):
    """A row that is not blank. If it is damaged, `values` holds what could be made of it."""

    line: int  # as an editor or a spreadsheet numbers it
    values: dict[str, Any]
    problem: str | None = None
    json: str | None = None  # in JSON Lines, the object as it was written


@dataclass(frozen=True)
class Table:
    """A table on disk. Each iteration reads it afresh, and holds few rows at a time."""

    path: Path
    columns: tuple[str, ...]  # all different and none blank; in JSON, those of the first rows
    header: tuple[str, ...]  # the same columns, named as in the file
    read: Callable[[], Iterator[Row]]
    notices: tuple[str, ...] = ()

    def __iter__(self) -> Iterator[Row]:
        with reading(self.path):
            yield from self.read()

    def find(self, name: str) -> str | None:
        """The column of that name, or else the only one that differs by case or spacing."""
        if name in self.columns:
            return name
        alike = [column for column in self.columns if loosely(column) == loosely(name)]
        return alike[0] if len(alike) == 1 else None


def loosely(name: str) -> str:
    """A column's name without its case, spaces, underscores and hyphens."""
    return re.sub(r"[\s_-]+", "", name).casefold()


def is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Name the cause when a file cannot be read."""
    try:
        yield
    except Unreadable as error:
        raise GistfulError(error.of(str(path))) from None
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or f"it is damaged or cut short ({error})"
        raise GistfulError(f"Cannot read {path}: {cause}.") from error
