"""Writing an export without replacing a file, or leaving half of one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from gistful.errors import GistfulError


@contextmanager
def new_file(path: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    """A file that was not there before, which is removed again if the block fails."""
    try:
        file = path.open("x", encoding=encoding, newline="")
        try:
            with file:
                yield file
        except BaseException:
            path.unlink()
            raise
    except OSError as error:
        raise GistfulError(f"Cannot write {path}: {error.strerror}. Choose another.") from error
