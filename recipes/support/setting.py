"""What an edit of a sentence has to work with."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from random import Random

from gistful.verify.grammar import parser
from gistful.verify.grammar.mentions import Mention
from gistful.verify.grammar.tree import Tree
from gistful.verify.index import Index
from gistful.verify.reading import read_terms
from gistful.verify.terms import Term

AUXILIARIES = ("be", "have", "will", "can", "do", "should", "must", "may", "might")
_LONGEST_PHRASE = 8  # terms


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

    def other_number(self) -> int:
        numbers = range(len(self.index.source))
        nearby = numbers[max(self.near - 2, 0) : self.near + 3]
        return self.pick(nearby if self.random.random() < 0.4 else numbers)

    @cached_property
    def tree(self) -> Tree:
        return parser.english().parse([(self.text, self.terms)])[0]

    def subjects(self) -> list[int]:
        tree = self.tree
        found = [n for n, relation in enumerate(tree.relations) if relation.startswith("nsubj")]
        return [place for place in found if tree.tags[place] != "relative"]

    def phrase_of(self, mention: Mention) -> str:
        phrase = noun_phrase(mention.tree, mention.place)
        bare = re.sub(r"(?i)^(an?|the) ", "", phrase)
        return f"the {bare}" if bare != phrase and self.random.random() < 0.8 else phrase

    def put_phrase(self, place: int, phrase: str) -> str:
        """In place of a term and all that depends on it."""
        terms = [self.terms[one] for one in self.tree.below(place)]
        if len(terms) > _LONGEST_PHRASE:
            raise IndexError
        first, last = terms[0], terms[-1]
        opens = first.start == 0 and not self.text.islower()
        return self.put(first, last, phrase[0].upper() + phrase[1:] if opens else phrase)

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


def wording(tree: Tree, kept: set[int]) -> str:
    """The text of some of a sentence's terms."""
    stretches = []
    for _, run in groupby(enumerate(sorted(kept)), lambda pair: pair[1] - pair[0]):
        terms = [tree.terms[place] for _, place in run]
        start = min(term.start for term in terms)
        start -= start > 0 and tree.text[start - 1] in "$£€"
        stretches.append(tree.text[start : max(term.end for term in terms)])
    text = " ".join(stretches)
    return text.replace('"', "") if text.count('"') % 2 else text


def sentence_of(tree: Tree, kept: set[int]) -> str:
    text = wording(tree, kept)
    return f"{text[0].upper()}{text[1:]}."


def noun_phrase(tree: Tree, place: int) -> str:
    """A noun with what stands before it and any "of" phrase, but without clauses."""
    parts = tree.under(place, "det", "amod", "compound", "nummod", "poss")
    parts += [one for one in tree.under(place, "prep") if tree.terms[one].key == "of"]
    kept = {one for part in parts if len(tree.below(part)) < 6 for one in tree.below(part)}
    return wording(tree, {place, *kept})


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
