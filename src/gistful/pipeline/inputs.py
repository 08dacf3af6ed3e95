"""From whatever a caller passes to a `Source`."""

import os
import re
from collections.abc import Iterable

from gistful import readers
from gistful.document import MAX_CHARACTERS, Document
from gistful.errors import GistfulError
from gistful.progress import Progress
from gistful.summary import DocumentInfo
from gistful.text import Source, count_words

One = str | os.PathLike[str] | Document
Input = One | Iterable[One]
"""Text, a file or folder, a `Document`, or several of them to summarize together."""

_LONGEST_NAME = 2_000
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1a]")


def split(given: Input, language: str | None, progress: Progress) -> Source:
    """Read and split the input. Blank members of a list keep their numbers."""
    if isinstance(given, str | os.PathLike | Document):
        documents = _documents(given, progress)
    elif isinstance(given, Iterable) and not isinstance(given, bytes | bytearray | dict):
        documents = [document for one in given for document in _documents(one, progress)]
    else:
        raise _wrong_type(given)
    if (size := sum(len(document.text) for document in documents)) > MAX_CHARACTERS:
        raise GistfulError(
            f"The input has {size:,} characters, and the limit is {MAX_CHARACTERS:,}. "
            "Summarize it in parts."
        )
    source = Source(documents, language)
    if not len(source):
        raise GistfulError("There is no text to summarize: the input is blank.")
    return source


def describe(source: Source) -> list[DocumentInfo]:
    return [DocumentInfo(each.name, count_words(each.text)) for each in source.documents]


def whole_text(source: Source) -> str:
    """The documents as they were given, with a blank line between them."""
    return "\n\n".join(filter(None, (each.text.strip() for each in source.documents)))


def notices(source: Source) -> list[str]:
    """What the readers had to say, naming the document if there are several."""
    several = len(source.documents) > 1
    return [
        f"{document.name}: {notice}" if several and document.name else notice
        for document in source.documents
        for notice in document.notices
    ]


def _documents(one: object, progress: Progress) -> list[Document]:
    if isinstance(one, str):
        _refuse_what_is_not_text(one)
        return [Document(one)]
    if isinstance(one, Document):
        return [one]
    if isinstance(one, os.PathLike):
        return [readers.read(path, progress=progress) for path in readers.expand([os.fspath(one)])]
    raise _wrong_type(one)


def _refuse_what_is_not_text(text: str) -> None:
    if len(text) < _LONGEST_NAME and _is_name(name := text.strip()):
        raise GistfulError(
            f"{name!r} looks like a file name or an address, and a str is summarized as text. "
            f"To summarize what it names, pass gistful.read({name!r})."
        )
    if "\0" in text and len(_CONTROLS.findall(sample := text[:4_000])) > len(sample) / 20:
        raise GistfulError("The input is binary data, not text. Open files with gistful.read().")


def _is_name(text: str) -> bool:
    words = text.split()
    if readers.is_url(text):
        return len(words) == 1
    stem, dot, suffix = text.rpartition(".")
    if not stem or (dot + suffix).lower() not in readers.SUFFIXES or "\n" in text:
        return False
    # "Annual report 2024.pdf" is a name; "The figures are all in the file report.pdf" is text.
    return len(words) <= 4 or "/" in words[0] or "\\" in words[0]


def _wrong_type(given: object) -> GistfulError:
    return GistfulError(
        f"Pass text, a Path, a Document or a list of them, not {type(given).__name__}."
    )
