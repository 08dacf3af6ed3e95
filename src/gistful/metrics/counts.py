"""What each metric counts in a candidate and one reference."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from gistful.errors import GistfulError
from gistful.metrics import limits
from gistful.metrics.lcs import matched_counts
from gistful.metrics.overlap import Overlap
from gistful.metrics.parallel import map_ranges
from gistful.metrics.settings import Metric, Settings
from gistful.metrics.skip_bigrams import pair_counts, pair_hits, single_hits
from gistful.metrics.tokens import tokenize
from gistful.metrics.weighted_lcs import weighted_hits

MAX_WORDS = 50_000
"""The longest text that is scored. Aligning two texts takes time in the product of their sizes."""


def count(texts: list[str], settings: Settings) -> np.ndarray:
    """Hits, reference size and candidate size, as (metric, 3, pair).

    `texts` has each reference followed by its candidate.
    """
    tokens = tokenize(_views(texts, settings), settings)
    if (longest := tokens.lengths.max()) > MAX_WORDS:
        raise GistfulError(
            f"One text has {longest:,} words, and ROUGE takes at most {MAX_WORDS:,}. "
            "Check that each text is one summary, or set a word limit."
        )
    second_view = len(tokens.lengths) - len(texts)

    def count_batch(first: int, last: int) -> np.ndarray:
        flat = aligned = Overlap(tokens.part(first, last))
        if second_view:
            aligned = Overlap(tokens.part(second_view + first, second_view + last))
        return np.array(list(_count(flat, aligned, settings)), float)

    counts = map_ranges(count_batch, tokens.part(0, len(texts)).batches_of_pairs())
    return np.concatenate(counts, axis=2)


def _views(texts: list[str], settings: Settings) -> list[str]:
    """The texts within their limit. The Perl script's byte limit gives a second set, to align."""
    if settings.word_limit:
        return [limits.first_words(text, settings.word_limit) for text in texts]
    if not settings.byte_limit:
        return texts
    views = [limits.first_bytes(text, settings.byte_limit) for text in texts]
    if settings.dialect == "perl":
        views += [limits.short_lines(text, settings.byte_limit) for text in texts]
    return views


def _count(flat: Overlap, aligned: Overlap, settings: Settings) -> Iterator[tuple[np.ndarray, ...]]:
    metrics = [Metric.parse(name) for name in settings.metrics]
    longest = max((metric.size for metric in metrics if metric.kind == "N"), default=0)
    ngram_hits = [flat.total(shared, shared.hits) for shared in islice(flat.ngrams(), longest)]
    gaps = {metric.size for metric in metrics if metric.kind in ("S", "SU")}
    skip_hits = {gap: pair_hits(flat, gap) for gap in gaps}
    lengths = np.stack([flat.reference_lengths, flat.candidate_lengths])

    for metric in metrics:
        if metric.kind == "N":
            yield ngram_hits[metric.size - 1], *np.maximum(lengths - metric.size + 1, 0)
        elif metric.kind == "S":
            yield skip_hits[metric.size], *pair_counts(lengths, metric.size)
        elif metric.kind == "SU":
            sizes = pair_counts(lengths, metric.size) + np.maximum(lengths - 1, 0)
            yield skip_hits[metric.size] + single_hits(flat), *sizes
        elif metric.kind == "WHOLE":
            matched = matched_counts(flat, np.unique(flat.tokens.texts))
            yield flat.total(flat.words, matched), *lengths
        elif metric.kind == "L":
            matched = matched_counts(aligned, aligned.tokens.sentences)
            hits = aligned.total(aligned.words, np.minimum(matched, _budgets(flat, aligned)))
            yield hits, aligned.reference_lengths, flat.candidate_lengths
        else:
            hits = weighted_hits(aligned, _budgets(flat, aligned), metric.size)
            bounds = aligned.tokens.sentences
            worth = np.diff(bounds) ** metric.size
            bases = np.bincount(aligned.text_at[bounds[:-1]], worth, 2 * flat.pairs)[::2]
            # The script weights a reference's size twice, and published scores carry that.
            twice = metric.size if settings.dialect == "perl" else 1
            yield hits, bases**twice, flat.candidate_lengths**metric.size


def _budgets(flat: Overlap, aligned: Overlap) -> np.ndarray:
    """How often each shared word of the aligned texts may count: as often as in ROUGE-1."""
    if aligned is flat:
        return flat.words.hits
    budgets = np.zeros(len(aligned.words), int)
    _, here, there = np.intersect1d(_keys(aligned), _keys(flat), return_indices=True)
    budgets[here] = flat.words.hits[there]
    return budgets


def _keys(overlap: Overlap) -> np.ndarray:
    positions = overlap.words.first_positions
    return overlap.text_at[positions] << 32 | overlap.tokens.ids[positions]
