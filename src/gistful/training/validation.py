"""Loss, ROUGE and sample summaries on examples that are not learned from."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

import torch

from gistful.datasets import Example
from gistful.metrics import rouge
from gistful.networks.batches import Tensors, collate
from gistful.networks.model import Model
from gistful.training.clock import Clock
from gistful.training.data import chunks

MOST = 1000  # examples that the loss is measured on
_MOST_WRITTEN = 256  # and ROUGE
_SHARE = 0.01  # of a time limit, for each of the two


class Result(NamedTuple):
    loss: float
    rouge: tuple[float, ...]  # 1, 2 and L
    sample: tuple[str, str]  # a summary and its reference


class Validator:
    """Under a time limit, the first run settles how many examples there is time for."""

    def __init__(
        self, model: Model, examples: Iterable[Example], batch_size: int, clock: Clock
    ) -> None:
        self._model, self._clock = model, clock
        self._groups = list(chunks(islice(examples, MOST), batch_size))
        self._batches: list[Tensors] = []
        self.extent: tuple[int, int] | None = None  # the groups that loss and ROUGE are taken on

    @torch.no_grad()
    def __call__(self, turn: int) -> Result:
        """`turn` chooses the sample."""
        model = self._model.eval()
        most_written = -(-_MOST_WRITTEN // len(self._groups[0]))
        for_loss, for_rouge = self.extent or (len(self._groups), most_written)
        totals = []
        for number in self._in_time(for_loss):
            if number == len(self._batches):
                self._batches.append(collate(model.rows(self._groups[number]), model.device))
            totals.append([float(each) for each in model.loss(self._batches[number])[1:]])
        written = [model.summarize(self._groups[number]) for number in self._in_time(for_rouge)]
        self.extent = len(totals), len(written)

        surprise, predictions = map(sum, zip(*totals, strict=True))
        summaries = [summary for group in written for summary in group]
        references = [each.references for group in self._groups[: len(written)] for each in group]
        scores = tuple(100 * each.f1 for each in rouge(summaries, references, split=True).values())
        shown = turn % len(summaries)
        return Result(
            surprise / max(predictions, 1), scores, (summaries[shown], references[shown][0])
        )

    def _in_time(self, groups: int) -> Iterable[int]:
        deadline = self._clock.seconds + _SHARE * self._clock.limit
        for number in range(min(groups, len(self._groups))):
            yield number
            if self.extent is None and self._clock.seconds > deadline:
                return
