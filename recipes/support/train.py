"""Fits the network of gistful.verify.model, of which this is the PyTorch twin."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from gistful.verify.weights import write_weights
from recipes.support.examples import Example

# Edits that put one common noun for another, which is often a fair paraphrase, or only garble.
_DOUBTFUL = {
    "change_word", "cut_across", "foreign_speaker", "foreign_subject", "nearby_subject",
    "other_object", "other_subject", "wrong_pronoun",
}  # fmt: skip


@dataclass(frozen=True)
class Settings:
    members: int = 3  # networks that learn apart and are then averaged
    width: int = 32
    epochs: int = 8
    batch: int = 128
    rate: float = 4e-3
    decay: float = 0.1
    fact_dropout: float = 0.25
    dropout: float = 0.1
    without_english: float = 0.12  # the share of claims that are seen as other languages' are
    fewest_uses: int = 80  # of a fact
    innocent_weight: float = 0.25  # of a corruption's unchanged terms
    corruption_weight: float = 0.5
    doubtful_weight: float = 0.3


@dataclass
class Batch:
    rows: Tensor  # (facts,) rows of the embedding
    starts: Tensor  # (terms,) where each term's facts start
    fact_claims: Tensor  # (facts,)
    term_claims: Tensor  # (terms,)
    suspects: Tensor  # (terms,) whether the error of a false example may be this term
    overlaps: Tensor  # (claims, measures)
    labels: Tensor  # (claims,)
    doubtful: Tensor  # (claims,)


class Network(nn.Module):
    def __init__(self, facts: list[str], measures: int, settings: Settings) -> None:
        super().__init__()
        width, self.settings, self.names = settings.width, settings, facts
        self.english = torch.tensor([fact.startswith("en ") for fact in facts])
        self.facts = nn.EmbeddingBag(len(facts), width, mode="sum")
        self.measures = nn.Linear(measures, width)
        self.neighbours = nn.Linear(3 * width, width)
        self.claim = nn.Linear(width, width)
        self.term_hazard = nn.Linear(width, 1)
        self.hazard = nn.Linear(measures, 1)
        nn.init.normal_(self.facts.weight, std=0.05)
        nn.init.constant_(self.term_hazard.bias, -4)
        nn.init.constant_(self.hazard.bias, -3)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Each claim's hazard where its error may be, and elsewhere."""
        settings, claims, count = self.settings, batch.term_claims, len(batch.overlaps)
        kept = None
        if self.training:
            blind = torch.rand(count) < settings.without_english
            hidden = blind[batch.fact_claims] & self.english[batch.rows]
            kept = (~hidden & (torch.rand(len(hidden)) > settings.fact_dropout)).float()
            kept /= 1 - settings.fact_dropout
        terms = self.facts(batch.rows, batch.starts, per_sample_weights=kept)
        terms = (terms + self.measures(batch.overlaps)[claims]).relu()  # (terms, width)
        joined = (claims[1:] == claims[:-1])[:, None]
        left = functional.pad(terms[:-1] * joined, (0, 0, 1, 0))
        right = functional.pad(terms[1:] * joined, (0, 0, 0, 1))
        peaks = torch.segment_reduce(terms, "max", lengths=claims.bincount())
        peaks = functional.dropout(peaks, settings.dropout, self.training)
        context = self.neighbours(torch.cat([left, terms, right], 1)) + self.claim(peaks)[claims]
        by_term = functional.softplus(self.term_hazard(context.relu()))[:, 0]
        by_claim = functional.softplus(self.hazard(batch.overlaps))[:, 0]
        suspected = by_claim.index_add(0, claims, by_term * batch.suspects)
        return suspected, torch.zeros(count).index_add(0, claims, by_term * ~batch.suspects)

    def save(self, path: Path, calibration: dict[str, np.ndarray]) -> None:
        arrays = {name: one.numpy() for name, one in self.state_dict().items()}
        arrays |= {name: one.astype(np.float32) for name, one in calibration.items()}
        write_weights(path, arrays, facts="|".join(self.names))


