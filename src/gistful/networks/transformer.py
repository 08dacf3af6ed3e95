"""The multi-head encoder-decoder (Vaswani et al., 2017) that Vikas et al. (2023) use for headlines.

It is trained from scratch, or on a BERT or RoBERTa encoder, whose tokenizer it then writes with.

Departures: layers normalize their input rather than their output, which trains without a long
warm-up; a pre-trained encoder is kept as it is, and only the decoder learns.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from torch import Tensor, nn

from gistful.datasets import Example
from gistful.errors import GistfulError
from gistful.generate.checkpoint import load_tokenizer, read_json
from gistful.generate.layouts import Shape, bert
from gistful.networks import foreign
from gistful.networks.batches import Row, ids
from gistful.networks.config import DERIVED
from gistful.networks.encoder_decoder import EncoderDecoder
from gistful.networks.generator import Generator
from gistful.networks.layers import Embedding
from gistful.networks.stack import Stack
from gistful.networks.vocabulary import Vocabulary
from gistful.networks.writer import WriterConfig


@dataclass(frozen=True)
class Config(WriterConfig):
    vocabulary_size: int = 4000
    dropout: float = 0.1
    size: int = 256
    heads: int = 4
    feed_forward: int = 512
    layers: int = 2
    pretrained: dict[str, Any] | None = field(default=None, metadata=DERIVED)  # an encoder's shape

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require(self.size % self.heads == 0, "size must be a multiple of heads")


class Transformer(EncoderDecoder):
    defaults = Config()
    learning_rate = 1.5e-3

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary)
        shape = Shape(config.size, config.heads, config.feed_forward, config.layers)
        self.embedding = Embedding(len(vocabulary), config.size)
        self.decoder = Stack(shape, config.dropout, cross=True)
        self.generator = Generator(len(vocabulary))
        if config.pretrained:
            self.encoder = Stack(Shape(**config.pretrained), dropout=0)
            self.source_embedding = Embedding(len(vocabulary), self.encoder.shape.size, scale=1)
            self.narrow = nn.Linear(self.encoder.shape.size, config.size)
        else:
            self.encoder = Stack(shape, config.dropout)

    @classmethod
    def from_checkpoint(cls, config: Config, checkpoint: Path) -> Self:
        known = read_json(checkpoint / "config.json")
        if known.get("model_type") not in ("bert", "roberta", "xlm-roberta"):
            raise GistfulError(f"{checkpoint} is not a BERT or RoBERTa checkpoint. Name one.")
        layout = bert(known)
        shape = layout.shape
        tokenizer, weights = load_tokenizer(checkpoint), foreign.Weights(checkpoint)
        start, end = tokenizer.encode("").ids
        window = min(config.window, shape.places - shape.first_place - 2)
        config = replace(config, pretrained=asdict(shape), window=window)
        model = cls(config, Vocabulary(tokenizer, (start,), end))
        weights.fill(model.encoder, layout)
        vectors = weights.embeddings()[: len(model.vocabulary)]
        first_type = weights["embeddings.token_type_embeddings.weight"][0]
        model.source_embedding.weight.data = vectors + first_type
        return model

    def fixed(self) -> list[nn.Module]:
        return [self.encoder, self.source_embedding] if self.config.pretrained else []

    def sources(self, examples: Sequence[Example]) -> list[Row]:
        texts = (" ".join(example.documents) for example in examples)
        return [{"source": ids(tokens)} for tokens in self.vocabulary.encode(texts, special=True)]

    def read_source(self, source: Tensor) -> Tensor:
        if not self.config.pretrained:
            return super().read_source(source)
        return self.narrow(self.encoder.encode(self.source_embedding(source), source))
