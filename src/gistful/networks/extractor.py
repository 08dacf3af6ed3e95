"""Networks that choose sentences, learning from the oracle's choice."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from gistful.datasets import Example
from gistful.document import Document
from gistful.extract.oracle import Oracle
from gistful.extract.query import steer
from gistful.extract.ranker import Ranking
from gistful.extract.select import select
from gistful.networks.batches import PAD, Row, Tensors, collate, ids
from gistful.networks.config import Config
from gistful.networks.layers import Dropout, Embedding, Kind, RecurrentEncoder, mean
from gistful.networks.model import Loss, Model, source_of
from gistful.networks.vocabulary import Vocabulary
from gistful.text import Source, join_sentences
from gistful.text.length import Length

_AT_ONCE = 128  # sentences, whose tokens are read together when ranking


@dataclass(frozen=True)
class ExtractorConfig(Config):
    embedding_size: int = 64
    hidden_size: int = 128
    sentences: int = 256  # training reads so many of a document's, and so many tokens of each
    sentence_tokens: int = 40


class Extractor(Model):
    """A hierarchical encoder: one recurrent layer over each sentence, and one over them all."""

    batch_tokens = 20_000

    def __init__(self, config: ExtractorConfig, vocabulary: Vocabulary, cell: Kind) -> None:
        super().__init__(config, vocabulary)
        self.embedding = Embedding(len(vocabulary), config.embedding_size)
        self.dropout = Dropout(config.dropout)
        self.word_encoder = RecurrentEncoder(cell, config.embedding_size, config.hidden_size)
        self.sentence_encoder = RecurrentEncoder(cell, config.hidden_size, config.hidden_size)

    @abstractmethod
    def terms(self, states: Tensor, present: Tensor) -> Tensors:
        """What adds up to each sentence's score: (batch, sentences) each."""

    def ranking(self, states: Tensor) -> Ranking:
        """From the states of one document's sentences: (1, sentences, size)."""
        return sum(self.explanation(states).values(), np.zeros(states.shape[1]))

    @torch.no_grad()
    def explanation(self, states: Tensor) -> dict[str, np.ndarray]:
        terms = self.terms(states, torch.ones_like(states[..., 0], dtype=torch.bool))
        return {name: term[0].float().cpu().numpy() for name, term in terms.items()}

    def rows(self, examples: Sequence[Example]) -> list[Row]:
        """`target` holds the numbers of the oracle's sentences, the most useful first."""
        rows = []
        for example in examples:
            source = source_of(example)
            encoded = self.vocabulary.encode(source.texts[: self.config.sentences])
            width = min(max(map(len, encoded), default=1), self.config.sentence_tokens)
            tokens = np.full((max(len(encoded), 1), width), PAD, dtype=np.int32)
            for number, sentence in enumerate(encoded):
                tokens[number, : len(sentence)] = sentence[:width]
            chosen = [
                n for n in Oracle(source.texts, example.references).choose() if n < len(encoded)
            ]
            rows.append({"source": tokens, "target": ids(chosen)})
        return rows

    def is_cut(self, row: Row) -> bool:
        return len(row["source"]) >= self.config.sentences

    def read_batch(self, source: Tensor) -> tuple[Tensor, Tensor]:
        """Sentences' states and which are present, from tokens (batch, sentences, tokens)."""
        present = source[..., 0] != PAD
        vectors = self._read_words(source.flatten(0, 1)).unflatten(0, present.shape)
        return self.dropout(self.sentence_encoder(vectors, present)[0]), present

    @torch.no_grad()
    def read_source(self, source: Source) -> Tensor:
        """The same states for every token of every sentence, however many there are."""
        rows = [{"source": ids(tokens)} for tokens in self.vocabulary.encode(source.texts)]
        order = sorted(range(len(rows)), key=lambda number: len(rows[number]["source"]))
        vectors = self.embedding.weight.new_empty(1, len(rows), self.config.hidden_size)
        for start in range(0, len(rows), _AT_ONCE):
            some = order[start : start + _AT_ONCE]
            batch = collate([rows[number] for number in some], self.device)
            vectors[0, some] = self._read_words(batch["source"])
        return self.sentence_encoder(vectors, torch.ones_like(vectors[..., 0]).bool())[0]

    def loss(self, batch: Tensors) -> Loss:
        states, present = self.read_batch(batch["source"])
        logits = torch.stack(list(self.terms(states, present).values())).float().sum(0)
        numbers = torch.arange(present.shape[1], device=present.device)
        labels = (batch["target"][:, :, None] == numbers).any(1).float()
        total = F.binary_cross_entropy_with_logits(logits, labels, present.float(), reduction="sum")
        return Loss(total, total, present.sum())

    def summarize(self, examples: Sequence[Example]) -> list[str]:
        length, summaries = Length(self.config.words), []
        for source in map(source_of, examples):
            chosen = select(source, self.serve()(source, None, length), length)
            summaries.append(join_sentences(source.texts[number] for number in chosen))
        return summaries

    def serve(self) -> "TrainedRanker":
        return TrainedRanker(self)

    def _read_words(self, tokens: Tensor) -> Tensor:
        mask = tokens != PAD
        return mean(self.word_encoder(self.dropout(self.embedding(tokens)), mask)[0], mask)


class TrainedRanker:
    """An extractor as a `Ranker`. It learned no queries, so one steers it from outside."""

    def __init__(self, extractor: Extractor) -> None:
        self._extractor = extractor
        self.words: int = extractor.config.words

    def __call__(self, source: Source, query: str | None, length: Length) -> Ranking:
        if not len(source):
            return np.zeros(0)
        ranking = self._extractor.ranking(self._extractor.read_source(source))
        if callable(ranking):
            return lambda chosen: steer(source, query, ranking(chosen))
        return steer(source, query, ranking)

    def explain(self, text: str) -> list[tuple[str, dict[str, float]]]:
        """Each sentence, with the terms that add up to its score."""
        source = Source([Document(text)])
        if not len(source):
            return []
        terms = self._extractor.explanation(self._extractor.read_source(source))
        return [
            (sentence, {name: float(term[number]) for name, term in terms.items()})
            for number, sentence in enumerate(source.texts)
        ]
