"""Which language a text is in."""

import re
from functools import cache
from types import SimpleNamespace
from typing import Any

from gistful.text.words import encodable

_SAMPLE = 100  # characters from each of three places in a text, at the first look
_UNKNOWN_BELOW = 0.5  # a language that the detector lacks gets a low score for its nearest
_CLOSE = 0.2


def detect_language(text: str) -> str:
    """An ISO 639-1 code, or "und". A few words that may well be English are taken to be."""
    guess = _guess(text, _SAMPLE)
    if not (guess.reliable and guess.language == "en"):
        guess = _guess(text, 10 * _SAMPLE)
    best = guess.scores.get(guess.language, 0.0)
    if len(text) < _SAMPLE and not guess.reliable and guess.scores.get("en", -1) > best - _CLOSE:
        return "en"
    return guess.language if guess.reliable or best >= _UNKNOWN_BELOW else "und"


def base_language(tag: str) -> str:
    """The language of a tag such as "pt-BR" or "en_US"."""
    return re.split("[-_]", encodable(tag).strip().lower(), maxsplit=1)[0]


def _guess(text: str, size: int) -> Any:
    if len(text) > 3 * size:
        starts = (len(text) * sixths // 6 - size // 2 for sixths in (1, 3, 5))
        text = " ".join([text[start : start + size] for start in starts])
    return _detector().detect_details(encodable(text).replace("\0", " "))


@cache
def _detector() -> Any:
    try:
        import eldc
    except ModuleNotFoundError:  # it has no wheels for Python 3.14, or for Arm outside macOS
        return _LangId()
    eldc.init()
    return eldc.instance()


class _LangId:
    """py3langid, which takes half a second longer to load, with eldc's interface."""

    def __init__(self) -> None:
        from py3langid.langid import MODEL_FILE, LanguageIdentifier

        self._model = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
        self._model.set_languages([code for code in self._model.labels if len(code) == 2])

    def detect_details(self, text: str) -> SimpleNamespace:
        scores = dict(self._model.rank(text.lower())) if any(map(str.isalpha, text)) else {}
        language, score = next(iter(scores.items()), ("und", 0.0))
        return SimpleNamespace(language=language, scores=scores, reliable=score > 0.9)
