"""The labelled claims that the model learns from, already described."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, repeat, takewhile
from pathlib import Path
from random import Random
from zlib import crc32

from benchmarks.harness import rows
from gistful import Document
from gistful.text import Source, split_sentences, tokenize
from gistful.verify.alignment import Alignment, align
from gistful.verify.evidence import evidence
from gistful.verify.facts import describe
from gistful.verify.index import Index
from gistful.verify.overlap import overlap
from gistful.verify.reading import read_terms
from gistful.verify.terms import CONTENT
from recipes.support.clauses import CLAUSES
from recipes.support.corruptions import CORRUPTIONS
from recipes.support.inventions import INVENTIONS
from recipes.support.misattributions import MISATTRIBUTIONS
from recipes.support.rewordings import REWORDINGS
from recipes.support.setting import Setting

TEST_SETS = ("aggrefact_cnndm", "aggrefact_xsum", "qags_cnndm", "qags_xsum")
RATED_SETS = ("aggrefact_cnndm", "aggrefact_xsum", "frank")
# Dataset, split, documents, the share of a reference's trigrams that its document must have, and
# how many of the document's own sentences are edited.
REFERENCE_SETS = (
    ("cnndm", "train", 6_695, 0.0, 2),
    ("cnndm_lower", "train_dailymail", 13_000, 0.35, 0.15),
    ("inshorts", "train", 6_000, 0.0, 0.1),
    ("scisummnet", "train", 150, 0.4, 3),
    ("qmsum", "validation", 30, 1.0, 40),
)
_INVENTED_FROM = 3_000  # documents
_ANYWHERE = range(1_000)


@dataclass
class Example:
    """One claim, or a whole summary that people rated."""

    facts: list[list[str]]  # by sentence and term, with | between a term's facts
    overlaps: list[list[float]]
    label: float
    origin: str  # the dataset
    kind: str  # "rated", "true", or the edit that made it
    fault: range = _ANYWHERE  # the terms among which an error lies
    held_out: bool = False

    @classmethod
    def of(cls, alignments: list[Alignment], label: bool, origin: str, kind: str) -> "Example":
        facts = [["|".join(own) for own in describe(one)] for one in alignments]
        return cls(facts, list(map(overlap, alignments)), float(label), origin, kind)


def is_held_out(document: str) -> bool:
    """One document in five is kept for choosing settings."""
    return crc32(" ".join(tokenize(document)[:12]).encode()) % 5 == 0


def rated_rows(data: Path) -> Iterator[tuple[str, dict]]:
    """Validation rows, less those whose document shares text with one in a test set."""
    tested = set()
    for name in TEST_SETS:
        for document in {row["document"] for row in rows(data, name)}:
            tested |= _shingles(document)
    for name in RATED_SETS:
        for row in rows(data, name, "validation"):
            shingles = _shingles(row["document"])
            if len(shingles & tested) < 0.15 * len(shingles):
                yield name, row


def gather(data: Path, share: float = 1.0) -> Iterator[Example]:
    maker = _Maker(Random(0), CORRUPTIONS | MISATTRIBUTIONS)
    for name, row in rated_rows(data):
        maker.open(f"{name} {row.get('origin', '')}".strip(), row["document"])
        summary = row["summary"]
        sentences = [summary[start:end] for start, end in split_sentences(summary, "en")]
        alignments = [one for one in map(maker.align, sentences) if one]
        if alignments:
            yield maker.example(alignments, row.get("score", row["label"]), "rated")
    for name, split, count, copied, own in REFERENCE_SETS:
        found = {
            row["document"]: row
            for row in rows(data, name, split, None if name == "qmsum" else int(count * share))
        }
        for text, row in found.items():
            text = text.replace("-lrb-", "(").replace("-rrb-", ")")
            references = _references(row, copied)
            own_count = int(own + maker.random.random())
            if references or own_count:
                maker.open(name, text)
                for reference in references:
                    yield from maker.variants(reference, "true", 1 + (name == "cnndm"))
                for _ in range(own_count):
                    yield from maker.reworded()


def gather_inventions(data: Path, share: float = 1.0) -> Iterator[Example]:
    """True sentences with things made up, from the documents that come last in their set."""
    maker = _Maker(Random(1), INVENTIONS)
    for row in rows(data, "cnndm", "train")[-int(_INVENTED_FROM * share) :]:
        maker.open("cnndm", row["document"])
        examples = chain(
            maker.reworded(), *map(maker.variants, _references(row, 0.3), repeat("true"))
        )
        yield from (example for example in examples if not example.label)


class _Maker:
    """Makes examples from one document at a time."""

    def __init__(self, random: Random, corruptions: dict) -> None:
        self.random, self.corruptions = random, corruptions
        self.text = ""
        self.index = Index(Source([Document("Nothing was read before this.")], "en"))

    def open(self, origin: str, text: str) -> None:
        if text != self.text:
            self.stranger, self.index = self.index, Index(Source([Document(text)], "en"))
        self.origin, self.text, self.held_out = origin, text, is_held_out(text)

    def align(self, claim: str) -> Alignment | None:
        terms = read_terms(claim, "en")
        return align(self.index, claim, terms) if 2 < len(terms) < 70 else None

    def example(
        self, alignments: list[Alignment], label: bool, kind: str, fault: range = _ANYWHERE
    ) -> Example:
        example = Example.of(alignments, label, self.origin, kind)
        return replace(example, fault=fault, held_out=self.held_out)

    def variants(self, text: str, kind: str, corruptions: int = 1) -> Iterator[Example]:
        """A sentence and its corruptions, unless it strays too far to be trusted as true."""
        restyle, share = _STYLES.get(self.origin, (str, 0))
        style = restyle if self.random.random() < share else str
        alignment = self.align(style(text))
        if not alignment or not _is_grounded(alignment, self.origin):
            return
        yield self.example([alignment], True, kind)
        near = next(iter(evidence(alignment)), 0)
        setting = Setting(text, self.index, self.stranger, near, self.random)
        for edit in self._drawn(self.corruptions, 8 * corruptions):
            with suppress(IndexError):
                changed = style(edit(setting))
                if (broken := self.align(changed)) and (fault := _difference(alignment, broken)):
                    yield self.example([broken], False, edit.__name__, fault)
                    if not (corruptions := corruptions - 1):
                        return

    def reworded(self) -> Iterator[Example]:
        """One of the document's own sentences, reworded, and a corruption of that."""
        source = self.index.source
        numbers = [number for number in range(len(source)) if 8 <= source.words[number] <= 50]
        for edit in self._drawn(REWORDINGS | CLAUSES, 2):
            for _ in range(6):
                with suppress(IndexError):
                    near = self.random.choice(numbers[: self.random.choice([6, len(numbers)])])
                    text = edit(
                        Setting(source.texts[near], self.index, self.stranger, near, self.random)
                    )
                    yield from self.variants(text, edit.__name__)
                    return

    def _drawn(self, edits: dict, count: int) -> list:
        return self.random.choices(list(edits), list(edits.values()), k=count)


