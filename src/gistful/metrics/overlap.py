"""The words and n-grams that each candidate shares with its reference."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gistful.metrics.arrays import owners, ranges, run_bounds
from gistful.metrics.tokens import Tokens


@dataclass(frozen=True)
class Shared:
    """Units (words, or n-grams) that occur in both texts of a pair, and where they start.

    `in_reference` and `in_candidate` list the positions unit by unit, in rising order within one.
    """

    keys: np.ndarray
    reference_counts: np.ndarray
    candidate_counts: np.ndarray
    _sorted_positions: np.ndarray
    _middles: np.ndarray

    @classmethod
    def find(cls, keys: np.ndarray, sides: np.ndarray, positions: np.ndarray) -> "Shared":
        """The keys that occur on side 0, the reference, and on side 1, the candidate."""
        bits = int(positions.max(initial=0)).bit_length()
        packed = keys << 1
        packed |= sides
        packed <<= bits
        packed |= positions
        packed.sort()
        sided_keys = packed >> bits
        bounds = run_bounds(sided_keys)
        runs = sided_keys.take(bounds[:-1])
        both = ((runs[1:] ^ runs[:-1]) == 1).nonzero()[0]
        middles = bounds[1:].take(both)
        packed &= (1 << bits) - 1
        return cls(
            keys=runs.take(both) >> 1,
            reference_counts=middles - bounds.take(both),
            candidate_counts=bounds[2:].take(both) - middles,
            _sorted_positions=packed,
            _middles=middles,
        )

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def hits(self) -> np.ndarray:
        """How often each unit counts: no more often than either text has it."""
        return np.minimum(self.reference_counts, self.candidate_counts)

    @property
    def first_positions(self) -> np.ndarray:
        return self._sorted_positions.take(self._middles)

    @cached_property
    def in_reference(self) -> np.ndarray:
        counts = self.reference_counts
        return self._sorted_positions.take(ranges(self._middles - counts, counts))

    @cached_property
    def in_candidate(self) -> np.ndarray:
        return self._sorted_positions.take(ranges(self._middles, self.candidate_counts))

    def occurrences(self) -> tuple[np.ndarray, np.ndarray]:
        """Every position, the references' first, and the number of the unit that starts there."""
        counts = np.concatenate([self.reference_counts, self.candidate_counts])
        units = np.tile(np.arange(len(self)), 2).repeat(counts)
        return np.concatenate([self.in_reference, self.in_candidate]), units


class Overlap:
    """Pairs of texts: text 2i is a reference and text 2i + 1 its candidate."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.pairs = len(tokens.lengths) // 2
        self.reference_lengths = tokens.lengths[::2]
        self.candidate_lengths = tokens.lengths[1::2]
        self.text_at = owners(tokens.texts)
        self.word_bits = int(tokens.ids.max(initial=0)).bit_length()
        keys = self.text_at >> 1 << self.word_bits | tokens.ids
        self.words = Shared.find(keys, self.text_at & 1, np.arange(len(keys)))

    @cached_property
    def word_at(self) -> np.ndarray:
        """At each position, its number among the shared words, or -1."""
        word_at = np.full(len(self.text_at), -1)
        positions, words = self.words.occurrences()
        word_at[positions] = words
        return word_at

    def total(self, shared: Shared, values: np.ndarray) -> np.ndarray:
        """Add up a value for each unit, pair by pair."""
        return np.bincount(self.text_at.take(shared.first_positions) >> 1, values, self.pairs)

    def ngrams(self) -> Iterator[Shared]:
        """The shared words, then bigrams, and so on: a shared n-gram is two shorter ones."""
        shared = self.words
        yield shared
        unit_at = np.full(len(self.text_at) + 1, -1)
        while True:
            positions, units = shared.occurrences()
            unit_at[positions] = units
            unit_at[self.tokens.texts] = -1  # no n-gram runs on into the next text
            following = unit_at[1:].take(positions)
            unit_at[positions] = -1
            joined = (following >= 0).nonzero()[0]
            keys = units.take(joined) * len(shared) + following.take(joined)
            shared = Shared.find(keys, joined >= len(shared.in_reference), positions.take(joined))
            yield shared
