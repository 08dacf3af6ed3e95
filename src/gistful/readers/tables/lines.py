"""The lines of a text file, in any encoding, without holding the file in memory."""

import gzip
import io
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from gistful.document import MAX_CHARACTERS
from gistful.errors import GistfulError
from gistful.readers.decode import encoding_of

_BLOCK = 1 << 16
_SAMPLE = 1 << 20


class Lines:
    """A file's lines, with their line ends. Each iteration starts from the top."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._encoding = encoding_of(self._sample())

    def __iter__(self) -> Iterator[str]:
        with io.TextIOWrapper(self._open(), self._encoding, newline="") as file:
            try:
                for index, line in enumerate(iter(partial(file.readline, MAX_CHARACTERS), "")):
                    if len(line) == MAX_CHARACTERS:
                        raise GistfulError(
                            f"Line {index + 1} of {self._path} has over {MAX_CHARACTERS:,} "
                            "characters. Put each row on a line of its own."
                        )
                    yield line if index else line.removeprefix("\ufeff")
            except UnicodeError as error:
                raise GistfulError(
                    f"{self._path} is not all in one encoding (it starts as {self._encoding}). "
                    "Save it again as UTF-8."
                ) from error

    def _open(self) -> Any:
        with self._path.open("rb") as file:
            is_gzip = file.read(2) == b"\x1f\x8b"
        return gzip.open(self._path) if is_gzip else self._path.open("rb")

    def _sample(self) -> bytes:
        """The start of the file and its parts beyond ASCII, which may all come much later."""
        with self._open() as file:
            sample = bytearray(file.read(_BLOCK) + file.readline(_SAMPLE))
            while len(sample) < _SAMPLE and (block := file.read(_BLOCK) + file.readline(_SAMPLE)):
                if not block.isascii():
                    sample += block
        return bytes(sample)
