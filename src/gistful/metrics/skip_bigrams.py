"""ROUGE-S and ROUGE-SU: ordered pairs of words, with at most so many words between them."""

import numpy as np

from gistful.metrics.overlap import Overlap


def pair_counts(lengths: np.ndarray, gap: int | None) -> np.ndarray:
    """How many skip-bigrams texts of these lengths have."""
    reach = np.clip(lengths - 1, 0, None if gap is None else gap + 1)
    return reach * lengths - reach * (reach + 1) // 2


def pair_hits(overlap: Overlap, gap: int | None) -> np.ndarray:
    """How many skip-bigrams each pair shares.

    They are never listed. Each round takes one shared word of every pair as the first member, and
    counts how often it stands within reach before each other word.
    """
    words = overlap.words
    pair_of_word = words.keys >> overlap.word_bits
    sizes = np.bincount(pair_of_word, minlength=overlap.pairs)
    rank_of_word = np.arange(len(words)) - (sizes.cumsum() - sizes)[pair_of_word]
    positions = (overlap.word_at >= 0).nonzero()[0]

    hits = np.zeros(len(words))
    done = 0
    while len(positions):
        word, text = overlap.word_at[positions], overlap.text_at[positions]
        earliest = overlap.tokens.texts[text]
        if gap is not None:
            earliest = np.maximum(earliest, positions - gap - 1)
        window = positions.searchsorted(earliest)
        rank, slot, size = rank_of_word[word], (text & 1) * len(words) + word, sizes[text >> 1]
        # Once half of the positions belong to finished pairs, those are dropped.
        median = int(np.median(size))
        for first in range(done, median):
            is_first = rank == first
            seen = is_first.cumsum() - is_first
            counts = np.bincount(slot, seen - seen.take(window), 2 * len(words))
            hits += np.minimum(counts[: len(words)], counts[len(words) :])
        positions, done = positions[size > median], median
    return overlap.total(words, hits)


def single_hits(overlap: Overlap) -> np.ndarray:
    """How many single words each pair shares, leaving out each text's last as ROUGE-SU does."""
    words = overlap.words
    counts = np.stack([words.reference_counts, words.candidate_counts])
    last = overlap.tokens.texts[1:][overlap.tokens.lengths > 0] - 1
    last = last[overlap.word_at[last] >= 0]
    counts[overlap.text_at[last] & 1, overlap.word_at[last]] -= 1
    return overlap.total(words, counts.min(axis=0))
