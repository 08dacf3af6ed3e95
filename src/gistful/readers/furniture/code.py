"""Telling code from prose."""

import re

_PLAIN_WORD = re.compile(r"[\"“(]?[^\W_]+(?:['’-]\w+)?[,.;:!?\"”)]*")


def is_code(text: str) -> bool:
    """Whether text in a fixed-width font is code, and not a letter or a poem set as typed."""
    words = text.split(maxsplit=500)[:500]
    plain = sum(1 for word in words if _PLAIN_WORD.fullmatch(word))
    return len(words) < 20 or plain < 0.8 * len(words)
