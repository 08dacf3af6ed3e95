"""The sentences that score best against references: an upper bound, and labels to train on."""

from collections.abc import Sequence

import numpy as np

from gistful.metrics.arrays import divide, owners, ranges
from gistful.metrics.settings import Settings
from gistful.metrics.tokens import tokenize
from gistful.text.length import Length


class Oracle:
    """Scores sets of sentences by the mean F of ROUGE-1 and ROUGE-2, over all the references."""

    def __init__(
        self, sentences: Sequence[str], references: Sequence[str], settings: Settings | None = None
    ) -> None:
        self.sentences = sentences
        tokens = tokenize([*references, *sentences], settings or Settings())
        ids, text = tokens.ids.astype(np.int64), owners(tokens.texts)
        inside = text[:-1] == text[1:]
        size = len(ids) + 1
        grams = np.concatenate([ids, ((ids[:-1] + 1) * size + ids[1:])[inside]])
        text = np.concatenate([text, text[1:][inside]])
        in_reference = text < len(references)

        # A feature is one n-gram of one reference. A part is one reference's ROUGE-1 or ROUGE-2.
        self._parts = 2 * len(references)
        keys = grams[in_reference] * len(references) + text[in_reference]
        keys, self._wanted = np.unique(keys, return_counts=True)
        known, reference = np.divmod(keys, max(len(references), 1))
        self._part = 2 * reference + (known >= size)
        self._reference_sizes = np.bincount(self._part, self._wanted, self._parts)

        grams, sentence = grams[~in_reference], text[~in_reference] - len(references)
        first = known.searchsorted(grams)
        matches = known.searchsorted(grams, "right") - first
        cells = sentence.repeat(matches) * len(keys) + ranges(first, matches)
        cells, self._counts = np.unique(cells, return_counts=True)
        self._sentence, self._feature = np.divmod(cells, max(len(keys), 1))
        self._slot = self._sentence * self._parts + self._part[self._feature]
        self._lengths = tokens.lengths[len(references) :]

    def scores(self, chosen: Sequence[int] = ()) -> np.ndarray:
        """What the chosen sentences would score with each sentence added."""
        taken = np.zeros(len(self._lengths), bool)
        taken[list(chosen)] = True
        had = np.bincount(self._feature, self._counts * taken[self._sentence], len(self._wanted))
        had = np.minimum(had, self._wanted)
        gains = np.minimum(self._counts, (self._wanted - had)[self._feature])
        hits = np.bincount(self._slot, gains, len(taken) * self._parts)
        hits = hits.reshape(len(taken), self._parts) + np.bincount(self._part, had, self._parts)
        words = self._lengths + self._lengths[taken].sum()
        sizes = np.maximum(words[:, None] - np.arange(self._parts) % 2, 0)
        return divide(2 * hits, sizes + self._reference_sizes).sum(axis=1) / max(self._parts, 1)

    def choose(self, length: Length | None = None) -> list[int]:
        """Add the best sentence that fits for as long as the score rises. In the order picked."""
        costs = np.array([length.cost(text) if length else 0 for text in self.sentences])
        left = length.budget if length else 0
        unused = np.ones(len(costs), bool)
        chosen: list[int] = []
        best = 0.0
        while (fits := unused & (costs <= left)).any():
            scores = self.scores(chosen) * fits
            pick = int(scores.argmax())
            if scores[pick] <= best:
                break
            chosen.append(pick)
            best, unused[pick] = scores[pick], False
            left -= costs[pick]
        return chosen
