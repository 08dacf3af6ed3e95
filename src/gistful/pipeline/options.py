"""The options of a summarizer, checked once."""

import math
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from numbers import Integral, Real

from gistful.errors import GistfulError
from gistful.text.length import Length, default_length

MAX_BEAMS = 16
_MAX_COUNT = 10**9
_MAX_QUERY = 10_000
_TIGHT_WORDS, _TIGHT_CHARACTERS = 12, 70
_LENGTHS = ("words", "sentences", "characters", "ratio")


@dataclass(frozen=True)
class Options:
    """See `Summarizer` for what each means."""

    method: str = "auto"
    model: str | None = None
    words: int | None = None
    sentences: int | None = None
    characters: int | None = None
    ratio: float | None = None
    query: str | None = None
    language: str | None = None
    beams: int | None = None
    select: bool = True
    raw: bool = False
    endpoint: str | None = None
    threads: int | None = None
    device: str | None = None

    def __post_init__(self) -> None:
        if isinstance(self.model, os.PathLike):
            object.__setattr__(self, "model", os.path.abspath(self.model))  # noqa: PTH100
        for name in ("method", "model", "query", "language", "endpoint", "device"):
            if not isinstance(getattr(self, name), str | None):
                raise GistfulError(f"{name} must be text, not {getattr(self, name)!r}.")
        for name in ("words", "sentences", "characters"):
            _check_count(name, getattr(self, name), _MAX_COUNT)
        _check_count("beams", self.beams, MAX_BEAMS)
        _check_count("threads", self.threads, 1_024)
        if len(given := [name for name in _LENGTHS if getattr(self, name) is not None]) > 1:
            raise GistfulError(f"Give one length, not {' and '.join(given)} together.")
        if self.ratio is not None and not (isinstance(self.ratio, Real) and 0 < self.ratio <= 1):
            raise GistfulError(
                f"ratio must be above 0 and at most 1, such as 0.1: not {self.ratio!r}."
            )
        if self.query and len(self.query) > _MAX_QUERY:
            raise GistfulError(f"The query is over {_MAX_QUERY:,} characters long. Shorten it.")
        check_language(self.language)
        if self.device is not None and not re.fullmatch(r"cpu|cuda(:\d+)?", self.device):
            raise GistfulError(f"device must be cpu, cuda or cuda:N, not {self.device!r}.")
        if self.endpoint is not None and not self.model:
            raise GistfulError("An endpoint needs the name of one of its models: add --model NAME.")

    @property
    def is_headline(self) -> bool:
        return self.method.startswith("headline")

    @property
    def is_tight(self) -> bool:
        """Whether a headline must be shorter than they usually are."""
        words, characters = self.words or _MAX_COUNT, self.characters or _MAX_COUNT
        return self.is_headline and (words < _TIGHT_WORDS or characters < _TIGHT_CHARACTERS)

    def length(self, words: int, usual: int | None = None) -> Length:
        """The ceiling for an input of so many words. `usual` stands in for the default."""
        if self.words:
            return Length(int(self.words))
        if self.sentences:
            return Length(int(self.sentences), "sentences")
        if self.characters:
            return Length(int(self.characters), "characters")
        if self.ratio:
            return Length(max(1, math.floor(self.ratio * words + 1e-9)))
        return Length(usual, explicit=False) if usual else default_length(words)


def check_names(names: Iterable[str]) -> None:
    known = list(Options.__annotations__)
    for name in sorted(set(names).difference(known)):
        hint = "".join(f"Did you mean {close}? " for close in get_close_matches(name, known, 1))
        raise GistfulError(f"There is no option {name!r}. {hint}Choose from: {', '.join(known)}.")


def check_language(language: str | None) -> None:
    if language is not None and not re.fullmatch(r"[A-Za-z]{2,3}([-_]\w+)*", str(language)):
        raise GistfulError(f"language must be a code such as en or de, not {language!r}.")


def _check_count(name: str, value: object, most: int) -> None:
    is_whole = isinstance(value, Integral) and not isinstance(value, bool)
    if value is not None and not (is_whole and 1 <= int(value) <= most):  # type: ignore[call-overload]
        raise GistfulError(f"{name} must be a whole number from 1 to {most:,}, not {value!r}.")
