"""BART and T5 checkpoints in PyTorch, which is how they run on a GPU."""

from pathlib import Path

from gistful.networks import devices
from gistful.networks.decoding import TorchNetwork
from gistful.networks.finetune import Config, Finetune


def load(folder: Path, device: str, headline: bool = False) -> TorchNetwork:
    """A checkpoint, ready to search. With `headline`, T5 is asked for one."""
    chosen = devices.choose(device)
    return devices.place(Finetune(Config(), folder, headline), chosen).serve()
