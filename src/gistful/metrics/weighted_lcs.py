"""ROUGE-W: common subsequences in which a run of k words is worth k to the power `weight`."""

from collections.abc import Iterator
from itertools import starmap

import numpy as np

from gistful.metrics.arrays import batches, ranges
from gistful.metrics.overlap import Overlap

_CELLS_AT_ONCE = 1 << 15  # on one diagonal, so that its arrays stay in the processor's cache
_LANES_AT_ONCE = 1 << 20


def weighted_hits(overlap: Overlap, budgets: np.ndarray, weight: float) -> np.ndarray:
    """The worth of each reference's aligned runs. `budgets` limits the use of each shared word."""
    sentences = overlap.tokens.sentences
    marked = np.append(_mark(overlap, weight), False)
    opens = np.zeros(len(marked), bool)
    opens[sentences] = True
    positions = marked.nonzero()[0]
    closes = ~marked[positions + 1] | opens[positions + 1]

    hits = [0.0] * overlap.pairs
    left = budgets.tolist()
    run, current = 0, -1
    for word, pair, sentence, closing in zip(
        overlap.word_at[positions].tolist(),
        (overlap.text_at[positions] >> 1).tolist(),
        sentences.searchsorted(positions, "right").tolist(),
        closes.tolist(),
        strict=True,
    ):
        if sentence != current:
            run, current = 0, sentence
        if left[word]:
            left[word] -= 1
            run += 1
            if closing:
                hits[pair] += run**weight
                run = 0
    return np.array(hits)


def _mark(overlap: Overlap, weight: float) -> np.ndarray:
    """Which positions of the references any alignment of two sentences uses."""
    bounds = overlap.tokens.sentences
    starts, lengths = bounds[:-1], np.diff(bounds)
    text = overlap.text_at[starts]
    first_of = bounds.searchsorted(overlap.tokens.texts)
    references = (text % 2 == 0).nonzero()[0]
    partners = np.diff(first_of)[text[references] + 1]
    worth = np.array([float(k) ** weight for k in range(lengths.max(initial=0) + 1)])

    marked = np.zeros(len(overlap.text_at), bool)
    for batch in starmap(slice, batches(partners, _LANES_AT_ONCE)):
        rows = references[batch].repeat(partners[batch])
        columns = ranges(first_of[text[references[batch]] + 1], partners[batch])
        for lanes in _alike(lengths[rows], lengths[columns]):
            row, column = rows[lanes], columns[lanes]
            reference = _padded(overlap.tokens.ids, starts[row], lengths[row])
            candidate = _padded(overlap.tokens.ids, starts[column], lengths[column])
            used = _align(reference, candidate, lengths[row], lengths[column], worth)
            index, lane = used.nonzero()
            marked[starts[row[lane]] + index] = True
    return marked


def _alike(heights: np.ndarray, widths: np.ndarray) -> Iterator[np.ndarray]:
    """Groups of tables that have nearly the same shape, so that padding them wastes little."""
    height_class, width_class = np.ceil(3 * np.log(np.maximum([heights, widths], 8))).astype(int)
    shapes = height_class << 8 | width_class
    for shape in np.unique(shapes):
        lanes = (shapes == shape).nonzero()[0]
        step = _CELLS_AT_ONCE // heights[lanes[0]] + 1
        yield from np.split(lanes, range(step, len(lanes), step))


def _padded(ids: np.ndarray, starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Sentences as the columns of a matrix. What lies past the end of one is never looked at."""
    return ids.take(starts + np.arange(lengths.max())[:, None], mode="clip").astype(np.int32)


def _align(
    reference: np.ndarray, candidate: np.ndarray, i: np.ndarray, j: np.ndarray, worth: np.ndarray
) -> np.ndarray:
    """Fill many tables in step, diagonal by diagonal, and walk back from each one's (i, j)."""
    height, width, lanes = len(reference), len(candidate), len(i)
    backwards = candidate[::-1].copy()
    values = np.zeros((3, height + 1, lanes))
    runs = np.zeros((3, height + 1, lanes), np.int32)
    goes_up = {}
    for diagonal in range(2, height + width + 1):
        low, high = max(1, diagonal - width), min(height, diagonal - 1)
        here, above = slice(low, high + 1), slice(low - 1, high)
        now, last, before = diagonal % 3, (diagonal - 1) % 3, (diagonal - 2) % 3
        offset = width - diagonal
        equal = np.flatnonzero(reference[above] == backwards[offset + low : offset + high + 1])
        goes_up[diagonal] = np.packbits(
            values[last, above] >= values[last, here], bitorder="little"
        )
        np.maximum(values[last, above], values[last, here], out=values[now, here])
        run = runs[before, above].ravel()[equal]
        gained = values[before, above].ravel()[equal] + worth[run + 1] - worth[run]
        values[now, here].ravel()[equal] = gained
        runs[now, here] = 0
        runs[now, here].ravel()[equal] = run + 1

    used = np.zeros(reference.shape, bool)
    for diagonal in range(height + width, 1, -1):
        lane = ((i + j == diagonal) & (i > 0) & (j > 0)).nonzero()[0]
        row = i[lane]
        matched = reference[row - 1, lane] == candidate[j[lane] - 1, lane]
        cell = (row - max(1, diagonal - width)) * lanes + lane
        up = goes_up[diagonal][cell >> 3] >> (cell & 7) & 1 == 1
        used[row - 1, lane] = matched
        i[lane] -= matched | up
        j[lane] -= matched | ~up
    return used
