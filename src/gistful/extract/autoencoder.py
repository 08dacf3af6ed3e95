"""The ensemble noisy autoencoder of Yousefi-Azar and Hamey (2017), trained on the text itself."""

from itertools import pairwise

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from gistful.extract.query import query_terms
from gistful.extract.ranker import Ranking
from gistful.text import Source
from gistful.text.length import Length

Array = NDArray[np.float32]
Layer = tuple[Array, Array]  # weights (inputs, outputs) and biases (outputs,)

_VOCABULARY = 60
_HIDDEN = (140, 40, 30, 10)
_NOISE = 0.05  # the most that is added to an input
_VOTERS = 7
_BATCH, _PRETRAINING_STEPS, _TUNING_STEPS = 32, 30, 80
_TRAINING_SENTENCES = _CHUNK = 2_000


def rank(source: Source, query: str | None, length: Length, *, seed: int = 0) -> Ranking:
    """Sentences whose codes lie near the query's, or with no query near the whole text's.

    Each voter ranks them with other noise on the input, and the ranks are added up.
    """
    if not len(source.counts.values):
        return np.zeros(len(source))
    random = np.random.default_rng(seed)
    sentences, target = _term_frequencies(source, query)
    sample = sentences[random.permutation(len(sentences))[:_TRAINING_SENTENCES]]
    network = _pretrain(sample, random)
    _tune(network, sample, random)

    encoder = network[: len(_HIDDEN)]
    origin = forward(encoder, _noisy(sample, random))[-1].mean(axis=0)
    aim = forward(encoder, target + np.float32(_NOISE / 2))[-1] - origin
    votes = np.zeros(len(source))
    for _ in range(_VOTERS):
        chunks = np.split(sentences, range(_CHUNK, len(sentences), _CHUNK))
        codes = np.concatenate([forward(encoder, _noisy(chunk, random))[-1] for chunk in chunks])
        codes -= origin
        cosines = codes @ aim / np.maximum(np.linalg.norm(codes, axis=1), 1e-12)
        votes[cosines.argsort()] += np.arange(len(source))
    on_topic = sentences[:, target > 0].any(axis=1)
    return votes + on_topic * (votes.max() + 1)


def _term_frequencies(source: Source, query: str | None) -> tuple[Array, Array]:
    """The sentences and the query in the local vocabulary: the text's most frequent stems."""
    counts = source.counts
    frequency = counts.sum_by_column(counts.values)
    wanted = np.zeros(counts.shape[1])
    wanted[query_terms(source, query or "")] = 1
    wanted[frequency == 0] = 0
    kept = np.lexsort((-frequency, -wanted))[:_VOCABULARY]
    if not wanted.any():  # key words stand in for a query, as in the paper
        wanted[kept[:8]] = 1
    column = np.full(counts.shape[1], -1)
    column[kept] = np.arange(len(kept))
    local = counts.where(column[counts.columns] >= 0)
    sentences = np.zeros((len(source), len(kept)), dtype=np.float32)
    sentences[local.rows, column[local.columns]] = local.values
    sentences /= np.maximum(sentences.max(axis=1, keepdims=True), 1)
    return sentences, wanted[kept].astype(np.float32)


def _pretrain(data: Array, random: Generator) -> list[Layer]:
    """Stack restricted Boltzmann machines by contrastive divergence, and unroll them."""
    encoder, decoder = [], []
    data = _noisy(data, random)
    for inputs, outputs in pairwise((data.shape[1], *_HIDDEN)):
        weights = (
            random.standard_normal((inputs, outputs), np.float32) * (16 / (inputs + outputs)) ** 0.5
        )
        hidden_bias = -data.mean(axis=0) @ weights
        visible_bias = np.zeros(inputs, dtype=np.float32)
        for _ in range(_PRETRAINING_STEPS):
            visible = data[random.integers(len(data), size=_BATCH)]
            hidden = _sigmoid(visible @ weights + hidden_bias)
            states = (random.random(hidden.shape, np.float32) < hidden).astype(np.float32)
            dreamt = _sigmoid(states @ weights.T + visible_bias)
            dreamt_hidden = _sigmoid(dreamt @ weights + hidden_bias)
            rate = 0.02 / _BATCH
            weights += rate * (visible.T @ hidden - dreamt.T @ dreamt_hidden)
            visible_bias += rate * (visible - dreamt).sum(axis=0)
            hidden_bias += rate * (hidden - dreamt_hidden).sum(axis=0)
        encoder.append((weights, hidden_bias))
        decoder.append((weights.T.copy(), visible_bias))
        data = _sigmoid(data @ weights + hidden_bias)
    return encoder + decoder[::-1]


def _tune(network: list[Layer], data: Array, random: Generator) -> None:
    """Lower the cross-entropy of the reconstruction by back-propagation, with RMSProp."""
    parameters = [array for layer in network for array in layer]
    squares = [np.zeros_like(array) for array in parameters]
    for _ in range(_TUNING_STEPS):
        batch = _noisy(data[random.integers(len(data), size=_BATCH)], random)
        for array, gradient, square in zip(
            parameters, gradients(network, batch), squares, strict=True
        ):
            square += 0.1 * (gradient * gradient - square)
            array -= 0.01 * gradient / np.sqrt(square + 1e-8)


def forward(layers: list[Layer], inputs: Array) -> list[Array]:
    """The inputs and every layer's outputs. The code layer is linear, and the others logistic."""
    outputs = [inputs]
    for depth, (weights, biases) in enumerate(layers, 1):
        total = outputs[-1] @ weights + biases
        outputs.append(total if depth == len(_HIDDEN) else _sigmoid(total))
    return outputs


def gradients(network: list[Layer], batch: Array) -> list[Array]:
    """Of the mean cross-entropy, for each layer's weights and then its biases."""
    outputs = forward(network, batch)
    error = (outputs.pop() - batch) / len(batch)
    found: list[Array] = []
    for depth in reversed(range(len(network))):
        inputs = outputs[depth]
        found += error.sum(axis=0), inputs.T @ error
        error = error @ network[depth][0].T
        if depth != len(_HIDDEN):
            error *= inputs * (1 - inputs)
    return found[::-1]


def _noisy(data: Array, random: Generator) -> Array:
    return np.minimum(data + _NOISE * random.random(data.shape, np.float32), 1)


def _sigmoid(values: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(0.5 * values)
