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
from gistful.text import split_sentences, stop_words, tokenize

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
    for number, lesson in enumerate(news):
        yield _as_page(lesson, chance) if number % 8 == 3 else lesson
    yield from (_lesson("news", row) for row in rows(data, "xsum", "train", limit))
    yield from (_asked(lesson, chance) for lesson in news[::16])
    yield from (_note(lesson, chance) for lesson in news[5::20])
    yield from (replace(lesson, language="und") for lesson in news[1::40])
    yield from (_unrelated(chance.sample(news, chance.randint(2, 5))) for _ in news[::200])
    for number, story in enumerate(_stories(news, chance)):
        if number % 4:
            yield _cluster(story)
        else:
            yield from _reports(story, chance)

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
        if turns:
            yield from (_excerpt(meeting, chance) for _ in range(2))
        else:  # the query asks for the whole meeting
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
    query = _keywords(answer, chance.choice((1, 1, 2, 2, 3, 4)), chance)
    return replace(lesson, kind="query", references=(answer,), query=query)


def _stories(news: list[Lesson], chance: random.Random) -> Iterator[list[Lesson]]:
    """Groups of articles on one story, found by how alike their highlights are."""
    common = max(len(news) // 50, 100)  # words in more articles than this tell no story apart
    vectors = TfidfVectorizer(stop_words="english", sublinear_tf=True, max_df=common).fit_transform(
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


def _note(lesson: Lesson, chance: random.Random) -> Lesson:
    """A text of a few sentences: an article's opening, with its first highlight."""
    text = lesson.documents[0].text
    _, end = split_sentences(text, "en")[: chance.randint(3, 9)][-1]
    return Lesson("note", (Document(text[:end]),), (_first_highlights([lesson]),))


def _unrelated(articles: list[Lesson]) -> Lesson:
    """Documents on different subjects, each of which a summary should mention."""
    documents = tuple(lesson.documents[0] for lesson in articles)
    return Lesson("unrelated", documents, (_first_highlights(articles),))


def _reports(story: list[Lesson], chance: random.Random) -> Iterator[Lesson]:
    """One long document with an introduction and a main point in each part, and a query of it."""
    parts = []
    has_headings = chance.random() < 0.7
    for lesson in story:
        if has_headings:
            parts.append((_keywords(lesson.references[0], 3, chance), True))
        parts.append((" ".join(lesson.documents[0].text.split()), False))
    documents = (_document(parts),)
    yield Lesson(
        "report", documents, (f"{story[0].references[0]}\n{_first_highlights(story[1:])}",)
    )
    answer = chance.choice(story).references[0]
    yield Lesson("query", documents, (answer,), _keywords(answer, chance.randint(2, 5), chance))


def _as_page(lesson: Lesson, chance: random.Random) -> Lesson:
    """With a title and sometimes subheadings, or else headings would always mean a paper."""
    text = lesson.documents[0].text
    sentences = [text[start:end] for start, end in split_sentences(text, "en")]
    subject = " ".join([_first_highlights([lesson]), *sentences[:1]])
    parts = [(_keywords(subject, 5, chance), True)]
    step = chance.choice((6, 12, 1_000))
    for first in range(0, len(sentences), step):
        section = " ".join(sentences[first : first + step])
        if first:
            parts.append((_keywords(section, 3, chance), True))
        parts.append((section, False))
    return replace(lesson, documents=(_document(parts),))


def _excerpt(meeting: Lesson, chance: random.Random) -> Lesson:
    """A shorter meeting that still has the answer, asked for in fewer words."""
    lines = meeting.documents[0].text.split("\n")
    firsts, lasts = zip(*meeting.relevant_lines, strict=True)
    start = max(min(firsts) - chance.randint(0, 200), 0)
    text = "\n".join(lines[start : max(lasts) + chance.randint(1, 200)])
    return replace(
        meeting,
        documents=(Document(text),),
        query=" ".join(word for word in (meeting.query or "").split() if chance.random() < 0.85),
        relevant_lines=tuple((a - start, b - start) for a, b in meeting.relevant_lines),
    )


def _first_highlights(articles: list[Lesson]) -> str:
    return "\n".join(lesson.references[0].partition("\n")[0] for lesson in articles)


def _keywords(text: str, most: int, chance: random.Random) -> str:
    words = sorted(set(tokenize(text)) - stop_words("en"))
    return " ".join(chance.sample(words, min(len(words), most)))
