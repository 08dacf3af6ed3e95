"""What the trainer needs from a network."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

import torch
from torch import Tensor, nn

from gistful.datasets import Example
from gistful.document import Document
from gistful.errors import GistfulError
from gistful.networks.batches import Row, Tensors
from gistful.networks.config import Config
from gistful.networks.vocabulary import Vocabulary
from gistful.text import Source, count_words

if TYPE_CHECKING:
    from gistful.extract.ranker import Ranker
    from gistful.generate.decoder import Network


def source_of(example: Example) -> Source:
    return Source([Document(text) for text in example.documents])


def _usual_words(sample: Sequence[Example]) -> int:
    return max(1, round(median(count_words(example.references[0]) for example in sample)))


class Loss(NamedTuple):
    """Sums over a batch."""

    objective: Tensor  # what training minimizes
    surprise: Tensor  # the references' negative log likelihood, which is what is reported
    predictions: Tensor  # how many tokens or sentences that covers


class Model(nn.Module, ABC):
    """A network with its settings and its vocabulary."""

    defaults: ClassVar[Config]
    default_checkpoint: ClassVar[str | None] = None  # what it starts from unless told otherwise
    learning_rate = 2e-3  # for AdamW
    batch_tokens: ClassVar[int] = 6000  # the source tokens in a batch of the default size

    def __init__(self, config: Any, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.config = config
        self.vocabulary = vocabulary

    @classmethod
    def new(cls, config: Any, sample: Sequence[Example], checkpoint: Path | None = None) -> Self:
        """An untrained network for data like the sample, perhaps on pre-trained weights."""
        config = replace(config, words=_usual_words(sample))
        if checkpoint:
            model = cls.from_checkpoint(config, checkpoint)
        else:
            texts = (text for each in sample for text in (*each.documents, *each.references))
            model = cls(config, Vocabulary.learn(texts, config.vocabulary_size))
        model.fit_length(sample)
        model.adapt(sample)
        return model

    @classmethod
    def from_checkpoint(cls, config: Any, checkpoint: Path) -> Self:
        raise GistfulError("This network starts from no pre-trained checkpoint. Leave out --model.")

    def fit_length(self, sample: Sequence[Example]) -> None:
        """Take the length of summaries from the references. No weight depends on it."""
        self.config = replace(self.config, words=_usual_words(sample))

    def adapt(self, sample: Sequence[Example]) -> None:
        """Settle whatever else is counted from the training data rather than learned."""

    def fixed(self) -> list[nn.Module]:
        """The parts that training leaves as they are."""
        return []

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    @abstractmethod
    def rows(self, examples: Sequence[Example]) -> list[Row]:
        """Examples, each with its first reference, as they are learned from."""

    @abstractmethod
    def is_cut(self, row: Row) -> bool:
        """Whether a row holds only the beginning of its document."""

    @abstractmethod
    def loss(self, batch: Tensors) -> Loss:
        """It waits on no tensor's value and shapes nothing by one, so a CUDA graph can hold it."""

    @abstractmethod
    def summarize(self, examples: Sequence[Example]) -> list[str]:
        """The network's own summaries, to judge it by while it learns."""

    @abstractmethod
    def serve(self) -> "Network | Ranker":
        """The network as the pipeline uses it."""

    def facts(self) -> dict[str, object]:
        """What gistful.json says beside the settings."""
        return {}

    def files(self, weights: Tensors) -> tuple[Tensors, dict[str, bytes]]:
        """What its folder holds: weights under their stored names, and other files."""
        return weights, {"tokenizer.json": self.vocabulary.tokenizer.to_str().encode()}
