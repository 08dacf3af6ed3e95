"""Checkpoints in transformers' layout, as shapes and weights for our own `Stack`."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor, nn

from gistful.errors import GistfulError
from gistful.networks.batches import Tensors
from gistful.networks.stack import ACTIVATIONS, Shape

Names = dict[str, list[str]]
"""For each of our layers or tensors, theirs: several where we have joined them into one."""

_WRAPPERS = re.compile(r"^(model|bert|roberta|transformer)\.")
_EMBEDDINGS = (
    "shared.weight",
    "decoder.embed_tokens.weight",
    "encoder.embed_tokens.weight",
    "embeddings.word_embeddings.weight",
    "wte.weight",
)


class Weights:
    """A folder's tensors, under names that do not depend on which head it was saved with."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.stored: Tensors = {}
        for path in sorted(folder.glob("model*.safetensors")):
            try:
                self.stored |= load_file(path)
            except (OSError, SafetensorError) as error:
                raise GistfulError(f"{path} is damaged ({error}). Fetch it again.") from error
        self.names = {
            _WRAPPERS.sub("", name).replace(".gamma", ".weight").replace(".beta", ".bias"): name
            for name in self.stored
        }

    def __contains__(self, name: str) -> bool:
        return name in self.names

    def __getitem__(self, name: str) -> Tensor:
        if name not in self:
            raise GistfulError(f"{self.folder} has no model.safetensors that holds {name}.")
        return self.stored[self.names[name]].float()

    def embeddings(self) -> Tensor:
        return self[next((name for name in _EMBEDDINGS if name in self), _EMBEDDINGS[0])]

    def fill(self, stack: nn.Module, names: Names) -> None:
        """Give a stack, which may be on the meta device, its weights."""
        joined = {
            ours: torch.cat([self[name] for name in _theirs(ours, names)])
            for ours in stack.state_dict()
        }
        try:
            stack.load_state_dict(joined, assign=True)
        except RuntimeError as error:
            raise GistfulError(
                f"The weights in {self.folder} do not fit its config.json."
            ) from error

    def update(self, stack: Mapping[str, Tensor], names: Names) -> None:
        """The reverse of `fill`."""
        for ours, tensor in stack.items():
            theirs = _theirs(ours, names)
            for name, part in zip(theirs, tensor.chunk(len(theirs)), strict=True):
                self.stored[self.names[name]] = part


def _theirs(ours: str, names: Names) -> list[str]:
    """`layers.3.self_in.bias` is looked up as `self_in`, and gets its number and its ending."""
    if ours == "positions":
        return names[ours]
    *path, layer, ending = ours.split(".")
    return [f"{name.format(*path[1:])}.{ending}" for name in names[layer]]


def _activation(name: str) -> str:
    if name not in ACTIVATIONS:
        raise GistfulError(f"This checkpoint's activation, {name}, is not one that gistful runs.")
    return name


def bart(config: dict[str, Any], side: str) -> tuple[Shape, Names]:
    """The encoder or the decoder."""
    shape = Shape(
        config["d_model"],
        config[f"{side}_attention_heads"],
        config[f"{side}_ffn_dim"],
        config[f"{side}_layers"],
        positions="learned",
        places=config["max_position_embeddings"] + 2,
        first_place=2,
        activation=_activation(config.get("activation_function", "gelu")),
        norm_first=False,
    )
    layer = side + ".layers.{}."
    return shape, {
        "positions": [f"{side}.embed_positions.weight"],
        "norm": [f"{side}.layernorm_embedding"],
        "self_in": [f"{layer}self_attn.{part}_proj" for part in "qkv"],
        "self_out": [f"{layer}self_attn.out_proj"],
        "self_norm": [f"{layer}self_attn_layer_norm"],
        "cross_query": [f"{layer}encoder_attn.q_proj"],
        "cross_in": [f"{layer}encoder_attn.{part}_proj" for part in "kv"],
        "cross_out": [f"{layer}encoder_attn.out_proj"],
        "cross_norm": [f"{layer}encoder_attn_layer_norm"],
        "feed_in": [f"{layer}fc1"],
        "feed_out": [f"{layer}fc2"],
        "feed_norm": [f"{layer}final_layer_norm"],
    }


