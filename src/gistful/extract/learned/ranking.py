"""Scores a sentence by what it adds for the room it takes, and by how well it reads."""

from collections.abc import Sequence

import numpy as np

from gistful.extract.learned import emphasis
from gistful.extract.learned.features import describe
from gistful.extract.learned.form import judge
from gistful.extract.learned.gains import Gains
from gistful.extract.learned.marks import count_marks
from gistful.extract.learned.network import Network, shipped
from gistful.extract.query import focus
from gistful.extract.ranker import Ranking, Scores, costs
from gistful.text import Source
from gistful.text.length import FILL, Length
from gistful.text.matrix import Floats

OVERHEAD = 5  # words added to each sentence's cost, so that scraps do not win by being cheap
SALIENCE = 0.02  # the weight of the network's opinion of a sentence as a whole
SCRAP, DEFAULT_SCRAP = 0.8, 0.5  # spare room is not filled with one so far behind the best
USABLE_WORDS = 12  # a smaller remainder of a set length is as good as lost

# A brief of the default length ends when one more sentence would lower its expected F score,
# which is its matches over its own length plus a reference's.
BRIEF_WORDS, REFERENCE_WORDS = 100, 36

_SHORTLIST = 400  # sentences of a long text that are scored again as the summary grows
_BEHIND = 100.0  # how far the others fall behind
_TINY = 1e-9


def rank(source: Source, query: str | None, length: Length) -> Ranking:
    """Rank sentences by how much of a person's summary each would add to those chosen."""
    if not len(source.tokens.stems):
        return np.zeros(len(source))
    return LearnedRanking(shipped(), source, query, length)


class LearnedRanking:
    """Called with the sentences chosen so far, gives the logarithm of each other's worth."""

    def __init__(self, network: Network, source: Source, query: str | None, length: Length) -> None:
        closeness = focus(source, query)
        marks = count_marks(source.bodies)
        form = judge(source, marks)
        query = None if closeness is None else query
        features = describe(source, query, marks, form.penalty < np.inf, network.vocabulary)
        prediction = network(features)

        self._length, self._costs = length, costs(source, length)
        self._sizes, self._leaning = features.sizes, form.leaning
        self._gains = Gains(features, prediction)
        self._alone = self._gains(())
        self._standing = SALIENCE * prediction.salience - np.log(self._room())
        self._standing -= form.penalty + form.leaning
        if closeness is None:
            self._standing += emphasis.general(source, form.penalty)
        else:
            self._standing += emphasis.steered(closeness, must_fill=length.explicit)
        self._first = np.log(self._alone + _TINY) + self._standing
        self._floor = self._shortlist() if len(source) > 2 * _SHORTLIST else None

    def __call__(self, chosen: Sequence[int]) -> Scores:
        length, chosen = self._length, list(chosen)
        spent = sum(self._costs[chosen].tolist())
        scores = self._after(chosen, spent) if chosen else self._first.copy()
        if length.explicit and length.unit == "words" and spent < length.limit:
            left = length.limit - spent
            scores[self._costs > left] = -np.inf
            takes_all = self._costs > left - USABLE_WORDS
            scores -= takes_all * np.log((left + OVERHEAD) / (self._costs + OVERHEAD))
        return scores

    def _after(self, chosen: list[int], spent: int) -> Floats:
        length, gains = self._length, self._gains(chosen)
        scores = np.log(gains + _TINY) + self._standing
        for sentence in chosen:
            if sentence + 1 < len(scores):
                scores[sentence + 1] += self._leaning[sentence + 1]
        if self._floor is not None:
            np.maximum(scores, self._floor, out=scores)
        scores[chosen] = -np.inf
        if not length.explicit or spent >= FILL * length.limit:
            scores[scores < scores.max() - (SCRAP if length.explicit else DEFAULT_SCRAP)] = -np.inf
        if not length.explicit and length.limit <= BRIEF_WORDS:
            matches, words = sum(self._alone[chosen]), sum(self._sizes[chosen])
            scores[gains < self._sizes * (matches / (words + REFERENCE_WORDS))] = -np.inf
        return scores

    def _room(self) -> Floats:
        """What each sentence costs. Of only one or two sentences, each has more to say."""
        length = self._length
        if length.unit == "words":
            return self._costs + float(OVERHEAD)
        return self._sizes + OVERHEAD * (
            max(3 / length.limit, 1.0) ** 2 if length.unit == "sentences" else 1.0
        )

    def _shortlist(self) -> Floats:
        """Keep to the best sentences, several budgets' worth. Gives the others' lasting scores."""
        order = np.argsort(-self._first, kind="stable")
        enough = self._costs.take(order).cumsum().searchsorted(8 * self._length.budget)
        others = order[max(_SHORTLIST, int(enough)) :]
        self._gains.ignore(others)
        self._standing[others] = -np.inf
        return self._first - _BEHIND
