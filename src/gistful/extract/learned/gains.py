"""How much of a good summary each sentence would add to those already chosen."""

from collections.abc import Sequence

import numpy as np

from gistful.extract.learned.features import STOP_WORD, Features
from gistful.extract.learned.network import Prediction
from gistful.text.matrix import Floats, Integers


class Gains:
    """The expected number of a reference's words and bigrams that each sentence newly matches.

    A match of a stop word counts for `stop_worth`.
    """

    def __init__(self, features: Features, prediction: Prediction, stop_worth: float) -> None:
        self._features, self._prediction = features, prediction
        # Within each sentence, put equal terms side by side, to number their uses.
        base = features.sentence * len(features.words)
        cells = base + features.term
        cells.sort()
        term = cells - base
        self._ids = features.sentence, term, features.pair
        values = np.empty((5, len(term)), dtype=np.float32)
        use, term_worth, odds, decay, pair_worth = self._values = values
        places = np.arange(len(cells))
        run_starts = places.copy()
        run_starts[1:] *= cells[1:] != cells[:-1]
        places -= np.maximum.accumulate(run_starts, out=run_starts)
        use[:] = places + 1
        term_worth[:] = (1 - (1 - stop_worth) * features.terms[STOP_WORD]).take(term)
        odds[:] = prediction.term_odds.take(term)
        decay[:] = prediction.term_decay.take(term)
        pair_worth[:] = (features.pair > 0) * _chance(prediction.pair_odds)

    def __call__(self, chosen: Sequence[int]) -> Floats:
        features = self._features
        sentence, term, pair = self._ids
        use, term_worth, odds, decay, pair_worth = self._values
        if chosen:
            start = features.offsets.item
            said = np.concatenate([np.arange(start(i), start(i + 1)) for i in chosen])
            used = np.bincount(features.term.take(said), minlength=len(features.words))
            use = use + used.astype(np.float32).take(term)
            unsaid = np.bincount(features.pair.take(said), minlength=len(features.pair_counts)) == 0
            pair_worth = pair_worth * unsaid.take(pair)
        worth = term_worth * _chance(odds - decay * np.log(use)) + pair_worth
        return np.bincount(sentence, worth, len(features.sizes)).astype(np.float64, copy=False)

    def of(self, terms: Integers, said: Integers) -> float:
        """How many of these terms a reference would have too, once those said are matched."""
        terms, prediction = np.sort(terms), self._prediction
        use = 1 + np.arange(len(terms)) - terms.searchsorted(terms)
        use += np.bincount(said, minlength=len(self._features.words)).take(terms)
        odds = prediction.term_odds.take(terms) - prediction.term_decay.take(terms) * np.log(use)
        return float(_chance(odds).sum())

    def ignore(self, sentences: Integers) -> None:
        """From now on, spend no time on these sentences: they gain nothing."""
        wanted = np.ones(len(self._features.sizes), dtype=np.bool_)
        wanted[sentences] = False
        sentence, term, pair = self._ids
        kept = wanted.take(sentence).nonzero()[0]
        self._ids = sentence.take(kept), term.take(kept), pair.take(kept)
        self._values = self._values.take(kept, axis=1)


def _chance(log_odds: np.ndarray) -> np.ndarray:
    """The logistic function, in a form that cannot overflow."""
    return 0.5 + 0.5 * np.tanh(0.5 * log_odds)
