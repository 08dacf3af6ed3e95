"""The finished table, in the format that the output's suffix names."""

from importlib import import_module
from pathlib import Path
from typing import Protocol, cast

from gistful.batch.outputs.sheet import Sheet
from gistful.errors import GistfulError, needs_extra
from gistful.readers.tables import FORMATS, format_of

__all__ = ["Sheet", "Writer", "writer_for"]


class Writer(Protocol):
    """A module of this package, named like the one that reads its format."""

    def check(self, sheet: Sheet) -> None:
        """Refuse, before any work is done, a table that the format cannot hold."""

    def write(self, sheet: Sheet, path: Path) -> None:
        """Write the table to `path`, a scratch file that will become `sheet.output`."""


def writer_for(output: Path) -> Writer:
    suffix = format_of(output)
    if suffix is None:
        raise GistfulError(f"End the name of {output} with its format: {' '.join(FORMATS)}")
    with needs_extra("tables", f"Writing {suffix}"):
        return cast(Writer, import_module(f"{__name__}.{FORMATS[suffix]}"))
