"""What the network is told about a source: its terms, its sentences and the whole.

A term is a stem, stop words included. Only `words` and `cues` depend on the language.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import repeat
from math import log1p

import numpy as np
from numpy.typing import NDArray

from gistful.extract.learned.marks import KINDS
from gistful.extract.query import query_terms
from gistful.text import Source, tokenize
from gistful.text.matrix import Floats, Integers

Singles = NDArray[np.float32]

UNKNOWN, NOTHING = 0, 1
"""The vocabulary's first rows: any term that it lacks, and the cue of a word that is not there."""

# How many sentences before and after count as a sentence's surroundings when matching a query.
_WINDOWS = ((0, 0), (2, 1), (10, 2), (2, 10), (30, 10), (10, 30), (60, 60))
_QUERY_TERMS = 32

WHOLE_FEATURES = 10
TERM_FEATURES = 11
SENTENCE_FEATURES = 10 + KINDS + 3 + 2 + len(_WINDOWS) + 1
CUES = 4
ENGLISH = 1
"""Where `whole` says that the words are in the vocabulary's language."""

# Longer inputs are described as if they had this size, the most that training saw much of.
_MOST_TOKENS = 15_000
_MOST_SENTENCES = 1_000


@dataclass(slots=True)
class Features:
    whole: Singles  # (WHOLE_FEATURES,)
    terms: Singles  # (TERM_FEATURES, terms)
    words: Integers  # (terms,) rows of the vocabulary
    sentences: Singles  # (SENTENCE_FEATURES, sentences)
    cues: Integers  # (sentences, CUES) rows of the vocabulary
    offsets: Integers  # (sentences + 1,) where each sentence's tokens start
    sizes: Integers  # (sentences,) how many tokens each has
    sentence: Integers  # (tokens,)
    term: Integers  # (tokens,)
    pair: Integers  # (tokens,) numbers the bigram that each token starts; 0 if it ends a sentence
    pair_counts: Floats  # (pairs,) the logarithm of how often each occurs


def describe(
    source: Source, query: str | None, marks: Integers, vocabulary: Mapping[str, int]
) -> Features:
    """The features of a source that has at least one token."""
    tokens = source.tokens
    term, sentence, offsets = tokens.stems, tokens.sentence, tokens.offsets
    stems = tokens.stem_vocabulary
    sizes = offsets[1:] - offsets[:-1]
    english = source.language == "en"
    shrink = min(1.0, _MOST_TOKENS / len(term))
    asked = query_terms(source, query) if query else None

    if english:
        words = np.fromiter(map(vocabulary.get, stems, repeat(UNKNOWN)), np.intp, len(stems))
    else:
        words = np.full(len(stems), UNKNOWN)
    pair = _number_pairs(term, offsets, len(stems))
    pair_counts = np.log1p((np.bincount(pair) - 1).clip(0) * shrink)
    pair_counts[0] = 0

    documents = int(source.document[-1] - source.document[0]) + 1
    lengths = np.bincount(source.document).take(source.document)
    position = source.position
    progress = position / lengths
    depth = np.log1p(np.minimum(position, _MOST_SENTENCES))

    terms = np.zeros((TERM_FEATURES, len(stems)), dtype=np.float32)
    first, last = np.empty((2, len(stems)), dtype=np.intp)
    first[term[::-1]], last[term] = sentence[::-1], sentence
    frequency = np.log1p((np.bincount(term) - 1) * shrink)
    terms[0] = frequency
    terms[1] = np.log1p(np.bincount(term, (2 / (2 + position)).take(sentence)) / documents)
    terms[2] = depth.take(first)
    terms[3] = progress.take(first)
    terms[4] = progress.take(last)
    terms[5][term] = tokens.stop
    terms[6] = np.minimum(np.fromiter(map(len, stems), np.intp, len(stems)), 10)
    terms[10] = np.fromiter(map(str.isdigit, stems), np.bool_, len(stems))
    if documents > 1:
        terms[7] = _share_of_documents(source)
    if asked is not None:
        terms[8][asked] = 1

    rows = np.zeros((SENTENCE_FEATURES, len(source)), dtype=np.float32)
    rows[0] = np.log1p(sizes)
    rows[1] = np.minimum(sizes, 80)
    rows[2] = depth
    rows[3] = progress
    rows[4] = 1 / (1 + position)
    rows[5] = np.log(np.minimum(lengths - position, _MOST_SENTENCES))
    introduces = (first.take(term) == sentence) & ~tokens.stop
    rows[6] = np.bincount(sentence, introduces, len(source))
    rows[7] = np.bincount(sentence, introduces * frequency.take(term), len(source))
    rows[8] = np.bincount(sentence, pair_counts.take(pair), len(source))
    rows[9] = np.bincount(sentence, (pair_counts > 0).take(pair), len(source))
    rows[6:10] /= np.maximum(sizes, 1)
    rows[10 : 10 + KINDS] = np.log1p(marks)
    layout, talk, focus = rows[10 + KINDS :][:3], rows[13 + KINDS :][:2], rows[15 + KINDS :]

    spelled = np.append(words.take(term), (NOTHING, NOTHING))
    cues = np.full((len(source), CUES), NOTHING)
    cues[:, 0] = spelled.take(offsets[:-1])
    cues[:, 1] = spelled.take(offsets[:-1] + 1)
    cues[:, 2] = spelled.take(offsets[1:] - 1)
    if has_headings := bool(source.heading.any()):
        terms[9][term[source.heading.take(sentence)]] = 1
        layout[:] = _layout(source)
        cues[:, 3] = _heading_cues(source, spelled)
    if spoken := any(source.speakers):
        talk[:] = _turns(source)
    if query and asked is not None:
        focus[:-1] = _closeness(source, asked)
        if spoken:
            focus[-1] = _named_speakers(source, query)

    whole = [
        1,
        english,
        log1p(min(len(term), _MOST_TOKENS)),
        log1p(min(len(term) / len(source), 60)),
        np.count_nonzero(tokens.stop) / len(term),
        documents > 1,
        log1p(min(documents, 12) - 1),
        has_headings,
        spoken,
        bool(query),
    ]
    return Features(
        np.array(whole, dtype=np.float32),
        terms,
        words,
        rows,
        cues,
        offsets,
        sizes,
        sentence,
        term,
        pair,
        pair_counts,
    )


