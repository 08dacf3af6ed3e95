"""Where a network runs, and in what precision."""

import re
import warnings
from typing import TypeVar

import torch
from torch import nn

from gistful.errors import GistfulError

_Module = TypeVar("_Module", bound=nn.Module)

# cuDNN asks for this of bfloat16 weights too, which PyTorch then declines to compact.
warnings.filterwarnings("ignore", "RNN module weights are not part of single contiguous chunk")


def choose(name: str | None) -> torch.device:
    """The device of that name, or with no name the GPU if there is one."""
    name = name or ("cuda" if torch.cuda.is_available() else "cpu")
    if not re.fullmatch(r"cpu|cuda(:\d{1,2})?", name):
        raise GistfulError(f"There is no device {name!r}. Use cpu, cuda or cuda:N.")
    device = torch.device(name)
    if device.type == "cpu":
        return device
    if (device.index or 0) >= torch.cuda.device_count():
        raise GistfulError(
            f"PyTorch {torch.__version__} finds no GPU {name!r}. "
            "Install a CUDA build of PyTorch, or use the device cpu."
        )
    return torch.device("cuda", device.index or 0)


def use_threads(threads: int | None) -> None:
    if threads:
        torch.set_num_threads(threads)


def fastest_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware multiplies it natively, which is several times faster."""
    if device.type == "cuda":
        native = torch.cuda.get_device_capability(device) >= (8, 0)
    else:
        native = torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


def place(module: _Module, device: torch.device) -> _Module:
    """Make a module ready for inference."""
    return module.to(device, fastest_dtype(device)).eval().requires_grad_(False)
