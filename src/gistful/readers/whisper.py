"""Turns a Whisper checkpoint into CTranslate2's 8-bit form, once, and without PyTorch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from gistful.errors import GistfulError
from gistful.models import checkpoint
from gistful.models.cache import build_once, model_folder
from gistful.models.hub import fingerprint, local_folder
from gistful.progress import Progress

_FORM = "whisper-int8-v1"
_COPIED = ("tokenizer.json", "preprocessor_config.json")
_NEEDED = ("config.json", "generation_config.json", *_COPIED)


def converted(model: str, progress: Progress) -> Path:
    """A folder that faster-whisper can load, for a checkpoint's hub name or folder."""
    home = model_folder(model)
    if not local_folder(model) and (entries := sorted(home.glob(f"*-{_FORM}"))):
        return entries[0]  # so that a copy of the cache is enough, with no download beside it
    source = checkpoint(model, progress)
    has_files = all((source / name).exists() for name in _NEEDED)
    if not has_files or _json(source / "config.json").get("model_type") != "whisper":
        raise GistfulError(
            f"{model} is not a Whisper checkpoint. "
            "Set GISTFUL_SPEECH_MODEL to one such as openai/whisper-small."
        )
    entry = home / f"{fingerprint(source)}-{_FORM}"
    return build_once(entry, lambda folder: _convert(source, folder), progress)


def _json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def _convert(source: Path, folder: Path) -> None:
    config, generation = _json(source / "config.json"), _json(source / "generation_config.json")
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    _Weights(source).fill(spec)
    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    # One token is the empty string, by which CTranslate2 knows a multilingual model.
    tokens = [tokenizer.id_to_token(number) for number in range(config["vocab_size"])]
    spec.register_vocabulary(
        [f"<|{n}|>" if text is None else text for n, text in enumerate(tokens)]
    )
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.config.alignment_heads = generation.get("alignment_heads", [])
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(folder))
    for name in _COPIED:
        shutil.copyfile(source / name, folder / name)


class _Weights:
    """A checkpoint's tensors, and where each goes in CTranslate2's description of the network."""

    def __init__(self, source: Path) -> None:
        self.tensors = {
            name.removeprefix("model."): tensor
            for shard in source.glob("model*.safetensors")
            for name, tensor in load_file(shard).items()
        }

    def fill(self, spec: WhisperSpec) -> None:
        self._linear(spec.encoder.conv1, "encoder.conv1")
        self._linear(spec.encoder.conv2, "encoder.conv2")
        embeddings = self._tensor("decoder.embed_tokens.weight")
        spec.decoder.embeddings.weight = spec.decoder.projection.weight = embeddings
        for name, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
            stack.position_encodings.encodings = self._tensor(f"{name}.embed_positions.weight")
            self._norm(stack.layer_norm, f"{name}.layer_norm")
            for number, layer in enumerate(stack.layer):
                self._layer(layer, f"{name}.layers.{number}")

    def _layer(self, layer: Any, name: str) -> None:
        self._attention(layer.self_attention, f"{name}.self_attn", fused=("qkv",))
        if name.startswith("decoder"):
            self._attention(layer.attention, f"{name}.encoder_attn", fused=("q", "kv"))
        self._norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
        self._linear(layer.ffn.linear_0, f"{name}.fc1")
        self._linear(layer.ffn.linear_1, f"{name}.fc2")

    def _attention(self, attention: Any, name: str, fused: tuple[str, ...]) -> None:
        self._norm(attention.layer_norm, f"{name}_layer_norm")
        for linear, roles in zip(attention.linear, fused, strict=False):
            self._linear(linear, *(f"{name}.{role}_proj" for role in roles))
        self._linear(attention.linear[-1], f"{name}.out_proj")

    def _linear(self, linear: Any, *names: str) -> None:
        """Stack one or more projections. Whisper's keys have no bias."""
        weights = [self._tensor(f"{name}.weight") for name in names]
        biases = [
            self.tensors.get(f"{name}.bias", np.zeros(len(weight)))
            for name, weight in zip(names, weights, strict=True)
        ]
        linear.weight = np.concatenate(weights)
        linear.bias = np.concatenate(biases).astype(np.float32)

    def _norm(self, norm: Any, name: str) -> None:
        norm.gamma, norm.beta = self._tensor(f"{name}.weight"), self._tensor(f"{name}.bias")

    def _tensor(self, name: str) -> np.ndarray:
        return self.tensors[name].astype(np.float32, copy=False)
