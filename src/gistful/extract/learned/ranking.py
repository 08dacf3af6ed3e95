"""Scores a sentence by what it adds for the room it takes, and by how well it reads."""

from collections.abc import Sequence

import numpy as np

from gistful.extract.learned.features import describe
from gistful.extract.learned.form import judge
from gistful.extract.learned.gains import Gains
from gistful.extract.learned.marks import count_marks
from gistful.extract.learned.network import Network, shipped
from gistful.extract.query import focus
from gistful.extract.ranker import Ranking, Scores, costs
from gistful.text import Source
from gistful.text.length import Length
from gistful.text.matrix import Floats

OVERHEAD = 5  # words added to each sentence's cost, so that scraps do not win by being cheap
SALIENCE = 0.03
FOCUS, OFF_TOPIC = 0.3, 1.0

# A brief of the default length ends when one more sentence would lower its expected F score,
# which is matches over its own length plus a reference's.
BRIEF_WORDS = 100
REFERENCE_WORDS = 40

_SHORTLIST = 400  # sentences of a long text that are scored again as the summary grows
_BEHIND = 100.0  # how far the others fall behind


def rank(source: Source, query: str | None, length: Length) -> Ranking:
    """Rank sentences by how much of a person's summary each would add to those chosen."""
    if not len(source.tokens.stems):
        return np.zeros(len(source))
    return LearnedRanking(shipped(), source, query, length)


class LearnedRanking:
    def __init__(self, network: Network, source: Source, query: str | None, length: Length) -> None:
        closeness = focus(source, query)
        marks = count_marks(source.bodies)
        features = describe(source, None if closeness is None else query, marks, network.vocabulary)
        prediction = network(features)
        form = judge(source, marks)
        self._gains = Gains(features, prediction)
        self._leaning = form.leaning
        self._sizes = features.sizes
        self._is_brief = not length.explicit and length.limit <= BRIEF_WORDS

        room = source.words if length.unit == "words" else features.sizes
        self._standing = SALIENCE * prediction.salience - np.log(room + OVERHEAD) - form.penalty
        self._standing -= form.leaning
        if closeness is not None:
            self._standing += _steering(closeness, length)

        self._alone = self._gains(())
        self._first = np.log(self._alone + 1e-9) + self._standing
        self._floor: Floats | None = None
        if len(source) > 2 * _SHORTLIST:
            self._shorten_list(costs(source, length), length.budget)

    def __call__(self, chosen: Sequence[int]) -> Scores:
        if not chosen:
            return self._first
        gains = self._gains(chosen)
        scores = np.log(gains + 1e-9) + self._standing
        for sentence in chosen:
            if sentence + 1 < len(scores):
                scores[sentence + 1] += self._leaning[sentence + 1]
        if self._floor is not None:
            np.maximum(scores, self._floor, out=scores)
        if self._is_brief:
            matches = sum(self._alone[sentence] for sentence in chosen)
            words = sum(self._sizes[sentence] for sentence in chosen) + REFERENCE_WORDS
            scores[gains < self._sizes * (matches / words)] = -np.inf
        return scores

    def _shorten_list(self, costs: np.ndarray, budget: int) -> None:
        """Keep the best sentences, several budgets' worth. The others keep their first order."""
        order = np.argsort(-self._first, kind="stable")
        enough = max(_SHORTLIST, int(costs.take(order).cumsum().searchsorted(8 * budget)))
        listed = np.zeros(len(order), dtype=np.bool_)
        listed[order[:enough]] = True
        self._gains.narrow(listed)
        self._standing[~listed] = -np.inf
        self._floor = self._first - _BEHIND


def _steering(closeness: Floats, length: Length) -> Floats:
    """Put first what matches a query, then what follows a match. Only a set length takes more."""
    near = closeness > 0
    near[1:] |= near[:-1].copy()
    elsewhere = 2 * OFF_TOPIC if length.explicit else np.inf
    return np.where(closeness > 0, FOCUS * closeness, np.where(near, -OFF_TOPIC, -elsewhere))
