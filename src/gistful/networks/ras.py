"""The recurrent attentive summarizer (Chopra et al., 2016): a convolutional attentive encoder and
an Elman (`cell=rnn`) or LSTM decoder.

Departure: the Elman cell's nonlinearity is tanh rather than the sigmoid.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from gistful.networks.batches import PAD, Tensors
from gistful.networks.generator import Generator, Output
from gistful.networks.layers import Cell, Convolution, Embedding, Kind, match, padding_bias, read
from gistful.networks.vocabulary import Vocabulary
from gistful.networks.writer import Recurrent, WriterConfig


@dataclass(frozen=True)
class Config(WriterConfig):
    size: int = 256
    cell: Kind = "lstm"
    reach: int = 2  # tokens to either side in the convolution


class Ras(Recurrent):
    defaults = Config()

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary, config.size)
        self.positions = Embedding(config.window, config.size, scale=1)
        self.convolution = Convolution(config.size, config.reach)
        self.cell = Cell(config.cell, 2 * config.size, config.size)
        self.first = nn.Parameter(torch.zeros(self.cell.carried))
        self.project = nn.Linear(2 * config.size, config.size)
        self.generator = Generator(len(vocabulary))

    def encode(self, batch: Tensors) -> tuple[Tensors, Tensors]:
        """Tokens are attended to by their surroundings, and read as themselves."""
        source = batch["source"]
        vectors = self.embed(source)
        places = torch.arange(source.shape[1], device=source.device)
        placed = vectors + self.positions(places.clamp(max=self.config.window - 1))
        keys = self.convolution(placed, source != PAD)
        memory = {"keys": keys, "values": vectors, "bias": padding_bias(source, keys)}
        return memory, {"carry": self.first.repeat(len(source), 1)}

    def step(self, vectors: Tensor, memory: Tensors, state: Tensors) -> tuple[Tensors, Tensors]:
        before = state["carry"][:, : self.config.size]
        attention = match(before, memory["keys"], memory["bias"]).softmax(-1)
        context = read(attention, memory["values"])
        hidden, carry = self.cell(torch.cat([vectors, context], -1), state["carry"])
        return {"hidden": hidden, "context": context, "attention": attention}, {"carry": carry}

    def emit(self, steps: Tensors) -> Output:
        both = torch.cat([steps["hidden"], steps["context"]], -1)
        return Output(self.project(self.dropout(both)), steps["attention"])
