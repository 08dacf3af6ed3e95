from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from gistful.extract.learned.gains import Gains
from gistful.extract.learned.network import shipped
from tests.extract.learned.helpers import ARTICLE, features_of, source_of


def sigmoid(odds):
    return 1 / (1 + np.exp(-odds))


@pytest.mark.parametrize("chosen", [[], [1], [7, 2, 11]])
def test_gains_agree_with_a_plain_count(chosen):
    source = source_of(ARTICLE)
    tokens, features = source.tokens, features_of(source)
    prediction = shipped()(features)
    terms = [tokens.stems[tokens.of(i)].tolist() for i in range(len(source))]
    is_stop = dict(zip(tokens.stems.tolist(), tokens.stop.tolist(), strict=True))
    said = {pair for i in chosen for pair in pairwise(terms[i])}

    expected = np.zeros(len(source))
    for i, sentence in enumerate(terms):
        uses = Counter(term for j in chosen for term in terms[j])
        for term in sentence:
            uses[term] += 1
            odds = prediction.term_odds[term] - prediction.term_decay[term] * np.log(uses[term])
            expected[i] += sigmoid(odds) * (0.5 if is_stop[term] else 1)
        for place, pair in enumerate(pairwise(sentence), tokens.offsets[i]):
            expected[i] += sigmoid(prediction.pair_odds[place]) * (pair not in said)

    gains = Gains(features, prediction, stop_worth=0.5)
    assert gains(chosen) == pytest.approx(expected, abs=1e-4)
    gains.ignore(np.array([1, 3]))
    expected[[1, 3]] = 0
    assert gains(chosen) == pytest.approx(expected, abs=1e-4)