def _number_pairs(term: Integers, offsets: Integers, terms: int) -> Integers:
    codes = term * terms + 1
    codes[:-1] += term[1:]
    codes[offsets[1:] - 1] = 0
    order = codes.argsort()
    codes = codes.take(order)
    pair = np.zeros(len(term), dtype=np.intp)
    pair[order[1:]] = (codes[1:] != codes[:-1]).cumsum()
    return pair


def _share_of_documents(source: Source) -> Floats:
    tokens = source.tokens
    terms = len(tokens.stem_vocabulary)
    cells = np.unique(source.document.take(tokens.sentence) * terms + tokens.stems)
    return np.bincount(cells % terms) / len(np.unique(source.document))


def _layout(source: Source) -> list[np.ndarray]:
    """Whether each sentence is a heading, and how far into its section it lies."""
    into = np.arange(len(source)) - source.section.searchsorted(source.section)
    lengths = np.bincount(source.section).take(source.section)
    return [source.heading, 1 / np.maximum(into, 1), into / lengths]


def _heading_cues(source: Source, spelled: Integers) -> Integers:
    """The first known word of the heading that each sentence is under."""
    tokens = source.tokens
    known = (spelled[:-2] != UNKNOWN) & ~tokens.stop & source.heading.take(tokens.sentence)
    places = known.nonzero()[0][::-1]
    by_section = np.full(source.section[-1] + 1, NOTHING)
    by_section[source.section.take(tokens.sentence.take(places))] = spelled.take(places)
    return by_section.take(source.section)


def _turns(source: Source) -> list[Floats]:
    """How long each sentence's turn is, and how much of the talking its speaker does."""
    numbers = {speaker: number for number, speaker in enumerate(dict.fromkeys(source.speakers))}
    speaker = np.fromiter(map(numbers.__getitem__, source.speakers), np.intp, len(source))
    turn_words = np.bincount(source.paragraph, source.words).take(source.paragraph)
    spoken_words = np.bincount(speaker, source.words).take(speaker)
    return [np.log1p(np.minimum(turn_words, 1_000)), spoken_words / source.words.sum()]


def _named_speakers(source: Source, query: str) -> list[float]:
    """The share of each speaker's name that the query has, squared."""
    asked = set(tokenize(query))
    shares = {}
    for speaker in set(source.speakers):
        name = tokenize(speaker or "")
        shares[speaker] = (len(asked.intersection(name)) / max(len(name), 1)) ** 2
    return [shares[speaker] for speaker in source.speakers]


def _closeness(source: Source, asked: Integers) -> Floats:
    """How well each window round each sentence matches the query, as a share of the best match."""
    counts, idf = source.counts, source.idf
    asked = np.unique(asked)
    sentence = np.arange(len(source))
    starts = [np.maximum(sentence - before, 0) for before, _ in _WINDOWS]
    ends = [np.minimum(sentence + after + 1, len(source)) for _, after in _WINDOWS]
    matches = np.zeros((len(_WINDOWS), len(source)))
    for term in asked[np.argsort(-idf.take(asked), kind="stable")[:_QUERY_TERMS]]:
        seen = np.bincount(counts.rows[counts.columns == term] + 1, minlength=len(source) + 1)
        seen = seen.cumsum()
        found = seen.take(ends) - seen.take(starts)
        matches += idf[term] * found / (found + 1.5)
    return matches / np.maximum(matches.max(axis=1, keepdims=True), 1e-9)
