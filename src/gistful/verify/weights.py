"""The files of arrays that ship with the check."""

from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save_file

from gistful.errors import GistfulError

_VERSION = "1"


def read_weights(path: Path) -> tuple[dict[str, np.ndarray], dict[str, str]]:
    """A file's arrays and its notes."""
    with safe_open(path, "numpy") as file:
        notes = file.metadata()
        if notes.get("version") != _VERSION:
            raise GistfulError(f"{path} is from another version of gistful. Install gistful again.")
        return {name: file.get_tensor(name) for name in file.keys()}, notes  # noqa: SIM118


def write_weights(path: Path, arrays: dict[str, np.ndarray], **notes: str) -> None:
    save_file(arrays, path, {"version": _VERSION, **notes})
    path.chmod(0o644)
