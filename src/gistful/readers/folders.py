"""Folders, which stand for the documents in them."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from gistful.errors import GistfulError
from gistful.readers.formats import SUFFIXES

_NAMED = 5  # skipped files that a notice lists


def documents_in(folder: Path, notify: Callable[[str], object] | None = None) -> list[Path]:
    """The documents at any depth, in the order of a file manager: part 2 before part 10."""
    files = sorted(_files(folder), key=_natural_order)
    documents = [path for path in files if path.suffix.lower() in SUFFIXES]
    if not documents:
        raise GistfulError(
            f"The folder {folder} has no documents, such as .txt, .md, .html, .pdf or .docx files. "
            "Name other files one by one."
        )
    skipped = [path.name for path in files if path.suffix.lower() not in SUFFIXES]
    if skipped and notify:
        more = f" and {len(skipped) - _NAMED:,} more" if len(skipped) > _NAMED else ""
        notify(f"Skipped in {folder}, as not documents: {', '.join(skipped[:_NAMED])}{more}.")
    return documents


def _files(folder: Path) -> Iterator[Path]:
    """Leaves out hidden files, Word's lock files, linked folders and a saved page's parts."""
    for parent, folders, names in os.walk(folder, onerror=_cannot_list):
        saved_pages = {f"{Path(name).stem}_files" for name in names if ".htm" in name}
        folders[:] = [
            name
            for name in folders
            if not name.startswith((".", "__MACOSX")) and name not in saved_pages
        ]
        paths = (Path(parent, name) for name in names if not name.startswith((".", "~$")))
        yield from (path for path in paths if path.is_file())


def _cannot_list(error: OSError) -> None:
    raise GistfulError(f"The folder {error.filename} cannot be read: {error.strerror}.") from error


def _natural_order(path: Path) -> tuple[list[str], Path]:
    parts = [
        re.sub(r"\d+", lambda digits: digits[0].zfill(20), part.lower()) for part in path.parts
    ]
    return parts, path
