"""What a user decides about a training run."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from gistful.datasets import Columns
from gistful.errors import GistfulError

OPTIMIZERS = ("adamw", "adagrad", "sgd")
PRECISIONS = ("auto", "float32", "bfloat16")

_COUNTS = ("steps", "batch_size", "patience", "validate_every", "threads")
_AMOUNTS = ("minutes", "epochs", "learning_rate", "clip")


@dataclass(frozen=True)
class Options:
    """None means a default that follows from the network, the data or the machine."""

    network: str
    train: Path
    validation: Path
    output: Path
    model: str | Path | None = None  # a pre-trained checkpoint, or an earlier run, to start from
    settings: Mapping[str, object] = field(default_factory=dict)  # the network's own
    columns: Columns | None = None
    minutes: float | None = None
    epochs: float | None = None
    steps: int | None = None
    batch_size: int | None = None  # examples, in each process
    optimizer: str = "adamw"
    learning_rate: float | None = None
    clip: float = 2.0  # the gradient's greatest norm
    patience: int = 4  # validations in a row without a gain, before training stops
    validate_every: int | None = None  # steps
    seed: int = 0
    precision: str = "auto"
    device: str | None = None
    threads: int | None = None

    def __post_init__(self) -> None:
        for name in (*_COUNTS, *_AMOUNTS):
            value, whole = getattr(self, name), name in _COUNTS
            number = isinstance(value, int if whole else int | float)
            if value is not None and not (number and 0 < value < math.inf):
                raise GistfulError(f"{name} must be a {'whole ' * whole}number above 0.")
        if not (isinstance(self.seed, int) and 0 <= self.seed < 2**32):
            raise GistfulError(f"seed must be a whole number from 0 to {2**32 - 1}.")
        for name, choices in ("optimizer", OPTIMIZERS), ("precision", PRECISIONS):
            if getattr(self, name) not in choices:
                raise GistfulError(f"{name} must be one of: {', '.join(choices)}.")
