"""What a summarizer returns."""

from dataclasses import asdict, dataclass
from typing import Any

SUPPORTED = 0.5
"""A sentence whose support is below this is not backed by its source."""


@dataclass(frozen=True, slots=True)
class Span:
    """A passage of the input: `start` and `end` count characters in that document's text."""

    document: int
    start: int
    end: int
    where: str | None = None


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence of a summary, the passages it came from, and how well they back it (0 to 1)."""

    text: str
    support: float
    sources: list[Span]
    repaired: bool = False  # it stands in for a generated sentence that failed the check


@dataclass(frozen=True, slots=True)
class DocumentInfo:
    """One of the documents that were summarized."""

    name: str | None
    words: int


@dataclass(frozen=True, slots=True)
class Summary:
    """A summary as running prose (`text`), and sentence by sentence with its evidence."""

    text: str
    method: str
    model: str | None
    language: str
    notices: list[str]
    documents: list[DocumentInfo]
    sentences: list[Sentence]

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain data, ready for JSON."""
        return asdict(self)
