"""The decoder's memory of the tokens that it has been fed: a tree of them for each prompt."""

from typing import NamedTuple

import numpy as np

from gistful.generate.decoder import ROOT

_GROWTH = 16  # slots; every pass reads them all, so there should be few to spare


class Layout(NamedTuple):
    """Where the tokens of one call go, and what each may look at."""

    positions: np.ndarray  # (tokens,) depth in the tree
    slots: np.ndarray  # (tokens,) where its keys and values will be kept
    visible: np.ndarray  # (tokens, capacity) its ancestors' slots, and its own


class Tree:
    """Gives each node a slot of its prompt's cache, and takes it back when nothing builds on it.

    Beams share their common past, and rejected drafts are overwritten, without any copying.
    """

    def __init__(self) -> None:
        self.capacity = _GROWTH
        self._lineages: list[int] = []  # for each node, a bit for its slot and each ancestor's

    def grow(self, prompts: list[int], parents: list[int]) -> Layout:
        lineages, first = self._lineages, len(self._lineages)
        taken = dict.fromkeys(prompts, 0)
        for prompt, parent in zip(prompts, parents, strict=True):
            if ROOT < parent < first:
                taken[prompt] |= lineages[parent]
        slots = []
        for prompt, parent in zip(prompts, parents, strict=True):
            lowest_free = ~taken[prompt] & (taken[prompt] + 1)
            taken[prompt] |= lowest_free
            slots.append(lowest_free.bit_length() - 1)
            lineages.append(lowest_free | (0 if parent == ROOT else lineages[parent]))
        self.capacity = max(self.capacity, (max(slots) // _GROWTH + 1) * _GROWTH)
        bits = b"".join(each.to_bytes(self.capacity // 8, "little") for each in lineages[first:])
        packed = np.frombuffer(bits, np.uint8).reshape(len(slots), -1)
        visible = np.unpackbits(packed, axis=1, bitorder="little").view(bool)
        return Layout(visible.sum(axis=1) - 1, np.array(slots), visible)
