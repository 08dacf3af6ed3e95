"""The trained network, on NumPy. `recipes/ranker/network.py` is its twin for training.

Terms are encoded and averaged into sentences; sentences, read with their neighbours, get shares of
attention; the attention that a term's sentences got then says how often a summary would use it.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors import safe_open

from gistful.extract.learned.features import NOTHING, UNKNOWN, Features, Singles
from gistful.text.matrix import Floats, product

WEIGHTS = Path(__file__).with_name("weights.safetensors")
FLOOR = 1e-5
"""Added to attention before its logarithm is taken."""

_BATCH = 2_000  # sentences whose tokens' vectors are held at one time


@dataclass(slots=True)
class Prediction:
    """What a summary written by a person would hold.

    It has a term k times or more with log-odds `term_odds - term_decay * log(k)`.
    """

    salience: Floats  # (sentences,) the logarithm of a share
    term_odds: Singles  # (terms,)
    term_decay: Singles  # (terms,)
    pair_odds: Singles  # (tokens,) the log-odds of the bigram that each token starts


class Network:
    def __init__(self, path: Path) -> None:
        with safe_open(path, framework="numpy") as file:
            stems = file.metadata()["vocabulary"].split()
            self._weights = {name: file.get_tensor(name).astype(np.float32) for name in file.keys()}  # noqa: SIM118
        self.vocabulary = {stem: row for row, stem in enumerate(stems, NOTHING + 1)}

    def row_of(self, stem: str) -> int:
        return self.vocabulary.get(stem, UNKNOWN)

    def __call__(self, features: Features) -> Prediction:
        weights, whole = self._weights, features.whole
        terms = product(features.terms.T, weights["terms"])
        terms += weights["words"].take(features.words, axis=0)
        terms += whole @ weights["terms_whole"]
        np.maximum(terms, 0, out=terms)

        sentences = product(_average_by_sentence(terms, features), weights["sentences_terms"])
        sentences += product(features.sentences.T, weights["sentences"])
        cues = weights["cues"].take(features.cues, axis=0)
        sentences += product(cues.reshape(len(cues), -1), weights["sentences_cues"])
        sentences += whole @ weights["sentences_whole"]
        np.maximum(sentences, 0, out=sentences)

        gist = sentences.sum(axis=0) / len(sentences)
        context = product(sentences, weights["context"])
        context[1:] += product(sentences[:-1], weights["context_before"])
        context[:-1] += product(sentences[1:], weights["context_after"])
        context += gist @ weights["context_gist"]
        np.maximum(context, 0, out=context)

        logits = product(context, weights["attention"]).T.astype(np.float64)  # (heads, sentences)
        logits -= np.logaddexp.reduce(logits, axis=1, keepdims=True)
        attention = np.exp(logits).take(features.sentence, axis=1)  # (heads, tokens)
        received = np.array([np.bincount(features.term, head) for head in attention], np.float32)

        usage = product(terms, weights["usage"])
        usage += product(np.log(received + FLOOR).T, weights["usage_attention"])
        usage += gist @ weights["usage_gist"] + whole @ weights["usage_whole"]
        np.maximum(usage, 0, out=usage)
        odds, decay, as_first, as_second = product(usage, weights["outputs"]).T.copy()

        by_count, by_attention = whole @ weights["pairs"]
        pairs = by_attention * np.log(np.bincount(features.pair, attention[1]) + FLOOR)
        pairs += by_count * features.pair_counts
        pair_odds = pairs.astype(np.float32).take(features.pair)
        pair_odds += as_first.take(features.term)
        pair_odds[:-1] += as_second.take(features.term[1:])
        return Prediction(logits[0], odds, 1 + np.abs(decay), pair_odds)


@cache
def shipped() -> Network:
    return Network(WEIGHTS)


def _average_by_sentence(terms: Singles, features: Features) -> Singles:
    sums = np.zeros((len(features.sizes), terms.shape[1]), dtype=np.float32)
    filled = features.sizes.nonzero()[0]
    for first in range(0, len(filled), _BATCH):
        batch = filled[first : first + _BATCH]
        starts = features.offsets.take(batch)
        tokens = features.term[starts[0] : features.offsets[batch[-1] + 1]]
        sums[batch] = np.add.reduceat(terms.take(tokens, axis=0), starts - starts[0])
    sums /= np.maximum(features.sizes, 1, dtype=np.float32)[:, None]
    return sums
