"""The one exception that users meet."""

from collections.abc import Iterator
from contextlib import contextmanager


class GistfulError(Exception):
    """Something that the user can put right. The message is one line, and says how."""


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import in the block into the command that installs the extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise GistfulError(
            f"{purpose} needs the {extra} extra ({error.name} is missing). "
            f'In the gistful folder, run: pip install ".[{extra}]"'
        ) from error
