"""Networks that write a summary token by token."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from gistful.datasets import Example
from gistful.generate.beam import Bonus, beam_search
from gistful.generate.decoder import Settings
from gistful.networks.batches import PAD, Row, Tensors, ids
from gistful.networks.config import DERIVED, Config
from gistful.networks.decoding import TorchNetwork
from gistful.networks.generator import Generator, Output
from gistful.networks.layers import Dropout, Embedding
from gistful.networks.model import Loss, Model, source_of
from gistful.networks.vocabulary import Vocabulary


@dataclass(frozen=True)
class WriterConfig(Config):
    window: int = 400  # the most source tokens that are read
    beams: int = 4
    max_tokens: int = field(default=64, metadata=DERIVED)  # the most that are written


class Writer(Model):
    """An encoder and a decoder.

    `encode` gives a *memory*, with a row for each prompt, and the decoder's first *state*. In a
    search the state has a row for each beam, prompt by prompt, and the memory is never repeated.
    The same `decode` serves whole references in training and single tokens in a search.
    """

    embedding: Embedding
    generator: Generator

    @abstractmethod
    def encode(self, batch: Tensors) -> tuple[Tensors, Tensors]:
        """The memory and the first state."""

    @abstractmethod
    def decode(self, tokens: Tensor, memory: Tensors, state: Tensors) -> tuple[Output, Tensors]:
        """The output after each of `tokens` (rows, steps), and the state after the last."""

    def make_room(self, memory: Tensors, state: Tensors, steps: int) -> Tensors:
        """A state that can be fed so many tokens in all, one at a time, and keep its shape."""
        return state

    def table(self) -> Tensor:
        """The output layer's weights."""
        return self.generator.table(self.embedding.weight)

    def bonus(self, rows: Sequence[Row]) -> Bonus | None:
        """What beam search is to add to the scores for these sources."""
        return None

    def count(self, texts: Sequence[str]) -> list[int]:
        """How much of the window each text takes."""
        return [len(tokens) for tokens in self.vocabulary.encode(texts)]

    def sources(self, examples: Sequence[Example]) -> list[Row]:
        """What the encoder reads of each example."""
        encoded = self.vocabulary.encode(" ".join(example.documents) for example in examples)
        return [{"source": ids(tokens)} for tokens in encoded]

    def structured_source(self, example: Example) -> Row:
        """A source, with the number of each token's sentence and paragraph."""
        source = source_of(example)
        encoded = self.vocabulary.encode(source.texts)
        sentence = np.arange(len(encoded), dtype=np.int32).repeat([len(each) for each in encoded])
        paragraph = np.unique(source.paragraph[sentence], return_inverse=True)[1]
        tokens = ids([token for each in encoded for token in each])
        return {"source": tokens, "sentence": sentence, "paragraph": ids(paragraph)}

    @property
    def settings(self) -> Settings:
        return Settings(
            start=self.vocabulary.start,
            end=self.vocabulary.end,
            window=self.config.window,
            max_tokens=self.config.max_tokens,
            min_tokens=1,
            beams=self.config.beams,
            words=self.config.words,
        )

    def fit_length(self, sample: Sequence[Example]) -> None:
        super().fit_length(sample)
        references = self.vocabulary.encode(example.references[0] for example in sample)
        long = np.quantile([len(tokens) for tokens in references], 0.98)
        self.config = replace(self.config, max_tokens=int(1.25 * long) + 2)

    def adapt(self, sample: Sequence[Example]) -> None:
        references = self.vocabulary.encode(example.references[0] for example in sample)
        self.generator.adapt(references, self.vocabulary.start[0], self.vocabulary.end)

    def rows(self, examples: Sequence[Example]) -> list[Row]:
        references = self.vocabulary.encode(example.references[0] for example in examples)
        return [
            row | self.target([*tokens, self.vocabulary.end])
            for row, tokens in zip(self._windows(examples), references, strict=True)
        ]

    def target(self, tokens: Sequence[int]) -> Row:
        """Tokens to learn, each beside the one that the decoder is fed before it."""
        sequence = ids([*self.vocabulary.start, *tokens[: self.config.max_tokens]])
        return {"previous": sequence[:-1], "target": sequence[1:]}

    def is_cut(self, row: Row) -> bool:
        return len(row["source"]) >= self.config.window

    def teacher_forced(self, batch: Tensors) -> Output:
        return self.decode(batch["previous"], *self.encode(batch))[0]

    def log_likelihood(self, batch: Tensors) -> tuple[Tensor, Output]:
        """Of each target token, given the ones before it: (rows, steps)."""
        output = self.teacher_forced(batch)
        arguments = output, self.table(), batch["source"], batch["target"], self.among(batch)
        return self.generator.log_likelihood(*arguments), output

    def among(self, batch: Tensors) -> Tensor | None:
        """The classes that this batch's softmax is confined to, if any."""
        return None

    def loss(self, batch: Tensors) -> Loss:
        """A batch may weigh its tokens: `learned` in the objective, `reported` in the rest."""
        log_likelihood, output = self.log_likelihood(batch)
        present = (batch["target"] != PAD).float()
        learned, reported = present * batch.get("learned", 1), present * batch.get("reported", 1)
        cost = -log_likelihood if output.penalty is None else output.penalty - log_likelihood
        objective = (cost * learned).sum()
        return Loss(objective, -(log_likelihood * reported).sum(), reported.sum())

    def summarize(self, examples: Sequence[Example]) -> list[str]:
        decoder = self.serve().decoder(self._windows(examples))
        settings = replace(self.settings, beams=1, max_tokens=self.config.max_tokens)
        return [self.vocabulary.text(tokens) for tokens in beam_search(decoder, settings)]

    def serve(self) -> TorchNetwork:
        return self._network

    @cached_property
    def _network(self) -> TorchNetwork:
        return TorchNetwork(self)

    def _windows(self, examples: Sequence[Example]) -> list[Row]:
        """Sources cut to the window. The last token stays, since it may mark the end."""
        window = self.config.window
        return [
            {name: np.append(each[:-1][: window - 1], each[-1:]) for name, each in row.items()}
            for row in self.sources(examples)
        ]


class Recurrent(Writer):
    """A writer whose decoder has to take one step at a time."""

    def __init__(self, config: WriterConfig, vocabulary: Vocabulary, embedding_size: int) -> None:
        super().__init__(config, vocabulary)
        self.embedding = Embedding(len(vocabulary), embedding_size)
        self.dropout = Dropout(config.dropout)

    @abstractmethod
    def step(self, vectors: Tensor, memory: Tensors, state: Tensors) -> tuple[Tensors, Tensors]:
        """From the previous tokens' vectors: what `emit` needs of this step, and the next state."""

    @abstractmethod
    def emit(self, steps: Tensors) -> Output:
        """The work that no later step depends on, done for all steps at once."""

    def embed(self, tokens: Tensor) -> Tensor:
        vectors: Tensor = self.dropout(self.embedding(tokens))
        return vectors

    def decode(self, tokens: Tensor, memory: Tensors, state: Tensors) -> tuple[Output, Tensors]:
        steps = []
        for vectors in self.embed(tokens).unbind(1):
            step, state = self.step(vectors, memory, state)
            steps.append(step)
        stacked = {name: torch.stack([step[name] for step in steps], 1) for name in steps[0]}
        return self.emit(stacked), state
