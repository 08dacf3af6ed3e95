"""SummaRuNNer (Nallapati et al., 2017), trained on the oracle's labels.

A sentence's log odds are the sum of equation 6's terms, which `TrainedRanker.explain` shows.

Departure: the embeddings are learned from the data rather than starting as word2vec's.
"""

import torch
from torch import Tensor, nn

from gistful.networks.batches import Tensors
from gistful.networks.extractor import Extractor, ExtractorConfig
from gistful.networks.layers import mean
from gistful.networks.vocabulary import Vocabulary

_PLACES, _SEGMENTS = 50, 20


class Summarunner(Extractor):
    defaults = ExtractorConfig()

    def __init__(self, config: ExtractorConfig, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary, "gru")
        size = config.hidden_size
        self.sentence = nn.Linear(size, size)
        self.document = nn.Linear(size, size)
        self.content = nn.Linear(size, 1)
        self.salience = nn.Linear(size, size, bias=False)
        self.novelty = nn.Linear(size, size, bias=False)
        self.absolute = nn.Parameter(torch.zeros(_PLACES))
        self.relative = nn.Parameter(torch.zeros(_SEGMENTS))

    def terms(self, states: Tensor, present: Tensor) -> Tensors:
        sentences = self.sentence(states).tanh()
        document = self.document(mean(states, present)).tanh()  # equation 5
        places = torch.arange(present.shape[1], device=present.device)
        segments = places * _SEGMENTS // present.sum(1, keepdim=True).clamp(min=1)
        terms = {
            "content": self.content(sentences).squeeze(-1),
            "salience": (self.salience(sentences) * document[:, None]).sum(-1),
            "position": self.absolute[places.clamp(max=_PLACES - 1)]
            + self.relative[segments.clamp(max=_SEGMENTS - 1)],
        }
        known = terms["content"] + terms["salience"] + terms["position"]
        summary, novelty = torch.zeros_like(document), []
        columns = sentences.unbind(1), self.novelty(sentences).unbind(1), known.unbind(1)
        for sentence, key, score in zip(*columns, strict=True):
            novelty.append(-(key * summary.tanh()).sum(-1))
            summary = summary + sentence * (score + novelty[-1]).sigmoid()[:, None]  # equation 7
        return terms | {"novelty": torch.stack(novelty, 1)}
