"""What the pipeline needs from anything that turns selected text into sentences."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Protocol

from gistful.errors import GistfulError


class Verdict(Enum):
    """What the pipeline makes of a sentence that it is offered."""

    KEEP = "keep"  # write on from it
    RETRY = "retry"  # write that sentence differently if you can, or else write on
    STOP = "stop"  # nothing more is wanted


def _raise(error: GistfulError) -> None:
    raise error


@dataclass(frozen=True)
class Request:
    """Text to rewrite, and who hears each whole sentence as soon as it is finished."""

    text: str
    words: int  # about how many are wanted
    language: str
    listener: Callable[[str], Verdict]
    query: str | None = None
    headline: bool = False
    raw: bool = False  # the model's own words: end where it ends
    wanted: Callable[[], bool] = lambda: True  # false once nobody is waiting for it
    fail: Callable[[GistfulError], None] = _raise  # told if this request alone cannot be served


class Rewriter(Protocol):
    """A model, local or behind an endpoint. Safe to call from several threads."""

    window: int
    """The most that it can read at once, in the units of `count`."""

    def count(self, texts: Sequence[str]) -> list[int]:
        """How much of the window each text takes."""

    def rewrite(self, requests: Sequence[Request]) -> None:
        """Serve every request, together where that is faster."""
