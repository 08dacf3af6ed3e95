"""CUDA graphs: a step of a small network costs less to run than to launch kernel by kernel."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any

import torch
from torch.utils._pytree import tree_leaves

from gistful.networks.batches import Tensors

_MEMORY_SHARE = 1 / 8  # of the GPU, for the inputs and outputs of the graphs that are kept
_capturing = threading.Lock()


@dataclass
class _Graph:
    graph: torch.cuda.CUDAGraph
    inputs: Tensors
    outputs: Any
    holds: Tensors = field(default_factory=dict)  # the constants that were last copied in

    @property
    def size(self) -> int:
        tensors = tree_leaves([self.inputs, self.outputs])
        return sum(tensor.nbytes for tensor in tensors if tensor is not None)


class Graphed:
    """A function of tensors that, on a GPU, is recorded once for each set of shapes and replayed.

    It is called as `function(changing, constant, *options)`. A tensor in `constant` is copied in
    only when it is another object than last time. What it returns is valid until the next call.
    """

    def __init__(self, function: Callable[..., Any], device: torch.device) -> None:
        self._function = function
        self._device = device
        self._graphs: dict[Hashable, _Graph] = {}  # the one used last comes last
        if device.type == "cuda":
            self._stream = torch.cuda.Stream(device)
            self._pool = torch.cuda.graph_pool_handle()

    def __call__(self, changing: Tensors, constant: Tensors, *options: Hashable) -> Any:
        if self._device.type != "cuda":
            return self._function(changing, constant, *options)
        key = options, *((name, each.shape) for name, each in (changing | constant).items())
        graph = self._graphs.pop(key, None) or self._record(changing, constant, options)
        self._graphs[key] = graph
        stale = {name: each for name, each in constant.items() if graph.holds.get(name) is not each}
        for name, tensor in (changing | stale).items():
            graph.inputs[name].copy_(tensor, non_blocking=True)
        graph.holds = constant
        graph.graph.replay()
        return graph.outputs

    def release(self) -> None:
        """Let go of the caller's tensors."""
        for graph in self._graphs.values():
            graph.holds = {}

    def _record(
        self, changing: Tensors, constant: Tensors, options: tuple[Hashable, ...]
    ) -> _Graph:
        room = torch.cuda.get_device_properties(self._device).total_memory * _MEMORY_SHARE
        while len(self._graphs) > 1 and sum(each.size for each in self._graphs.values()) > room:
            del self._graphs[next(iter(self._graphs))]
        arguments = [
            {name: each.to(self._device, copy=True) for name, each in group.items()}
            for group in (changing, constant)
        ]
        graph = torch.cuda.CUDAGraph()
        current = torch.cuda.current_stream(self._device)
        self._stream.wait_stream(current)
        with _capturing, torch.cuda.stream(self._stream):
            self._function(*arguments, *options)  # lets cuBLAS and cuDNN set themselves up
            self._stream.synchronize()
            graph.capture_begin(self._pool, capture_error_mode="thread_local")
            try:
                outputs = self._function(*arguments, *options)
            finally:
                graph.capture_end()
        current.wait_stream(self._stream)
        return _Graph(graph, arguments[0] | arguments[1], outputs)
