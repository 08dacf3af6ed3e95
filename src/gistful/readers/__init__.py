"""Files, folders and web pages in; `Document`s out."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import BinaryIO
from urllib.parse import urlsplit

from gistful.document import Document
from gistful.errors import GistfulError
from gistful.progress import Progress, silent
from gistful.readers import formats
from gistful.readers.folders import documents_in
from gistful.readers.formats import SUFFIXES
from gistful.readers.limits import MAX_BYTES, Unreadable, too_large

__all__ = ["MAX_BYTES", "SUFFIXES", "expand", "is_url", "read", "read_bytes", "read_stream"]


def is_url(source: object) -> bool:
    return isinstance(source, str) and source[:8].lower().startswith(("http://", "https://"))


def read(source: str | os.PathLike[str], *, progress: Progress = silent) -> Document:
    """The body of a file or web page, in reading order and without its furniture."""
    if not isinstance(source, str | os.PathLike):
        raise GistfulError(f"read() takes a path or a URL, not {type(source).__name__}.")
    if is_url(source):
        return _read_url(str(source), progress)
    path = Path(source)
    with _naming(str(path)), _open(path) as file:
        return _read(file, path.name, path.suffix, progress)


def read_bytes(data: bytes, name: str | None = None, *, progress: Progress = silent) -> Document:
    """As `read`, for a file's content. The suffix of `name` helps to tell its format."""
    return read_stream(BytesIO(data), name, progress=progress)


def read_stream(
    file: BinaryIO, name: str | None = None, *, progress: Progress = silent
) -> Document:
    """As `read_bytes`, for an open file or a pipe, which is read only up to the size limit."""
    with _naming(name or "The input"):
        return _read(file, name, Path(name or "").suffix, progress)


def expand(
    inputs: Iterable[str | Path], notify: Callable[[str], object] | None = None
) -> list[Path | str]:
    """The inputs, with each folder replaced by the documents in it. URLs stay strings.

    `notify` is told of the files that were passed over.
    """
    found: list[Path | str] = []
    for source in inputs:
        if is_url(source):
            found.append(source)
        elif os.path.isdir(source):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
            found += documents_in(Path(source), notify)
        else:
            found.append(Path(source))
    return found


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        shown = " ".join(name.split())
        shown = shown if len(shown) <= 300 else f"{shown[:60]}…"
        raise GistfulError(error.of(shown)) from error.__cause__


def _open(path: Path) -> BinaryIO:
    try:
        if path.is_dir():
            raise Unreadable("is a folder. Read each of gistful.readers.expand([folder]).")
        return path.open("rb")
    except FileNotFoundError as error:
        hint = (
            "Start an address with https://." if str(path).startswith("www.") else "Check the path."
        )
        raise Unreadable(f"does not exist. {hint}") from error
    except (OSError, ValueError) as error:
        raise Unreadable(f"cannot be opened: {getattr(error, 'strerror', error)}.") from error


def _read_url(url: str, progress: Progress) -> Document:
    from gistful.readers.fetch import fetch

    with _naming(url):
        data, media_type = fetch(url)
        suffix = formats.SUFFIX_OF_MEDIA_TYPE.get(media_type) or Path(urlsplit(url).path).suffix
        return _read(BytesIO(data), url, suffix, progress)


def _read(file: BinaryIO, name: str | None, suffix: str, progress: Progress) -> Document:
    from gistful.text import detect_language

    if not file.seekable():
        file = BytesIO(_content(file))
    head = file.read(16)
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    if formats.is_recording(head):
        from gistful.readers import speech

        document = speech.read(file, progress)
    elif size > MAX_BYTES:
        raise too_large(MAX_BYTES)
    else:
        document = formats.read_document(file.read(size), suffix.lower(), progress)
    if not document.blocks:
        raise Unreadable("is empty: it has no body text.")
    formats.check_length(document.text)
    return replace(document, name=name, language=detect_language(document.text))


def _content(pipe: BinaryIO) -> bytes:
    data = pipe.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise too_large(MAX_BYTES)
    return data
