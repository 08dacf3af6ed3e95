"""The pointer-generator network with coverage (See et al., 2017). Equation numbers are the paper's.

With `copy` and `coverage` off it is the paper's baseline, on any `cell`, in one direction or two.

Departures: tokens are subwords, so the extended vocabulary is the tokenizer's and the generator's
is a shortlist of it; coverage is learned from the start, at a lower weight; as in the authors'
code, the decoder is fed its last context vector.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from gistful.networks.batches import PAD, Tensors
from gistful.networks.generator import Generator, Output
from gistful.networks.layers import (
    AdditiveAttention,
    Cell,
    Kind,
    RecurrentEncoder,
    padding_bias,
    read,
)
from gistful.networks.vocabulary import Vocabulary
from gistful.networks.writer import Recurrent, WriterConfig


@dataclass(frozen=True)
class Config(WriterConfig):
    vocabulary_size: int = 16000
    embedding_size: int = 128
    hidden_size: int = 256
    attention_size: int = 128
    cell: Kind = "lstm"
    bidirectional: bool = True
    copy: bool = True
    shortlist: int = 4000  # how many tokens can be generated, if the others can be copied
    coverage: bool = True
    coverage_weight: float = 0.2  # lambda in equation 13


class PointerGenerator(Recurrent):
    defaults = Config()
    learning_rate = 3e-3

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary, config.embedding_size)
        embedding, hidden = config.embedding_size, config.hidden_size
        self.encoder = RecurrentEncoder(config.cell, embedding, hidden, config.bidirectional)
        self.cell = Cell(config.cell, embedding + hidden, hidden)
        self.bridge = nn.Linear(hidden, self.cell.carried)
        self.attention = AdditiveAttention(hidden, hidden, config.attention_size, config.coverage)
        self.project = nn.Linear(2 * hidden, embedding)
        self.switch = nn.Linear(2 * hidden + embedding, 1) if config.copy else None
        self.generator = Generator(len(vocabulary), config.shortlist if config.copy else None)

    def encode(self, batch: Tensors) -> tuple[Tensors, Tensors]:
        source = batch["source"]
        return self.remember(batch, *self.encoder(self.embed(source), source != PAD))

    def remember(self, batch: Tensors, states: Tensor, final: Tensor) -> tuple[Tensors, Tensors]:
        """The memory and first state, from the states to attend to and one for the whole."""
        bias = padding_bias(batch["source"], states)
        memory = {"values": states, "keys": self.attention.keys(states), "bias": bias}
        state = {"carry": self.bridge(final).tanh(), "context": torch.zeros_like(final)}
        if self.config.coverage:
            state["coverage"] = torch.zeros_like(bias)
        return memory, state

    def attend(self, hidden: Tensor, memory: Tensors, state: Tensors) -> Tensor:
        """Equations 11 and 2."""
        scores = self.attention(hidden, memory["keys"], memory["bias"], state.get("coverage"))
        return scores.softmax(-1)

    def step(self, vectors: Tensor, memory: Tensors, state: Tensors) -> tuple[Tensors, Tensors]:
        hidden, carry = self.cell(torch.cat([vectors, state["context"]], -1), state["carry"])
        attention = self.attend(hidden, memory, state)
        context = read(attention, memory["values"])  # equation 3
        step = {"vectors": vectors, "hidden": hidden, "context": context, "attention": attention}
        following = {"carry": carry, "context": context}
        if self.config.coverage:
            step["coverage"] = state["coverage"]
            following["coverage"] = state["coverage"] + attention  # equation 10
        return step, following

    def emit(self, steps: Tensors) -> Output:
        both = torch.cat([steps["hidden"], steps["context"]], -1)
        switch = penalty = None
        if self.switch:  # equation 8
            switch = self.switch(torch.cat([both, steps["vectors"]], -1)).squeeze(-1)
        if self.config.coverage and self.training:  # equation 12
            again = torch.minimum(steps["attention"], steps["coverage"]).sum(-1).float()
            penalty = self.config.coverage_weight * again
        return Output(self.project(self.dropout(both)), steps["attention"], switch, penalty)
