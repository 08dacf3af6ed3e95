"""Checkpoints in transformers' layout: the shape of their stacks, and their tensors' names.

The ONNX engine and the PyTorch networks both build from these.
"""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

EMBEDDINGS = (
    "shared.weight",
    "decoder.embed_tokens.weight",
    "encoder.embed_tokens.weight",
    "embeddings.word_embeddings.weight",
    "wte.weight",
    "lm_head.weight",
)
"""Tied tensors are saved once, under any of their names."""


@dataclass(frozen=True)
class Shape:
    """A stack's sizes and variant."""

    size: int
    heads: int
    feed_forward: int
    layers: int
    positions: Literal["sinusoid", "learned", "relative"] = "sinusoid"
    places: int = 0  # how many learned positions there are, or buckets of relative ones
    first_place: int = 0  # the learned position of the first token
    max_distance: int = 0  # beyond which relative positions share a bucket
    head_size: int = 0  # if it is not size / heads
    activation: str = "relu"
    gated: bool = False
    norm_first: bool = True
    plain: bool = False  # T5: no biases, no scaling of scores, and norms that do not centre
    epsilon: float = 1e-5

    @property
    def inner(self) -> int:
        return self.heads * self.head_size or self.size

    @property
    def attention_scale(self) -> float:
        return 1.0 if self.plain else float((self.inner / self.heads) ** -0.5)


class Layout(NamedTuple):
    """A stack, and for each of its parts the checkpoint's names: several, if we join them."""

    shape: Shape
    names: dict[str, list[str]]

    def find(self, part: str, layer: int = 0) -> list[str]:
        """The names of a part, less `.weight` or `.bias`."""
        return [name.format(layer) for name in self.names[part]]


def encoder_decoder(config: dict[str, Any], side: str) -> Layout:
    """The "encoder" or the "decoder" of BART or T5."""
    return (_t5 if config["model_type"] == "t5" else _bart)(config, side)


def embedding_scale(config: dict[str, Any]) -> float:
    """What BART or T5 multiplies its tokens' vectors by."""
    return float(config["d_model"] ** 0.5) if config.get("scale_embedding") else 1.0


def output_scale(config: dict[str, Any]) -> float:
    """What BART or T5 multiplies its decoder's last states by."""
    scaled = config.get("scale_decoder_outputs", config.get("tie_word_embeddings", True))
    return float(config["d_model"] ** -0.5) if config["model_type"] == "t5" and scaled else 1.0


def _bart(config: dict[str, Any], side: str) -> Layout:
    shape = Shape(
        config["d_model"],
        config[f"{side}_attention_heads"],
        config[f"{side}_ffn_dim"],
        config[f"{side}_layers"],
        positions="learned",
        places=config["max_position_embeddings"] + 2,
        first_place=2,
        activation=config.get("activation_function", "gelu"),
        norm_first=False,
    )
    layer = side + ".layers.{}."
    names = {
        "positions": [f"{side}.embed_positions"],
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
    return Layout(shape, names)


def _t5(config: dict[str, Any], side: str) -> Layout:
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
        activation="gelu_new" if gated and activation == "gelu" else activation,
        gated=bool(gated),
        plain=True,
        epsilon=config.get("layer_norm_epsilon", 1e-6),
    )
    own, cross, feed = (f"{side}.block.{{}}.layer.{number}." for number in (0, 1, 1 + decoder))
    names = {
        "positions": [f"{own.format(0)}SelfAttention.relative_attention_bias"],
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
    return Layout(shape, names)


def bert(config: dict[str, Any]) -> Layout:
    """BERT or RoBERTa, less the embedding of the token type."""
    shape = Shape(
        config["hidden_size"],
        config["num_attention_heads"],
        config["intermediate_size"],
        config["num_hidden_layers"],
        positions="learned",
        places=config["max_position_embeddings"],
        first_place=0 if config["model_type"] == "bert" else config.get("pad_token_id", 1) + 1,
        activation=config.get("hidden_act", "gelu"),
        norm_first=False,
        epsilon=config.get("layer_norm_eps", 1e-12),
    )
    layer = "encoder.layer.{}."
    names = {
        "positions": ["embeddings.position_embeddings"],
        "norm": ["embeddings.LayerNorm"],
        "self_in": [f"{layer}attention.self.{part}" for part in ("query", "key", "value")],
        "self_out": [f"{layer}attention.output.dense"],
        "self_norm": [f"{layer}attention.output.LayerNorm"],
        "feed_in": [f"{layer}intermediate.dense"],
        "feed_out": [f"{layer}output.dense"],
        "feed_norm": [f"{layer}output.LayerNorm"],
    }
    return Layout(shape, names)


def gpt2(config: dict[str, Any]) -> Layout:
    """Its layers' matrices are stored transposed."""
    shape = Shape(
        config["n_embd"],
        config["n_head"],
        config.get("n_inner") or 4 * config["n_embd"],
        config["n_layer"],
        positions="learned",
        places=config["n_positions"],
        activation=config.get("activation_function", "gelu_new"),
        epsilon=config.get("layer_norm_epsilon", 1e-5),
    )
    names = {
        "positions": ["wpe"],
        "norm": ["ln_f"],
        "self_in": ["h.{}.attn.c_attn"],
        "self_out": ["h.{}.attn.c_proj"],
        "self_norm": ["h.{}.ln_1"],
        "feed_in": ["h.{}.mlp.c_fc"],
        "feed_out": ["h.{}.mlp.c_proj"],
        "feed_norm": ["h.{}.ln_2"],
    }
    return Layout(shape, names)
