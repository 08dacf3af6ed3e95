"""The twin of `gistful.extract.learned.network` on PyTorch, over many lessons at a time."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from gistful.extract.learned import features
from gistful.extract.learned.network import FLOOR

TERM_SIZE, CUE_SIZE, SENTENCE_SIZE, CONTEXT_SIZE, USAGE_SIZE, HEADS = 32, 8, 64, 48, 32, 3

Batch = dict[str, Tensor]


@dataclass
class Outputs:
    salience: Tensor  # (sentences,)
    term_odds: Tensor  # (terms,)
    term_decay: Tensor  # (terms,)
    pair_odds: Tensor  # (tokens,)


def collate(lessons: list[dict[str, np.ndarray]]) -> Batch:
    """Lay lessons end to end. `*_lesson` says which lesson each term, sentence or token is from."""
    joined = {name: np.concatenate([one[name] for one in lessons]) for name in lessons[0]}

    def owners(name: str) -> np.ndarray:
        return np.arange(len(lessons)).repeat([len(one[name]) for one in lessons])

    def starts(name: str) -> np.ndarray:
        return np.cumsum([0] + [len(one[name]) for one in lessons])

    joined |= {"term_lesson": owners("words"), "sentence_lesson": owners("sizes")}
    joined |= {"token_lesson": owners("term"), "use_lesson": owners("use_term")}
    joined["pair_lesson"] = owners("pair_counts")
    joined["is_pair"] = (joined["pair"] > 0).astype(np.float16)
    joined["term"] = joined["term"] + starts("words")[joined["token_lesson"]]
    joined["pair"] = joined["pair"] + starts("pair_counts")[joined["token_lesson"]]
    joined["use_term"] = joined["use_term"] + starts("words")[joined["use_lesson"]]
    joined["sentence"] = np.arange(len(joined["sizes"])).repeat(joined["sizes"])
    tensors = {name: torch.from_numpy(array) for name, array in joined.items()}
    return {
        name: one.float() if one.is_floating_point() else one.long()
        for name, one in tensors.items()
    }


class Network(nn.Module):
    """Features are standardized by `sample`'s statistics, which `export` folds into the weights."""

    def __init__(self, vocabulary: int, sample: Batch) -> None:
        super().__init__()
        whole, rows = features.WHOLE_FEATURES, vocabulary + features.NOTHING + 1
        shapes = {
            "words": (rows, TERM_SIZE),
            "rarity": (2, TERM_SIZE),
            "cues": (rows, CUE_SIZE),
            "terms": (features.TERM_FEATURES, TERM_SIZE),
            "terms_whole": (whole, TERM_SIZE),
            "sentences": (features.SENTENCE_FEATURES, SENTENCE_SIZE),
            "sentences_terms": (TERM_SIZE, SENTENCE_SIZE),
            "sentences_cues": (features.CUES * CUE_SIZE, SENTENCE_SIZE),
            "sentences_whole": (whole, SENTENCE_SIZE),
            "context": (SENTENCE_SIZE, CONTEXT_SIZE),
            "context_before": (SENTENCE_SIZE, CONTEXT_SIZE),
            "context_after": (SENTENCE_SIZE, CONTEXT_SIZE),
            "context_gist": (SENTENCE_SIZE, CONTEXT_SIZE),
            "attention": (CONTEXT_SIZE, HEADS),
            "usage": (TERM_SIZE, USAGE_SIZE),
            "usage_attention": (HEADS, USAGE_SIZE),
            "usage_gist": (SENTENCE_SIZE, USAGE_SIZE),
            "usage_whole": (whole, USAGE_SIZE),
            "outputs": (USAGE_SIZE, 4),
            "pairs": (whole, 2),
        }
        self.weights = nn.ParameterDict(
            {
                name: torch.randn(shape) * 0.5 / (shape[0] + 16) ** 0.5
                for name, shape in shapes.items()
            }
        )
        self.means = {name: sample[name].mean(0) for name in ("whole", "terms", "sentences")}
        self.spreads = {name: sample[name].std(0).clamp(min=0.3) for name in self.means}
        self.means["whole"][0], self.spreads["whole"][0] = 0, 1  # the constant
        known = (torch.arange(rows) > features.NOTHING).float()
        self.rarity = torch.stack(
            [known, known * (torch.arange(rows) + 10).log() / 2 - 3 * known], 1
        )

    def forward(self, batch: Batch) -> Outputs:
        weights, count = self.weights, len(batch["whole"])
        whole, term_features, sentence_features = (
            (batch[name] - self.means[name]) / self.spreads[name] for name in self.means
        )
        term_lesson, lesson = batch["term_lesson"], batch["sentence_lesson"]

        terms = term_features @ weights["terms"] + _take(self._words(), batch["words"])
        terms = (terms + _take(whole @ weights["terms_whole"], term_lesson)).relu()

        starts = batch["sizes"].cumsum(0) - batch["sizes"]
        averages = functional.embedding_bag(batch["term"], terms, starts, mode="mean")
        cues = _take(weights["cues"], batch["cues"].flatten()).reshape(len(lesson), -1)
        sentences = averages @ weights["sentences_terms"] + sentence_features @ weights["sentences"]
        sentences = sentences + cues @ weights["sentences_cues"]
        sentences = (sentences + _take(whole @ weights["sentences_whole"], lesson)).relu()

        gist = _sum(sentences, lesson, count) / lesson.bincount()[:, None]
        together = (lesson[1:] == lesson[:-1])[:, None]
        before = functional.pad(
            together * (sentences[:-1] @ weights["context_before"]), (0, 0, 1, 0)
        )
        after = functional.pad(together * (sentences[1:] @ weights["context_after"]), (0, 0, 0, 1))
        context = sentences @ weights["context"] + before + after
        context = (context + _take(gist @ weights["context_gist"], lesson)).relu()

        logits = (context @ weights["attention"]).clamp(-40, 40)
        logits = logits - _take(_sum(logits.exp(), lesson, count).log(), lesson)
        attention = [_take(head, batch["sentence"]) for head in logits.exp().T]
        received = torch.stack([_sum(head, batch["term"], len(terms)) for head in attention], 1)

        usage = terms @ weights["usage"] + (received + FLOOR).log() @ weights["usage_attention"]
        overall = gist @ weights["usage_gist"] + whole @ weights["usage_whole"]
        usage = (usage + _take(overall, term_lesson)).relu()
        odds, decay, as_first, as_second = weights["outputs"].T @ usage.T

        by_count, by_attention = (
            _take(one, batch["pair_lesson"]) for one in (whole @ weights["pairs"]).T
        )
        pair_attention = _sum(attention[1], batch["pair"], len(by_count))
        pairs = by_attention * (pair_attention + FLOOR).log() + by_count * batch["pair_counts"]
        pair_odds = _take(pairs, batch["pair"]) + _take(as_first, batch["term"])
        pair_odds = pair_odds + _take(as_second, batch["term"].roll(-1))
        return Outputs(logits[:, 0], odds, 1 + decay.abs(), pair_odds)

    @torch.no_grad()
    def export(self) -> dict[str, np.ndarray]:
        """The weights for features as they come."""
        weights = {name: one.clone() for name, one in self.weights.items() if name != "rarity"}
        weights["words"] = self._words()
        for name in ("terms_whole", "sentences_whole", "usage_whole", "pairs"):
            weights[name] /= self.spreads["whole"][:, None]
            weights[name][0] -= self.means["whole"] @ weights[name]
        for name in ("terms", "sentences"):
            weights[name] /= self.spreads[name][:, None]
            weights[f"{name}_whole"][0] -= self.means[name] @ weights[name]
        return {
            name: (one.half() if name in ("words", "cues") else one).numpy()
            for name, one in weights.items()
        }

    def _words(self) -> Tensor:
        """A word starts from what its place in the vocabulary, commonest first, says of it."""
        return self.weights["words"] + self.rarity @ self.weights["rarity"]


def _take(values: Tensor, rows: Tensor) -> Tensor:
    return values.index_select(0, rows)


def _sum(values: Tensor, groups: Tensor, count: int) -> Tensor:
    return values.new_zeros(count, *values.shape[1:]).index_add(0, groups, values)
