"""One step of learning: gradients in the fastest precision, and updates to float32 weights."""

import ctypes
import math
import platform
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor

from gistful.networks.batches import Row, Tensors, collate
from gistful.networks.graphs import Graphed
from gistful.networks.model import Model
from gistful.training.team import Team

# Each optimizer, and its usual learning rate as a multiple of AdamW's.
_OPTIMIZERS: dict[str, tuple[Callable[..., torch.optim.Optimizer], float]] = {
    "adamw": (partial(torch.optim.AdamW, betas=(0.9, 0.98), weight_decay=0.01, fused=True), 1),
    "adagrad": (partial(torch.optim.Adagrad, initial_accumulator_value=0.1), 50),
    "sgd": (torch.optim.SGD, 300),
}


class Outcome(NamedTuple):
    """Of one step, summed over all processes."""

    surprise: float
    predictions: float
    norm: float  # of the gradient. Unless it is finite, nothing was updated.


class Learner:
    """Moves a model to the team's device and teaches it.

    The model itself runs in `dtype`, with no casts between its layers. Its trainable weights are
    also kept in one flat float32 tensor, so that clipping, the update and the exchange between
    processes are one operation each.
    """

    def __init__(
        self, model: Model, team: Team, dtype: torch.dtype, optimizer: str, clip: float
    ) -> None:
        self.model, self.team, self._clip = model, team, clip
        for part in model.fixed():
            part.requires_grad_(False)
        trainable = {name: each for name, each in model.named_parameters() if each.requires_grad}
        self._rest = {
            name: each for name, each in model.state_dict().items() if name not in trainable
        }
        self._flat = torch.cat([each.detach().flatten() for each in trainable.values()])
        self._flat = self._flat.to(team.device)
        team.follow(self._flat)
        model.to(team.device, dtype)
        self._parameters: list[Tensor] = [model.get_parameter(name) for name in trainable]
        self._weights = dict(zip(trainable, self._views(self._flat), strict=True))
        self._gradient = self._flat.grad = torch.zeros_like(self._flat)
        self._gradients = self._views(self._gradient)
        make, factor = _OPTIMIZERS[optimizer]
        self.usual_rate = factor * model.learning_rate
        self._optimizer = make([self._flat], lr=self.usual_rate)
        self._differentiate = Graphed(self._backward, team.device)
        self._publish()
        _keep_freed_memory()

    def step(self, rows: Sequence[Row], rate: float) -> Outcome:
        if not self.model.training:
            self.model.train()
        totals = self._differentiate(collate(rows, self.team.device), {})
        self.team.add_up(self._gradient)
        self.team.add_up(totals)
        square = self._gradient @ self._gradient
        surprise, predictions, square = torch.cat([totals, square[None]]).tolist()
        scale = 1 / max(predictions, 1)
        norm = scale * math.sqrt(square)
        if math.isfinite(norm):
            self._gradient *= scale * self._clip / max(norm, self._clip)
            self._optimizer.param_groups[0]["lr"] = rate
            self._optimizer.step()
            self._publish()
        return Outcome(surprise, predictions, norm)

    def weights(self) -> Tensors:
        """The model's `state_dict`, in float32."""
        return self._rest | self._weights

    def state(self) -> Tensors:
        """All that `restore` needs to go on exactly from here."""
        return {"weights": self._flat, **self._optimizer.state[self._flat]}

    def restore(self, state: Tensors) -> None:
        self._flat.copy_(state["weights"])
        moments = {name: each for name, each in state.items() if name != "weights"}
        self._optimizer.load_state_dict(self._optimizer.state_dict() | {"state": {0: moments}})
        self._publish()

    def _views(self, flat: Tensor) -> list[Tensor]:
        pieces = flat.split([each.numel() for each in self._parameters])
        return [
            piece.view(each.shape) for piece, each in zip(pieces, self._parameters, strict=True)
        ]

    def _backward(self, batch: Tensors, _: Tensors) -> Tensor:
        loss = self.model.loss(batch)
        gradients = torch.autograd.grad(loss.objective, self._parameters, materialize_grads=True)
        torch._foreach_copy_(self._gradients, gradients)
        return torch.stack([loss.surprise.detach(), loss.predictions.float()])

    @torch.no_grad()
    def _publish(self) -> None:
        torch._foreach_copy_(self._parameters, list(self._weights.values()))


def _keep_freed_memory() -> None:
    """Have glibc reuse large blocks. By default it hands each back to the system, and every step
    then pays again for the page faults."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_max = -1, -4
        ctypes.CDLL(None).mallopt(trim_threshold, 2**30)
        ctypes.CDLL(None).mallopt(mmap_max, 0)
