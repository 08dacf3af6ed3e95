"""Plain text files."""

import gzip
from pathlib import Path

from gistful.readers.decode import decode
from gistful.readers.tables.table import reading


def read_text(path: Path) -> str:
    """A file's text as it is, but with every line ending a line feed."""
    with reading(path):
        data = path.read_bytes()
        data = gzip.decompress(data) if path.suffix == ".gz" else data
    return decode(data).replace("\r\n", "\n").replace("\r", "\n")


def visible(folder: Path) -> list[Path]:
    """What a folder holds, by name, without the files that systems hide there."""
    with reading(folder):
        paths = sorted(folder.iterdir())
    hidden = (".", "Thumbs.db", "desktop.ini")
    return [path for path in paths if not path.name.startswith(hidden)]
