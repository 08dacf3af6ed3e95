"""A sentence on its way into a summary."""

from dataclasses import dataclass

from gistful.summary import Sentence
from gistful.text import Source


@dataclass(frozen=True)
class Line:
    """A sentence for the summary, with the numbers of the source sentences behind it."""

    text: str
    support: float
    evidence: tuple[int, ...]
    repaired: bool = False
    speaker: str | None = None

    @property
    def shown(self) -> str:
        return f"{self.speaker}: {self.text}" if self.speaker else self.text

    def sentence(self, source: Source) -> Sentence:
        spans = [source.span(number) for number in self.evidence]
        return Sentence(self.shown, self.support, spans, self.repaired)
