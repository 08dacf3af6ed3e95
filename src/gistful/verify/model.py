"""The small network that turns facts about an alignment into support.

Every term has a hazard of being wrong, from its own facts, its neighbours' and the whole claim's.
The claim has one more, from its overlap alone. The chance that none of them strikes decides on
which side of 0.5 the support falls. Above it, support grows with the share of the wording that is
the source's own. Below it, support follows a grade: a logistic regression on that chance and the
overlap, fitted to people's ratings of real summaries.
"""

from functools import cache
from pathlib import Path

import numpy as np

from gistful.verify.overlap import NEW_TRIGRAMS, UNALIGNED
from gistful.verify.weights import Weights

FILE = Path(__file__).with_name("support.safetensors")
_SURE = 1.5  # the log-odds from which the side is about settled
_NEAR = 0.8  # and below which a pass is narrow
_REWORDING = {NEW_TRIGRAMS: 1.5, UNALIGNED: 3.0}  # chosen on aggrefact_cnndm's validation rows


class SupportModel:
    def __init__(self, path: Path) -> None:
        self._weights = Weights(path)
        self._layer = self._weights.layer
        self._rows = {fact: row for row, fact in enumerate(self._weights.notes["facts"].split("|"))}

    def judge(self, facts: list[list[str]], overlap: list[float]) -> tuple[float, bool]:
        """A claim's support, and whether it fails or comes near to failing."""
        odds = float(log_odds(self.hazard(facts, overlap)) + self._weights["shift"][0])
        if odds > 0:
            margin = np.exp(-sum(cost * overlap[place] for place, cost in _REWORDING.items()))
        else:
            margin = 1 / (1 + np.exp(self._layer("grade", grade_inputs(odds, overlap))[0]))
        return float(1 + np.tanh(odds / _SURE) * margin) / 2, odds < _NEAR

    def hazard(self, facts: list[list[str]], overlap: list[float]) -> float:
        weights = self._weights
        measures = np.array(overlap, dtype=np.float32)
        rows = [[0, *filter(None, map(self._rows.get, own))] for own in facts]  # row 0: every term
        starts = np.cumsum([0, *map(len, rows[:-1])])
        summed = np.add.reduceat(weights["facts.weight"][np.concatenate(rows)], starts)
        terms = np.maximum(summed + self._layer("measures", measures), 0)  # (terms, width)
        padded = np.pad(terms, ((1, 1), (0, 0)))
        context = self._layer("neighbours", np.hstack([padded[:-2], terms, padded[2:]]))
        context += self._layer("claim", terms.max(axis=0))
        logits = self._layer("term_hazard", np.maximum(context, 0))
        return float(np.logaddexp(0, [*logits[:, 0], *self._layer("hazard", measures)]).sum())


def log_odds(hazard: float | np.ndarray) -> np.ndarray:
    """Of coming through a hazard unharmed."""
    odds: np.ndarray = -np.log(np.expm1(np.clip(hazard, 1e-6, 50)))
    return odds


def grade_inputs(odds: float, overlap: list[float]) -> np.ndarray:
    """The network's opinion counts for less the more that a claim is reworded."""
    opinion = np.arcsinh(odds / 2)
    return np.array([opinion, opinion * overlap[NEW_TRIGRAMS], *overlap])


@cache
def shipped() -> SupportModel:
    return SupportModel(FILE)
