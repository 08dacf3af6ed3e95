"""What the network is told about a source: its terms, its sentences and the whole.

A term is a stem, stop words included. Only `words` and `cues` depend on the language. Features
that do not apply, such as a query's when there is none, stay zero.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import log1p

import numpy as np
from numpy.typing import NDArray

from gistful.extract.learned.closeness import WINDOWS, named_speakers, window_matches
from gistful.extract.learned.marks import CAPITAL
from gistful.extract.query import query_terms
from gistful.text import Source
from gistful.text.matrix import Floats, Integers, Mask

Singles = NDArray[np.float32]

UNKNOWN, NOTHING = 0, 1
"""The vocabulary's first rows: any term that it lacks, and the cue of a word that is not there."""

WHOLE_FEATURES = 10
ENGLISH = 1

TERM_FEATURES = 15
STOP_WORD, _FREQUENCY, _IN_HEADING = 0, 1, 8
_WIDESPREAD, _ASKED = slice(9, 11), slice(11, 15)

SENTENCE_FEATURES = 17 + CAPITAL + len(WINDOWS)
_LAYOUT, _TURNS, _SPEAKER_NAMED = slice(11, 14), slice(14, 16), 16
_MARKS, _MATCHES = slice(17, 17 + CAPITAL), slice(17 + CAPITAL, None)

CUES = 4
"""A sentence's first, second and last words, and the first known word of its heading."""

# Longer inputs are described as if they had this size, the most that training saw much of.
_MOST_TOKENS, _MOST_SENTENCES, _MOST_DOCUMENTS = 15_000, 1_000, 10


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
    source: Source, query: str | None, marks: Integers, prose: Mask, row_of: Callable[[str], int]
) -> Features:
    """The features of a source that has a token. Only `prose` counts towards a position."""
    tokens = source.tokens
    terms = tokens.stem_count
    english = source.language == "en"
    words = tokens.by_stem(row_of) if english else np.full(terms, UNKNOWN)

    before = prose.cumsum() - prose
    if many := bool(source.document[0] != source.document[-1]):
        documents = len(np.unique(source.document))
        position = before - before.take(source.document.searchsorted(source.document))
        length = np.bincount(source.document, prose)[source.document] + 1
    else:
        documents, position = 1, before
        length = np.full(len(source), np.count_nonzero(prose) + 1)

    has_headings, spoken = bool(source.heading.any()), any(source.speakers)
    whole = [
        1,
        english,
        log1p(min(len(tokens.stems), _MOST_TOKENS)),
        log1p(min(len(tokens.stems) / len(source), 60)),
        np.count_nonzero(tokens.stop) / len(tokens.stems),
        many,
        log1p(min(documents, _MOST_DOCUMENTS) - 1),
        has_headings,
        spoken,
        bool(query),
    ]
    pair = _number_pairs(tokens.stems, tokens.offsets, terms)
    features = Features(
        whole=np.array(whole, dtype=np.float32),
        terms=np.zeros((TERM_FEATURES, terms), dtype=np.float32),
        words=words,
        sentences=np.zeros((SENTENCE_FEATURES, len(source)), dtype=np.float32),
        cues=np.full((len(source), CUES), NOTHING),
        offsets=tokens.offsets,
        sizes=tokens.offsets[1:] - tokens.offsets[:-1],
        sentence=tokens.sentence,
        term=tokens.stems,
        pair=pair,
        pair_counts=_spread(source, pair, documents) if many else _frequency(pair),
    )
    features.pair_counts[0] = 0
    features.sentences[_MARKS] = np.log1p(marks[:CAPITAL])  # most training text has no capitals
    _add_positions_and_counts(features, source, position, length, documents)
    if has_headings:
        _add_layout(features, source)
    if spoken:
        _add_turns(features, source)
    if query:
        _add_query(features, source, query)
    return features


