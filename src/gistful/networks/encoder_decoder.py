"""A writer made of two Transformer stacks."""

import torch
from torch import Tensor

from gistful.networks.batches import Tensors
from gistful.networks.generator import Output
from gistful.networks.stack import Stack
from gistful.networks.writer import Writer


class EncoderDecoder(Writer):
    encoder: Stack
    decoder: Stack

    def read_source(self, source: Tensor) -> Tensor:
        return self.encoder.encode(self.embedding(source), source)

    def encode(self, batch: Tensors) -> tuple[Tensors, Tensors]:
        source = batch["source"]
        memory = self.decoder.remember(self.read_source(source), source)
        return memory, {"place": torch.zeros_like(source[:, 0])}

    def decode(self, tokens: Tensor, memory: Tensors, state: Tensors) -> tuple[Output, Tensors]:
        states, state = self.decoder.decode(self.embedding(tokens), memory, state)
        return Output(states), state

    def make_room(self, memory: Tensors, state: Tensors, steps: int) -> Tensors:
        return self.decoder.make_room(state, steps)
