"""The Transformer language model of Subramanian et al. (2019), new or from a GPT-2 checkpoint.

It learns on a document's introduction, an extract, its abstract and the rest, in that order, and
summarizes by writing on from the first two. The extract comes from our `ranker`, from the `oracle`
(where there is no reference, from the ranker), from a trained extractor's folder, or is `none`.

Departures: the introduction is as much of the opening as fits beside the extract; the rest is
learned only as far as one context reaches; search is by beam rather than by sampling.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor

from gistful.datasets import Example
from gistful.document import MAX_CHARACTERS
from gistful.errors import GistfulError
from gistful.extract import learned
from gistful.extract.oracle import Oracle
from gistful.extract.ranker import Ranker
from gistful.extract.select import select
from gistful.generate.checkpoint import load_tokenizer, read_json
from gistful.generate.decoder import Settings
from gistful.generate.layouts import Shape, gpt2
from gistful.networks import foreign, storage
from gistful.networks.batches import PAD, Row, Tensors, ids
from gistful.networks.config import DERIVED
from gistful.networks.extractor import Extractor
from gistful.networks.generator import Generator, Output
from gistful.networks.layers import Embedding
from gistful.networks.model import source_of
from gistful.networks.stack import Stack
from gistful.networks.vocabulary import Vocabulary
from gistful.networks.writer import Writer, WriterConfig
from gistful.text.length import Length

_CHARACTERS = 16  # more than a token has, on average


@dataclass(frozen=True)
class Config(WriterConfig):
    dropout: float = 0.1
    extract: str = "ranker"  # or oracle, none, or a trained extractor's folder
    window: int = 512  # the tokens of introduction and extract together
    context: int = 1024
    size: int = 256
    heads: int = 4
    layers: int = 4
    beams: int = 2
    pretrained: dict[str, Any] | None = field(default=None, metadata=DERIVED)  # its `Shape`

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require(self.size % self.heads == 0, "size must be a multiple of heads")
        self.require(32 <= self.window <= self.context - 8, "window must be 32 to context - 8")


class Tlm(Writer):
    defaults = Config()
    learning_rate = 1e-3
    batch_tokens = 2000

    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        if config.extract not in ("ranker", "oracle", "none"):
            config = replace(config, extract=str(Path(config.extract).expanduser().resolve()))
        super().__init__(config, vocabulary)
        sizes = config.size, config.heads, 4 * config.size, config.layers
        shape = Shape(*sizes, positions="learned", places=config.context, activation="gelu")
        if config.pretrained:
            shape, self.learning_rate = Shape(**config.pretrained), 1e-4
        self.embedding = Embedding(len(vocabulary), shape.size, scale=1)
        self.decoder = Stack(shape, config.dropout)
        self.generator = Generator(len(vocabulary), bias=False)

    @classmethod
    def from_checkpoint(cls, config: Config, checkpoint: Path) -> Self:
        known = read_json(checkpoint / "config.json")
        if known.get("model_type") != "gpt2":
            raise GistfulError(f"{checkpoint} is not a GPT-2 checkpoint. Name one.")
        layout = gpt2(known)
        tokenizer, weights = load_tokenizer(checkpoint), foreign.Weights(checkpoint)
        for name, tensor in weights.stored.items():
            if ".c_" in name and tensor.ndim == 2:
                weights.stored[name] = tensor.T
        context = min(config.context, layout.shape.places)
        config = replace(config, pretrained=asdict(layout.shape), context=context)
        start = tuple(tokenizer.encode("\n").ids)
        model = cls(config, Vocabulary(tokenizer, start, known["eos_token_id"]))
        weights.fill(model.decoder, layout)
        model.embedding.weight.data = weights.embeddings()[: len(model.vocabulary)]
        return model

    def fit_length(self, sample: Sequence[Example]) -> None:
        super().fit_length(sample)
        room = self.config.context - self.config.window - len(self.vocabulary.start)
        self.config = replace(self.config, max_tokens=min(self.config.max_tokens, room))

    @property
    def settings(self) -> Settings:
        """It takes the whole document, to make its own extract."""
        return replace(super().settings, window=MAX_CHARACTERS, no_repeat=4)

    def count(self, texts: Sequence[str]) -> list[int]:
        """However long a document, its prompt fits the window, and so many fit one batch."""
        starts = (text[: _CHARACTERS * self.config.window] for text in texts)
        return [min(len(tokens), self.config.window) for tokens in self.vocabulary.encode(starts)]

    def sources(self, examples: Sequence[Example]) -> list[Row]:
        return [{"source": self._parts(example)[0]} for example in examples]

    def rows(self, examples: Sequence[Example]) -> list[Row]:
        rows = []
        for example in examples:
            prompt, rest = self._parts(example)
            [tokens] = self.vocabulary.encode(example.references[:1])
            abstract = [*tokens, self.vocabulary.end][: self.config.max_tokens]
            text = ids(
                [*prompt, *self.vocabulary.start, *abstract, *rest][: self.config.context + 1]
            )
            reported = np.zeros(len(text) - 1, dtype=np.float32)
            reported[len(prompt) + len(self.vocabulary.start) - 1 :][: len(abstract)] = 1
            rows.append(
                {"source": prompt, "previous": text[:-1], "target": text[1:], "reported": reported}
            )
        return rows

    def is_cut(self, row: Row) -> bool:
        return False

    def teacher_forced(self, batch: Tensors) -> Output:
        tokens = batch["previous"]
        return self.decode(tokens, {}, {"place": torch.zeros_like(tokens[:, 0])})[0]

    def encode(self, batch: Tensors) -> tuple[Tensors, Tensors]:
        """Writing goes on from each prompt's own end, over what padding left in the cache."""
        source = batch["source"]
        state = self.decoder.make_room({"place": torch.zeros_like(source[:, 0])}, source.shape[1])
        return {}, self.decode(source, {}, state)[1] | {"place": (source != PAD).sum(1)}

    def decode(self, tokens: Tensor, memory: Tensors, state: Tensors) -> tuple[Output, Tensors]:
        states, state = self.decoder.decode(self.embedding(tokens), memory, state)
        return Output(states), state

    def make_room(self, memory: Tensors, state: Tensors, steps: int) -> Tensors:
        return self.decoder.make_room(state, memory["source"].shape[1] + steps)

    def _parts(self, example: Example) -> tuple[np.ndarray, list[int]]:
        """The prompt, and what follows the introduction."""
        opening = " ".join(example.documents)[: _CHARACTERS * self.config.context]
        texts = opening, f"Extract: {self._extract(example)}", "Abstract:"
        body, extract, cue = self.vocabulary.encode(texts)
        extract = extract[: self.config.window // 2] if self.config.extract != "none" else []
        length = self.config.window - len(extract) - len(cue)
        return ids([*body[:length], *extract, *cue]), body[length:]

    def _extract(self, example: Example) -> str:
        if self.config.extract == "none":
            return ""
        source, length = source_of(example), Length(self.config.words)
        if self.config.extract == "oracle" and example.references:
            chosen = sorted(Oracle(source.texts, example.references).choose())
        else:
            chosen = select(source, self._ranker(source, example.query, length), length)
        return " ".join(source.texts[number] for number in chosen)

    @cached_property
    def _ranker(self) -> Ranker:
        if self.config.extract in ("ranker", "oracle"):
            return learned.rank
        extractor = storage.read(Path(self.config.extract))
        if not isinstance(extractor, Extractor):
            raise GistfulError(f"The network in {self.config.extract} does not extract sentences.")
        return extractor.eval().serve()
