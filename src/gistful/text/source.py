"""The documents of one call, split once for everything that reads them."""

from array import array
from collections.abc import Sequence
from itertools import chain

import numpy as np

from gistful.document import Document
from gistful.summary import Span
from gistful.text.language import base_language, detect_language
from gistful.text.layout import find_blocks
from gistful.text.lazy import lazy
from gistful.text.matrix import Floats, SparseMatrix
from gistful.text.sentences import split_block
from gistful.text.tokens import Tokens
from gistful.text.words import count_each


class Source:
    """All the documents' sentences in reading order, as columns with one entry a sentence.

    `bodies` are the sentences with white space collapsed, and `texts` the same as a summary shows
    them: with "Speaker: " in front in a transcript. `words` counts the words of `texts`.
    `start` and `end` place a body in the text of its `document`. `paragraph` and `section` count
    up from 0 across all documents; a `heading` opens its section. An `aside` is a caption, a
    footnote or a row of a table.
    """

    def __init__(self, documents: Sequence[Document], language: str | None = None) -> None:
        self.documents = tuple(documents)
        self.language = base_language(language or _language_of(self.documents))
        self.bodies: list[str] = []
        self.speakers: list[str | None] = []
        offsets = array("q")  # each sentence's start and end
        facts = array("q")  # each paragraph's size, document, section, and kind as two flags
        section = -1
        for number, document in enumerate(self.documents):
            text = document.text
            first = len(facts)
            for block in document.blocks or find_blocks(text):
                spans = split_block(text, block, self.language)
                if not spans:
                    continue
                heading, aside = block.kind == "heading", block.kind in ("caption", "note", "row")
                section += heading or len(facts) == first
                facts.extend((len(spans), number, section, heading, aside))
                offsets.extend(chain.from_iterable(spans))
                self.speakers += [block.speaker] * len(spans)
                self.bodies += _collapse(text, spans)

        self.start, self.end = np.array(offsets).reshape(-1, 2).T
        by_paragraph = np.array(facts).reshape(-1, 5).T
        self.paragraph = np.arange(by_paragraph.shape[1]).repeat(by_paragraph[0])
        columns = by_paragraph[1:].take(self.paragraph, axis=1)
        self.document, self.section = columns[:2]
        self.heading, self.aside = columns[2:].astype(np.bool_)
        self.texts = self.bodies
        if any(self.speakers):
            self.texts = [
                f"{speaker}: {body}" if speaker else body
                for speaker, body in zip(self.speakers, self.bodies, strict=True)
            ]
        self.words = np.array(count_each(self.texts), dtype=np.intp)

    def __len__(self) -> int:
        return len(self.texts)

    def span(self, sentence: int) -> Span:
        """Where a sentence came from."""
        number, start = int(self.document[sentence]), int(self.start[sentence])
        return Span(number, start, int(self.end[sentence]), self.documents[number].where(start))

    @lazy
    def position(self) -> np.ndarray:
        """How many sentences come before each in its own document."""
        return np.arange(len(self)) - self.document.searchsorted(self.document)

    @lazy
    def tokens(self) -> Tokens:
        """The tokens of `bodies`: speakers' names are not among them."""
        return Tokens(self.bodies, self.language)

    @lazy
    def counts(self) -> SparseMatrix:
        """Sentences by stem ids: how often each has each stem, leaving out stop words."""
        tokens = self.tokens
        content = (~tokens.stop).nonzero()[0]
        rows, columns = tokens.sentence.take(content), tokens.stems.take(content)
        return SparseMatrix.tally(rows, columns, (len(self), tokens.stem_count))

    @lazy
    def idf(self) -> Floats:
        """Each stem's inverse frequency among the sentences, as in Allan et al. (2003)."""
        return np.log((len(self) + 1) / (self.counts.column_sizes() + 0.5))

    @lazy
    def tfidf(self) -> SparseMatrix:
        """`counts` weighted by `idf`, with rows of unit length."""
        counts = self.counts
        return counts.with_values(counts.values * self.idf.take(counts.columns)).normalized()


def _collapse(text: str, spans: list[tuple[int, int]]) -> list[str]:
    """The spans' texts, with single spaces for all white space."""
    whole = text[spans[0][0] : spans[-1][1]]
    if whole.isprintable() and "  " not in whole:
        return [text[start:end] for start, end in spans]
    return [" ".join(text[start:end].split()) for start, end in spans]


def _language_of(documents: Sequence[Document]) -> str:
    for document in documents:
        if document.language:
            return document.language
    return detect_language("\n".join(document.text for document in documents))
