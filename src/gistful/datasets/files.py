"""Plain text files."""

import gzip
from pathlib import Path

from gistful.readers.decode import as_shown, decode
from gistful.readers.tables.table import reading


def read_text(path: Path) -> str:
    """A file's text, with none of the tidying that a document gets."""
    with reading(path):
        data = path.read_bytes()
        return as_shown(decode(gzip.decompress(data) if path.suffix == ".gz" else data))


def visible(folder: Path) -> list[Path]:
    """What a folder holds, by name, without the files that systems hide there."""
    with reading(folder):
        paths = sorted(folder.iterdir())
    hidden = (".", "Thumbs.db", "desktop.ini")
    return [path for path in paths if not path.name.startswith(hidden)]
