"""What an edit of a sentence has to work with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from gistful.verify.index import Index
from gistful.verify.reading import read_terms
from gistful.verify.terms import Term

AUXILIARIES = ("be", "have", "will", "can", "do", "should", "must", "may", "might")


@dataclass
class Setting:
    """A sentence, the document that it is true of, and another document to borrow from."""

    text: str
    index: Index
    stranger: Index
    near: int  # the source sentence that it is closest to
    random: Random

    def __post_init__(self) -> None:
        self.terms = read_terms(self.text, "en")

    def pick(self, options: Sequence):
        """Raises IndexError when there is nothing to pick, and so the edit does not apply."""
        return self.random.choice(options)

    def put(self, first: Term, last: Term, text: str) -> str:
        return self.text[: first.start] + text + self.text[last.end :]

    def other(self, foreign: float = 0.0) -> tuple[str, list[Term]]:
        """Another sentence: often a neighbour, and at times from the other document."""
        index = self.stranger if self.random.random() < foreign else self.index
        numbers = range(len(index.source))
        if index is self.index and self.random.random() < 0.4:
            numbers = numbers[max(self.near - 2, 0) : self.near + 3]
        number = self.pick(numbers)
        return index.source.texts[number], index.terms(number)

    def borrow(
        self, wanted: Callable[[list[Term], int], bool], foreign: float
    ) -> tuple[str, list[Term], int]:
        for _ in range(8):
            text, terms = self.other(foreign)
            if places := [place for place in range(len(terms)) if wanted(terms, place)]:
                return text, terms, self.pick(places)
        raise IndexError

    def of_kind(self, *kinds: str) -> int:
        return self.pick(
            [n for n, term in enumerate(self.terms) if term.kind in kinds and term.text]
        )


def is_verb(terms: list[Term], place: int) -> bool:
    """A guess at a finite verb."""
    term, before = terms[place], terms[place - 1]
    if before.key in (*AUXILIARIES, "the", "a", "to", "not") or not term.text.islower():
        return False
    irregular = term.kind == "word" and term.key[:3] != term.text[:3]
    inflected = term.text.endswith("ed") or (
        term.text.endswith("s") and before.kind in ("name", "pronoun")
    )
    return (
        term.key in AUXILIARIES
        or term.kind == "speech"
        or irregular
        or (term.kind == "word" and inflected)
    )
