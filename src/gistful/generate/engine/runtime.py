"""Running the converted graphs on ONNX Runtime."""

import os
import threading
import weakref
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

import numpy as np

from gistful.errors import GistfulError
from gistful.generate.checkpoint import Checkpoint
from gistful.generate.decoder import Prompt, Step
from gistful.generate.engine.tree import Tree

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read once, as the library loads
import onnxruntime

_HIDDEN = np.float32(-1e30)
_FOR_LANES, _TO_OPEN_LANES = 4, 8  # requests; the first time, the weights are loaded again


def _open_session(graph: Path, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4
    options.enable_mem_pattern = False  # every call has new shapes
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    # The two sessions take turns, so the idle one's threads must not go on spinning.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    options.add_session_config_entry("session.prepack.enable_parallel", "1")  # loads sooner
    try:
        return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors have no narrower base
        raise GistfulError(
            f"The converted model is damaged. Delete {graph.parent}, and it will be made again."
        ) from error


class Sessions:
    """A converted model's two graphs, ready to run."""

    def __init__(self, folder: Path, threads: int) -> None:
        self.encoder = _open_session(folder / "encoder.onnx", threads)
        self.decoder = _open_session(folder / "decoder.onnx", threads)


class Engine:
    """A converted BART or T5 model: a `Network` that `HasLanes`."""

    def __init__(self, folder: Path, threads: int, headline: bool = False) -> None:
        self.checkpoint = Checkpoint(folder, headline)
        self.settings = self.checkpoint.settings
        self.count = self.checkpoint.count
        self._threads = threads
        self.spare: deque[np.ndarray] = deque(maxlen=2)  # memory that finished batches have left
        self._folder = folder
        self._alone = Sessions(folder, threads)
        self._shared: Sessions | None = None
        self._lanes = 0
        self._lock = threading.Lock()

    def read(self, prompts: Sequence[Prompt]) -> "Decoding":
        return Decoding(self, self.checkpoint.encode(prompts))

    @property
    def sessions(self) -> Sessions:
        """A caller counts as one of a session's threads, so two need sessions with one less.

        Both give the same results, so a lane that outlasts the other gets all the threads back.
        """
        return self._shared if self._shared and self._lanes > 1 else self._alone

    def gains_by_lanes(self, requests: int) -> bool:
        return self._threads > 1 and requests >= (_FOR_LANES if self._shared else _TO_OPEN_LANES)

    @contextmanager
    def lane(self) -> Iterator[None]:
        with self._lock:
            self._shared = self._shared or Sessions(self._folder, self._threads - 1)
            self._lanes += 1
        try:
            yield
        finally:
            with self._lock:
                self._lanes -= 1


class Decoding:
    """A `Decoder`. Unfinished prompts keep to the first rows of each cache."""

    drafts = True

    def __init__(self, engine: Engine, sources: Sequence[Sequence[int]]) -> None:
        self.sources = sources
        self._engine = engine
        self._tree = Tree()
        self._live = list(range(len(sources)))  # the prompt in each row
        self._source_names = [
            each.name for each in engine.sessions.encoder.get_outputs() if "source" in each.name
        ]
        self._past_names = [name.replace("source", "past") for name in self._source_names]
        self._relative = any(
            given.name == "offsets" for given in engine.sessions.decoder.get_inputs()
        )
        self._memory = self._encode()  # each layer's keys and values for the sources
        _, heads, longest, size = self._memory[0].shape
        lengths = np.array([len(source) for source in sources])
        self._padding = np.where(np.arange(longest) < lengths[:, None], np.float32(0), _HIDDEN)
        self._past = np.zeros((len(self._memory), len(sources), heads, 0, size), np.float32)
        self._depths = np.zeros((len(sources), 0), np.int64)  # the position held in each slot

    def _encode(self) -> list[np.ndarray]:
        memory: list[np.ndarray] = []
        for row, source in enumerate(self.sources):
            feed = {"tokens": np.array(source, np.int64), "positions": np.arange(len(source))}
            layers: list[np.ndarray] = self._engine.sessions.encoder.run(self._source_names, feed)
            if len(self.sources) == 1:
                return layers
            memory = memory or self._room_for(*layers[0].shape[1::2])
            for kept, layer in zip(memory, layers, strict=True):
                kept[row, :, : layer.shape[2], : layer.shape[3]] = layer[0]
        return memory

    def _room_for(self, heads: int, size: int) -> list[np.ndarray]:
        """Keys and values for the whole batch, in the last batch's memory if that is free.

        Fresh pages would cost a third as much as encoding. What is left in the padding is masked.
        """
        layers, rows = len(self._source_names), len(self.sources)
        longest = max(map(len, self.sources))
        needed, spare = layers * rows * heads * longest * size, self._engine.spare
        try:
            block = spare.pop()
        except IndexError:
            block = np.zeros(0, np.float32)
        if len(block) < needed:
            block = np.zeros(needed + needed // 4, np.float32)
        weakref.finalize(self, spare.append, block)
        shapes = cycle([(rows, heads, longest, size), (rows, heads, size, longest)])
        return list(map(np.reshape, np.split(block[:needed], layers), shapes))

    def extend(
        self, prompts: np.ndarray, parents: np.ndarray, tokens: np.ndarray, width: int
    ) -> Step:
        rows = self._rows(prompts.tolist())
        live = len(self._live)
        positions, slots, visible = self._tree.grow(prompts.tolist(), parents.tolist())
        self._reserve(self._tree.capacity)
        self._depths[rows, slots] = positions

        # Attention wants the tokens in a grid, a row to a prompt; spare cells repeat token 0.
        order = np.arange(len(tokens))
        columns = order - np.searchsorted(prompts, prompts)
        grid = np.zeros((live, max(columns.max() + 1, 2)), np.int64)
        grid[rows, columns] = order

        # A lone or odd row takes a kernel that rounds differently, and the rounding to bytes that
        # follows would make a word's choice depend on the rest of the batch. So rows go in pairs.
        paired = np.append(order, order[: len(order) % 2])
        feed = {
            "tokens": tokens.astype(np.int64)[paired],
            "positions": positions[paired],
            "grid": grid,
            "cells": np.column_stack([rows, columns])[paired],
            "mask": _mask(grid, rows, slots, visible),
            "source_mask": self._padding[:live, None, None],
            "width": np.array([width]),
            **dict(zip(self._source_names, (each[:live] for each in self._memory), strict=True)),
            **dict(zip(self._past_names, self._past[:, :live], strict=True)),
        }
        if self._relative:
            keys = np.concatenate([self._depths[:live], positions[grid]], axis=1)
            feed["offsets"] = keys[:, None, :] - positions[grid][:, :, None]
        fresh, choices, log_probs = self._engine.sessions.decoder.run(
            ["fresh", "choices", "log_probs"], feed
        )

        layers, _, heads, _, size = self._past.shape
        self._past[:, rows, :, slots] = fresh[rows, columns].reshape(-1, layers, heads, size)
        best = order[:, None], np.argsort(-log_probs[order], stable=True)[:, :width]
        return Step(choices[best], log_probs[best])

    def _rows(self, prompts: list[int]) -> np.ndarray:
        """Each prompt's row, once the last rows have moved into those of finished prompts."""
        for finished in sorted(set(self._live).difference(prompts)):
            row, last = self._live.index(finished), len(self._live) - 1
            if row != last:
                for cache in (*self._memory, *self._past, self._padding, self._depths):
                    cache[row] = cache[last]
                self._live[row] = self._live[last]
            self._live.pop()
        return np.array([self._live.index(prompt) for prompt in prompts])

    def _reserve(self, capacity: int) -> None:
        if more := capacity - self._depths.shape[1]:
            live = len(self._live)
            self._past = np.pad(self._past[:, :live], [(0, 0)] * 3 + [(0, more), (0, 0)])
            self._depths = np.pad(self._depths[:live], [(0, 0), (0, more)])

    def text(self, prompt: int, tokens: Sequence[int]) -> str:
        return self._engine.checkpoint.decode(tokens)


def _mask(grid: np.ndarray, rows: np.ndarray, slots: np.ndarray, visible: np.ndarray) -> np.ndarray:
    """What each cell attends to: older ancestors in the cache, then this call's in the grid."""
    overwritten = np.zeros((len(grid), visible.shape[1]), bool)
    overwritten[rows, slots] = True
    in_cache = visible[grid] & ~overwritten[:, None]
    is_used = np.arange(grid.shape[1]) < np.bincount(rows)[:, None]
    in_grid = visible[grid[:, :, None], slots[grid][:, None, :]] & is_used[:, None]
    return np.where(np.concatenate([in_cache, in_grid], axis=2), np.float32(0), _HIDDEN)[:, None]
