"""The files of arrays that ship with the check. Matrices are kept in 8 bits, with a scale a row."""

from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save_file

from gistful.errors import GistfulError
from gistful.text.matrix import product

_VERSION = "1"


class Weights(dict[str, np.ndarray]):
    """A file's arrays by name, and its `notes`."""

    def __init__(self, path: Path) -> None:
        with safe_open(path, "numpy") as file:
            self.notes: dict[str, str] = file.metadata()
            if self.notes.get("version") != _VERSION:
                raise GistfulError(
                    f"{path} is from another version of gistful. Install gistful again."
                )
            stored = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        for name, array in stored.items():
            scales = stored.get(f"{name}.scales")
            self[name] = array if scales is None else array * scales.astype(np.float32)

    def layer(self, name: str, inputs: np.ndarray) -> np.ndarray:
        outputs: np.ndarray = product(np.atleast_2d(inputs), self[f"{name}.weight"].T)
        return outputs.reshape(*inputs.shape[:-1], -1) + self[f"{name}.bias"]


def write_weights(path: Path, arrays: dict[str, np.ndarray], **notes: str) -> None:
    stored = dict(arrays)
    for name, array in arrays.items():
        if array.ndim == 2 and len(array) > 1:
            scales = (np.abs(array).max(axis=1, keepdims=True) / 126 + 1e-6).astype(np.float16)
            stored |= {name: np.rint(array / scales).astype(np.int8), f"{name}.scales": scales}
    save_file(stored, path, {"version": _VERSION, **notes})
    path.chmod(0o644)
