"""The processes that `torchrun` starts. Alone, a process is a team of one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import torch
import torch.distributed as distributed
from torch import Tensor

from gistful.models import available_threads
from gistful.networks import devices


@dataclass(frozen=True)
class Team:
    device: torch.device
    rank: int = 0
    size: int = 1

    @property
    def leads(self) -> bool:
        """The first process alone validates, saves and speaks."""
        return self.rank == 0

    def add_up(self, tensor: Tensor) -> None:
        if self.size > 1:
            distributed.all_reduce(tensor)

    def follow(self, tensor: Tensor) -> None:
        """Overwrite a tensor with the first process's."""
        if self.size > 1:
            distributed.broadcast(tensor, 0)

    def gather(self, *numbers: float) -> list[list[float]]:
        """Every process's numbers, in order of rank."""
        table = torch.zeros(self.size, len(numbers), dtype=torch.float64)
        table[self.rank] = torch.tensor(numbers, dtype=torch.float64)
        table = table.to(self.device)
        self.add_up(table)
        return table.tolist()


@contextmanager
def join(device_name: str | None, threads: int | None) -> Iterator[Team]:
    device = devices.choose(device_name)
    size = int(os.environ.get("WORLD_SIZE", 1)) if distributed.is_torchelastic_launched() else 1
    neighbours = int(os.environ["LOCAL_WORLD_SIZE"]) if size > 1 else 1
    devices.use_threads(threads or max(1, available_threads() // neighbours))
    if device.type == "cuda":
        device = devices.choose(f"cuda:{os.environ['LOCAL_RANK']}") if size > 1 else device
        torch.cuda.set_device(device)
    if size == 1:
        yield Team(device)
        return
    distributed.init_process_group("nccl" if device.type == "cuda" else "gloo")
    try:
        yield Team(device, distributed.get_rank(), size)
    finally:
        distributed.destroy_process_group()
