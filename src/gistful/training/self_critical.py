"""Self-critical training on ROUGE-L (equations 15 and 16 of Paulus et al., 2017).

The policy gradient is that of a weighted likelihood, so it needs no loss of its own: each example
is joined by a summary that the network sampled, weighted by how far that beats its greedy one.
"""

from collections.abc import Sequence

import numpy as np

from gistful.metrics import rouge
from gistful.networks.batches import Row
from gistful.networks.writer import Writer

_CANDIDATES = 24  # samples are drawn from so many of the likeliest tokens


def with_samples(
    writer: Writer, rows: Sequence[Row], reward_weight: float, random: np.random.Generator
) -> list[Row]:
    greedy, sampled = _roll_out(writer.eval(), rows, random)
    texts = [writer.vocabulary.text(tokens) for tokens in (*greedy, *sampled)]
    references = [writer.vocabulary.text(row["target"].tolist()) for row in rows] * 2
    baselines, rewards = np.split(rouge(texts, references, metrics=["L"])["L"].per_item.f1, 2)
    weighted = []
    for row, tokens, advantage in zip(rows, sampled, rewards - baselines, strict=True):
        weighted.append(_weigh(row, 1 - reward_weight, reported=1))
        weighted.append(_weigh(row | writer.target(tokens), reward_weight * advantage, reported=0))
    return weighted


def _weigh(row: Row, learned: float, reported: float) -> Row:
    ones = np.ones(len(row["target"]))
    return row | {"learned": learned * ones, "reported": reported * ones}


def _roll_out(
    writer: Writer, rows: Sequence[Row], random: np.random.Generator
) -> tuple[list[list[int]], list[list[int]]]:
    """Each row's greedy and sampled tokens, with the end token if it was reached."""
    decoder = writer.serve().decoder([{"source": row["source"]} for row in rows])
    end = writer.vocabulary.end
    written: list[list[int]] = [[] for _ in range(2 * len(rows))]
    going = np.arange(len(written))  # even: greedy, odd: sampled
    parents, nodes = np.full(len(going), -1), 0
    tokens = np.full(len(going), writer.vocabulary.start[0])
    for _ in range(writer.config.max_tokens):
        step = decoder.extend(going // 2, parents, tokens, _CANDIDATES)
        noise = random.gumbel(size=step.log_probs.shape) * (going % 2)[:, None]
        fed = np.arange(len(going))
        tokens = step.tokens[fed, (step.log_probs + noise).argmax(1)]
        for number, token in zip(going.tolist(), tokens.tolist(), strict=True):
            written[number].append(token)
        kept = fed[tokens != end]
        if not len(kept):
            break
        going, tokens, parents, nodes = going[kept], tokens[kept], nodes + kept, nodes + len(fed)
    return written[::2], written[1::2]
