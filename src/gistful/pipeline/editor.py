"""What becomes of each sentence that a model offers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gistful.pipeline import prose
from gistful.summary import SUPPORTED, Sentence
from gistful.text import Source, count_words, tokenize
from gistful.verify import Finding, Verifier

_FEWEST_WORDS = 4
_OWN_WORDS = 3  # from elsewhere in the source; one that is nowhere in it counts double
_STAND_IN_SHARE = 0.5  # of a sentence's words: with less, the nearest sentence is not its source
_LONGEST_STAND_IN = 26  # words; a longer source sentence would crowd out the rest


@dataclass(frozen=True)
class Line:
    """A sentence for the summary, with the numbers of the source sentences behind it."""

    text: str
    support: float
    evidence: tuple[int, ...]
    repaired: bool = False

    def sentence(self, source: Source) -> Sentence:
        spans = [source.span(number) for number in self.evidence]
        return Sentence(self.text, self.support, spans, self.repaired)


class Editor:
    """Checks generated sentences against their source, and mends those that it can."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._verifier = Verifier(source)
        self._is_english = source.language == "en"
        self._opening = int(source.heading.argmin())  # the first sentence that is not a heading

    def check(self, text: str) -> tuple[Line, bool]:
        """A sentence unaltered, and whether the source backs it."""
        finding = self._verifier.check(text)
        return Line(text, finding.support, finding.evidence), _is_backed(finding)

    def edit(self, offer: str, previous: Line | None) -> Line | None:
        """The sentence ready to follow `previous`, or its source in its place, or nothing."""
        finding = self._verifier.check(text := self._tidy(offer))
        line = Line(text, finding.support, finding.evidence)
        is_sound = _is_backed(finding) and not self._strays(text, finding)
        speakers = {self.source.speakers[number] for number in line.evidence}
        if not line.evidence:
            return None
        if not is_sound or len(speakers) > 1 or prose.is_fragment(line.text):
            is_its_source = self._share_from(text, line.evidence[:1]) >= _STAND_IN_SHARE
            if not is_its_source or self.source.words[line.evidence[0]] > _LONGEST_STAND_IN:
                return None
            original = self.copy(line.evidence[0], previous)
            return original and replace(original, repaired=True)
        return self._fit_in(line, previous)

    def copy(self, number: int, previous: Line | None) -> Line | None:
        """A source sentence ready to follow `previous`, unless it would not read well there."""
        return self._fit_in(Line(self._tidy(self.source.bodies[number]), 1.0, (number,)), previous)

    def _tidy(self, text: str) -> str:
        return prose.tidy(text) if self._is_english else " ".join(text.split())

    def _fit_in(self, line: Line, previous: Line | None) -> Line | None:
        if self._is_english and not self._follows(line, previous):
            line = replace(line, text=prose.standing_alone(line.text))
            if self._dangles(line, previous):
                return None
        says_nothing = count_words(line.text) < _FEWEST_WORDS or line.text.endswith("?")
        if says_nothing or (self._is_english and prose.points_elsewhere(line.text)):
            return None
        speaker = self.source.speakers[line.evidence[0]]
        return replace(line, text=f"{speaker}: {line.text}") if speaker else line

    def _strays(self, text: str, finding: Finding) -> bool:
        """Whether it has more words of the model's own than a paraphrase needs.

        A new word may be a verb, but not who acted ("says the actor") or part of a quotation.
        What is put in a speaker's mouth may have none.
        """
        if 2 * len(finding.invented) + len(finding.borrowed) > _OWN_WORDS:
            return True
        if any(self.source.speakers[number] for number in finding.evidence):
            return self._share_from(text, finding.evidence) < 1
        return any(prose.names_or_quotes(text, word) for word in finding.invented)

    def _share_from(self, text: str, numbers: Sequence[int]) -> float:
        """The share of a text's words that these source sentences have."""
        words = set(tokenize(text))
        theirs = tokenize(" ".join(self.source.bodies[number] for number in numbers))
        return len(words.intersection(theirs)) / max(len(words), 1)

    def _follows(self, line: Line, previous: Line | None) -> bool:
        """Whether the source has them next to each other too."""
        near = range(min(line.evidence) - 1, max(line.evidence) + 1)
        return previous is not None and any(number in near for number in previous.evidence)

    def _dangles(self, line: Line, previous: Line | None) -> bool:
        """A pronoun that the model chose refers to its last sentence; a copied one may not."""
        if min(line.evidence) <= self._opening:
            return False
        kind = prose.leans_on(line.text)
        if previous is None:
            return bool(kind) or prose.needs_introduction(line.text)
        opening = line.text.partition(" ")[0].lower()
        original = prose.standing_alone(self._tidy(self.source.bodies[min(line.evidence)]))
        return kind == "thing" and original.lower().startswith(f"{opening} ")


def _is_backed(finding: Finding) -> bool:
    return finding.support >= SUPPORTED and not finding.unknown and bool(finding.evidence)
