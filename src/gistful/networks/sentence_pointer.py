"""The sentence pointer of Subramanian et al. (2019): a hierarchical LSTM, and a decoder that is fed
the sentence it took last and points at the next.

Departures: it takes sentences by worth rather than in reading order, and goes on until the length
is reached; a sentence's vector is the mean of its tokens' states; no context is fed back.
"""

from collections.abc import Sequence

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from gistful.extract.ranker import Ranking
from gistful.networks.batches import PAD, Tensors
from gistful.networks.extractor import Extractor, ExtractorConfig
from gistful.networks.layers import NEVER, gather_rows, mean
from gistful.networks.model import Loss
from gistful.networks.vocabulary import Vocabulary


class SentencePointer(Extractor):
    defaults = ExtractorConfig()

    def __init__(self, config: ExtractorConfig, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary, "lstm")
        self.decoder = nn.LSTM(config.hidden_size, config.hidden_size, batch_first=True)
        self.query = nn.Linear(config.hidden_size, config.hidden_size)

    def point(self, states: Tensor, present: Tensor, taken: Tensor) -> Tensor:
        """Scores (batch, 1 + taken, sentences): at the start, and after each sentence taken."""
        inputs = torch.cat([mean(states, present)[:, None], gather_rows(states, taken)], 1)
        scores = (self.query(self.decoder(inputs)[0]) @ states.mT).float()
        numbers = torch.arange(present.shape[1], device=present.device)
        gone = F.pad((taken[:, :, None] == numbers).cumsum(1), (0, 0, 1, 0)) > 0
        return scores.masked_fill(gone | ~present[:, None], NEVER)

    def terms(self, states: Tensor, present: Tensor) -> Tensors:
        return {"score": self.point(states, present, present[:, :0].long())[:, 0]}

    def ranking(self, states: Tensor) -> Ranking:
        present = torch.ones_like(states[..., 0], dtype=torch.bool)

        @torch.no_grad()
        def next_scores(chosen: Sequence[int]) -> np.ndarray:
            taken = torch.tensor([list(chosen)], dtype=torch.long, device=states.device)
            return self.point(states, present, taken)[0, -1].cpu().numpy()

        return next_scores

    def loss(self, batch: Tensors) -> Loss:
        target = batch["target"]
        scores = self.point(*self.read_batch(batch["source"]), target[:, :-1])
        total = F.cross_entropy(
            scores.flatten(0, 1), target.flatten(), ignore_index=PAD, reduction="sum"
        )
        return Loss(total, total, (target != PAD).sum())
