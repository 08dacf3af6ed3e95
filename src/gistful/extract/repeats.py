"""Whether a sentence says again what a summary already says."""

from gistful.text import stem, stop_words, tokenize

_NEAR = 0.8


class Repeats:
    """The sentences of a summary so far. `sentence in repeats` asks if one would repeat them."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._said: list[tuple[str, frozenset[str]]] = []

    def add(self, sentence: str) -> None:
        self._said.append(self._key(sentence))

    def __contains__(self, sentence: str) -> bool:
        exact, terms = self._key(sentence)
        return any(
            exact == other or len(terms & others) > _NEAR * len(terms | others)
            for other, others in self._said
        )

    def _key(self, sentence: str) -> tuple[str, frozenset[str]]:
        tokens = tokenize(sentence)
        stop = stop_words(self._language)
        content = [token for token in tokens if token not in stop]
        return " ".join(tokens) or sentence, frozenset(stem(content, self._language))
