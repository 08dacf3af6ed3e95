"""The structure of plain text."""

import re

from gistful.document import Block

_LINE = re.compile(r"\S[^\n]*")
_SPEAKER = re.compile(r"([#A-Z][^:\n]{0,40}): ")


def paragraphs(text: str) -> tuple[Block, ...]:
    """The text's paragraphs, headings, list items and speakers' turns."""
    lines = list(_LINE.finditer(text))
    turns = [_SPEAKER.match(line[0]) for line in lines]
    transcript = len(lines) > 2 and sum(map(bool, turns)) > 0.8 * len(lines)
    return tuple(
        Block(*line.span(), speaker=turn[1] if transcript and turn else None)
        for line, turn in zip(lines, turns, strict=True)
    )
