"""Which language a text is in."""

from functools import cache
from typing import Any

import eldc

from gistful.text.words import encodable

_SAMPLE = 300  # characters from each of a long text's start, middle and end


def detect_language(text: str) -> str:
    """An ISO 639-1 code, or "und" if the text gives no clue."""
    if len(text) > 3 * _SAMPLE:
        starts = (len(text) * sixths // 6 - _SAMPLE // 2 for sixths in (1, 3, 5))
        text = " ".join(text[start : start + _SAMPLE] for start in starts)
    return _detector().detect(encodable(text).replace("\0", " "))


@cache
def _detector() -> Any:
    eldc.init()
    return eldc.instance()
