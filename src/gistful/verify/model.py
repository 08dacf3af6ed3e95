"""The small network that turns facts about an alignment into a probability of support.

Every term has a hazard of being wrong, from its own facts, its neighbours' and the whole claim's.
The claim has one more, from its overlap alone. Support is the chance that none of them strikes.
"""

from functools import cache
from pathlib import Path

import numpy as np

from gistful.verify.weights import read_weights

FILE = Path(__file__).with_name("support.safetensors")


class SupportModel:
    def __init__(self, path: Path) -> None:
        arrays, notes = read_weights(path)
        self._weights = {name: array.astype(np.float32) for name, array in arrays.items()}
        self._weights["facts.weight"] *= self._weights.get("facts.scale", 1)  # stored in 8 bits
        self._rows = {fact: row for row, fact in enumerate(notes["facts"].split("|"))}

    def support(self, facts: list[list[str]], overlap: list[float]) -> float:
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
        hazard = np.logaddexp(0, logits).sum() + np.logaddexp(0, self._layer("hazard", measures))[0]
        return float(calibrated(hazard, *weights["calibration"]))

    def _layer(self, name: str, inputs: np.ndarray) -> np.ndarray:
        outputs: np.ndarray = inputs @ self._weights[f"{name}.weight"].T
        return outputs + self._weights[f"{name}.bias"]


def log_odds(hazard: np.ndarray) -> np.ndarray:
    """Of coming through a hazard unharmed."""
    odds: np.ndarray = -np.log(np.expm1(np.clip(hazard, 1e-6, 50)))
    return odds


def calibrated(hazard: np.ndarray, slope: float, shift: float) -> np.ndarray:
    support: np.ndarray = 1 / (1 + np.exp(-slope * log_odds(hazard) - shift))
    return support


@cache
def shipped() -> SupportModel:
    return SupportModel(FILE)
