"""Sentences, with their offsets."""

from collections.abc import Iterable

from gistful.document import Block
from gistful.text.layout import find_blocks
from gistful.text.runs import SHORTEST_RUN, divide_run
from gistful.text.stops import sentence_breaks
from gistful.text.words import is_unspaced

_PLAUSIBLE = 300  # characters: so short a span, with a stop at its end, needs no second look


def split_sentences(text: str, language: str = "en") -> list[tuple[int, int]]:
    """Where each sentence starts and ends. Bullets and speakers' names lie outside them."""
    return [span for block in find_blocks(text) for span in split_block(text, block, language)]


def split_block(text: str, block: Block, language: str) -> list[tuple[int, int]]:
    """The sentences of one block."""
    content = text[block.start : block.end].rstrip()
    end = block.start + len(content)
    if block.speaker and content.startswith(label := f"{block.speaker}:"):
        content = content[len(label) :]
    start = end - len(content.lstrip())
    spans: list[tuple[int, int]] = []
    if block.kind != "heading":
        for last, following in sentence_breaks(text, start, end, language):
            if last - start > _PLAUSIBLE:
                spans += divide_run(text, start, last)
            else:
                spans.append((start, last))
            start = following
    if end - start > SHORTEST_RUN and (end - start > _PLAUSIBLE or text[end - 1] != "."):
        spans += divide_run(text, start, end)
    elif start < end:
        spans.append((start, end))
    return spans


def join_sentences(sentences: Iterable[str]) -> str:
    """Running prose: a space between sentences, except after Chinese and Japanese stops."""
    parts: list[str] = []
    for sentence in sentences:
        closed = sentence.rstrip("”’）").endswith(tuple("。！？」』")) and is_unspaced(sentence)
        parts += sentence, "" if closed else " "
    return "".join(parts[:-1])
