"""Examples as arrays, and batches of them as padded tensors."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

PAD = -1
"""What fills a batch after each row's end. It is no token's id, whatever the tokenizer."""

Row = dict[str, np.ndarray]
"""One example. `source` is always there, and `target` if it is to be learned from."""

Tensors = dict[str, Tensor]
"""Named tensors that share their first dimension."""


def ids(tokens: Sequence[int] | np.ndarray) -> np.ndarray:
    return np.array(tokens, dtype=np.int32)


def padded_length(length: int, device: torch.device) -> int:
    """Round up to one of a few lengths: kernels and CUDA graphs are made once for each shape."""
    finest, per_doubling = (8, 2) if device.type == "cuda" else (2, 8)
    step = max(finest, 2 ** (length.bit_length() - 1) // per_doubling)
    return max(1, -(-length // step)) * step


def collate(rows: Sequence[Row], device: torch.device) -> Tensors:
    batch = {}
    for name, first in rows[0].items():
        arrays = [row[name] for row in rows]
        longest = map(max, zip(*(array.shape for array in arrays), strict=True))
        shape = [padded_length(length, device) for length in longest]
        dtype = np.int64 if first.dtype.kind == "i" else np.float32
        padded = np.full((len(rows), *shape), PAD, dtype=dtype)
        for number, array in enumerate(arrays):
            padded[number][tuple(map(slice, array.shape))] = array
        batch[name] = torch.from_numpy(padded).to(device)
    return batch


def pick(tensors: Tensors, rows: Tensor) -> Tensors:
    return {name: tensor.index_select(0, rows) for name, tensor in tensors.items()}
