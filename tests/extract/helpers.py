import random
from functools import partial

from gistful.extract import (
    autoencoder,
    coverage,
    hiporank,
    lead,
    lexrank,
    lsa,
    luhn,
    pacsum,
    textrank,
)
from gistful.extract.select import select

RANKERS = {
    module.__name__.rpartition(".")[2]: module.rank
    for module in (lead, luhn, textrank, lexrank, lsa, pacsum, hiporank, coverage, autoencoder)
} | {
    "overlap": partial(textrank.rank, similarity="overlap"),
    "greedy": partial(coverage.rank, exact=False),
}


def summary(method, source, length, query=None):
    return [source.texts[i] for i in select(source, RANKERS[method](source, query, length), length)]


def made_up_text(sentences, seed=0, section=0):
    """Sentences of invented words with Zipf's frequencies, under a heading every so often."""
    draw = random.Random(seed)
    words = ["the", "of", *(f"w{n}x" for n in range(20 * sentences))]
    totals = [1.0]
    for n in range(2, len(words) + 1):
        totals.append(totals[-1] + 1 / n)
    parts = []
    for n in range(sentences):
        if section and n % section == 0:
            parts.append(f"\n\n# Part {n}\n\n")
        chosen = draw.choices(words, cum_weights=totals, k=draw.randint(2, 25))
        parts.append(" ".join(chosen).capitalize() + ". ")
    return "".join(parts)
