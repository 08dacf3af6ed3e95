"""Fits the parser of gistful.verify.grammar.parser, of which this is the PyTorch twin."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from gistful.verify.grammar.parser import LAYERS, REACH
from gistful.verify.lexicon import hashed
from gistful.verify.weights import write_weights
from recipes.grammar.lessons import ENTITIES, RELATIONS, TAGS, Lesson

LABELS = {
    name: list(dict.fromkeys(names.values()))
    for name, names in {"relation": RELATIONS, "tag": TAGS, "entity": ENTITIES}.items()
}


@dataclass(frozen=True)
class Settings:
    cues: int = 11_000
    embedding: int = 48
    hidden: int = 96
    pair: int = 96
    epochs: int = 9
    batch: int = 900  # terms
    rate: float = 8e-3
    word_dropout: float = 0.08


class Network(nn.Module):
    def __init__(self, cues: list[str], settings: Settings) -> None:
        super().__init__()
        self.rows = {cue: row for row, cue in enumerate(cues)}
        width, pair = 2 * settings.hidden, settings.pair
        self.cues = nn.EmbeddingBag(len(cues), settings.embedding, mode="sum")
        self.lstm = nn.LSTM(
            settings.embedding, settings.hidden, LAYERS, batch_first=True, bidirectional=True
        )
        self.dependent, self.governor = nn.Linear(width, pair), nn.Linear(width, pair)
        self.query, self.distance = nn.Linear(pair, pair), nn.Linear(pair, 2 * REACH + 1)
        self.relation = nn.Linear(2 * pair, len(LABELS["relation"]))
        self.tag = nn.Linear(width, len(LABELS["tag"]))
        self.entity = nn.Linear(width, len(LABELS["entity"]))
        nn.init.normal_(self.cues.weight, std=0.1)

    def forward(self, rows: Tensor, heads: Tensor) -> list[Tensor]:
        """The scores of each term's head, relation, tag and entity. No sentence is padded."""
        embedded = self.cues(rows.flatten(0, 1)).unflatten(0, heads.shape)
        states, _ = self.lstm(
            functional.dropout(embedded, 0.1, self.training)
        )  # (sentences, terms, width)
        dependents, governors = self.dependent(states).relu(), self.governor(states).relu()
        places = torch.arange(heads.shape[1])
        offsets = (places - places[:, None]).clamp(-REACH, REACH) + REACH
        scores = self.query(dependents) @ governors.mT
        scores = scores + self.distance(dependents).gather(2, offsets.expand(len(heads), -1, -1))
        chosen = governors.gather(1, heads[..., None].expand_as(governors))
        relations = self.relation(torch.cat([dependents, chosen], 2))
        return [scores, relations, self.tag(states), self.entity(states)]

    def save(self, path: Path) -> None:
        arrays = {name: one.numpy() for name, one in self.state_dict().items()}
        arrays["hashes"] = np.array(list(map(hashed, self.rows)), dtype=np.uint32)
        write_weights(path, arrays, **{name: " ".join(own) for name, own in LABELS.items()})


def fit(lessons: list[Lesson], settings: Settings, log: Callable[[str], None] = print) -> Network:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    random = Random(0)
    uses = Counter(cue for lesson in lessons for own in lesson.cues for cue in own)
    network = Network(["rare", *dict(uses.most_common(settings.cues))], settings)
    groups = _batches(random.sample(lessons, len(lessons)), network, settings.batch)
    optimizer = torch.optim.AdamW(
        network.parameters(), settings.rate, (0.9, 0.97), weight_decay=0.03, fused=True
    )
    steps = settings.epochs * len(groups)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, settings.rate, steps, pct_start=0.05, cycle_momentum=False
    )
    for epoch in range(settings.epochs):
        total = 0.0
        for rows, *wanted in random.sample(groups, len(groups)):
            rows = rows.clone()
            rows[..., 0] *= torch.rand(rows.shape[:2]) > settings.word_dropout
            scores = network(rows, wanted[0])
            losses = [
                functional.cross_entropy(ours.flatten(0, 1), right.flatten())
                for ours, right in zip(scores, wanted, strict=True)
            ]
            optimizer.zero_grad()
            sum(losses).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            total += losses[0].item()
        log(f"Epoch {epoch + 1}: loss on heads {total / len(groups):.3f}")
    return network.eval()


def _batches(lessons: list[Lesson], network: Network, terms: int) -> list[list[Tensor]]:
    by_length = defaultdict(list)
    for lesson in lessons:
        by_length[len(lesson.heads)].append(lesson)
    return [
        _batch(same[first : first + terms // length], network)
        for length, same in by_length.items()
        for first in range(0, len(same), terms // length)
    ]


def _batch(lessons: list[Lesson], network: Network) -> list[Tensor]:
    rows = [[[network.rows.get(cue, 0) for cue in own] for own in one.cues] for one in lessons]
    labels = [
        [list(map(names.index, getattr(one, name))) for one in lessons]
        for name, names in LABELS.items()
    ]
    return [torch.from_numpy(np.array(one)) for one in (rows, [x.heads for x in lessons], *labels)]
