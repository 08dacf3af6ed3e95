"""The loss and the loop."""

import random
from collections.abc import Iterator
from pathlib import Path

import torch
from safetensors.numpy import save_file
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from gistful.extract.learned.features import ENGLISH, NOTHING, UNKNOWN
from recipes.ranker.encoding import Encoded
from recipes.ranker.network import Batch, Network, collate

# How many times an epoch shows each lesson of the scarce kinds.
REPEATS = {"pubmed": 3, "scisummnet": 2}
WEIGHTS = {"pubmed": 2.0, "scisummnet": 2.0, "sections": 2.0, "meeting": 2.0, "cluster": 2.0}
BATCH_TOKENS = 24_000
LEARNING_RATE = 6e-3
WORD_DECAY = 0.5
FOREIGN = 0.12  # the share of lessons shown with no word known, as other languages are
FORGOTTEN = 0.15  # the share of words hidden in the rest


def train(encoded: list[Encoded], vocabulary: int, epochs: int) -> Network:
    torch.manual_seed(0)
    chance = random.Random(0)
    sample = chance.sample(encoded, min(len(encoded), 500))
    network = Network(vocabulary, collate([one.arrays for one in sample]))
    tables = [network.weights["words"], network.weights["cues"]]
    layers = [one for name, one in network.weights.items() if name not in ("words", "cues")]
    optimizer = torch.optim.AdamW(
        [{"params": tables, "weight_decay": WORD_DECAY}, {"params": layers}], fused=True
    )
    batches = [batch for _ in range(epochs) for batch in _batches(encoded, chance)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, LEARNING_RATE, len(batches), pct_start=0.05, anneal_strategy="linear",
        cycle_momentum=False,
    )  # fmt: skip
    running = torch.zeros(3)
    for step, lessons in enumerate(batches, 1):
        batch = _with_words_hidden(collate([one.arrays for one in lessons]))
        importance = torch.tensor([WEIGHTS.get(one.kind, 1.0) for one in lessons])
        parts = losses(network, batch, importance)
        optimizer.zero_grad()
        (parts @ torch.tensor([0.3, 1.0, 0.5]) / 24).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        running += parts.detach() / importance.sum()
        if step % 500 == 0:
            salience, terms, pairs = (running / 500).tolist()
            print(f"{step}/{len(batches)}: {salience=:.3f} {terms=:.3f} {pairs=:.3f}", flush=True)
            running.zero_()
    return network


def losses(network: Network, batch: Batch, importance: Tensor) -> Tensor:
    """Cross-entropies of salience, terms and pairs; the last two by the reference's word."""
    outputs = network(batch)
    per_word = importance / (batch["reference_size"] + 10)
    salience = -(outputs.salience * batch["salience"]) @ importance[batch["sentence_lesson"]]
    odds, decay = (
        one.index_select(0, batch["use_term"]) for one in (outputs.term_odds, outputs.term_decay)
    )
    odds = odds - decay * batch["use_number"].log()
    terms = cross_entropy(odds, batch["used"], per_word[batch["use_lesson"]], reduction="sum")
    once = batch["is_pair"] / batch["pair"].bincount()[batch["pair"]]
    once = once * per_word[batch["token_lesson"]]
    pairs = cross_entropy(outputs.pair_odds, batch["paired"], once, reduction="sum")
    return torch.stack([salience, terms, pairs])


def save(network: Network, vocabulary: list[str], path: Path) -> None:
    save_file(network.export(), path, metadata={"vocabulary": " ".join(vocabulary)})


def _batches(encoded: list[Encoded], chance: random.Random) -> Iterator[list[Encoded]]:
    epoch = [one for one in encoded for _ in range(REPEATS.get(one.kind, 1))]
    chance.shuffle(epoch)
    batch, tokens = [], 0
    for one in epoch:
        batch.append(one)
        tokens += len(one.arrays["term"])
        if tokens >= BATCH_TOKENS:
            yield batch
            batch, tokens = [], 0


def _with_words_hidden(batch: Batch) -> Batch:
    foreign = torch.rand(len(batch["whole"])) < FOREIGN
    batch["whole"][foreign, ENGLISH] = 0
    words, cues = batch["words"], batch["cues"]
    words[foreign[batch["term_lesson"]] | (torch.rand(words.shape) < FORGOTTEN)] = UNKNOWN
    hidden = foreign[batch["sentence_lesson"], None] | (torch.rand(cues.shape) < FORGOTTEN)
    cues[hidden & (cues != NOTHING)] = UNKNOWN
    cues[foreign[batch["sentence_lesson"]], -1] = NOTHING  # no heading's word is known
    return batch
