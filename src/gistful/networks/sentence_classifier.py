"""The sentence classifier of Subramanian et al. (2019): a hierarchical LSTM, and a small network on
each sentence's state beside the mean of them all.

Departure: a sentence's vector is the mean of its tokens' states rather than the last.
"""

import torch
from torch import Tensor, nn

from gistful.networks.batches import Tensors
from gistful.networks.extractor import Extractor, ExtractorConfig
from gistful.networks.layers import mean
from gistful.networks.vocabulary import Vocabulary


class SentenceClassifier(Extractor):
    defaults = ExtractorConfig()

    def __init__(self, config: ExtractorConfig, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary, "lstm")
        size = config.hidden_size
        self.document = nn.Linear(size, size)
        self.classify = nn.Sequential(nn.Linear(2 * size, size), nn.Tanh(), nn.Linear(size, 1))

    def terms(self, states: Tensor, present: Tensor) -> Tensors:
        document = self.document(mean(states, present)).tanh()
        both = torch.cat([states, document[:, None].expand_as(states)], -1)
        return {"score": self.classify(both).squeeze(-1)}
