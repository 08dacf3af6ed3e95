"""Intra-attention with self-critical training (Paulus et al., 2017). Equation numbers are the
paper's; training/self_critical.py has equations 15 and 16.

Departures: the embeddings are not GloVe's; the switch is summed over rather than supervised; the
reward counts for less, and begins at step `reinforce_after` rather than in a second run.
"""

from dataclasses import dataclass, replace

import torch
from torch import Tensor, nn

from gistful.generate.decoder import Settings
from gistful.networks.batches import PAD, Tensors
from gistful.networks.generator import Generator, Output
from gistful.networks.layers import NEVER, Cell, RecurrentEncoder, match, padding_bias, read
from gistful.networks.vocabulary import Vocabulary
from gistful.networks.writer import Recurrent, WriterConfig


@dataclass(frozen=True)
class Config(WriterConfig):
    vocabulary_size: int = 16000
    embedding_size: int = 128
    hidden_size: int = 256
    shortlist: int = 4000  # how many tokens can be generated; the others have to be copied
    beams: int = 5
    reinforce_after: int = 2000  # steps of maximum likelihood alone
    reward_weight: float = 0.9  # gamma in equation 16

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require(self.reward_weight <= 1, "reward_weight must be at most 1")


class IntraAttention(Recurrent):
    defaults = Config()
    learning_rate = 3e-3

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary, config.embedding_size)
        embedding, hidden = config.embedding_size, config.hidden_size
        self.encoder = RecurrentEncoder("lstm", embedding, hidden)
        self.cell = Cell("lstm", embedding, hidden)
        self.source_keys = nn.Linear(hidden, hidden, bias=False)
        self.past_query = nn.Linear(hidden, hidden, bias=False)
        self.project = nn.Linear(3 * hidden, embedding)
        self.switch = nn.Linear(3 * hidden, 1)
        self.generator = Generator(len(vocabulary), config.shortlist)

    @property
    def settings(self) -> Settings:
        return replace(super().settings, no_repeat=3)  # section 2.5

    def encode(self, batch: Tensors) -> tuple[Tensors, Tensors]:
        source = batch["source"]
        states, final = self.encoder(self.embed(source), source != PAD)
        bias = padding_bias(source, states)
        state = {
            "carry": torch.cat([final, torch.zeros_like(final)], -1),
            "spent": torch.zeros_like(bias, dtype=torch.float32),  # log of equation 3's divisor
            "past": final.new_zeros(len(final), self.config.max_tokens, final.shape[1]),
            "place": torch.zeros_like(source[:, :1]),
        }
        return {"keys": self.source_keys(states), "values": states, "bias": bias}, state

    def step(self, vectors: Tensor, memory: Tensors, state: Tensors) -> tuple[Tensors, Tensors]:
        hidden, carry = self.cell(vectors, state["carry"])
        place, past = state["place"], state["past"]

        # Equations 2 to 5: a token that has scored highly before counts for less.
        scores = match(hidden, memory["keys"]).float()
        spent = torch.where(place > 0, torch.logaddexp(state["spent"], scores), scores)
        bias = memory["bias"].repeat_interleave(len(hidden) // len(memory["bias"]), 0)
        attention = (scores - state["spent"] + bias).softmax(-1).to(hidden.dtype)

        # Equations 6 to 8: the decoder attends to its own past states, which start as zeros.
        places = torch.arange(past.shape[1], device=past.device)
        looks = match(self.past_query(hidden), past, (places >= place).to(past.dtype) * NEVER)
        contexts = read(attention, memory["values"]), read(looks.softmax(-1), past)

        past = torch.where((places == place)[..., None], hidden[:, None], past)
        step = {"features": torch.cat([hidden, *contexts], -1), "attention": attention}
        return step, {"carry": carry, "spent": spent, "past": past, "place": place + 1}

    def emit(self, steps: Tensors) -> Output:
        """Equations 9 to 13."""
        features, switch = steps["features"], self.switch(steps["features"]).squeeze(-1)
        return Output(self.project(self.dropout(features)), steps["attention"], switch)
