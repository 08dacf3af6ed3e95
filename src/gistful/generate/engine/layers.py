"""A checkpoint as an encoder graph and a decoder graph.

Activations are (tokens, width) throughout, with no batch axis and no padding. Only the decoder's
attention lays its tokens out by prompt.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path

import numpy as np
from onnx import TensorProto

from gistful.errors import GistfulError
from gistful.generate.checkpoint import read_config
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
from gistful.generate.engine.linear import Kernel, Operand, Profile

_SHORTLIST = 16
"""How many tokens the rough pass over the vocabulary hands on for exact scores, at the least."""


Profiles = Mapping[str, Profile]
"""The input of each product in the two graphs, by the name of its tap."""


def write_graphs(
    source: Path, target: Path, profiles: Profiles | None, exact: bool = False
) -> Iterator[None]:
    """Write the graphs and their weights, yielding after each of four stages.

    Without `profiles`, the graphs have a tap on the input of every product, to take them from.
    """
    try:
        model = describe(read_config(source), Tensors(source))
    except KeyError as error:
        raise GistfulError(f"{source / 'config.json'} lacks the setting {error}.") from error
    with (target / "weights.bin").open("wb") as file:
        weights = WeightFile(file)
        precision = np.float32 if exact else np.float16
        table = output = weights.add("embeddings", model.embeddings.astype(precision))
        if model.output.weight is not model.embeddings:
            output = weights.add("output", model.output.weight.astype(precision))
        yield
        # T5's activations span too wide a range for a single scale a token.
        kernel: Kernel = "blocks" if model.norm_first or profiles is None else "rows"
        encoder = _Encoder(Graph(weights), model, "float" if exact else kernel, profiles)
        encoder.build(table)
        yield
        decoder = _Decoder(Graph(weights), model, encoder.kernel, profiles)
        hidden = decoder.build(table, encoder.remember)
        yield
        decoder.choose(hidden, output)
    (target / "encoder.onnx").write_bytes(encoder.graph.serialize())
    (target / "decoder.onnx").write_bytes(decoder.graph.serialize())
    yield


class _Layers:
    """The layers that both graphs, and both architectures, are made of."""

    side: str

    def __init__(
        self, graph: Graph, model: Architecture, kernel: Kernel, profiles: Profiles | None
    ) -> None:
        self.graph, self.op, self.model, self.kernel = graph, graph.op, model, kernel
        self.stack: Stack = getattr(model, self.side)
        self._profiles = profiles
        self._taps = (f"tap.{self.side}.{number}" for number in count())

    def operand(self, rows: str, kernel: Kernel | None = None, **kind: bool) -> Operand:
        tap = next(self._taps)
        if self._profiles is None:
            self.graph.output(tap, self.op("Identity", rows))
        profile = self._profiles.get(tap) if self._profiles else None
        return Operand(self.graph, rows, kernel or self.kernel, profile, **kind)

    def linear(self, operand: Operand, *layers: Affine) -> str:
        """Several layers' outputs side by side, from one product."""
        biases = [layer.bias for layer in layers if layer.bias is not None]
        weight = np.concatenate([layer.weight for layer in layers])
        return self.add(*operand.times(weight, np.concatenate(biases) if biases else None))

    def add(self, rows: str, bias: np.ndarray | None) -> str:
        return rows if bias is None else self.op("Add", rows, bias)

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

    def before(self, rows: str, norm: Affine, kernel: Kernel | None = None) -> Operand:
        """What a sublayer reads."""
        read = self.normalize(rows, norm) if self.model.norm_first else rows
        return self.operand(read, kernel, is_normalized=True)

    def after(self, rows: str, inner: Operand, output: Affine, norm: Affine) -> str:
        """Project a sublayer's result, and add it to the residual stream."""
        # ONNX Runtime's fused SkipLayerNormalization takes seven times as long as these three.
        rows = self.op("Add", self.add(*inner.times(*output)), rows)
        return rows if self.model.norm_first else self.normalize(rows, norm)

    def feed_forward(self, rows: str, layer: FeedForward) -> str:
        read = self.before(rows, layer.norm)
        inner = self.activate(*read.times(*layer.up))
        if layer.gate:
            inner = self.op("Mul", inner, self.linear(read, layer.gate))
        operand = self.operand(inner, is_positive=not layer.gate)
        return self.after(rows, operand, layer.down, layer.norm)

    def activate(self, rows: str, bias: np.ndarray | None) -> str:
        name = self.model.activation
        kinds = {"gelu": "Gelu", "gelu_new": "ms.FastGelu", "relu": "Relu"}
        if name not in kinds:
            raise GistfulError(f"The model's activation is {name}; use one with {list(kinds)}.")
        return self.op(kinds[name], self.add(rows, bias))

    def distance_bias(self, offsets: str) -> str:
        """T5's attention bias, (batch, heads, queries, keys), from key minus query positions."""
        assert self.stack.distances is not None
        near = self.op("Clip", offsets, np.int64(-REACH), np.int64(REACH))
        bias = self.op("Gather", self.stack.distances, self.op("Add", near, [REACH]), axis=1)
        return self.op("Transpose", bias, perm=[1, 0, 2, 3])

    def attend(self, parts: Sequence[str], bias: str, past: Sequence[str] = ()) -> str:
        """Self-attention, from queries, keys and values of (batch, tokens, width)."""
        settings = {"num_heads": self.stack.heads, "scale": self.stack.attention_scale}
        inputs = [*parts, *(["", "", bias, *past] if bias else [])]
        return self.graph.ops("ms.MultiHeadAttention", 3 if past else 1, *inputs, **settings)[0]


