"""Sentences of many kinds, model-labelled by spaCy's en_core_web_md, for ours to imitate."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import spacy

from benchmarks.harness import rows
from gistful import Document
from gistful.text import Source

# Dataset, split, rows, and how many sentences to take from each document and each reference.
SETS = (
    ("cnndm", "train", None, 9, 2),
    ("inshorts", "train", 4_000, 2, 1),
    ("xsum", "train", None, 7, 1),
    ("scisummnet", "train", None, 16, 2),
    ("qmsum", "validation", None, 24, 2),
)


class Token(NamedTuple):
    start: int
    head: int  # a token's number; its own, for a root
    relation: str
    tag: str
    entity: str


def labelled(data: Path) -> Iterator[tuple[str, list[Token]]]:
    teacher = spacy.load("en_core_web_md", exclude=["lemmatizer", "attribute_ruler"])
    for parsed in teacher.pipe(dict.fromkeys(_sentences(data)), batch_size=256):
        tokens = [Token(one.idx, one.head.i, one.dep_, one.tag_, one.ent_type_) for one in parsed]
        yield parsed.text, tokens


def _sentences(data: Path) -> Iterator[str]:
    random = Random(0)
    for name, split, limit, *counts in SETS:
        for row in rows(data, name, split, limit):
            reference = row["references"][0].replace("\n", "\n\n")
            for text, count in zip((row["document"], reference), counts, strict=True):
                source = Source([Document(text)], "en")
                usable = [one for one in source.texts if 4 <= len(one.split()) <= 60]
                yield from random.sample(usable, min(count, len(usable)))
