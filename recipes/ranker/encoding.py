"""Lessons as arrays: the ranker's own features, and what the references say it should predict."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from gistful.extract.learned.features import NOTHING, UNKNOWN, describe
from gistful.extract.learned.form import judge
from gistful.extract.learned.marks import count_marks
from gistful.text import Source, stem, tokenize
from recipes.ranker.lessons import Lesson

VOCABULARY = 10_000
_MOST_USES = 16  # how many uses of one term are predicted


@dataclass
class Encoded:
    kind: str
    arrays: dict[str, np.ndarray]


def encode(lessons: Iterable[Lesson]) -> tuple[list[Encoded], list[str]]:
    """The lessons' arrays and their vocabulary, commonest stem first."""
    rows: dict[str, int] = {}

    def row_of(stem: str) -> int:
        return rows.setdefault(stem, len(rows) + NOTHING + 1) if stem.isalpha() else UNKNOWN

    encoded = []
    for lesson in lessons:
        source = Source(lesson.documents, lesson.language)
        if len(source) < 3 or not len(source.tokens.stems):
            continue
        encoded.append(Encoded(lesson.kind, arrays_of(source, lesson, row_of)))

    kept = _commonest(encoded, len(rows) + NOTHING + 1)
    renumbered = np.full(len(rows) + NOTHING + 1, UNKNOWN, dtype=np.int32)
    renumbered[NOTHING] = NOTHING
    renumbered[kept] = np.arange(len(kept)) + NOTHING + 1
    for one in encoded:
        for name in ("words", "cues"):
            one.arrays[name] = renumbered[one.arrays[name]]
    stems = list(rows)
    return encoded, [stems[row - NOTHING - 1] for row in kept]


def arrays_of(
    source: Source, lesson: Lesson, row_of: Callable[[str], int]
) -> dict[str, np.ndarray]:
    marks = count_marks(source.bodies)
    prose = judge(source, marks).penalty < np.inf
    features = describe(source, lesson.query, marks, prose, row_of)
    term, pair = features.term, features.pair
    terms = len(features.words)

    # One question for each use of a term in the source: does a reference use it so often?
    askable = np.minimum(np.bincount(term), _MOST_USES)
    use_term = np.arange(terms).repeat(askable)
    use_number = np.arange(1, len(use_term) + 1) - use_term.searchsorted(use_term)

    used, paired, matched = np.zeros(len(use_term)), np.zeros(len(term)), np.zeros(len(term))
    codes = term * terms + np.roll(term, -1)
    for reference in lesson.references:
        stems = stem(tokenize(reference), source.language)
        ids = np.array([source.tokens.stem_vocabulary.get(one, -1) for one in stems], np.intp)
        counts = np.bincount(ids[ids >= 0], minlength=terms)
        used += counts[use_term] >= use_number
        matched += counts[term] > 0
        wanted = np.zeros(1, np.intp) - 1
        wanted = np.append(wanted, (ids[:-1] * terms + ids[1:])[(ids[:-1] >= 0) & (ids[1:] >= 0)])
        wanted.sort()
        paired += (wanted.take(wanted.searchsorted(codes), mode="clip") == codes) & (pair > 0)

    stop = source.tokens.stop
    overlap = matched * np.where(stop, 0.1, 1) + paired * np.where(stop & np.roll(stop, -1), 0.3, 1)
    salience = (
        np.bincount(features.sentence, overlap, len(source)) ** 2 / (features.sizes + 10)
    ) ** 1.5
    salience *= prose
    if lesson.relevant_lines:
        salience *= np.where(_within(source, lesson), 1, 0.03)

    numbers = {"words": features.words, "cues": features.cues, "sizes": features.sizes}
    numbers |= {"term": term, "pair": pair, "use_term": use_term}
    values = {
        "whole": features.whole[None],
        "terms": features.terms.T,
        "sentences": features.sentences.T,
        "pair_counts": features.pair_counts,
        "use_number": use_number,
        "used": used / len(lesson.references),
        "paired": paired / len(lesson.references),
        "salience": salience / max(salience.sum(), 1e-9),
        "reference_size": np.array([len(tokenize(lesson.references[0]))]),
    }
    return {name: array.astype(np.int32) for name, array in numbers.items()} | {
        name: np.ascontiguousarray(array, np.float16) for name, array in values.items()
    }


def _within(source: Source, lesson: Lesson) -> np.ndarray:
    """Which sentences lie on the lines marked as relevant."""
    line_ends = np.cumsum([len(line) + 1 for line in source.documents[0].text.split("\n")])
    line = line_ends.searchsorted(source.start, side="right")
    return np.any([(first <= line) & (line <= last) for first, last in lesson.relevant_lines], 0)


def _commonest(encoded: list[Encoded], rows: int) -> np.ndarray:
    """The stems in most texts. Small kinds of text count for more, but not so much that the
    vocabulary learns the names in one paper."""
    sizes = Counter(one.kind for one in encoded)
    texts: defaultdict[str, np.ndarray] = defaultdict(lambda: np.zeros(rows))
    for one in encoded:
        texts[one.kind][one.arrays["words"]] += 1
    weights = {"news": 1.0, "pubmed": 0.15, "scisummnet": 0.15}
    share = sum(
        weight * (texts[kind] - 2).clip(0) / sizes[kind] for kind, weight in weights.items()
    )
    share += 0.02 * (texts["meeting"] - 20).clip(0) / sizes["meeting"]
    share[: NOTHING + 1] = -1
    return np.argsort(-share, kind="stable")[: min(VOCABULARY, np.count_nonzero(share > 0))]