def _difference(true: Alignment, broken: Alignment) -> range:
    """The terms of a corruption that differ, with two more on either side. Empty if none do."""
    ours, theirs = ([term.key for term in one.terms] for one in (broken, true))
    if ours == theirs:
        return range(0)
    first, last = (
        sum(1 for _ in takewhile(bool, map(str.__eq__, ours[::step], theirs[::step])))
        for step in (1, -1)
    )
    return range(first - 2, max(len(ours) - last, first) + 2)


def _is_grounded(alignment: Alignment, origin: str) -> bool:
    """References often add facts of their own. Those that do are not taken for true."""
    statuses = [one.status for one in alignment.origins]
    content = [n for n, term in enumerate(alignment.terms) if term.kind in CONTENT]
    if "unknown" in statuses or any(
        statuses[n] == "new" and alignment.terms[n].kind != "word" for n in content
    ):
        return False
    found = {
        key for number in evidence(alignment)[:2] for key in alignment.passages.keys_of(number)
    }
    covered = sum(alignment.terms[number].key in found for number in content)
    return covered >= max((0.6 if origin == "inshorts" else 0.66) * len(content), 2)


def _references(row: dict, copied: float) -> list[str]:
    summary = row["references"][0]
    lines = summary.splitlines()
    if not copied:
        return lines
    text = row["document"].lower()

    def share(line: str) -> float:
        words = line.lower().split()
        trigrams = [" ".join(words[first : first + 3]) for first in range(len(words) - 2)]
        return sum(trigram in text for trigram in trigrams) / max(len(trigrams), 1)

    return [line for line in lines if share(line) >= copied]


def _title_case(text: str) -> str:
    return re.sub(r"(?<![\w'’])[a-z]", lambda letter: letter[0].upper(), text)


_STYLES = {"inshorts": (_title_case, 0.3), "cnndm": (str.lower, 0.15)}


def _shingles(text: str) -> set[tuple[str, ...]]:
    words = tokenize(text)
    return {
        tuple(words[first : first + 6]) for first in range(len(words) - 5) if len(words[first]) > 4
    }
