"""Word and byte limits, counted as ROUGE-1.5.5 counts them."""

import re

_SPACES = re.compile(r"[ \t\r\f\v]+")


def first_words(text: str, limit: int) -> str:
    """The first words. White space at the start of a line counts as one."""
    kept = []
    for line in text.split("\n"):
        line = line.rstrip(" \t\r\f\v")
        if line and limit:
            words = _SPACES.split(line, maxsplit=limit)[:limit]
            kept.append(" ".join(words))
            limit -= len(words)
    return "\n".join(kept)


def first_bytes(text: str, limit: int) -> str:
    """The first bytes. Line breaks are free."""
    kept = []
    for line in _lines(text):
        kept.append(line[:limit])
        limit -= len(kept[-1])
    return _text(kept)


def short_lines(text: str, limit: int) -> str:
    """What the script aligns under a byte limit: lines up to the first that reaches it alone."""
    kept = []
    for line in _lines(text):
        kept.append(line[:limit])
        if len(line) >= limit:
            break
    return _text(kept)


def _lines(text: str) -> list[bytes]:
    return text.encode("utf-8", "replace").split(b"\n")


def _text(lines: list[bytes]) -> str:
    return b"\n".join(lines).decode("utf-8", "replace")
