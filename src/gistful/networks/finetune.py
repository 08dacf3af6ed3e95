"""A BART or T5 checkpoint, trained further. What it saves is again an ordinary checkpoint.

The embeddings and the output layer are kept as they are: they are two fifths of a small T5, and
a few thousand examples have little to teach them.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

import torch
from torch import Tensor, nn

from gistful.datasets import Example
from gistful.generate import layouts
from gistful.generate.checkpoint import Checkpoint
from gistful.generate.decoder import Prompt, Settings
from gistful.networks import foreign
from gistful.networks.batches import Row, Tensors, ids
from gistful.networks.config import DERIVED
from gistful.networks.encoder_decoder import EncoderDecoder
from gistful.networks.generator import Generator, Output
from gistful.networks.layers import Embedding
from gistful.networks.stack import Stack
from gistful.networks.vocabulary import Vocabulary
from gistful.networks.writer import WriterConfig

_HEADLINE_WORDS = 15
_SIDES = ("encoder", "decoder")


@dataclass(frozen=True)
class Config(WriterConfig):
    vocabulary_size: int = field(default=0, metadata=DERIVED)
    dropout: float = 0.05
    window: int = 512


class Finetune(EncoderDecoder):
    defaults = Config()
    default_checkpoint = "google/flan-t5-small"
    batch_tokens = 1500

    def __init__(self, config: Config, folder: Path, headline: bool) -> None:
        self.checkpoint = Checkpoint(folder, headline)
        known, settings = self.checkpoint.config, self.checkpoint.settings
        vocabulary = Vocabulary(self.checkpoint.tokenizer, settings.start, settings.end)
        super().__init__(replace(config, window=min(config.window, settings.window)), vocabulary)
        self.folder = folder
        self.learning_rate = 5e-4 if known["model_type"] == "t5" else 3e-5
        self._layouts = {side: layouts.encoder_decoder(known, side) for side in _SIDES}
        weights = foreign.Weights(folder)
        vectors = weights.embeddings()
        tokens, size = vectors.shape
        with torch.device("meta"):  # nothing is worth initializing
            self.encoder = Stack(self._layouts["encoder"].shape, config.dropout)
            self.decoder = Stack(self._layouts["decoder"].shape, config.dropout, cross=True)
            self.embedding = Embedding(tokens, size, layouts.embedding_scale(known))
            self.head = Embedding(tokens, size) if "lm_head.weight" in weights else self.embedding
        for side, layout in self._layouts.items():
            weights.fill(self.get_submodule(side), layout)
        self.embedding.weight = nn.Parameter(vectors)
        if self.head is not self.embedding:
            self.head.weight = nn.Parameter(weights["lm_head.weight"])
        self.generator = Generator(tokens, bias=False)
        if "final_logits_bias" in weights:
            self.generator.bias = nn.Parameter(weights["final_logits_bias"].flatten())
        self._output_scale = layouts.output_scale(known)

    @classmethod
    def from_checkpoint(cls, config: Config, checkpoint: Path) -> Self:
        return cls(config, checkpoint, headline=config.words <= _HEADLINE_WORDS)

    def fixed(self) -> list[nn.Module]:
        return [self.embedding, self.head, self.generator]

    @property
    def settings(self) -> Settings:
        if not self.config.words:  # not trained here: the checkpoint knows best
            return self.checkpoint.settings
        return super().settings

    def count(self, texts: Sequence[str]) -> list[int]:
        return self.checkpoint.count(texts)

    def sources(self, examples: Sequence[Example]) -> list[Row]:
        prompts = [Prompt(" ".join(example.documents), example.query) for example in examples]
        return [{"source": ids(tokens)} for tokens in self.checkpoint.encode(prompts)]

    def decode(self, tokens: Tensor, memory: Tensors, state: Tensors) -> tuple[Output, Tensors]:
        output, state = super().decode(tokens, memory, state)
        return Output(output.features * self._output_scale), state

    def table(self) -> Tensor:
        return self.head.weight

    def facts(self) -> dict[str, object]:
        return {"prefix": self.checkpoint.prefix}

    def files(self, weights: Tensors) -> tuple[Tensors, dict[str, bytes]]:
        original = foreign.Weights(self.folder)
        for side, layout in self._layouts.items():
            stack = {name: weights[f"{side}.{name}"] for name in getattr(self, side).state_dict()}
            original.update(stack, layout)
        start = self.vocabulary.start
        generation = {
            "decoder_start_token_id": start[0],
            "forced_bos_token_id": start[1] if start[1:] else None,
            "eos_token_id": self.vocabulary.end,
            "pad_token_id": self.checkpoint.config.get("pad_token_id"),
            "max_length": self.config.max_tokens + len(start),
            "min_length": 0,
            "length_penalty": 1.0,
            "no_repeat_ngram_size": 0,
            "num_beams": self.config.beams,
        }
        config = self.checkpoint.config | {"task_specific_params": None}
        _, files = super().files({})
        files["config.json"] = json.dumps(config, indent=2).encode()
        files["generation_config.json"] = json.dumps(generation, indent=2).encode()
        return original.stored, files
