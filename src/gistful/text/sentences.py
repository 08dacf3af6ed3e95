"""Sentences, with their offsets."""

from collections.abc import Iterable, Iterator, Sequence

import sentencex

from gistful.document import Block
from gistful.text.layout import paragraphs
from gistful.text.words import encodable, is_unspaced


def split_sentences(text: str, language: str = "en") -> list[tuple[int, int]]:
    """Where each sentence starts and ends."""
    return [span for spans in split_blocks(text, paragraphs(text), language) for span in spans]


def split_blocks(
    text: str, blocks: Sequence[Block], language: str
) -> Iterator[list[tuple[int, int]]]:
    """The sentences of each block."""
    for block in blocks:
        start = block.start + (len(block.speaker) + 2 if block.speaker else 0)
        spans = []
        piece = encodable(text[start : block.end])
        for found in sentencex.get_sentence_boundaries(language, piece):
            if sentence := found["text"].strip():
                end = start + found["start_index"] + len(found["text"].rstrip())
                spans.append((end - len(sentence), end))
        yield spans


def join_sentences(sentences: Iterable[str]) -> str:
    """Running prose: a space between sentences, except after Chinese and Japanese stops."""
    parts = []
    for sentence in sentences:
        parts += sentence, "" if sentence[-1:] in "。！？」』" and is_unspaced(sentence) else " "
    return "".join(parts[:-1])
