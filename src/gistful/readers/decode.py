"""Bytes to text."""

import re

from gistful.readers.limits import Unreadable

_NO_FIT = 0.03  # chardet's confidence. Forty characters of prose in an old encoding get 0.05.
_WESTERN = "Windows-1252"  # a list of names or prices in it scores as low as nonsense does
_COLOUR = re.compile(r"\x1b\[[\d;:]*[mK]")


def encoding_of(data: bytes) -> str:
    """The name of the codec that `data` is most likely in."""
    import chardet

    found = chardet.detect(
        data,
        max_bytes=max(len(data), 1),
        prefer_superset=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
    )
    if found["confidence"] < _NO_FIT and found["encoding"] not in (None, _WESTERN):
        raise Unreadable("has a mixed or unclear character encoding. Save it again as UTF-8.")
    return found["encoding"] or "utf-8"


def decode(data: bytes) -> str:
    """The text in `data`, whatever its encoding, without a byte-order mark."""
    return data.decode(encoding_of(data), errors="replace").removeprefix("\ufeff")


def as_shown(text: str) -> str:
    """The text with every line ending a line feed, and without a terminal's colour codes."""
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
