"""Query-based summarization with diversity-driven attention (Nema et al., 2017).

The decoder attends to the query, and with what it finds there to the document. A diversity cell,
the paper's SD2, then takes from each context a gated share of its likeness to the one before.

Departure: the embeddings are learned from the data rather than starting as GloVe's.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from gistful.datasets import Example
from gistful.networks.batches import PAD, Row, Tensors, ids
from gistful.networks.generator import Generator, Output
from gistful.networks.layers import AdditiveAttention, Cell, RecurrentEncoder, padding_bias, read
from gistful.networks.vocabulary import Vocabulary
from gistful.networks.writer import Recurrent, WriterConfig


@dataclass(frozen=True)
class Config(WriterConfig):
    embedding_size: int = 128
    hidden_size: int = 200
    diversity: bool = True


class DiversityCell(nn.Module):
    """An LSTM over contexts, whose output comes from the part of its cell state that is new."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.gates = nn.Linear(2 * size, 5 * size)

    def forward(self, context: Tensor, before: Tensor, cell: Tensor) -> tuple[Tensor, Tensor]:
        gates, candidate = self.gates(torch.cat([context, before], -1)).split(4 * cell.shape[1], -1)
        admit, keep, show, differ = gates.sigmoid().chunk(4, -1)
        new = admit * candidate.tanh() + keep * cell
        overlap = (new * cell).sum(-1, keepdim=True) / (cell.square().sum(-1, keepdim=True) + 1e-4)
        return show * (new - differ * overlap * cell).tanh(), new


class QueryAttention(Recurrent):
    defaults = Config()

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary, config.embedding_size)
        embedding, hidden = config.embedding_size, config.hidden_size
        self.encoder = RecurrentEncoder("gru", embedding, hidden)
        self.query_encoder = RecurrentEncoder("gru", embedding, hidden)
        self.cell = Cell("gru", embedding + hidden, hidden)
        self.query_attention = AdditiveAttention(hidden, hidden, hidden)
        self.attention = AdditiveAttention(hidden, 2 * hidden, hidden)
        self.diversity = DiversityCell(hidden) if config.diversity else None
        self.project = nn.Linear(2 * hidden, embedding)
        self.generator = Generator(len(vocabulary))

    def sources(self, examples: Sequence[Example]) -> list[Row]:
        queries = self.vocabulary.encode(example.query or "" for example in examples)
        return [
            row | {"query": ids([*query, self.vocabulary.end])}
            for row, query in zip(super().sources(examples), queries, strict=True)
        ]

    def encode(self, batch: Tensors) -> tuple[Tensors, Tensors]:
        source, query = batch["source"], batch["query"]
        states, final = self.encoder(self.embed(source), source != PAD)
        asked, _ = self.query_encoder(self.embed(query), query != PAD)
        memory = {
            "values": states,
            "keys": self.attention.keys(states),
            "bias": padding_bias(source, states),
            "query_values": asked,
            "query_keys": self.query_attention.keys(asked),
            "query_bias": padding_bias(query, asked),
        }
        nothing = torch.zeros_like(final)
        return memory, {"carry": final, "context": nothing, "diverse": nothing}

    def step(self, vectors: Tensor, memory: Tensors, state: Tensors) -> tuple[Tensors, Tensors]:
        hidden, carry = self.cell(torch.cat([vectors, state["context"]], -1), state["carry"])
        scores = self.query_attention(hidden, memory["query_keys"], memory["query_bias"])
        asked = read(scores.softmax(-1), memory["query_values"])
        scores = self.attention(torch.cat([hidden, asked], -1), memory["keys"], memory["bias"])
        attention = scores.softmax(-1)
        context, diverse = read(attention, memory["values"]), state["diverse"]
        if self.diversity:
            context, diverse = self.diversity(context, state["context"], diverse)
        step = {"hidden": hidden, "context": context, "attention": attention}
        return step, {"carry": carry, "context": context, "diverse": diverse}

    def emit(self, steps: Tensors) -> Output:
        both = torch.cat([steps["hidden"], steps["context"]], -1)
        return Output(self.project(self.dropout(both)), steps["attention"])
