"""A PyTorch network as token search sees it: a `Network` and its `Decoder`."""

import weakref
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import torch
from torch import Tensor

from gistful.datasets import Example
from gistful.generate.decoder import Prompt, Step
from gistful.networks.batches import Row, Tensors, collate, pick
from gistful.networks.generator import first_occurrences
from gistful.networks.graphs import Graphed

if TYPE_CHECKING:
    from gistful.networks.writer import Writer

_ROOM = 6  # the fewest steps that a state grows by. On a GPU it is made whole, to keep one shape.
_SHRINK = 0.7  # on a CPU, finished prompts leave the batch once only this share goes on


class TorchNetwork:
    """Safe to use from several threads: each search borrows its own CUDA graphs."""

    def __init__(self, writer: "Writer") -> None:
        self.writer = writer
        self.settings = writer.settings
        self._idle: list[tuple[Graphed, Graphed]] = []

    def count(self, texts: Sequence[str]) -> list[int]:
        return self.writer.count(texts)

    def read(self, prompts: Sequence[Prompt]) -> "TorchDecoder":
        examples = [Example("", (prompt.text,), (), prompt.query) for prompt in prompts]
        return self.decoder(self.writer.sources(examples))

    def decoder(self, rows: Sequence[Row]) -> "TorchDecoder":
        """A decoder for sources that are already tokens."""
        try:
            graphs = self._idle.pop()
        except IndexError:
            device = self.writer.device
            graphs = Graphed(self._encode, device), Graphed(self._advance, device)
        decoder = TorchDecoder(self.writer, rows, *graphs)
        weakref.finalize(decoder, self._idle.append, graphs)
        return decoder

    def _encode(self, batch: Tensors, _: Tensors) -> tuple[Tensors, Tensors]:
        memory, state = self.writer.encode(batch)
        source = batch["source"]
        return memory | {"source": source, "first": first_occurrences(source)}, state

    def _advance(
        self, state: Tensors, memory: Tensors, width: int, reorder: bool
    ) -> tuple[Tensor, Tensor | None, Tensors]:
        """One step for the whole grid of prompts by beams."""
        state = dict(state)
        origins, tokens = state.pop("feed")
        state = pick(state, origins) if reorder else state
        output, state = self.writer.decode(tokens[:, None], memory, state)
        log_probs, best = self.writer.generator.likeliest(
            output, self.writer.table(), memory["source"], memory["first"], width
        )
        attention = None if output.attention is None else output.attention[:, 0].float()
        return torch.stack([best.float(), log_probs]), attention, state


class TorchDecoder:
    """Lays the fed tokens out on a grid of prompts by beams, so that beams share a memory."""

    drafts = False

    def __init__(
        self, writer: "Writer", rows: Sequence[Row], encode: Graphed, advance: Graphed
    ) -> None:
        self.sources: Sequence[Sequence[int]] = [row["source"].tolist() for row in rows]
        self.bonus = writer.bonus(rows)
        self._writer = writer
        self._advance = advance
        self._on_gpu = writer.device.type == "cuda"
        with torch.no_grad():
            self._memory, self._state = encode(collate(rows, writer.device), {})
        advance.release()
        self._held = np.arange(len(rows))  # the prompts that are on the grid
        self._cells = np.arange(len(rows))  # where on it each node of the last call is
        self._first_node = self._nodes = self._steps = self._room = 0
        self._size = len(rows)

    @torch.no_grad()
    def extend(
        self, prompts: np.ndarray, parents: np.ndarray, tokens: np.ndarray, width: int
    ) -> Step:
        self._make_room()
        live, starts, counts = np.unique(prompts, return_index=True, return_counts=True)
        if not self._on_gpu and len(live) <= _SHRINK * len(self._held):
            self._memory = pick(self._memory, torch.from_numpy(self._held.searchsorted(live)))
            self._held = live
        beams = int(counts.max())
        cells = self._held.searchsorted(prompts) * beams
        cells += np.arange(len(prompts)) - starts.repeat(counts)
        size = len(self._held) * beams
        feed = np.stack([np.arange(size) % self._size, np.zeros(size, dtype=np.int64)])
        feed[0, cells] = self._cells[parents - self._first_node if self._nodes else prompts]
        feed[1, cells] = tokens
        moved = not np.array_equal(feed[0], np.arange(self._size))
        reorder = moved or (self._on_gpu and beams > 1)  # there, one graph serves every step

        state = self._state | {"feed": torch.from_numpy(feed)}
        best, attention, self._state = self._advance(state, self._memory, width, reorder)
        self._cells, self._size = cells, size
        self._first_node, self._nodes = self._nodes, self._nodes + len(prompts)
        found, log_probs = best.cpu().numpy()[:, cells]
        if attention is not None:
            attention = attention.cpu().numpy()[cells]
        return Step(found.astype(np.int64), log_probs, attention)

    def text(self, prompt: int, tokens: Sequence[int]) -> str:
        return self._writer.vocabulary.text(tokens)

    def _make_room(self) -> None:
        if self._steps == self._room:
            whole = self._writer.settings.max_tokens + len(self._writer.vocabulary.start)
            self._room += whole if self._on_gpu else max(_ROOM, self._room // 4)
            self._state = self._writer.make_room(self._memory, self._state, self._room)
        self._steps += 1
