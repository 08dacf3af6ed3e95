"""A text to summarize, with the structure that its format gave it."""

from bisect import bisect_right
from dataclasses import dataclass
from operator import itemgetter
from typing import Literal

MAX_CHARACTERS = 50_000_000
"""The most text that one call accepts: about fifty long books."""

Kind = Literal["paragraph", "heading", "item", "row", "caption", "note"]


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph or the like: `Document.text[start:end]`. No sentence crosses two blocks."""

    start: int
    end: int
    kind: Kind = "paragraph"
    where: str | None = None
    speaker: str | None = None  # the block's text then opens with "<speaker>: "


@dataclass(frozen=True, slots=True)
class Document:
    """Body text in reading order. Without `blocks`, its structure is inferred from the text."""

    text: str
    name: str | None = None
    language: str | None = None
    blocks: tuple[Block, ...] = ()
    title: str | None = None
    places: tuple[tuple[int, str], ...] = ()  # where each page, cue or section starts in `text`
    notices: tuple[str, ...] = ()

    def where(self, offset: int) -> str | None:
        """The page, time or heading that a character falls under, if the format has one."""
        index = bisect_right(self.places, offset, key=itemgetter(0))
        return self.places[index - 1][1] if index else None
