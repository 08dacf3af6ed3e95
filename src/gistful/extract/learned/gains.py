"""How much of a good summary each sentence would add to those already chosen."""

from collections.abc import Sequence

import numpy as np

from gistful.extract.learned.features import STOP_WORD, Features
from gistful.extract.learned.network import Prediction
from gistful.text.matrix import Floats, Integers

# What it counts for to match a reference's stop word or bigram, beside another of its words.
STOP_WORTH = 0.8
PAIR_WORTH = 1.0


class Gains:
    """The expected number of a reference's words and bigrams that each sentence newly matches."""

    def __init__(self, features: Features, prediction: Prediction) -> None:
        self._features = features
        self._sentence, self._pair = features.sentence, features.pair
        # Within each sentence, put equal terms side by side, to number their uses.
        base = self._sentence * len(features.words)
        cells = base + features.term
        cells.sort()
        self._term = cells - base
        self._use = np.arange(1, len(cells) + 1) - cells.searchsorted(cells)
        self._odds_against = np.exp(-prediction.term_odds, dtype=np.float64).take(self._term)
        self._decay = prediction.term_decay.take(self._term)
        self._term_worth = (1 - (1 - STOP_WORTH) * features.terms[STOP_WORD]).take(self._term)
        self._pair_worth = PAIR_WORTH / (1 + np.exp(-prediction.pair_odds))

    def __call__(self, chosen: Sequence[int]) -> Floats:
        features = self._features
        uses, unsaid = self._use, np.ones(len(features.pair_counts), dtype=np.bool_)
        unsaid[0] = False
        if chosen:
            said = [slice(features.offsets[i], features.offsets[i + 1]) for i in chosen]
            terms = np.concatenate([features.term[tokens] for tokens in said])
            uses = uses + np.bincount(terms, minlength=len(features.words)).take(self._term)
            unsaid[np.concatenate([features.pair[tokens] for tokens in said])] = False
        worth = self._term_worth / (1 + self._odds_against * uses**self._decay)
        worth += self._pair_worth * unsaid.take(self._pair)
        return np.bincount(self._sentence, worth, len(features.sizes))

    def ignore(self, sentences: Integers) -> None:
        """From now on, spend no time on these sentences: they gain nothing."""
        wanted = np.ones(len(self._features.sizes), dtype=np.bool_)
        wanted[sentences] = False
        kept = wanted.take(self._sentence).nonzero()[0]
        self._sentence, self._pair = self._sentence.take(kept), self._pair.take(kept)
        self._term, self._use = self._term.take(kept), self._use.take(kept)
        self._odds_against, self._decay = self._odds_against.take(kept), self._decay.take(kept)
        self._term_worth, self._pair_worth = (
            self._term_worth.take(kept),
            self._pair_worth.take(kept),
        )
