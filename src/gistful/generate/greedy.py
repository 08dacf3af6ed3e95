"""Greedy search over a `Decoder`, checking several drafted tokens in each pass.

Drafts change only the speed: a drafted token is kept only if it would have been chosen anyway.
"""

from collections.abc import Callable, Sequence

import numpy as np

from gistful.generate.decoder import ROOT, Decoder, Settings
from gistful.generate.drafts import Drafter

Guide = Callable[[list[int], list[int]], tuple[int, int] | None]
"""Given the tokens written and the likeliest next ones: where to write which token, or None to end.

Writing before the end drops everything from that place on, which needs a decoder with `drafts`.
"""

_WIDTH = 4

# A drafted token is worth checking if its chance of saving a pass outweighs its own cost. The bar
# is the same for any batch, so that a prompt's sums are rounded alike in company and alone.
_LEAST_CHANCE = 0.22


def greedy_search(
    decoder: Decoder,
    settings: Settings,
    guides: Sequence[Guide] | None = None,
    drafts: bool = True,
) -> list[list[int]]:
    """Each prompt's output, without its start and end tokens."""

    def likeliest(written: list[int], choices: list[int]) -> tuple[int, int] | None:
        ends = choices[0] == settings.end or len(written) + 1 >= settings.max_tokens
        return None if ends else (len(written), choices[0])

    guides = guides or [likeliest] * len(decoder.sources)
    paths = [
        _Path(prompt, guide, Drafter(source) if drafts and decoder.drafts else None, settings.start)
        for prompt, (guide, source) in enumerate(zip(guides, decoder.sources, strict=True))
    ]
    live, nodes = paths, 0
    while live:
        fed: list[tuple[int, int, int]] = []
        for path in live:
            fed += path.propose(nodes + len(fed), decoder.drafts)
        prompts, parents, tokens = np.array(fed).T
        choices = decoder.extend(prompts, parents, tokens, _WIDTH).tokens.tolist()
        live = [path for path in live if path.advance(choices, nodes)]
        nodes += len(fed)
    return [path.written for path in paths]


class _Path:
    """One prompt's output so far, and the decoder's node for each token that it has been fed."""

    def __init__(
        self, prompt: int, guide: Guide, drafter: Drafter | None, start: tuple[int, ...]
    ) -> None:
        self.written: list[int] = []
        self._prompt, self._guide, self._drafter, self._start = prompt, guide, drafter, start
        self._nodes: list[int] = []
        self._drafted: dict[tuple[int, int], int] = {}  # (parent, token) -> node

    def propose(self, first: int, at_once: bool) -> list[tuple[int, int, int]]:
        """The (prompt, parent, token) to feed, which will be nodes from `first` on."""
        unfed = [*self._start, *self.written][len(self._nodes) :]
        fed = []
        for token in unfed if at_once else unfed[:1]:
            fed.append((self._prompt, self._nodes[-1] if self._nodes else ROOT, token))
            self._nodes.append(first + len(fed) - 1)
        self._drafted = {}
        if self._drafter:
            tip = self._nodes[-1]
            for parent, token in self._drafter.draft(self.written or self._start, _LEAST_CHANCE):
                self._drafted[tip + parent, token] = first + len(fed)
                fed.append((self._prompt, tip + parent, token))
        return fed

    def advance(self, choices: list[list[int]], first: int) -> bool:
        """Write as far as the nodes from `first` on reach, and say whether to go on."""
        while len(self._nodes) == len(self._start) + len(self.written):
            move = self._guide(self.written, choices[self._nodes[-1] - first])
            if move is None:
                return False
            place, token = move
            goes_back = place < len(self.written)
            self.written[place:] = [token]
            del self._nodes[len(self._start) + place :]
            if not goes_back and (node := self._drafted.get((self._nodes[-1], token))):
                self._nodes.append(node)
        return True
