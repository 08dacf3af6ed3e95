"""Setting a run up: its data, its network, and the checkpoint that it may go on from."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import asdict
from itertools import chain, islice
from statistics import fmean
from typing import Any

import torch

from gistful import models
from gistful.datasets import Example
from gistful.errors import GistfulError
from gistful.generate.checkpoint import TRAINED
from gistful.networks import devices, network_class, storage
from gistful.networks.batches import Row
from gistful.networks.model import Model
from gistful.progress import Progress, silent
from gistful.training import data, folder, validation
from gistful.training.clock import Clock
from gistful.training.history import History
from gistful.training.learner import Learner
from gistful.training.loop import Loop
from gistful.training.options import Options
from gistful.training.team import Team, join

Log = Callable[[str], object]

_SAMPLE = 20_000_000  # the most characters that a vocabulary is made from
_SAMPLE_A_SECOND = 80_000  # and for each second of a time limit
_READING_SHARE = 0.35  # of a time limit, after which no more data is read


def run(options: Options, clock: Clock, progress: Progress, log: Log) -> History:
    config = network_class(options.network).defaults.changed(options.settings)
    training = data.Examples(options.train, options.columns)
    held_out = list(islice(data.Examples(options.validation, options.columns), validation.MOST))
    with (
        join(options.device, options.threads) as team,
        folder.claim(options.output) if team.leads else nullcontext(),
    ):
        if not team.leads:
            progress, log = silent, lambda line: None
        examples = data.pairs(training)
        saved, sample = _find_run(options, config, examples, clock)
        if saved.history.stopped == "converged":
            log(f"The run in {options.output} has already converged.")
            return saved.history
        try:
            model = _start(options, config, sample, progress)
            rows = _prepare(model, chain(sample, examples), team, clock, progress, log)
            if training.skipped:
                log(f"Rows left out for want of a document or reference: {training.skipped:,}.")
            size = options.batch_size or _batch_size(model, rows)
            batches = data.Batches(rows, size * team.size, options.seed, team.device)
            dtype = getattr(torch, options.precision, None) or devices.fastest_dtype(team.device)
            learner = Learner(model, team, dtype, options.optimizer, options.clip)
            log(_describe(options, model, len(rows), size, team, dtype))
            if saved.history.step:
                learner.restore(folder.saved_tensors(options.output))
                log(f"Resuming at step {saved.history.step:,}.")
            validator = validation.Validator(model, held_out, size, clock)
            Loop(options, saved, learner, batches, validator, clock, progress, log).run()
        except RuntimeError as error:
            if not (isinstance(error, torch.OutOfMemoryError) or "allocate memory" in str(error)):
                raise
            raise GistfulError(
                "Training ran out of memory. Give a smaller --batch-size, or a smaller network."
            ) from error
        return saved.history


def _find_run(
    options: Options, config: Any, examples: Iterable[Example], clock: Clock
) -> tuple[folder.Saved, list[Example]]:
    """The run in the output folder or a new one, and the examples that its network is made for."""
    saved = folder.saved_run(options.output)
    characters = int(min(_SAMPLE, _SAMPLE_A_SECOND * clock.limit))
    characters = saved.sample_characters if saved else characters
    sample = data.take_characters(iter(examples), characters)
    texts = repr([(each.documents, each.references, each.query) for each in sample])
    identity = {
        "network": options.network,
        "model": options.model and str(options.model),
        "training data": hashlib.sha256(texts.encode()).hexdigest(),
        "optimizer": options.optimizer,
        "seed": options.seed,
        **asdict(config),
    }
    if saved and saved.identity != identity:
        differs = next(name for name in identity if identity[name] != saved.identity.get(name))
        raise GistfulError(
            f"{options.output} holds a run whose {differs} is different. "
            "Give the same again to resume it, or choose another --output."
        )
    return saved or folder.Saved(identity, characters), sample


def _start(options: Options, config: Any, sample: Sequence[Example], progress: Progress) -> Model:
    kind = network_class(options.network)
    name = options.model or kind.default_checkpoint
    checkpoint = models.checkpoint(name, progress) if name else None
    progress("Building the network", 0, None)
    torch.manual_seed(options.seed)
    trained = checkpoint and options.network != "finetune" and (checkpoint / TRAINED).exists()
    if checkpoint and trained and storage.describe(checkpoint)["network"] == options.network:
        model = storage.read(checkpoint, options.settings)
        model.fit_length(sample)
        return model
    return kind.new(config, sample, checkpoint)


def _prepare(
    model: Model,
    examples: Iterable[Example],
    team: Team,
    clock: Clock,
    progress: Progress,
    log: Log,
) -> list[Row]:
    rows: list[Row] = []
    enough = max(_READING_SHARE, clock.used() + _READING_SHARE / 3)
    for chunk in data.chunks(examples, 128):
        if rows and clock.used() > enough:
            log(f"There was time to read only the first {len(rows):,} examples.")
            break
        progress("Reading the data", len(rows), None)
        rows += model.rows(chunk)
    rows = rows[: int(min(team.gather(len(rows)))[0])]
    if cut := sum(map(model.is_cut, rows)):
        log(f"Documents longer than the network reads: {cut:,}. It learns from how they begin.")
    return rows


def _batch_size(model: Model, rows: Sequence[Row]) -> int:
    """So many tokens of source, but no fewer than eight batches if there is little data."""
    fitting = model.batch_tokens / max(fmean(row["source"].size for row in rows), 1)
    return max(2, min(64, int(fitting), max(4, len(rows) // 8)))


def _describe(
    options: Options, model: Model, examples: int, size: int, team: Team, dtype: torch.dtype
) -> str:
    weights = sum(each.numel() for each in model.parameters() if each.requires_grad)
    threads = torch.get_num_threads()
    where = f"{threads} thread{'s' * (threads > 1)}"
    if team.device.type == "cuda":
        where = torch.cuda.get_device_name(team.device)
    processes = f"{team.size} processes of " * (team.size > 1)
    precision = str(dtype).removeprefix("torch.")
    return (
        f"Training {options.network} ({weights / 1e6:.1f} million weights) on {examples:,} "
        f"examples in batches of {size * team.size}: {processes}{where}, {precision}."
    )
