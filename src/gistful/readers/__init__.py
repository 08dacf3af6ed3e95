"""Files, folders and web pages in; `Document`s out."""

from collections.abc import Iterable
from pathlib import Path

from gistful.document import Document
from gistful.errors import GistfulError
from gistful.progress import Progress, silent
from gistful.readers.decode import decode

__all__ = ["expand", "is_url", "read", "read_bytes"]


def is_url(source: object) -> bool:
    return isinstance(source, str) and source.lower().startswith(("http://", "https://"))


def read(source: str | Path, *, progress: Progress = silent) -> Document:
    """The body text of a file or web page."""
    try:
        return read_bytes(Path(source).read_bytes(), Path(source).name)
    except OSError as error:
        raise GistfulError(f"Cannot read {source}: {error.strerror}.") from error


def read_bytes(data: bytes, name: str | None = None, *, progress: Progress = silent) -> Document:
    """The body text of a file's content."""
    text = decode(data)
    if not text.strip():
        raise GistfulError(f"{name or 'The input'} is empty.")
    return Document(text, name)


def expand(inputs: Iterable[str | Path]) -> list[Path | str]:
    """The inputs, with each folder replaced by the documents in it. URLs stay strings."""
    found: list[Path | str] = []
    for source in inputs:
        if is_url(source):
            found.append(source)
        elif Path(source).is_dir():
            found += sorted(path for path in Path(source).rglob("*") if path.is_file())
        else:
            found.append(Path(source))
    return found
