"""One trainer for every network."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from gistful.errors import needs_extra
from gistful.progress import Progress, silent
from gistful.training.clock import Clock
from gistful.training.history import History, Point
from gistful.training.options import Options

__all__ = ["History", "Options", "Point", "train"]


def train(
    network: str,
    train: str | Path,
    validation: str | Path,
    output: str | Path,
    *,
    progress: Progress = silent,
    log: Callable[[str], object] = lambda line: None,
    **options: Any,
) -> History:
    """Train a network into the folder `output`, or go on with the run that is there.

    `options` are the fields of `Options`. `log` hears notices, scores and sample summaries.
    """
    chosen = Options(network, Path(train), Path(validation), Path(output), **options)
    clock = Clock(chosen.minutes)  # importing PyTorch already counts
    with needs_extra("train", "Training"):
        from gistful.training.run import run

    return run(chosen, clock, progress, log)
