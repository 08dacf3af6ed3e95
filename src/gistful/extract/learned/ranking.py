"""Scores a sentence by what it adds for the room it takes, and by how well it reads."""

from collections.abc import Sequence

import numpy as np

from gistful.extract.learned import emphasis
from gistful.extract.learned.features import describe
from gistful.extract.learned.form import FEW_WORDS, judge
from gistful.extract.learned.gains import Gains
from gistful.extract.learned.marks import count_marks
from gistful.extract.learned.network import Network, shipped
from gistful.extract.learned.outline import Outline
from gistful.extract.query import focus
from gistful.extract.ranker import Ranking, Scores, costs
from gistful.text import Source, stem, tokenize
from gistful.text.length import FILL, Length
from gistful.text.matrix import Floats, Integers

OVERHEAD = 5.0  # words added to each sentence's cost, so that scraps do not win by being cheap
STOP_WORTH = 0.9  # of matching a reference's stop word, beside another word; less in a book
SALIENCE = 0.02  # the weight of the network's opinion of a sentence as a whole
SCRAP, DEFAULT_SCRAP = 0.8, 0.35  # spare room is not filled with one so far behind the best
USABLE_WORDS = 14  # a smaller remainder of a set length is as good as lost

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
        features = describe(source, query, marks, form.penalty < np.inf, network.row_of)
        prediction = network(features)

        self._source, self._length, self._costs = source, length, costs(source, length)
        bookish = 0.0 if query else emphasis.bookishness(source)
        strictness = 1 + 2 * bookish  # with more sentences to choose from, flaws count for more
        self._sizes, self._leaning = features.sizes, strictness * form.leaning
        self._gains = Gains(features, prediction, STOP_WORTH * (1 - bookish / 2))
        self._alone = self._gains(())
        self._room = _room(source, features.sizes, length)
        self._standing = SALIENCE * prediction.salience - np.log(self._room)
        self._standing -= strictness * form.penalty + self._leaning
        if closeness is None:
            self._standing += emphasis.general(source, form.penalty)
        else:
            self._standing += emphasis.steered(source, closeness, form.penalty, length.explicit)
        is_book = bookish and len(source.documents) == 1 and not any(source.speakers)
        self._outline = Outline(source, bookish) if is_book else None
        if self._outline:
            self._standing += self._outline.emphasis(marks)
        self._first = np.log(self._alone + _TINY) + self._standing
        self._floor = self._shortlist() if len(source) > 2 * _SHORTLIST else None

    def __call__(self, chosen: Sequence[int]) -> Scores:
        length = self._length
        left = length.budget - sum(map(self._costs.item, chosen))
        is_filled = left <= (1 - FILL) * length.limit
        if length.unit == "words" and is_filled and 0 <= left < FEW_WORDS:
            return np.full(len(self._first), -np.inf)

        scores = self._after(chosen) if chosen else self._first.copy()
        if chosen and (is_filled or not length.explicit):
            scores[scores < scores.max() - (SCRAP if length.explicit else DEFAULT_SCRAP)] = -np.inf
        if length.explicit and length.unit == "words" and left > 0:
            # A sentence that leaves too few words for another costs all that is left.
            takes_all = self._costs > left - USABLE_WORDS
            scores -= takes_all * np.log((left + OVERHEAD) / self._room)
            scores[self._costs > left] = -np.inf
        return scores

    def worth(self, text: str, said: str) -> float:
        """The share of any text's words that a person's summary would have, besides those said."""
        words, earlier = self._term_ids(text), self._term_ids(said)
        return self._gains.of(words[words >= 0], earlier[earlier >= 0]) / max(len(words), 1)

    def _term_ids(self, text: str) -> Integers:
        known = self._source.tokens.stem_vocabulary
        stems = stem(tokenize(text), self._source.language)
        return np.array([known.get(one, -1) for one in stems], dtype=np.intp)

    def _after(self, chosen: Sequence[int]) -> Floats:
        gains = self._gains(chosen)
        scores = np.log(gains + _TINY) + self._standing
        if self._outline:
            scores -= self._outline.crowding(chosen)
        if self._floor is not None:
            np.maximum(scores, self._floor, out=scores)
        for sentence in chosen:
            scores[sentence] = -np.inf
            if sentence + 1 < len(scores):
                scores[sentence + 1] += self._leaning[sentence + 1]
        if not self._length.explicit and self._length.limit <= BRIEF_WORDS:
            matches, words = sum(map(self._alone.item, chosen)), sum(map(self._sizes.item, chosen))
            scores[gains < self._sizes * (matches / (words + REFERENCE_WORDS))] = -np.inf
        return scores

    def _shortlist(self) -> Floats:
        """Keep to the best sentences, several budgets' worth. Gives the others' lasting scores."""
        order = np.argsort(-self._first, kind="stable")
        enough = self._costs.take(order).cumsum().searchsorted(8 * self._length.budget)
        others = order[max(_SHORTLIST, int(enough)) :]
        self._gains.ignore(others)
        self._standing[others] = -np.inf
        return self._first - _BEHIND


def _room(source: Source, sizes: Integers, length: Length) -> np.ndarray:
    """What each sentence is charged. Of only one or two sentences, each has more to say."""
    if length.unit == "words":
        return source.words + OVERHEAD
    scarcity = max(3 / length.limit, 1.0) if length.unit == "sentences" else 1.0
    return sizes + OVERHEAD * scarcity**2
