"""The weights of a checkpoint in transformers' layout, into and out of our own `Stack`."""

import re
from collections.abc import Mapping
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor, nn

from gistful.errors import GistfulError
from gistful.generate.layouts import EMBEDDINGS, Layout
from gistful.networks.batches import Tensors

_WRAPPERS = re.compile(r"^(model|bert|roberta|transformer)\.")


class Weights:
    """A folder's tensors, under names that do not depend on which head it was saved with."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.stored: Tensors = {}
        for path in sorted(folder.glob("model*.safetensors")):
            try:
                self.stored |= load_file(path)
            except (OSError, SafetensorError) as error:
                raise GistfulError(f"{path} is damaged ({error}). Fetch it again.") from error
        self.names = {
            _WRAPPERS.sub("", name).replace(".gamma", ".weight").replace(".beta", ".bias"): name
            for name in self.stored
        }

    def __contains__(self, name: str) -> bool:
        return name in self.names

    def __getitem__(self, name: str) -> Tensor:
        if name not in self:
            raise GistfulError(f"{self.folder} has no model.safetensors that holds {name}.")
        return self.stored[self.names[name]].float()

    def embeddings(self) -> Tensor:
        return self[next((name for name in EMBEDDINGS if name in self), EMBEDDINGS[0])]

    def fill(self, stack: nn.Module, layout: Layout) -> None:
        """Give a stack, which may be on the meta device, its weights."""
        joined = {
            ours: torch.cat([self[name] for name in _theirs(ours, layout)])
            for ours in stack.state_dict()
        }
        try:
            stack.load_state_dict(joined, assign=True)
        except RuntimeError as error:
            raise GistfulError(
                f"The weights in {self.folder} do not fit its config.json."
            ) from error

    def update(self, stack: Mapping[str, Tensor], layout: Layout) -> None:
        """The reverse of `fill`."""
        for ours, tensor in stack.items():
            theirs = _theirs(ours, layout)
            for name, part in zip(theirs, tensor.chunk(len(theirs)), strict=True):
                self.stored[self.names[name]] = part


def _theirs(ours: str, layout: Layout) -> list[str]:
    """`layers.3.self_in.bias` is looked up as `self_in`, and gets its number and its ending."""
    *path, part, ending = ("positions.weight" if ours == "positions" else ours).split(".")
    return [f"{name}.{ending}" for name in layout.find(part, *map(int, path[1:]))]