def _add_positions_and_counts(
    features: Features, source: Source, position: Integers, length: np.ndarray, documents: int
) -> None:
    term, sentence, sizes = features.term, features.sentence, features.sizes
    tokens = source.tokens
    progress = position / length
    depth = np.log1p(np.minimum(position, _MOST_SENTENCES))
    earliness = 2 / (2 + position)
    first, last = np.empty((2, tokens.stem_count), dtype=np.intp)
    first[term[::-1]], last[term] = sentence[::-1], sentence

    terms = features.terms
    terms[STOP_WORD][term] = tokens.stop
    terms[_FREQUENCY] = _frequency(term)
    terms[2] = np.log1p(np.bincount(term, earliness.take(sentence)) / documents)
    terms[3] = depth.take(first)
    terms[4] = progress.take(first)
    terms[5] = progress.take(last)
    terms[6] = np.minimum(tokens.by_stem(len), 10)
    terms[7] = tokens.by_stem(str.isdigit)
    if documents > 1:
        spread = _spread(source, term, documents)
        terms[_WIDESPREAD] = spread, np.exp(spread) / min(documents, _MOST_DOCUMENTS)

    rows = features.sentences
    rows[0] = np.log1p(sizes)
    rows[1] = np.minimum(sizes, 80)
    rows[2] = depth
    rows[3] = progress
    rows[4] = earliness
    rows[5] = np.log(np.minimum(length - position, _MOST_SENTENCES))
    rows[6] = position == 0
    introduced = ((first.take(term) == sentence) & ~tokens.stop).nonzero()[0]
    introducer = sentence.take(introduced)
    rows[7] = np.bincount(introducer, minlength=len(sizes))
    rows[8] = np.bincount(introducer, terms[_FREQUENCY].take(term.take(introduced)), len(sizes))
    repeats = features.pair_counts.take(features.pair)
    rows[9] = np.bincount(sentence, repeats, len(sizes))
    rows[10] = np.bincount(sentence, np.sign(repeats, out=repeats), len(sizes))
    rows[7:11] /= np.maximum(sizes, 1)

    places = np.array([features.offsets[:-1], features.offsets[:-1] + 1, features.offsets[1:] - 1])
    features.cues[:, :3] = features.words.take(term.take(places.T, mode="clip"))


def _add_layout(features: Features, source: Source) -> None:
    section = source.section
    into = np.arange(len(source)) - section.searchsorted(section)
    progress = into / np.bincount(section).take(section)
    features.sentences[_LAYOUT] = source.heading, 1 / np.maximum(into, 1), progress

    in_heading = source.heading.take(features.sentence)
    features.terms[_IN_HEADING][features.term[in_heading]] = 1
    words = features.words.take(features.term)
    telling = (in_heading & (words != UNKNOWN) & ~source.tokens.stop).nonzero()[0][::-1]
    first_words = np.full(section[-1] + 1, NOTHING)
    first_words[section.take(features.sentence.take(telling))] = words.take(telling)
    features.cues[:, 3] = first_words.take(section)


def _add_turns(features: Features, source: Source) -> None:
    """How long each sentence's turn is, and how much of the talking its speaker does."""
    numbers = {speaker: number for number, speaker in enumerate(dict.fromkeys(source.speakers))}
    speaker = np.fromiter(map(numbers.__getitem__, source.speakers), np.intp, len(source))
    turn_words = np.bincount(source.paragraph, source.words).take(source.paragraph)
    share = np.bincount(speaker, source.words).take(speaker) / source.words.sum()
    features.sentences[_TURNS] = np.log1p(np.minimum(turn_words, 1_000)), share


def _add_query(features: Features, source: Source, query: str) -> None:
    asked = query_terms(source, query)
    matches = features.sentences[_MATCHES] = window_matches(source, asked)
    if any(source.speakers):
        features.sentences[_SPEAKER_NAMED] = named_speakers(source, query)

    # Whether the query has a term, and how much the term is used where the query is met.
    is_asked, near, around, only_around = features.terms[_ASKED]
    is_asked[asked] = 1
    near[:] = np.log1p(np.bincount(features.term, (matches[1] ** 3).take(features.sentence)))
    heat = np.bincount(features.term, (matches[4:6].mean(axis=0) ** 4).take(features.sentence))
    around[:] = np.log1p(np.minimum(heat, 100))
    only_around[:] = heat / np.bincount(features.term)


def _number_pairs(term: Integers, offsets: Integers, terms: int) -> Integers:
    codes = term * terms + 1
    codes[:-1] += term[1:]
    codes[offsets[1:] - 1] = 0
    # Sorting with each token's place in the low bits is several times as fast as `argsort`.
    # Only past about half a million terms are high bits lost, which merges a rare pair or two.
    bits = len(term).bit_length()
    codes <<= bits
    codes |= np.arange(len(term))
    codes.view(np.uint64).sort()
    order = codes & ((1 << bits) - 1)
    codes >>= bits
    pair = np.zeros(len(term), dtype=np.intp)
    pair[order[1:]] = (codes[1:] != codes[:-1]).cumsum()
    return pair


def _frequency(ids: Integers) -> Floats:
    """The logarithm of how many tokens have each id."""
    return np.log1p((np.bincount(ids) - 1) * min(1, _MOST_TOKENS / len(ids)))


def _spread(source: Source, ids: Integers, documents: int) -> Floats:
    """The logarithm of how many documents have each id."""
    width = ids.max() + 1
    cells = np.sort(source.document.take(source.tokens.sentence) * width + ids)
    holders = np.bincount(cells[np.diff(cells, prepend=-1) > 0] % width)
    return np.log1p((holders - 1) * min(1, _MOST_DOCUMENTS / documents))
