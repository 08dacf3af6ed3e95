"""The training loop: its schedule, its validations and its checkpoints."""

import math
from collections.abc import Callable
from textwrap import shorten

import numpy as np
import torch

from gistful.errors import GistfulError
from gistful.networks import storage
from gistful.networks.writer import Writer
from gistful.progress import Progress
from gistful.training import folder
from gistful.training.clock import Clock
from gistful.training.data import Batches
from gistful.training.history import Point
from gistful.training.learner import Learner
from gistful.training.options import Options
from gistful.training.self_critical import with_samples
from gistful.training.validation import Validator

_WARM_UP = 60  # steps
_COOL_DOWN = 0.5  # the last share of the steps or minutes, over which the rate falls to nothing
_REINFORCING_RATE = 0.25  # of the rate before
_SAVE_EVERY = 120  # seconds, at the longest
_EXIT = 1.5  # seconds that Python may need to shut down
_SAVED_A_SECOND = 10e6  # weights, with their moments: a slow disk's pace


class Loop:
    """Each step depends only on the seed, the history and the learner's state, so a run that was
    killed goes on exactly. The one exception is the cool-down of a run with a time limit."""

    def __init__(
        self,
        options: Options,
        saved: folder.Saved,
        learner: Learner,
        batches: Batches,
        validator: Validator,
        clock: Clock,
        progress: Progress,
        log: Callable[[str], object],
    ) -> None:
        self._options, self._saved, self._history = options, saved, saved.history
        self._learner, self._model, self._team = learner, learner.model, learner.team
        self._batches, self._validator = batches, validator
        self._clock, self._progress, self._log = clock, progress, log
        self._every = options.validate_every or min(max(batches.per_epoch, 30), 500)
        in_epochs = math.ceil(options.epochs * batches.per_epoch) if options.epochs else math.inf
        self._last_step = min(options.steps or math.inf, in_epochs)
        self._reward_weight = getattr(self._model.config, "reward_weight", 0)
        self._earlier_seconds = saved.history.seconds
        self._saved_at = clock.seconds
        validator.extent = saved.extent

    def run(self) -> None:
        history, clock = self._history, self._clock
        history.stopped = "steps" if history.step >= self._last_step else ""
        if not history.step:
            self._validate()
        saving = sum(map(torch.numel, self._learner.weights().values())) / _SAVED_A_SECOND
        longest_step = used = 0.0
        while not history.stopped:
            begun = clock.seconds
            self._step(used)
            longest_step = max(0.95 * longest_step, clock.seconds - begun)
            reserve = 1.5 * (longest_step + self._saved.validating) + saving + _EXIT
            [[used], *_] = self._team.gather(clock.used(reserve))
            if history.step >= self._last_step or used >= 1:
                history.stopped = "minutes" if used >= 1 else "steps"
            if history.stopped or history.step % self._every == 0:
                self._validate()
            elif clock.seconds - self._saved_at > _SAVE_EVERY:
                self._save()

    def _step(self, used: float) -> None:
        history, team = self._history, self._team
        random = np.random.default_rng([self._options.seed, history.step, team.rank])
        seed = int(random.integers(2**62))
        torch.default_generator.manual_seed(seed)
        if team.device.type == "cuda":
            torch.cuda.manual_seed(seed)
        rows = self._batches[history.step]
        rows = rows[team.rank :: team.size] or rows[:1]
        rate = self._rate(used)
        if isinstance(self._model, Writer) and self._is_reinforcing():
            rows = with_samples(self._model, rows, self._reward_weight, random)
            rate *= _REINFORCING_RATE
        outcome = self._learner.step(rows, rate)

        loss = outcome.surprise / max(outcome.predictions, 1)
        if not history.step:
            history.recent, history.ceiling = loss, 2 * max(loss, history.curve[0].loss) + 2
        history.recent += 0.1 * (loss - history.recent)
        self._stop_unless(math.isfinite(outcome.norm) and history.recent <= history.ceiling, loss)
        history.surprise += outcome.surprise
        history.predictions += outcome.predictions
        rounds, done = divmod(history.step, self._every)
        history.step += 1
        goal = min((rounds + 1) * self._every, self._last_step)
        self._progress(f"Training to step {goal:,}", done + 1, goal - rounds * self._every)

    def _rate(self, used: float) -> float:
        history = self._history
        warm_up = min(_WARM_UP, self._last_step / 5)
        left = 1 - max(used, history.step / self._last_step)
        share = min(1, (history.step + 1) / warm_up) * min(0.5**history.halvings, left / _COOL_DOWN)
        return share * (self._options.learning_rate or self._learner.usual_rate)

    def _is_reinforcing(self) -> bool:
        """Rewards take over at a set step, or once likelihood alone has stopped gaining."""
        return bool(self._reward_weight) and (
            self._history.halvings > 0 or self._history.step >= self._model.config.reinforce_after
        )

    def _validate(self) -> None:
        history, begun = self._history, self._clock.seconds
        self._progress("Validating", 0, None)
        result = self._validator(len(history.curve)) if self._team.leads else None
        self._progress("Validating", 1, 1)
        loss, *scores = self._team.gather(*(result.loss, *result.rouge) if result else (0,) * 4)[0]
        self._stop_unless(loss <= (history.ceiling or math.inf), loss)
        train_loss = history.surprise / history.predictions if history.predictions else None
        epoch = history.step / self._batches.per_epoch
        point = Point(history.step, epoch, self._seconds(), train_loss, loss, *scores)
        best = history.record(point, by_rouge=bool(self._reward_weight))
        if history.misses >= self._options.patience:
            history.stopped = "converged"
        if result:
            self._log(f"{point}{'  (best)' * best}")
            if history.step:
                for label, text in zip(("wrote", "reference"), result.sample, strict=True):
                    self._log(f"  {label + ':':11}{shorten(text, 300, placeholder='…')}")
            self._saved.extent = self._validator.extent
            self._save(best)
            folder.draw(self._options.output, history)
        self._saved.validating = self._clock.seconds - begun

    def _save(self, best: bool = False) -> None:
        if not self._team.leads:
            return
        options, history = self._options, self._history
        if best:
            storage.write(options.output, options.network, self._model, self._learner.weights())
        history.seconds = self._seconds()
        resumable = history.step and history.stopped != "converged"
        folder.save(options.output, self._saved, self._learner.state() if resumable else {})
        self._saved_at = self._clock.seconds

    def _seconds(self) -> float:
        return self._earlier_seconds + self._clock.seconds

    def _stop_unless(self, sound: bool, loss: float) -> None:
        if sound:
            return
        best, rate = self._history.best, self._options.learning_rate or self._learner.usual_rate
        kept = (
            f"The network of step {best.step:,} stays in {self._options.output}. " if best else ""
        )
        raise GistfulError(
            f"Training diverged at step {self._history.step:,} (loss {loss:.3g}). {kept}"
            f"Run the command again with a --learning-rate below {rate:g}."
        )