def fit(examples: list[Example], settings: Settings) -> Network:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    random = Random(0)
    described = Counter(term for one in examples for claim in one.facts for term in claim)
    uses: Counter[str] = Counter()
    for term, count in described.items():
        for fact in term.split("|"):
            uses[fact] += count
    facts = ["term", *sorted(fact for fact, count in uses.items() if count >= settings.fewest_uses)]
    measures = len(examples[0].overlaps[0])
    members = [Network(facts, measures, settings) for _ in range(settings.members)]
    groups = batches(random.sample(examples, len(examples)), members[0])
    for member in members:
        _teach(member, groups, random)
    whole = Network(facts, measures, replace(settings, width=settings.members * settings.width))
    weights = [member.state_dict() for member in members]
    whole.load_state_dict(
        {name: _joined(name, [one[name] for one in weights]) for name in weights[0]}
    )
    return whole.eval()


def _joined(name: str, parts: list[Tensor]) -> Tensor:
    """The weights of one wide network that runs the members side by side and averages them."""
    if name == "term_hazard.weight":
        return torch.cat(parts, 1) / len(parts)
    if "hazard" in name:
        return torch.stack(parts).mean(0)
    if name in ("neighbours.weight", "claim.weight"):
        inputs = zip(*(part.split(len(part), 1) for part in parts), strict=True)
        return torch.cat([torch.block_diag(*blocks) for blocks in inputs], 1)
    return torch.cat(parts, 1 if name == "facts.weight" else 0)


def _teach(network: Network, groups: list[Batch], random: Random) -> None:
    settings = network.settings
    optimizer = torch.optim.AdamW(
        network.parameters(), settings.rate, weight_decay=settings.decay, fused=True
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, settings.rate, total_steps=settings.epochs * len(groups), pct_start=0.1
    )
    for _ in range(settings.epochs):
        for batch in random.sample(groups, len(groups)):
            suspected, innocent = network(batch)
            missed = -torch.log(-torch.expm1(-suspected.clamp(min=1e-5)))
            false = missed + settings.innocent_weight * innocent
            weights = torch.where(
                batch.doubtful, settings.doubtful_weight, settings.corruption_weight
            )
            losses = torch.where(batch.labels > 0, suspected, weights * false)
            optimizer.zero_grad()
            losses.mean().backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            schedule.step()


@torch.no_grad()
def hazards(network: Network, examples: list[Example]) -> np.ndarray:
    parts = [sum(network(batch)) for batch in batches(examples, network)]
    return torch.cat(parts).double().numpy()


def batches(examples: list[Example], network: Network) -> list[Batch]:
    """Each example must be one sentence."""
    size = network.settings.batch
    row_of = {fact: row for row, fact in enumerate(network.names)}
    return [_batch(examples[at : at + size], row_of) for at in range(0, len(examples), size)]


def _batch(examples: list[Example], row_of: dict[str, int]) -> Batch:
    terms, suspects = [], []
    for example in examples:
        for place, facts in enumerate(example.facts[0]):
            terms.append([0, *filter(None, map(row_of.get, facts.split("|")))])
            suspects.append(place in example.fault)
    sizes = torch.tensor(list(map(len, terms)))
    term_claims = torch.repeat_interleave(torch.tensor([len(one.facts[0]) for one in examples]))
    return Batch(
        rows=torch.from_numpy(np.array([row for term in terms for row in term])),
        starts=sizes.cumsum(0) - sizes,
        fact_claims=term_claims.repeat_interleave(sizes),
        term_claims=term_claims,
        suspects=torch.tensor(suspects),
        overlaps=torch.tensor([one.overlaps[0] for one in examples]),
        labels=torch.tensor([one.label for one in examples]),
        doubtful=torch.tensor([one.kind in _DOUBTFUL for one in examples]),
    )
