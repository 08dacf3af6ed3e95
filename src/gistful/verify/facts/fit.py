"""How well each term of a claim would fit each place in the passages, going by its neighbours.

A swapped name or number fits its own places badly, and the place of another of its kind well.
"""

from dataclasses import dataclass

import numpy as np

from gistful.verify.alignment import Alignment
from gistful.verify.terms import CONTENT, Term

_APART = 1000.0  # the distance between two sentences
_CLOSE, _WIDE = 2.0, 7.0  # the distances over which a neighbour's say fades


@dataclass(frozen=True)
class Fit:
    """Matrices of the claim's terms by the passages' terms."""

    same: np.ndarray  # whether the two match
    left: np.ndarray  # the neighbours that they share on the left
    right: np.ndarray
    loose: np.ndarray  # and those that they share in any order, from further away


def measure_fit(alignment: Alignment) -> Fit:
    terms, passages = alignment.terms, alignment.passages
    same = np.zeros((len(terms), len(passages.terms)), dtype=bool)
    for number, term in enumerate(terms):
        same[number, passages.places.get(term.key, [])] = True
    matched = np.flatnonzero(same.any(axis=0))
    weights = np.array([1.0 if term.kind in CONTENT else 0.3 for term in terms], dtype=np.float32)
    shared = same[:, matched] * weights[:, None]

    ours, theirs = _positions(terms), _positions(passages.terms)
    to_ours = (ours[:, None] - ours).astype(np.float32)  # from each neighbour to each term
    to_theirs = (theirs - theirs[matched, None]).astype(np.float32)
    close_ours, close_theirs = _fade(to_ours, _CLOSE), _fade(to_theirs, _CLOSE)
    return Fit(
        same,
        left=(close_ours * (to_ours > 0)) @ shared @ (close_theirs * (to_theirs > 0)),
        right=(close_ours * (to_ours < 0)) @ shared @ (close_theirs * (to_theirs < 0)),
        loose=_fade(to_ours, _WIDE) @ shared @ _fade(to_theirs, _WIDE),
    )


def _positions(terms: list[Term]) -> np.ndarray:
    """Along a line on which small words take little room, and a whole name is one point."""
    steps = []
    in_name = False
    for term in terms:
        is_name = term.kind == "name"
        if term.pause:
            steps.append(_APART if term.pause == "^" else 1.25)
        else:
            steps.append(0 if in_name and is_name else 1 if term.kind in CONTENT else 0.5)
        in_name = is_name
    return np.cumsum(steps, dtype=np.float64)


def _fade(offsets: np.ndarray, reach: float) -> np.ndarray:
    distances = np.abs(offsets)
    faded: np.ndarray = np.exp((1 - np.clip(distances, 1, 40)) / reach)
    return faded * ((distances > 0) & (distances < 40))
