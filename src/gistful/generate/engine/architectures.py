"""Where BART and T5 keep their weights, and the few ways in which their layers differ."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import ml_dtypes  # noqa: F401 (teaches NumPy bfloat16, in which some checkpoints are saved)
import numpy as np
from safetensors import SafetensorError, safe_open

from gistful.errors import GistfulError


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
    attention_scale: float
    activation: str
    norm_first: bool  # T5 takes the root mean square before each sublayer; BART normalizes after
    epsilon: float


REACH = 1_024
"""T5 treats every distance beyond a few hundred tokens alike, so its table can end here."""

_EMBEDDINGS = ("shared.weight", "encoder.embed_tokens.weight", "decoder.embed_tokens.weight")


def describe(config: dict[str, Any], tensors: Tensors) -> Architecture:
    return (_bart if config["model_type"] == "bart" else _t5)(config, tensors)


def _affine(tensors: Tensors, name: str) -> Affine:
    return Affine(tensors.get(f"{name}.weight"), tensors.find(f"{name}.bias"))


def _bart(config: dict[str, Any], tensors: Tensors) -> Architecture:
    def attention(name: str) -> Attention:
        parts = (".q_proj", ".k_proj", ".v_proj", ".out_proj", "_layer_norm")
        return Attention(*(_affine(tensors, name + part) for part in parts))

    def layer(name: str, crosses: bool) -> Layer:
        up, down, norm = (_affine(tensors, name + p) for p in ("fc1", "fc2", "final_layer_norm"))
        cross = attention(f"{name}encoder_attn") if crosses else None
        return Layer(attention(f"{name}self_attn"), cross, FeedForward(up, None, down, norm))

    def stack(side: str) -> Stack:
        names = [f"{side}.layers.{index}." for index in range(config[f"{side}_layers"])]
        return Stack(
            heads=config[f"{side}_attention_heads"],
            layers=(layer(name, side == "decoder") for name in names),
            norm=_affine(tensors, f"{side}.layernorm_embedding"),
            positions=tensors.get(f"{side}.embed_positions.weight")[2:],
        )

    embeddings = tensors.get(*_EMBEDDINGS, "lm_head.weight")
    output, bias = tensors.find("lm_head.weight"), tensors.find("final_logits_bias")
    head_size = config["d_model"] // config["decoder_attention_heads"]
    return Architecture(
        encoder=stack("encoder"),
        decoder=stack("decoder"),
        embeddings=embeddings,
        embedding_scale=config["d_model"] ** 0.5 if config.get("scale_embedding") else 1.0,
        output=Affine(
            embeddings if output is None else output,
            bias.ravel() if bias is not None and bias.any() else None,
        ),
        output_scale=1.0,
        head_size=head_size,
        attention_scale=0.0,  # the usual one, by the size of a head
        activation=config.get("activation_function", "gelu"),
        norm_first=False,
        epsilon=1e-5,
    )


def _t5(config: dict[str, Any], tensors: Tensors) -> Architecture:
    projection = config.get("feed_forward_proj", "relu")
    gated = projection.startswith("gated-")

    def attention(name: str, kind: str) -> Attention:
        parts = (*(f"{kind}.{part}" for part in "qkvo"), "layer_norm")
        return Attention(*(_affine(tensors, name + part) for part in parts))

    def layer(name: str, crosses: bool) -> Layer:
        last = f"{name}{2 if crosses else 1}."
        dense = f"{last}DenseReluDense."
        return Layer(
            attention(f"{name}0.", "SelfAttention"),
            attention(f"{name}1.", "EncDecAttention") if crosses else None,
            FeedForward(
                _affine(tensors, dense + ("wi_0" if gated else "wi")),
                _affine(tensors, f"{dense}wi_1") if gated else None,
                _affine(tensors, f"{dense}wo"),
                _affine(tensors, f"{last}layer_norm"),
            ),
        )

    def stack(side: str, depth: int) -> Stack:
        names = [f"{side}.block.{index}.layer." for index in range(depth)]
        table = tensors.get(f"{names[0]}0.SelfAttention.relative_attention_bias.weight")
        farthest = config.get("relative_attention_max_distance", 128)
        return Stack(
            heads=config["num_heads"],
            layers=(layer(name, side == "decoder") for name in names),
            norm=_affine(tensors, f"{side}.final_layer_norm"),
            distances=table[_buckets(len(table), farthest, side == "encoder")].T,
        )

    embeddings = tensors.get(*_EMBEDDINGS, "lm_head.weight")
    output = tensors.find("lm_head.weight")
    scaled = config.get("scale_decoder_outputs", config.get("tie_word_embeddings", True))
    return Architecture(
        encoder=stack("encoder", config["num_layers"]),
        decoder=stack("decoder", config.get("num_decoder_layers") or config["num_layers"]),
        embeddings=embeddings,
        embedding_scale=1.0,
        output=Affine(embeddings if output is None else output, None),
        output_scale=config["d_model"] ** -0.5 if scaled else 1.0,
        head_size=config["d_kv"],
        attention_scale=1.0,
        activation="gelu_new" if projection == "gated-gelu" else projection.removeprefix("gated-"),
        norm_first=True,
        epsilon=config.get("layer_norm_epsilon", 1e-6),
    )


def _buckets(count: int, farthest: int, both_ways: bool) -> np.ndarray:
    """T5's bucket for each offset from -REACH to REACH: exact when near, logarithmic when far."""
    offsets = np.arange(-REACH, REACH + 1)
    count //= 2 if both_ways else 1
    distances = np.abs(offsets) if both_ways else np.maximum(-offsets, 0)
    near = count // 2
    growth = np.log(np.maximum(distances, 1) / near) / np.log(farthest / near)
    far = np.minimum(near + (growth * (count - near) + 1e-6).astype(int), count - 1)
    return np.where(distances < near, distances, far) + count * (both_ways & (offsets > 0))
