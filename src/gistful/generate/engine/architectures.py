"""A BART or T5 checkpoint's weights, arranged as the layers that the graphs are built from."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import ml_dtypes  # noqa: F401 (teaches NumPy bfloat16, in which some checkpoints are saved)
import numpy as np
from safetensors import SafetensorError, safe_open

from gistful.errors import GistfulError
from gistful.generate import layouts


class Tensors:
    """A checkpoint's tensors as float32, read one at a time to keep memory low."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._places: dict[str, tuple[Path, str]] = {}
        for path in sorted(folder.glob("model*.safetensors")):
            try:
                with safe_open(path, "np") as file:
                    names = file.keys()
            except SafetensorError as error:
                raise GistfulError(f"{path} is damaged ({error}). Fetch it again.") from error
            self._places |= {name.removeprefix("model."): (path, name) for name in names}

    def find(self, *names: str) -> np.ndarray | None:
        """The first of these tensors that the checkpoint has."""
        for name in names:
            if name in self._places:
                path, key = self._places[name]
                with safe_open(path, "np") as file:
                    return np.asarray(file.get_tensor(key), np.float32)
        return None

    def get(self, *names: str) -> np.ndarray:
        if (tensor := self.find(*names)) is None:
            raise GistfulError(
                f"{self._folder} has no safetensors file with the tensor {names[0]}. "
                "Save a whole BART or T5 model there with transformers' save_pretrained."
            )
        return tensor


class Affine(NamedTuple):
    """The weight and bias of a linear layer or a normalization."""

    weight: np.ndarray
    bias: np.ndarray | None


class Attention(NamedTuple):
    query: Affine
    key: Affine
    value: Affine
    output: Affine
    norm: Affine


class FeedForward(NamedTuple):
    up: Affine
    gate: Affine | None  # if there is one, the activation of `up` multiplies it
    down: Affine
    norm: Affine


class Layer(NamedTuple):
    attention: Attention
    cross_attention: Attention | None
    feed_forward: FeedForward


@dataclass(frozen=True)
class Stack:
    """An encoder or a decoder."""

    heads: int
    attention_scale: float
    layers: Iterator[Layer]
    norm: Affine  # BART's comes before the layers, T5's after
    positions: np.ndarray | None = None  # BART: added to each token, (position, width)
    distances: np.ndarray | None = None  # T5: added to attention, (heads, key - query + REACH)


@dataclass(frozen=True)
class Architecture:
    """An encoder-decoder Transformer."""

    encoder: Stack
    decoder: Stack
    embeddings: np.ndarray
    embedding_scale: float
    output: Affine
    output_scale: float
    head_size: int
    activation: str
    norm_first: bool  # T5 takes the root mean square before each sublayer; BART normalizes after
    epsilon: float


REACH = 1_024
"""T5 treats every distance beyond a few hundred tokens alike, so its table can end here."""


def describe(config: dict[str, Any], tensors: Tensors) -> Architecture:
    encoder, decoder = (layouts.encoder_decoder(config, side) for side in ("encoder", "decoder"))
    embeddings = tensors.get(*layouts.EMBEDDINGS)
    output, bias = tensors.find("lm_head.weight"), tensors.find("final_logits_bias")
    shape = decoder.shape
    return Architecture(
        encoder=_stack(encoder, tensors, is_decoder=False),
        decoder=_stack(decoder, tensors, is_decoder=True),
        embeddings=embeddings,
        embedding_scale=layouts.embedding_scale(config),
        output=Affine(
            embeddings if output is None else output,
            bias.ravel() if bias is not None and bias.any() else None,
        ),
        output_scale=layouts.output_scale(config),
        head_size=shape.inner // shape.heads,
        activation=shape.activation,
        norm_first=shape.norm_first,
        epsilon=shape.epsilon,
    )


def _stack(layout: layouts.Layout, tensors: Tensors, is_decoder: bool) -> Stack:
    def affines(number: int, *parts: str) -> list[Affine]:
        names = (name for part in parts for name in layout.find(part, number))
        return [Affine(tensors.get(f"{n}.weight"), tensors.find(f"{n}.bias")) for n in names]

    def layer(number: int) -> Layer:
        cross = ("cross_query", "cross_in", "cross_out", "cross_norm")
        up, *gate, down, norm = affines(number, "feed_in", "feed_out", "feed_norm")
        return Layer(
            Attention(*affines(number, "self_in", "self_out", "self_norm")),
            Attention(*affines(number, *cross)) if is_decoder else None,
            FeedForward(up, gate[0] if gate else None, down, norm),
        )

    shape = layout.shape
    (table, _), norm = affines(0, "positions", "norm")
    stack = Stack(shape.heads, shape.attention_scale, map(layer, range(shape.layers)), norm)
    if shape.positions == "learned":
        return replace(stack, positions=table[shape.first_place :])
    buckets = _buckets(len(table), shape.max_distance, both_ways=not is_decoder)
    return replace(stack, distances=table[buckets].T)


def _buckets(count: int, farthest: int, both_ways: bool) -> np.ndarray:
    """T5's bucket for each offset from -REACH to REACH: exact when near, logarithmic when far."""
    offsets = np.arange(-REACH, REACH + 1)
    count //= 2 if both_ways else 1
    distances = np.abs(offsets) if both_ways else np.maximum(-offsets, 0)
    near = count // 2
    growth = np.log(np.maximum(distances, 1) / near) / np.log(farthest / near)
    far = np.minimum(near + (growth * (count - near) + 1e-6).astype(int), count - 1)
    return np.where(distances < near, distances, far) + count * (both_ways & (offsets > 0))
