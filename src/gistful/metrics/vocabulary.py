"""Which words count as the same, and which do not count at all."""

from functools import cache
from importlib.resources import files

import numpy as np

from gistful.metrics import porter
from gistful.metrics.settings import Settings

DROPPED = -1

_NLTK_EXCEPTIONS = (
    b"skies sky dying die lying lie tying tie news news howe howe innings inning inning inning "
    b"outings outing outing outing cannings canning canning canning "
    b"proceed proceed exceed exceed succeed succeed"
)


@cache
def _exceptions(nltk: bool) -> dict[bytes, bytes]:
    """Forms that go straight to their base, past the stemmer."""
    table = _NLTK_EXCEPTIONS if nltk else _read_list("wordnet_exceptions.tsv")
    words = table.split()
    return {form: base for form, base in zip(words[::2], words[1::2], strict=True) if len(form) > 3}


@cache
def _stop_words(language: str | None) -> frozenset[bytes]:
    if language:
        from gistful.text import stop_words

        return frozenset(word.casefold().encode() for word in stop_words(language))
    return frozenset(_read_list("stop_words.txt").split())


def _read_list(name: str) -> bytes:
    return files("gistful.metrics").joinpath("lists", name).read_bytes()


def stems(words: list[bytes], settings: Settings) -> list[bytes]:
    """The form in which each lower-case word is compared."""
    if not settings.stem:
        return words
    if settings.language:
        from gistful.text import stem

        return [*map(str.encode, stem(map(bytes.decode, words), settings.language))]
    nltk = settings.dialect != "perl"
    return list(map(_exceptions(nltk).get, words, porter.stem(words, nltk)))


def number(words: list[bytes], settings: Settings) -> np.ndarray:
    """The same number, below `len(words)`, for words with the same stem. Stop words: DROPPED."""
    numbers: dict[bytes, int] = {}
    found = map(numbers.setdefault, stems(words, settings), range(len(words)))
    ids = np.fromiter(found, np.int32, len(words))
    if settings.stop_words:
        is_stop_word = _stop_words(settings.language).__contains__
        ids[np.fromiter(map(is_stop_word, words), bool, len(words))] = DROPPED
    return ids