def t5(config: dict[str, Any], side: str) -> tuple[Shape, Names]:
    """The encoder or the decoder."""
    gated, _, activation = config.get("feed_forward_proj", "relu").rpartition("-")
    decoder = side == "decoder"
    shape = Shape(
        config["d_model"],
        config["num_heads"],
        config["d_ff"],
        (decoder and config.get("num_decoder_layers")) or config["num_layers"],
        positions="relative",
        places=config.get("relative_attention_num_buckets", 32),
        max_distance=config.get("relative_attention_max_distance", 128),
        head_size=config["d_kv"],
        activation=_activation("gelu_new" if gated and activation == "gelu" else activation),
        gated=bool(gated),
        plain=True,
        epsilon=config.get("layer_norm_epsilon", 1e-6),
    )
    own, cross, feed = (f"{side}.block.{{}}.layer.{number}." for number in (0, 1, 1 + decoder))
    return shape, {
        "positions": [f"{own.format(0)}SelfAttention.relative_attention_bias.weight"],
        "norm": [f"{side}.final_layer_norm"],
        "self_in": [f"{own}SelfAttention.{part}" for part in "qkv"],
        "self_out": [f"{own}SelfAttention.o"],
        "self_norm": [f"{own}layer_norm"],
        "cross_query": [f"{cross}EncDecAttention.q"],
        "cross_in": [f"{cross}EncDecAttention.{part}" for part in "kv"],
        "cross_out": [f"{cross}EncDecAttention.o"],
        "cross_norm": [f"{cross}layer_norm"],
        "feed_in": [f"{feed}DenseReluDense.wi{n}" for n in (("_0", "_1") if gated else ("",))],
        "feed_out": [f"{feed}DenseReluDense.wo"],
        "feed_norm": [f"{feed}layer_norm"],
    }


def bert(config: dict[str, Any]) -> tuple[Shape, Names]:
    """BERT or RoBERTa, less the embedding of the token type."""
    shape = Shape(
        config["hidden_size"],
        config["num_attention_heads"],
        config["intermediate_size"],
        config["num_hidden_layers"],
        positions="learned",
        places=config["max_position_embeddings"],
        first_place=0 if config["model_type"] == "bert" else config.get("pad_token_id", 1) + 1,
        activation=_activation(config.get("hidden_act", "gelu")),
        norm_first=False,
        epsilon=config.get("layer_norm_eps", 1e-12),
    )
    layer = "encoder.layer.{}."
    return shape, {
        "positions": ["embeddings.position_embeddings.weight"],
        "norm": ["embeddings.LayerNorm"],
        "self_in": [f"{layer}attention.self.{part}" for part in ("query", "key", "value")],
        "self_out": [f"{layer}attention.output.dense"],
        "self_norm": [f"{layer}attention.output.LayerNorm"],
        "feed_in": [f"{layer}intermediate.dense"],
        "feed_out": [f"{layer}output.dense"],
        "feed_norm": [f"{layer}output.LayerNorm"],
    }


def gpt2(config: dict[str, Any]) -> tuple[Shape, Names]:
    """Its layers' matrices are stored transposed."""
    shape = Shape(
        config["n_embd"],
        config["n_head"],
        config.get("n_inner") or 4 * config["n_embd"],
        config["n_layer"],
        positions="learned",
        places=config["n_positions"],
        activation=_activation(config.get("activation_function", "gelu_new")),
        epsilon=config.get("layer_norm_epsilon", 1e-5),
    )
    return shape, {
        "positions": ["wpe.weight"],
        "norm": ["ln_f"],
        "self_in": ["h.{}.attn.c_attn"],
        "self_out": ["h.{}.attn.c_proj"],
        "self_norm": ["h.{}.ln_1"],
        "feed_in": ["h.{}.mlp.c_fc"],
        "feed_out": ["h.{}.mlp.c_proj"],
        "feed_norm": ["h.{}.ln_2"],
    }
