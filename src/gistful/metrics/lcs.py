"""Longest common subsequences between the sentences of each pair, a column to a machine word.

A column of the usual table is kept as bits, one for each word of the reference sentence, and a bit
is clear where the column's value rises (Crochemore, Iliopoulos, Pinzon and Reid, 2001). Walking
back, ROUGE goes up a column until it meets a rise or an equal word, which is one step too.
"""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from gistful.metrics.arrays import batches, owners, ranges, run_bounds
from gistful.metrics.overlap import Overlap

_WIDTH = 53  # a double holds this many bits exactly, and finds the highest in one step
_EXPONENT = 0x7FF << 52
_COLUMNS_AT_ONCE = 1 << 20


def matched_counts(overlap: Overlap, sentences: np.ndarray) -> np.ndarray:
    """How many times each shared word of a reference is aligned with some candidate sentence."""
    words = overlap.words
    positions = words.in_reference
    word = np.arange(len(words)).repeat(words.reference_counts)
    sentence_at = owners(sentences)
    sentence = sentence_at.take(positions)

    # Words that the candidate lacks change nothing, so they take no bit.
    shared_positions = np.sort(positions)
    firsts = shared_positions.searchsorted(sentences)
    rank_at = np.empty(len(sentence_at), np.int64)
    rank_at[shared_positions] = np.arange(len(positions))
    rank = rank_at.take(positions)
    bit = 1 << (rank - firsts.take(sentence))
    wide = firsts[1:] - firsts[:-1] > _WIDTH

    # One mask for each word of each reference sentence: where in the sentence it stands.
    entries = run_bounds(word * len(sentences) + sentence)[:-1]
    masks = np.add.reduceat(bit, entries)
    mask_word, mask_sentence = word.take(entries), sentence.take(entries)
    counts = words.candidate_counts.take(mask_word) * ~wide.take(mask_sentence)
    starts = (words.candidate_counts.cumsum() - words.candidate_counts).take(mask_word)

    marks = np.zeros(len(sentences), np.int64)
    for first, last in batches(np.bincount(mask_sentence, counts), _COLUMNS_AT_ONCE):
        chosen = counts * ((first <= mask_sentence) & (mask_sentence < last))
        columns = words.in_candidate.take(ranges(starts, chosen))
        _align(masks, mask_sentence, chosen, columns, sentence_at, marks)
    marked = marks.take(sentence) & bit != 0

    if wide.any():
        by_rank = np.zeros(len(positions), bool)
        for number in wide.nonzero()[0].tolist():
            inside = slice(firsts[number], firsts[number + 1])
            by_rank[inside] = _align_wide(overlap, sentences, shared_positions[inside])
        marked |= by_rank.take(rank)
    return np.bincount(word, marked, len(words))


def _align(
    masks: np.ndarray,
    mask_sentence: np.ndarray,
    counts: np.ndarray,
    columns: np.ndarray,
    sentence_at: np.ndarray,
    marks: np.ndarray,
) -> None:
    """Align all pairs of sentences in step, and set the bits of `marks` that they use.

    Mask i meets the next `counts[i]` of `columns`, which are positions in the candidates.
    """
    if not len(columns):
        return
    mask_bits, position_bits = len(masks).bit_length(), len(sentence_at).bit_length()
    packed = (mask_sentence << position_bits + mask_bits | np.arange(len(masks))).repeat(counts)
    packed |= columns << mask_bits
    packed.sort()
    equal = masks.take(packed & (1 << mask_bits) - 1)
    packed >>= mask_bits
    position = packed & (1 << position_bits) - 1
    candidate_sentence = sentence_at.take(position)
    lanes = run_bounds(packed - position + candidate_sentence)

    # A column without equal words is left out. On the way back it would have carried the walk
    # up to a rise, past any equal word of the column before it.
    reachable = np.append(sentence_at[1:], -1).take(position) != candidate_sentence
    reachable[:-1] |= packed[1:] - packed[:-1] == 1
    stops = equal * reachable

    lengths = lanes[1:] - lanes[:-1]
    longest_first = (-lengths).astype(np.int32).argsort()
    starts = lanes.take(longest_first)
    running = len(starts) - np.bincount(lengths).cumsum()[:-1]

    column = np.full(len(starts), -1)
    steps = []
    for step, count in enumerate(running.tolist()):
        column, at = column[:count], starts[:count]
        equal_here = equal[step:].take(at)
        carried = column & equal_here
        column = (column + carried) | (column - carried)
        steps.append((equal_here, ~column | stops[step:].take(at)))

    ahead = np.full(len(starts), -1)
    used = np.zeros(len(starts), np.int64)
    for equal_here, stop in reversed(steps):
        count = len(stop)
        stop &= ahead[:count]
        highest = (stop.astype(float).view(np.int64) & _EXPONENT).view(float).astype(np.int64)
        equal_here &= highest
        used[:count] |= equal_here
        ahead[:count] &= highest + highest - 1 - equal_here
    np.bitwise_or.at(marks, packed.take(starts) >> position_bits, used)


def _align_wide(overlap: Overlap, sentences: np.ndarray, positions: np.ndarray) -> np.ndarray:
    """The same for one reference sentence too long for a machine word, on Python's integers."""
    masks: dict[int, int] = defaultdict(int)
    for index, word in enumerate(overlap.word_at[positions].tolist()):
        masks[word] |= 1 << index
    everything = (1 << len(positions)) - 1

    candidate = overlap.text_at[positions[0]] + 1
    first, last = sentences.searchsorted(overlap.tokens.texts[candidate : candidate + 2])
    used = 0
    for start, end in pairwise(sentences[first : last + 1].tolist()):
        column = everything
        steps = []
        for word in overlap.word_at[start:end].tolist():
            if equal := masks.get(word, 0):
                carried = column & equal
                column = ((column + carried) | (column - carried)) & everything
            steps.append((equal, column))
        ahead = everything
        for equal, column in reversed(steps):
            stop = (equal | column ^ everything) & ahead
            if not stop:
                break
            highest = 1 << stop.bit_length() - 1
            used |= highest & equal
            ahead = highest - 1 if highest & equal else 2 * highest - 1
    as_bytes = np.frombuffer(used.to_bytes(len(positions) // 8 + 1, "little"), np.uint8)
    return np.unpackbits(as_bytes, count=len(positions), bitorder="little")
