"""Matrix products in float32 or in integers: nearly all of the engine's time."""

from typing import Literal, NamedTuple

import numpy as np

from gistful.generate.engine.graph import Graph

Kernel = Literal["float", "rows", "blocks", "rough"]
"""How to multiply.

rows: a scale for each token and each output, which is the fastest.
blocks: a scale for each block of inputs, which is more exact.
rough: blocks with 4-bit weights.
"""

_BLOCK = 128
_SMOOTHING = np.float32(0.7)


class Profile(NamedTuple):
    """Each channel of a product's input, over a sample of text."""

    mean: np.ndarray
    spread: np.ndarray


class Operand:
    """Rows (tokens, channels), made ready once for every weight that multiplies them.

    A few channels of a normalized row are a hundred times the rest, and would take all the steps
    of a byte. So where there is a `profile`, and `is_normalized`, each channel's mean moves into
    the bias and part of its spread into the weights (SmoothQuant, Xiao et al. 2023).
    `is_positive` rows come from ReLU or GELU, which never go below -0.17, and get twice the steps.
    """

    def __init__(
        self,
        graph: Graph,
        rows: str,
        kernel: Kernel,
        profile: Profile | None = None,
        is_normalized: bool = False,
        is_positive: bool = False,
    ) -> None:
        self._graph, self._kernel = graph, kernel
        self._mean = profile.mean if profile else None
        self._stretch: np.ndarray | None = None
        if profile and is_normalized:
            typical = np.median(profile.spread) + np.float32(1e-12)
            self._stretch = np.maximum(profile.spread / typical, 1) ** _SMOOTHING
            rows = graph.op("Mul", graph.op("Sub", rows, profile.mean), 1 / self._stretch)
        self._rows = rows
        if kernel == "rows":
            self._zero = np.uint8(16 if is_positive else 128)
            top = graph.op("ReduceMax", rows if is_positive else graph.op("Abs", rows), [-1])
            step = graph.op("Mul", top, np.float32(1 / (255 - int(self._zero))))
            self._scales = graph.op("Max", step, np.float32(0.17 / 16 if is_positive else 1e-12))
            steps = graph.op("Div", rows, self._scales)
            self._rows = graph.op("QuantizeLinear", steps, np.float32(1), self._zero)

    def times(self, weight: np.ndarray, bias: np.ndarray | None) -> tuple[str, np.ndarray | None]:
        """`rows @ weight.T`, and the bias that is still to be added to it."""
        if self._kernel == "float":
            return self._graph.op("MatMul", self._rows, weight.T), bias
        scaled = weight if self._stretch is None else weight * self._stretch
        multiply = self._by_rows if self._kernel == "rows" else self._by_blocks
        product, steps, scales = multiply(scaled)
        if self._mean is None:
            return product, bias
        # The product of the mean is known exactly, so rounding need not disturb it.
        missing = weight @ self._mean
        if self._stretch is None:
            rounded = (steps * scales).reshape(len(weight), -1)[:, : len(self._mean)]
            missing -= rounded @ self._mean
        return product, missing if bias is None else missing + bias

    def _by_rows(self, weight: np.ndarray) -> tuple[str, np.ndarray, np.ndarray]:
        steps, scales = round_in_pairs(weight)
        inputs = self._rows, steps.T, self._scales, scales.ravel(), self._zero
        return self._graph.op("ms.MatMulIntegerToFloat", *inputs), steps, scales

    def _by_blocks(self, weight: np.ndarray) -> tuple[str, np.ndarray, np.ndarray]:
        (outputs, inputs), bits = weight.shape, 4 if self._kernel == "rough" else 8
        if inputs % _BLOCK:
            weight = np.pad(weight, ((0, 0), (0, -inputs % _BLOCK)))
        blocks = weight.reshape(outputs, -1, _BLOCK)
        steps, scales = _round(blocks, _largest(blocks) / np.float32(2 ** (bits - 1) - 1))
        packed: np.ndarray = steps.view(np.uint8) + np.uint8(2 ** (bits - 1))
        if bits == 4:
            packed = packed[..., ::2] | packed[..., 1::2] << 4
        shape = {"K": inputs, "N": outputs, "bits": bits, "block_size": _BLOCK}
        given = self._rows, packed, scales.ravel()
        return self._graph.op("ms.MatMulNBits", *given, accuracy_level=4, **shape), steps, scales


def round_in_pairs(weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Bytes whose products cannot saturate, and a scale for each row.

    An x86 processor without VNNI adds each two neighbouring products in 16 bits. The usual remedy
    is 7-bit weights, but it is enough that no two neighbours add up to more than 128.
    """
    neighbours = weight[:, :-1] + weight[:, 1:]
    return _round(weight, np.maximum(_largest(weight), _largest(neighbours)) / np.float32(127))


def _largest(weight: np.ndarray) -> np.ndarray:
    sizes = np.maximum(weight.max(axis=-1, keepdims=True), -weight.min(axis=-1, keepdims=True))
    largest: np.ndarray = np.maximum(sizes, 1e-12)
    return largest


def _round(weight: np.ndarray, scales: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    steps = weight / scales
    return np.rint(steps, out=steps).astype(np.int8), scales
