"""Turning a checkpoint into an encoder graph and a decoder graph.

Activations are (tokens, width) throughout, with no batch axis and no padding. Only the decoder's
attention lays its tokens out by prompt.
"""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from onnx import TensorProto

from gistful.errors import GistfulError
from gistful.generate.checkpoint import read_config
from gistful.generate.engine import linear
from gistful.generate.engine.architectures import (
    REACH,
    Affine,
    Architecture,
    Attention,
    FeedForward,
    Stack,
    Tensors,
    describe,
)
from gistful.generate.engine.graph import Graph, WeightFile

_SHORTLIST = 16
"""How many tokens the rough pass over the vocabulary hands on for exact scores, at the least."""


def convert(source: Path, target: Path, bits: int, advance: Callable[[float], None]) -> None:
    """Write the graphs and their weights. `bits` is 32 for float32, else 7 or 8."""
    config = read_config(source)
    try:
        model = describe(config, Tensors(source))
    except KeyError as error:
        raise GistfulError(f"{source / 'config.json'} lacks the setting {error}.") from error
    with (target / "weights.bin").open("wb") as file:
        weights = WeightFile(file)
        precision = np.float32 if bits == 32 else np.float16
        table = weights.add("embeddings", model.embeddings.astype(precision))
        exact = table
        if model.output.weight is not model.embeddings:
            exact = weights.add("output", model.output.weight.astype(precision))
        advance(0.1)
        encoder = _Encoder(Graph(weights), model, model.encoder, bits)
        memory = encoder.build(table)
        advance(0.45)
        decoder = _Decoder(Graph(weights), model, model.decoder, bits)
        hidden = decoder.build(table, lambda index, cross: encoder.remember(memory, index, cross))
        advance(0.9)
        decoder.choose(hidden, exact)
    (target / "encoder.onnx").write_bytes(encoder.graph.serialize())
    (target / "decoder.onnx").write_bytes(decoder.graph.serialize())
    advance(1)


class _Layers:
    """The layers that both graphs, and both architectures, are made of."""

    def __init__(self, graph: Graph, model: Architecture, stack: Stack, bits: int) -> None:
        self.graph, self.model, self.stack, self.bits = graph, model, stack, bits
        self.op = graph.op
        self._quantized: dict[str, tuple[str, str, np.uint8]] = {}

    def product(self, rows: str, weight: np.ndarray, positive: bool = False) -> str:
        if self.bits == 32:
            return linear.float_product(self.graph, rows, weight)
        if (isinstance(self, _Decoder) and os.environ.get("DEC") != "int") or self.model.norm_first:
            return linear.block_product(self.graph, rows, weight, 8)
        if rows not in self._quantized:
            self._quantized[rows] = linear.quantize_rows(self.graph, rows, positive)
        return linear.integer_product(self.graph, self._quantized[rows], weight, self.bits)

    def linear(self, rows: str, *layers: Affine) -> str:
        """Several layers' outputs side by side, from one product."""
        result = self.product(rows, np.concatenate([layer.weight for layer in layers]))
        biases = [layer.bias for layer in layers if layer.bias is not None]
        return self.op("Add", result, np.concatenate(biases)) if biases else result

    def embed(self, table: TensorProto, tokens: str, positions: str) -> str:
        rows = self.op("Cast", self.op("Gather", table, tokens), to=TensorProto.FLOAT)
        if self.model.embedding_scale != 1:
            rows = self.op("Mul", rows, np.float32(self.model.embedding_scale))
        if self.stack.positions is None:
            return rows
        rows = self.op("Add", rows, self.op("Gather", self.stack.positions, positions))
        return self.normalize(rows, self.stack.norm)

    def normalize(self, rows: str, norm: Affine) -> str:
        epsilon = self.model.epsilon
        if norm.bias is None:
            return self.op("SimplifiedLayerNormalization", rows, norm.weight, epsilon=epsilon)
        return self.op("LayerNormalization", rows, norm.weight, norm.bias, epsilon=epsilon)

    def before(self, rows: str, norm: Affine) -> str:
        """What a sublayer, or whatever follows the last one, reads."""
        return self.normalize(rows, norm) if self.model.norm_first else rows

    def after(
        self, rows: str, inner: str, output: Affine, norm: Affine, positive: bool = False
    ) -> str:
        """Project a sublayer's result, and add it to the residual stream."""
        change = self.product(inner, output.weight, positive)
        if output.bias is not None:
            change = self.op("Add", change, output.bias)
        rows = self.op("Add", rows, change)
        return rows if self.model.norm_first else self.normalize(rows, norm)

    def feed_forward(self, rows: str, layer: FeedForward) -> str:
        read = self.before(rows, layer.norm)
        inner = self.activate(self.product(read, layer.up.weight), layer.up.bias)
        if layer.gate:
            inner = self.op("Mul", inner, self.linear(read, layer.gate))
        return self.after(rows, inner, layer.down, layer.norm, positive=not layer.gate)

    def activate(self, rows: str, bias: np.ndarray | None) -> str:
        name = self.model.activation
        if name == "gelu" and bias is not None:
            return self.op(os.environ.get("GELU", "ms.BiasGelu"), rows, bias)
        kinds = {"gelu": "Gelu", "gelu_new": "ms.FastGelu", "relu": "Relu"}
        if name not in kinds:
            raise GistfulError(f"The model's activation is {name}; use one with {list(kinds)}.")
        return self.op(kinds[name], rows if bias is None else self.op("Add", rows, bias))

    def distance_bias(self, offsets: str) -> str:
        """T5's attention bias, (batch, heads, queries, keys), from key minus query positions."""
        assert self.stack.distances is not None
        near = self.op("Clip", offsets, np.int64(-REACH), np.int64(REACH))
        bias = self.op("Gather", self.stack.distances, self.op("Add", near, [REACH]), axis=1)
        return self.op("Transpose", bias, perm=[1, 0, 2, 3])

    def attend(self, query: str, key: str, value: str, bias: str, past: Sequence[str] = ()) -> str:
        settings = {"num_heads": self.stack.heads, "scale": self.model.attention_scale}
        inputs = [query, key, value, *(["", "", bias, *past] if bias else [])]
        return self.graph.ops("ms.MultiHeadAttention", 3 if past else 1, *inputs, **settings)[0]


