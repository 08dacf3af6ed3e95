"""Summarization at the paragraph level (Tchouya'a Ngoko and Kabaso).

A 256-wide pointer-generator on T5's tokenizer and embeddings, with a bridge to the decoder and a
length-normalized beam of 5. The paper leaves the rest open. Here, T5's embeddings are narrowed to
their principal components; a paragraph's vector is a layer on the mean of its tokens' vectors,
so a new paragraph needs none of Doc2vec's training; and the "reference mechanism" is that of Tan
et al. (2017).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import torch
from torch import nn

from gistful.datasets import Example
from gistful.errors import GistfulError
from gistful.generate.beam import Bonus
from gistful.generate.checkpoint import Checkpoint
from gistful.generate.decoder import Step
from gistful.networks import pointer_generator
from gistful.networks.batches import PAD, Row, Tensors
from gistful.networks.foreign import Weights
from gistful.networks.layers import Embedding
from gistful.networks.vocabulary import Vocabulary


@dataclass(frozen=True)
class Config(pointer_generator.Config):
    embedding_size: int = 256
    beams: int = 5
    coverage: bool = False
    reference_weight: float = 3.0


class Paragraph(pointer_generator.PointerGenerator):
    defaults = Config()
    default_checkpoint = "google-t5/t5-small"

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary)
        self.paragraph = nn.Linear(config.embedding_size, config.embedding_size)

    @classmethod
    def from_checkpoint(cls, config: Config, checkpoint: Path) -> Self:
        known = Checkpoint(checkpoint)
        vocabulary = Vocabulary(known.tokenizer, known.settings.start[:1], known.settings.end)
        vectors = Weights(checkpoint).embeddings()[: len(vocabulary)]
        if config.embedding_size > vectors.shape[1]:
            raise GistfulError(
                f"{checkpoint} allows an embedding_size of {vectors.shape[1]} at most."
            )
        model = cls(config, vocabulary)
        _narrow(vectors, model.embedding)
        return model

    def sources(self, examples: Sequence[Example]) -> list[Row]:
        return [self.structured_source(example) for example in examples]

    def encode(self, batch: Tensors) -> tuple[Tensors, Tensors]:
        vectors, paragraph = self.embed(batch["source"]), batch["paragraph"]
        together = (paragraph[:, :, None] == paragraph[:, None]).to(vectors.dtype)
        means = together @ vectors / together.sum(-1, keepdim=True)  # each token's paragraph's
        vectors = vectors + self.paragraph(means).tanh()
        return self.remember(batch, *self.encoder(vectors, batch["source"] != PAD))

    def bonus(self, rows: Sequence[Row]) -> Bonus:
        return ReferenceBonus(rows, self.config.reference_weight)


@torch.no_grad()
def _narrow(vectors: torch.Tensor, embedding: Embedding) -> None:
    """Fill an embedding with the leading principal components, at unit length."""
    vectors = nn.functional.normalize(vectors - vectors.mean(0))
    _, axes = torch.linalg.eigh(vectors.T @ vectors)
    leading = vectors @ axes[:, -embedding.weight.shape[1] :]
    embedding.weight.copy_(nn.functional.normalize(leading))


class ReferenceBonus:
    """Rewards a token by the share that it adds of the most attended sentence's bigrams."""

    def __init__(self, rows: Sequence[Row], weight: float) -> None:
        self._weight = weight
        width = max(len(row["source"]) for row in rows)
        self._tokens, self._sentences = np.full((2, len(rows), width), PAD)
        for number, row in enumerate(rows):
            self._tokens[number, : len(row["source"])] = row["source"]
            self._sentences[number, : len(row["source"])] = row["sentence"]

    def __call__(self, prompts: np.ndarray, written: np.ndarray, step: Step) -> np.ndarray:
        assert step.attention is not None
        tokens, sentences = self._tokens[prompts], self._sentences[prompts]
        rows = np.arange(len(prompts))[:, None]
        attended = np.zeros((len(prompts), self._sentences.max() + 2))
        np.add.at(attended, (rows, sentences), step.attention[:, : tokens.shape[1]])
        inside = sentences == attended.argmax(1)[:, None]
        bigrams = inside[:, :-1] & inside[:, 1:]
        last = written[:, -1:] if written.size else np.full_like(rows, PAD)

        def follows(sequence: np.ndarray, where: np.ndarray | bool = True) -> np.ndarray:
            followers = np.where((sequence[:, :-1] == last) & where, sequence[:, 1:], PAD)
            return (step.tokens[:, :, None] == followers[:, None]).any(-1)

        adds = follows(tokens, bigrams) & ~follows(written)
        return self._weight * adds / np.maximum(bigrams.sum(1, keepdims=True), 1)
