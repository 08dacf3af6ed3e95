"""Rebuilds src/gistful/verify/{lexicon,support}.safetensors, in about 17 minutes of one core."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from benchmarks import harness
from gistful.verify import model
from recipes.support import lexicon
from recipes.support.calibrate import SHIFT, calibration
from recipes.support.examples import Example, gather, gather_inventions
from recipes.support.train import Network, Settings, fit, hazards


def build(examples: list[Example]) -> None:
    """The network learns from made examples only, so that the rated ones can calibrate it."""
    seen = [one for one in examples if not one.held_out and one.kind != "rated"]
    unseen = [one for one in examples if one.held_out or one.kind == "rated"]
    network = fit(seen, Settings())
    network.save(model.FILE, calibration(network, unseen))
    harness.print_table(["Held out", "Examples", "Flagged"], _flagged(network, unseen))


def _flagged(network: Network, examples: list[Example]) -> Iterator[list[object]]:
    made = [example for example in examples if example.kind != "rated"]
    flagged = model.log_odds(hazards(network, made)) + SHIFT < 0
    kinds = np.array([f"{bool(example.label)}: {example.kind}" for example in made])
    for kind in np.unique(kinds):
        yield [kind, (kinds == kind).sum(), f"{flagged[kinds == kind].mean():.1%}"]


if __name__ == "__main__":
    data = harness.parser(__doc__).parse_args().data
    lexicon.build(data)
    build(list(chain(gather(data), gather_inventions(data))))
