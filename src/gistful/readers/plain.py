"""Plain text. A file without furniture is its text unchanged, as if passed as a string."""

from gistful.document import Block, Document
from gistful.readers.furniture import without_furniture
from gistful.readers.furniture.aozora import without_annotations
from gistful.readers.passage import Passage, heading_place
from gistful.text import paragraphs


def read(text: str) -> Document:
    text = without_annotations(text)
    found = paragraphs(text)
    passages = [Passage(text[block.start : block.end], block.kind) for block in found]
    kept = set(map(id, without_furniture(passages)))

    pieces: list[str] = []
    blocks = []
    places = []
    where = None
    length = position = 0
    for block, passage in zip(found, passages, strict=True):
        if id(passage) in kept:
            lead_in = text[position : block.start]  # blank lines, and a bullet or a time
            if position and not pieces:
                lead_in = lead_in.lstrip()
            pieces += lead_in, passage.text
            start = length + len(lead_in)
            length = start + len(passage.text)
            if block.kind == "heading":
                where = heading_place(passage.text)
                places.append((start, where))
            blocks.append(Block(start, length, block.kind, where, block.speaker))
        position = block.end
    title = places[0][1] if blocks and blocks[0].kind == "heading" else None
    body = "".join([*pieces, text[position:]])
    return Document(body, blocks=tuple(blocks), title=title, places=tuple(places))
