"""Showing other people's text without letting it drive the terminal."""

import re

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]+")
_CONTROLS_BUT_LAYOUT = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]+")


def printable(text: str, *, keep_layout: bool = False) -> str:
    """A space for each run of control characters: one line, unless tabs and newlines are kept."""
    return (_CONTROLS_BUT_LAYOUT if keep_layout else _CONTROLS).sub(" ", text)
