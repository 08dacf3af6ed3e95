"""Matrix products in float32 or in integers: nearly all of the engine's time."""

import os
import numpy as np

from gistful.generate.engine.graph import Graph

_BLOCK = 128


def float_product(graph: Graph, rows: str, weight: np.ndarray) -> str:
    """`rows @ weight.T`, exactly."""
    return graph.op("MatMul", rows, weight.T)


def quantize_rows(graph: Graph, rows: str, positive: bool = False) -> tuple[str, str, np.uint8]:
    """Rows as bytes, with each row's scale and the byte that stands for zero.

    A few activations are sixty times the rest, so one scale for the whole tensor would lose them.
    `positive` rows come from ReLU or GELU, which never go below -0.17, and get twice the steps.
    """
    if positive:
        zero, floor, top = 16, 0.17 / 16, graph.op("ReduceMax", rows, [-1])
    else:
        zero, floor, top = 128, 1e-12, graph.op("ReduceMax", graph.op("Abs", rows), [-1])
    scale = graph.op("Max", graph.op("Mul", top, np.float32(1 / (255 - zero))), np.float32(floor))
    steps = graph.op("Div", rows, scale)
    return graph.op("QuantizeLinear", steps, np.float32(1), np.uint8(zero)), scale, np.uint8(zero)


def integer_product(
    graph: Graph, quantized: tuple[str, str, np.uint8], weight: np.ndarray, bits: int
) -> str:
    """`rows @ weight.T` with one scale a row and one a column: the fastest for many rows."""
    rows, row_scales, zero = quantized
    steps, scales = _round(weight, bits)
    return graph.op("ms.MatMulIntegerToFloat", rows, steps.T, row_scales, scales.ravel(), zero)


def block_product(graph: Graph, rows: str, weight: np.ndarray, bits: int) -> str:
    """`rows @ weight.T` with a scale for each block of inputs: the fastest for a few rows."""
    outputs, inputs = weight.shape
    padded = np.pad(weight, ((0, 0), (0, -inputs % _BLOCK))) if inputs % _BLOCK else weight
    steps, scales = _round(padded.reshape(outputs, -1, _BLOCK), bits)
    packed = steps.view(np.uint8) + np.uint8(2 ** (bits - 1))
    if bits == 4:
        packed = packed[..., ::2] | packed[..., 1::2] << 4
    shape = {"K": inputs, "N": outputs, "bits": bits, "block_size": _BLOCK}
    return graph.op("ms.MatMulNBits", rows, packed, scales.ravel(), accuracy_level=4, **shape)


def _round(weight: np.ndarray, bits: int) -> tuple[np.ndarray, np.ndarray]:
    """Signed integers, and the scale of each run of them along the last axis."""
    largest = np.maximum(weight.max(axis=-1, keepdims=True), -weight.min(axis=-1, keepdims=True))
    scales = np.maximum(largest, 1e-12) / np.float32(2 ** (bits - 1) - 1)
    steps = weight / scales
    return np.rint(steps, out=steps).astype(np.int8), scales
