"""Guessing the next tokens from the source, since a summary mostly copies it."""

import heapq
from collections import defaultdict
from collections.abc import Sequence

# By how many tokens a place in the source matches the end of the output: its weight against
# other places, and the chance that the output goes on as the best place does.
_WEIGHTS = (0, 1, 6, 16, 30, 45, 60)
_CHANCES = (0, 0.45, 0.65, 0.75, 0.8, 0.85, 0.88)
_LONGEST = len(_WEIGHTS) - 1
_MOST = 24


class Drafter:
    """Proposes a tree of likely continuations, from wherever the output's end is in the source."""

    def __init__(self, source: Sequence[int]) -> None:
        self._source = source
        self._after: defaultdict[int, list[int]] = defaultdict(list)
        for place, token in enumerate(source[:-1], 1):
            self._after[token].append(place)

    def draft(self, written: Sequence[int], least: float) -> list[tuple[int, int]]:
        """Each (parent, token) whose chance is at least `least`, parents first.

        Parent 0 is the last token written, and parent n the nth of the list.
        """
        places = [(at, self._matched(written, at)) for at in self._after.get(written[-1], ())]
        tree: list[tuple[int, int]] = []
        frontier = self._branches(0, 1.0, places)
        heapq.heapify(frontier)
        while frontier and len(tree) < _MOST and -frontier[0][0] >= least:
            loss, parent, token, places = heapq.heappop(frontier)
            tree.append((parent, token))
            for branch in self._branches(len(tree), -loss, places):
                heapq.heappush(frontier, branch)
        return tree

    def _matched(self, written: Sequence[int], place: int) -> int:
        size, longest = 1, min(_LONGEST, place, len(written))
        while size < longest and self._source[place - size - 1] == written[-size - 1]:
            size += 1
        return size

    def _branches(
        self, parent: int, chance: float, places: list[tuple[int, int]]
    ) -> list[tuple[float, int, int, list[tuple[int, int]]]]:
        """Each token that these places go on with: minus its chance, and where it leads."""
        weights: defaultdict[int, float] = defaultdict(float)
        onward = defaultdict(list)
        for place, size in places:
            if place < len(self._source):
                weights[self._source[place]] += _WEIGHTS[size]
                onward[self._source[place]].append((place + 1, min(size + 1, _LONGEST)))
        if not weights:
            return []
        chance *= _CHANCES[max(size for _, size in places)] / sum(weights.values())
        return [(-chance * weights[token], parent, token, onward[token]) for token in weights]
