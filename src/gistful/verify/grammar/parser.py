"""A small dependency parser for English, on NumPy. `recipes/grammar/network.py` is its twin.

Two bidirectional LSTM layers read a sentence's terms. Each term then picks its head by a biaffine
score (Dozat and Manning, 2017), and is given a relation to it, a part of speech and a kind of name.
"""

import itertools
from functools import cache
from pathlib import Path

import numpy as np

from gistful.text.matrix import product
from gistful.verify.grammar.cues import cues
from gistful.verify.grammar.tree import Tree
from gistful.verify.lexicon import hashed
from gistful.verify.terms import Term
from gistful.verify.weights import Weights

FILE = Path(__file__).with_name("parser.safetensors")
LAYERS = 2
REACH = 16  # the distances between a term and its head that are told apart
_LONGEST = 100  # terms; a longer sentence is parsed in pieces
_TOGETHER = 6  # pieces; a step over more would wake OpenBLAS's threads


class Parser:
    def __init__(self, path: Path) -> None:
        self._weights = weights = Weights(path)
        self._rows = {cue: row for row, cue in enumerate(weights["hashes"].tolist())}
        self._labels = {name: weights.notes[name].split() for name in ("relation", "tag", "entity")}
        self._cells = [_Cell(weights, layer) for layer in range(LAYERS)]

    def parse(self, sentences: list[tuple[str, list[Term]]]) -> list[Tree]:
        """Several sentences cost little more than the longest of them."""
        pieces = [
            (number, text, terms[first : first + _LONGEST])
            for number, (text, terms) in enumerate(sentences)
            for first in range(0, len(terms), _LONGEST)
        ]
        states = [self._embed(text, terms) for _, text, terms in pieces]
        for cell, first in itertools.product(self._cells, range(0, len(states), _TOGETHER)):
            states[first : first + _TOGETHER] = cell.read(states[first : first + _TOGETHER])
        trees = [Tree(*sentence) for sentence in sentences]
        for (number, *_), own in zip(pieces, states, strict=True):
            self._attach(own, trees[number])
        return trees

    def _embed(self, text: str, terms: list[Term]) -> np.ndarray:
        rows = [[self._rows.get(hashed(cue), 0) for cue in own] for own in cues(text, terms)]
        summed: np.ndarray = self._weights["cues.weight"][rows].sum(axis=1)
        return summed

    def _attach(self, states: np.ndarray, tree: Tree) -> None:
        """A term that picks itself is a root."""
        weights, places = self._weights, np.arange(len(states))
        dependents = np.maximum(weights.layer("dependent", states), 0)
        governors = np.maximum(weights.layer("governor", states), 0)
        offsets = np.clip(places - places[:, None], -REACH, REACH) + REACH
        scores = product(weights.layer("query", dependents), governors.T)  # (terms, their heads)
        scores += np.take_along_axis(weights.layer("distance", dependents), offsets, axis=1)
        heads = scores.argmax(axis=1)
        sureness = 1 / np.exp(scores - scores.max(axis=1, keepdims=True)).sum(axis=1)
        pairs = np.hstack([dependents, governors[heads]])
        relations, tags, entities = (
            [labels[best] for best in weights.layer(name, inputs).argmax(axis=1).tolist()]
            for (name, labels), inputs in zip(
                self._labels.items(), (pairs, states, states), strict=True
            )
        )
        tree.extend(heads.tolist(), sureness.tolist(), relations, tags, entities)


class _Cell:
    """One layer's two directions, which step together.

    A sigmoid is half of one plus the tanh of half its input, so one tanh serves all four gates.
    """

    def __init__(self, weights: Weights, layer: int) -> None:
        def stacked(name: str) -> np.ndarray:
            return np.stack([weights[f"lstm.{name}_l{layer}{way}"].T for way in ("", "_reverse")])

        self._size = len(stacked("weight_hh")[0])
        halved = np.repeat(np.array([0.5, 0.5, 1, 0.5], np.float32), self._size)
        self._input, self._hidden = (
            np.ascontiguousarray(stacked(name) * halved) for name in ("weight_ih", "weight_hh")
        )
        self._bias = (stacked("bias_ih") + stacked("bias_hh")) * halved

    def read(self, sentences: list[np.ndarray]) -> list[np.ndarray]:
        size, shape = self._size, (max(map(len, sentences)), 2, len(sentences))
        gates = np.zeros((*shape, 4 * size), np.float32)  # (steps, directions, sentences, gates)
        for number, inputs in enumerate(sentences):
            for way, ordered in enumerate((inputs, inputs[::-1].copy())):
                gates[: len(inputs), way, number] = product(ordered, self._input[way])
        gates += self._bias[:, None]
        outputs = np.empty((*shape, size), np.float32)
        state = memory = np.zeros_like(outputs[0])
        for step, output in zip(gates, outputs, strict=True):
            step += state @ self._hidden
            np.tanh(step, out=step)
            opened = 0.5 * step + 0.5
            memory = opened[..., size : 2 * size] * memory
            memory += opened[..., :size] * step[..., 2 * size : 3 * size]
            state = np.multiply(opened[..., 3 * size :], np.tanh(memory), out=output)
        return [
            np.hstack([outputs[: len(one), 0, number], outputs[: len(one), 1, number][::-1]])
            for number, one in enumerate(sentences)
        ]


@cache
def english() -> Parser:
    return Parser(FILE)