class _Encoder(_Layers):
    """Reads one prompt, and writes the keys and values that each decoder layer attends to."""

    def build(self, table: TensorProto) -> str:
        op = self.op
        tokens = self.graph.input("tokens", np.int64, "tokens")
        positions = self.graph.input("positions", np.int64, "tokens")
        bias = ""
        if self.stack.distances is not None:
            bias = self.distance_bias(op("Sub", positions, op("Reshape", positions, [1, -1, 1])))
        rows = self.embed(table, tokens, positions)
        for attention, _, feed_forward in self.stack.layers:
            read = self.before(rows, attention.norm)
            parts = [op("Unsqueeze", self.linear(read, part), [0]) for part in attention[:3]]
            mixed = op("Squeeze", self.attend(*parts, bias=bias), [0])
            rows = self.after(rows, mixed, attention.output, attention.norm)
            rows = self.feed_forward(rows, feed_forward)
        return self.before(rows, self.stack.norm)

    def remember(self, rows: str, index: int, attention: Attention) -> None:
        shape = [1, -1, self.model.decoder.heads, self.model.head_size]
        for name, part in (("keys", attention.key), ("values", attention.value)):
            heads = self.op("Reshape", self.linear(rows, part), shape)
            by_head = self.op("Transpose", heads, perm=[0, 2, 1, 3])
            self.graph.output(f"source_{name}{index}", by_head)


class _Decoder(_Layers):
    """Takes new tokens for several prompts, and scores what may follow each."""

    def build(self, table: TensorProto, remember: Callable[[int, Attention], None]) -> str:
        op, given = self.op, self.graph.input
        tokens = given("tokens", np.int64, "tokens")
        positions = given("positions", np.int64, "tokens")
        grid = given("grid", np.int64, "prompts", "new")  # the tokens, laid out by prompt
        cells = given("cells", np.int64, "tokens", 2)  # where each token is in the grid
        bias = given("mask", np.float32, "prompts", 1, "new", "seen")
        source_bias = given("source_mask", np.float32, "prompts", 1, "new", "source")
        if self.stack.distances is not None:
            offsets = given("offsets", np.int64, "prompts", "new", "seen")
            bias = op("Add", bias, self.distance_bias(offsets))

        def cached(kind: str, index: int) -> list[str]:
            shape = ("prompts", self.stack.heads, kind, self.model.head_size)
            return [given(f"{kind}_{name}{index}", np.float32, *shape) for name in ("keys", "values")]

        rows = self.embed(table, tokens, positions)
        fresh = []
        for index, (attention, cross, feed_forward) in enumerate(self.stack.layers):
            assert cross is not None
            together = self.linear(self.before(rows, attention.norm), *attention[:3])
            parts = self.graph.ops("Split", 3, op("Gather", together, grid), axis=2, num_outputs=3)
            fresh += parts[1:]
            mixed = op("GatherND", self.attend(*parts, bias, cached("past", index)), cells)
            rows = self.after(rows, mixed, attention.output, attention.norm)

            remember(index, cross)
            query = op("Gather", self.linear(self.before(rows, cross.norm), cross.query), grid)
            mixed = op("GatherND", self.attend(query, *cached("source", index), source_bias), cells)
            rows = self.after(rows, mixed, cross.output, cross.norm)
            rows = self.feed_forward(rows, feed_forward)
        self.graph.output("fresh", op("Concat", *fresh, axis=2))
        return self.before(rows, self.stack.norm)

    def choose(self, rows: str, exact: TensorProto) -> None:
        """Shortlist tokens by a rough pass over the vocabulary, then score those exactly."""
        op, (weight, bias) = self.op, self.model.output
        if self.model.output_scale != 1:
            rows = op("Mul", rows, np.float32(self.model.output_scale))
        if self.bits == 32:
            rough = linear.float_product(self.graph, rows, weight)
        elif os.environ.get("OUT") == "int":
            rough = linear.integer_product(self.graph, linear.quantize_rows(self.graph, rows), weight, self.bits)
        else:
            rough = linear.block_product(self.graph, rows, weight, 4)
        if bias is not None:
            rough = op("Add", rough, bias)
        width = op("Max", self.graph.input("width", np.int64, 1), [_SHORTLIST])
        _, tokens = self.graph.ops("TopK", 2, rough, op("Min", width, [len(weight)]))
        vectors = op("Cast", op("Gather", exact, tokens), to=TensorProto.FLOAT)
        logits = op("Squeeze", op("MatMul", vectors, op("Unsqueeze", rows, [2])), [2])
        if bias is not None:
            logits = op("Add", logits, op("Gather", bias, tokens))
        if self.bits == 32:
            logits = op("GatherElements", op("LogSoftmax", rough), tokens, axis=1)
        elif os.environ.get("NORM") != "no":
            whole = op("ScatterElements", rough, tokens, logits, axis=1)
            logits = op("GatherElements", op("LogSoftmax", whole), tokens, axis=1)
        self.graph.output("choices", tokens)
        self.graph.output("log_probs", logits)
