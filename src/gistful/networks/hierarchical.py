"""Hierarchical attention (Nallapati et al., 2016): a feature-rich bidirectional GRU, attention to
words and to sentences, the large-vocabulary trick, and a switch that points.

Departures: a token's shape (capital, digit, inside of a word) stands in for tags of part of speech
and named entity, which would need a tagger; the switch is summed over rather than supervised.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from gistful.datasets import Example
from gistful.networks import pointer_generator
from gistful.networks.batches import PAD, Row, Tensors
from gistful.networks.layers import (
    AdditiveAttention,
    Embedding,
    Kind,
    RecurrentEncoder,
    by_prompt,
    padding_bias,
)
from gistful.networks.vocabulary import Vocabulary

_BINS = 8


@dataclass(frozen=True)
class Config(pointer_generator.Config):
    cell: Kind = "gru"
    coverage: bool = False
    shortlist: int = 8000
    batch_vocabulary: int = 3000  # the classes in a training batch's softmax
    sentences: int = 32  # any further sentences count as part of the last


class Hierarchical(pointer_generator.PointerGenerator):
    defaults = Config()
    features: Tensor  # (2, tokens): each token's shape, and the bin of its IDF

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary)
        hidden = config.hidden_size
        self.register_buffer("features", torch.zeros(2, len(vocabulary), dtype=torch.long))
        self.enrich = nn.Linear(3 * _BINS, config.embedding_size)
        self.sentence_encoder = RecurrentEncoder(config.cell, hidden, hidden)
        self.positions = Embedding(config.sentences, hidden, scale=1)
        self.sentence_attention = AdditiveAttention(hidden, hidden, config.attention_size)

    def adapt(self, sample: Sequence[Example]) -> None:
        super().adapt(sample)
        documents = np.ones(len(self.vocabulary))
        for tokens in self.vocabulary.encode(" ".join(each.documents) for each in sample[:5000]):
            documents[tokens] += 1
        rarity = 1 - np.log(documents) / np.log(documents.max() + 1)
        pieces = self.vocabulary.tokenizer.decode_batch([[n] for n in range(len(documents))])
        shapes = [
            piece.startswith(" ") + 2 * piece.strip().istitle() + 4 * piece.strip().isalpha()
            for piece in pieces
        ]
        self.features.copy_(torch.tensor(np.stack([shapes, rarity * (_BINS - 1)])))

    def sources(self, examples: Sequence[Example]) -> list[Row]:
        return [self.structured_source(example) for example in examples]

    def encode(self, batch: Tensors) -> tuple[Tensors, Tensors]:
        source, count = batch["source"], self.config.sentences
        frequency = (source[:, :, None] == source[:, None]).sum(-1).clamp(max=_BINS - 1)
        bins = torch.stack([*self.features[:, source.clamp(min=0)], frequency], -1)
        vectors = self.embed(source)
        one_hot = bins[..., None] == torch.arange(_BINS, device=source.device)
        vectors = vectors + self.enrich(one_hot.flatten(2).to(vectors.dtype))
        states, final = self.encoder(vectors, source != PAD)
        memory, state = self.remember(batch, states, final)

        numbers = torch.arange(min(count, source.shape[1]), device=source.device)
        sentence = batch["sentence"].clamp(max=count - 1)
        holds = (sentence[:, None] == numbers[:, None]).to(states.dtype)  # (batch, sentence, token)
        sizes = holds.sum(-1, keepdim=True)
        present = numbers <= sentence.amax(1, keepdim=True)
        sentences, _ = self.sentence_encoder(holds @ states / sizes.clamp(min=1), present)
        keys = self.sentence_attention.keys(sentences + self.positions(numbers))
        bias = padding_bias(torch.where(present, 0, PAD), keys)
        return memory | {"sentence_keys": keys, "sentence_bias": bias, "holds": holds}, state

    def attend(self, hidden: Tensor, memory: Tensors, state: Tensors) -> Tensor:
        """A word's attention times its sentence's, renormalized: a softmax of summed scores."""
        words = self.attention(hidden, memory["keys"], memory["bias"], state.get("coverage"))
        sentences = self.sentence_attention(
            hidden, memory["sentence_keys"], memory["sentence_bias"]
        )
        spread = by_prompt(sentences, len(memory["holds"])) @ memory["holds"]
        return (words + spread.flatten(0, 1)).softmax(-1)

    def among(self, batch: Tensors) -> Tensor | None:
        """The large-vocabulary trick: the batch's own tokens, and then the commonest."""
        if not self.training or self.generator.shortlist is None:
            return None
        classes, count = self.generator.classes, len(self.generator.shortlist)
        claim = -torch.arange(count, device=classes.device) / count
        for name, weight in ("source", 1), ("target", 2):
            claim = claim.index_fill(0, classes[batch[name].clamp(min=0)].flatten(), weight)
        size = max(self.config.batch_vocabulary, batch["target"].numel())
        return claim.topk(min(size, count)).indices.sort().values
