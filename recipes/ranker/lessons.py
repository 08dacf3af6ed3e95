"""The texts that the ranker learns from: real rows, and rows made of them for what they lack.

No set that is non-commercial or under agreement is read, and no test split.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.harness import rows
from gistful.document import Block, Document
from gistful.text import stop_words, tokenize

HELD_OUT_MEETINGS = 4
"""With `hold_out`, one meeting in so many is kept for validation."""


@dataclass(frozen=True)
class Lesson:
    kind: str
    documents: tuple[Document, ...]
    references: tuple[str, ...]
    query: str | None = None
    language: str = "en"
    relevant_lines: tuple[tuple[int, int], ...] = ()


def lessons(data: Path, hold_out: bool, limit: int | None = None) -> Iterator[Lesson]:
    """`hold_out` leaves out the validation rows; `limit` caps the rows of each news split."""
    chance = random.Random(0)
    news = [
        _lesson("news", row)
        for dataset, split in [
            ("cnndm", "train"),
            ("cnndm_lower", "train_cnn"),
            ("cnndm_lower", "train_dailymail"),
        ]
        for row in rows(data, dataset, split, limit)
    ]
    yield from news
    yield from (_lesson("news", row) for row in rows(data, "xsum", "train", limit))
    yield from (_asked(lesson, chance) for lesson in news[::16])
    yield from (replace(lesson, language="und") for lesson in news[1::40])
    for number, story in enumerate(_stories(news, chance)):
        yield _cluster(story) if number % 4 else _report(story)

    for dataset in ("pubmed", "scisummnet"):
        for split in ("train",) if hold_out else ("train", "validation"):
            for row in rows(data, dataset, split):
                paper = _lesson(dataset, row)
                yield paper
                if "sections" in row:
                    paper = replace(paper, kind="sections", documents=(_with_headings(row),))
                    yield paper
                yield _asked(paper, chance)

    for row in meetings(data)[0] if hold_out else rows(data, "qmsum", "validation"):
        turns = tuple(map(tuple, row["relevant_turns"]))
        meeting = replace(_lesson("meeting", row), query=row["query"], relevant_lines=turns)
        yield meeting
        if not turns:  # the query asks for the whole meeting
            yield replace(meeting, query=None)


def meetings(data: Path) -> tuple[list[Any], list[Any]]:
    """QMSum's validation rows, divided by meeting into those to learn from and those held out."""
    everything = rows(data, "qmsum", "validation")
    held_out = sorted({_meeting(row) for row in everything})[1::HELD_OUT_MEETINGS]
    return (
        [row for row in everything if _meeting(row) not in held_out],
        [row for row in everything if _meeting(row) in held_out],
    )


def _meeting(row: Any) -> str:
    return row["id"].partition("#")[0]


def _lesson(kind: str, row: Any) -> Lesson:
    return Lesson(kind, (Document(row["document"]),), tuple(row["references"]))


def _with_headings(row: Any) -> Document:
    lines = row["document"].split("\n")
    parts = [(row["title"], True)]
    for section in row["sections"]:
        parts += [(section["title"], True)]
        parts += [(line, False) for line in lines[section["start"] : section["end"]]]
    return _document(parts)


def _document(parts: list[tuple[str, bool]]) -> Document:
    """From paragraphs, each with whether it is a heading."""
    text, blocks = "", []
    for part, is_heading in parts:
        if part.strip():
            kind = "heading" if is_heading else "paragraph"
            blocks.append(Block(len(text), len(text) + len(part), kind))
            text += part + "\n\n"
    return Document(text, blocks=tuple(blocks))


def _asked(lesson: Lesson, chance: random.Random) -> Lesson:
    """One sentence of the reference answers a query made of a few of its words."""
    answer = chance.choice(lesson.references[0].splitlines() or [""])
    words = sorted(set(tokenize(answer)) - stop_words("en"))
    query = " ".join(chance.sample(words, min(len(words), chance.choice((1, 1, 2, 2, 3, 4)))))
    return replace(lesson, kind="query", references=(answer,), query=query or None)


def _stories(news: list[Lesson], chance: random.Random) -> Iterator[list[Lesson]]:
    """Groups of articles on one story, found by how alike their highlights are."""
    vectors = TfidfVectorizer(stop_words="english", sublinear_tf=True, max_df=0.02).fit_transform(
        [lesson.references[0] + lesson.documents[0].text[:600] for lesson in news]
    )
    by_term = vectors.T.tocsr()
    free = np.ones(len(news), dtype=bool)
    for seed in chance.sample(range(len(news)), len(news) // 4):
        if not free[seed]:
            continue
        likeness = vectors[seed] @ by_term
        near = (likeness.data > 0.22) & (likeness.data < 0.8) & free[likeness.indices]
        others = likeness.indices[near][np.argsort(-likeness.data[near], kind="stable")]
        if len(others) >= chance.choice((1, 3, 5, 5)):
            members = [seed, *others[:9].tolist()]
            free[members] = False
            chance.shuffle(members)
            yield [news[member] for member in members]


def _cluster(story: list[Lesson]) -> Lesson:
    """Many documents. A reference is two articles' highlights, which is about 100 words."""
    highlights = [lesson.references[0] for lesson in story]
    references = map("\n".join, zip(highlights, highlights[1:] + highlights[:1], strict=True))
    return Lesson("cluster", tuple(lesson.documents[0] for lesson in story), tuple(references))


def _report(story: list[Lesson]) -> Lesson:
    """One long document whose main points lie all through it, as a paper's do not."""
    parts = []
    for lesson in story:
        if len(story) % 2:
            parts.append((" ".join(lesson.references[0].split()[:4]), True))
        parts.append((" ".join(lesson.documents[0].text.split()), False))
    openings = ("\n".join(lesson.references[0].splitlines()[:2]) for lesson in story)
    return Lesson("report", (_document(parts),), ("\n".join(openings),))
