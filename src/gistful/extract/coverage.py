"""Bigram coverage (Gillick and Favre, 2009): the sentences that hold the most frequent word pairs.

A small problem is solved as an integer program, and a large one greedily (Lin and Bilmes, 2010).
"""

from collections.abc import Sequence

import numpy as np

from gistful.extract.query import focus
from gistful.extract.ranker import Ranking, Scores, costs
from gistful.text import Source, SparseMatrix
from gistful.text.length import Length
from gistful.text.matrix import Floats, Integers, distinct_keys

_SHORTEST = 6  # words: fragments would be chosen only because they pack well
_COST_POWER = 0.7  # the greedy choice divides gain by this power of cost
_EXACT_SENTENCES, _EXACT_ENTRIES = 400, 2_000
_NODES = 200  # a limit on the search that, unlike seconds, gives the same answer every time


def rank(source: Source, query: str | None, length: Length, *, exact: bool = True) -> Ranking:
    """Score each sentence by the weight of the bigrams that it would add."""
    holds, weights = concepts(source, query)
    sizes = costs(source, length)
    is_small = len(source) <= _EXACT_SENTENCES and 0 < len(holds.values) <= _EXACT_ENTRIES
    best = optimum(holds, weights, sizes, length.budget) if exact and is_small else []
    discount = sizes**-_COST_POWER

    def gains(chosen: Sequence[int]) -> Scores:
        uncovered = weights.copy()
        for sentence in chosen:
            uncovered[holds.columns[holds.row(sentence)]] = 0
        scores = holds.dot(uncovered) * discount
        scores[best] += weights.sum()
        return scores

    return gains


def concepts(source: Source, query: str | None) -> tuple[SparseMatrix, Floats]:
    """Which sentences hold which pairs of stems, not both stop words, and each pair's weight.

    That is the number of documents it occurs in or, if there are under three, of sentences.
    """
    tokens = source.tokens
    is_pair = (tokens.sentence[1:] == tokens.sentence[:-1]) & ~(tokens.stop[1:] & tokens.stop[:-1])
    pairs = (tokens.stems[:-1] * tokens.stem_count + tokens.stems[1:])[is_pair]
    distinct, columns = distinct_keys(pairs)
    holds = SparseMatrix.tally(tokens.sentence[1:][is_pair], columns, (len(source), len(distinct)))
    holds = holds.with_values(np.ones_like(holds.values))

    many = len(source.documents) >= 3
    shape = len(source.documents), len(distinct)
    units = SparseMatrix.tally(source.document[holds.rows], holds.columns, shape) if many else holds
    weights = units.column_sizes().astype(np.float64)
    usable = source.words >= _SHORTEST
    if (steering := focus(source, query)) is not None:
        weights = holds.transpose_dot(steering**2)
        usable |= steering == 1
    else:  # drop the rare pairs, unless that leaves too few to choose by
        for fewest in (3, 2) if many else (2,):
            if np.count_nonzero(weights >= fewest) >= min(30, len(source) // 4 + 1):
                weights[weights < fewest] = 0
                break
    usable &= ~(source.heading | source.aside)
    return holds.where((weights > 0)[holds.columns] & usable[holds.rows]), weights


def optimum(holds: SparseMatrix, weights: Floats, sizes: Integers, budget: int) -> list[int]:
    """The sentences within a budget whose concepts, each counted once, weigh most."""
    from scipy.optimize import Bounds, LinearConstraint, milp  # slow to import
    from scipy.sparse import coo_array, eye_array, hstack

    # The variables say whether each sentence is chosen, and then whether each concept is covered.
    sentences, rows = np.unique(holds.rows, return_inverse=True)
    used, columns = np.unique(holds.columns, return_inverse=True)
    holders = coo_array((holds.values, (columns, rows)))
    none_for_sentences, none_for_concepts = np.zeros(len(sentences)), np.zeros(len(used))
    solution = milp(
        np.concatenate([none_for_sentences, -weights[used]]),
        constraints=[
            LinearConstraint(hstack([holders, -eye_array(len(used))]), lb=0),
            LinearConstraint(np.concatenate([sizes[sentences], none_for_concepts]), ub=budget),
        ],
        integrality=np.concatenate([none_for_sentences + 1, none_for_concepts]),
        bounds=Bounds(0, 1),
        options={"node_limit": _NODES},
    )
    return [] if solution.x is None else sentences[solution.x[: len(sentences)] > 0.5].tolist()