class _Encoder(_Layers):
    """Reads one prompt, and writes the keys and values that each decoder layer attends to."""

    side = "encoder"

    def build(self, table: TensorProto) -> None:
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
            mixed = op("Squeeze", self.attend(parts, bias), [0])
            rows = self.after(rows, self.operand(mixed), attention.output, attention.norm)
            rows = self.feed_forward(rows, feed_forward)
        self._memory = self.before(rows, self.stack.norm)

    def remember(self, index: int, attention: Attention) -> None:
        """Keys as (1, heads, source, size), ready scaled; values as (1, heads, size, source)."""
        shape = [1, -1, self.model.decoder.heads, self.model.head_size]
        scale = np.float32(self.model.decoder.attention_scale)
        weight, bias = attention.key
        key = Affine(weight * scale, None if bias is None else bias * scale)
        for name, part, order in (("keys", key, (1, 3)), ("values", attention.value, (3, 1))):
            heads = self.op("Reshape", self.linear(self._memory, part), shape)
            by_head = self.op("Transpose", heads, perm=[0, 2, *order])
            self.graph.output(f"source_{name}{index}", by_head)


class _Decoder(_Layers):
    """Takes new tokens for several prompts, and scores what may follow each."""

    side = "decoder"

    def build(self, table: TensorProto, remember: Callable[[int, Attention], None]) -> str:
        op, given = self.op, self.graph.input
        tokens = given("tokens", np.int64, "tokens")
        positions = given("positions", np.int64, "tokens")
        grid = given("grid", np.int64, "prompts", "new")  # the tokens, laid out by prompt
        cells = given("cells", np.int64, "tokens", 2)  # where each token is in the grid
        bias = given("mask", np.float32, "prompts", 1, "new", "seen")
        source_bias = given("source_mask", np.float32, "prompts", 1, 1, "source")
        if self.stack.distances is not None:
            offsets = given("offsets", np.int64, "prompts", "new", "seen")
            bias = op("Add", bias, self.distance_bias(offsets))

        def cached(name: str) -> str:
            return given(name, np.float32, "prompts", self.stack.heads, None, None)

        rows = self.embed(table, tokens, positions)
        fresh = []
        # Of all the decoder's products, rounding costs most in self-attention's.
        careful: Kernel = "blocks" if self.kernel == "rows" else self.kernel
        for index, (attention, cross, feed_forward) in enumerate(self.stack.layers):
            assert cross is not None
            together = self.linear(self.before(rows, attention.norm, careful), *attention[:3])
            parts = self.graph.ops("Split", 3, op("Gather", together, grid), axis=2, num_outputs=3)
            fresh += parts[1:]
            past = cached(f"past_keys{index}"), cached(f"past_values{index}")
            mixed = op("GatherND", self.attend(parts, bias, past), cells)
            rows = self.after(rows, self.operand(mixed), attention.output, attention.norm)

            remember(index, cross)
            query = op("Gather", self.linear(self.before(rows, cross.norm), cross.query), grid)
            keys, values = cached(f"source_keys{index}"), cached(f"source_values{index}")
            mixed = op("GatherND", self.look_up(query, keys, values, source_bias), cells)
            rows = self.after(rows, self.operand(mixed), cross.output, cross.norm)
            rows = self.feed_forward(rows, feed_forward)
        self.graph.output("fresh", op("Concat", *fresh, axis=2))
        return self.normalize(rows, self.stack.norm) if self.model.norm_first else rows

    def look_up(self, queries: str, keys: str, values: str, bias: str) -> str:
        """Attention to the source. Its keys and values go on the left of each product, because
        ONNX Runtime copies whatever is on the right, and they are most of what a pass reads."""
        op = self.op
        by_head = op("Reshape", queries, [0, 0, self.stack.heads, self.model.head_size])
        scores = op("MatMul", keys, op("Transpose", by_head, perm=[0, 2, 3, 1]))
        weights = op("Softmax", op("Add", op("Transpose", scores, perm=[0, 1, 3, 2]), bias))
        mixed = op("ms.FusedMatMul", values, weights, transB=1)  # (prompts, heads, size, new)
        return op("Reshape", op("Transpose", mixed, perm=[0, 3, 1, 2]), [0, 0, -1])

    def choose(self, rows: str, exact: TensorProto) -> None:
        """Shortlist tokens by a rough pass over the vocabulary, then score those exactly."""
        op, (weight, bias) = self.op, self.model.output
        if self.model.output_scale != 1:
            rows = op("Mul", rows, np.float32(self.model.output_scale))
        kernel: Kernel = "float" if self.kernel == "float" else "rough"
        operand = self.operand(rows, kernel, is_normalized=True)
        rough = self.add(*operand.times(weight, bias))
        width = op("Max", self.graph.input("width", np.int64, 1), [_SHORTLIST])
        _, tokens = self.graph.ops("TopK", 2, rough, op("Min", width, [len(weight)]))
        vectors = op("Cast", op("Gather", exact, tokens), to=TensorProto.FLOAT)
        logits = op("Squeeze", op("MatMul", vectors, op("Unsqueeze", rows, [2])), [2])
        if bias is not None:
            logits = op("Add", logits, op("Gather", bias, tokens))
        whole = op("LogSoftmax", op("ScatterElements", rough, tokens, logits, axis=1))
        self.graph.output("choices", tokens)
        self.graph.output("log_probs", op("GatherElements", whole, tokens, axis=1))
