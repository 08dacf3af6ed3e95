"""Attention-based summarization (Rush et al., 2015): a feed-forward language model on the last few
tokens, with a bag-of-words, convolutional or attention encoder. Section numbers are the paper's.

Departures: there is no extractive tuning (ABS+), and the convolutional encoder pools only once,
after its last layer.
"""

from dataclasses import dataclass
from typing import Literal

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from gistful.networks.batches import PAD, Tensors
from gistful.networks.generator import Generator, Output
from gistful.networks.layers import Convolution, Dropout, Embedding, by_prompt, mean, padding_bias
from gistful.networks.vocabulary import Vocabulary
from gistful.networks.writer import Writer, WriterConfig


@dataclass(frozen=True)
class Config(WriterConfig):
    encoder: Literal["attention", "convolution", "bag-of-words"] = "attention"
    embedding_size: int = 200  # D
    hidden_size: int = 400  # H
    context: int = 5  # C: the tokens that the language model sees
    layers: int = 3  # L, of the convolutional encoder
    reach: int = 2  # Q: tokens to either side in smoothing and convolution


class Abs(Writer):
    defaults = Config()

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary)
        size = config.embedding_size
        self.embedding = Embedding(len(vocabulary), size)
        self.dropout = Dropout(config.dropout)
        self.hidden = nn.Linear(config.context * size, config.hidden_size)  # U
        self.project = nn.Linear(config.hidden_size + size, size)  # V and W
        self.generator = Generator(len(vocabulary))
        if config.encoder == "attention":
            self.align = nn.Linear(config.context * size, size, bias=False)  # P
        if config.encoder == "convolution":
            self.layers = nn.ModuleList(
                Convolution(size, config.reach) for _ in range(config.layers)
            )

    def encode(self, batch: Tensors) -> tuple[Tensors, Tensors]:
        """Section 3.2."""
        source, reach = batch["source"], self.config.reach
        mask = source != PAD
        vectors = self.dropout(self.embedding(source)) * mask[..., None]
        bias = padding_bias(source, vectors)
        state = {
            "recent": source.new_full((len(source), self.config.context), self.vocabulary.start[0])
        }
        if self.config.encoder == "bag-of-words":
            return {"whole": mean(vectors, mask)}, state
        if self.config.encoder == "convolution":
            for layer in self.layers:
                vectors = layer(vectors, mask).tanh()
            return {"whole": (vectors + bias[..., None]).amax(1)}, state
        smooth = F.avg_pool1d(vectors.mT, 2 * reach + 1, stride=1, padding=reach).mT
        keys = vectors * self.config.embedding_size**-0.5
        return {"keys": keys, "values": smooth.contiguous(), "bias": bias}, state

    def decode(self, tokens: Tensor, memory: Tensors, state: Tensors) -> tuple[Output, Tensors]:
        """Section 3.1."""
        size = self.config.context
        history = torch.cat([state["recent"][:, 1:], tokens], 1)
        context = self.dropout(self.embedding(history.unfold(1, size, 1))).flatten(2)
        attention = None
        if "whole" in memory:
            whole = memory["whole"].repeat_interleave(len(tokens) // len(memory["whole"]), 0)
            encoded = whole[:, None].expand(*tokens.shape, -1)
        else:
            queries = by_prompt(self.align(context), len(memory["keys"]))
            attention = (queries @ memory["keys"].mT + memory["bias"][:, None]).softmax(-1)
            encoded = (attention @ memory["values"]).view(*tokens.shape, -1)
            attention = attention.view(*tokens.shape, -1)
        both = torch.cat([self.hidden(context).tanh(), encoded], -1)
        return Output(self.project(self.dropout(both)), attention), {"recent": history[:, -size:]}
