"""Layers that several networks share."""

from typing import Literal

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from gistful.networks.batches import PAD

Kind = Literal["lstm", "gru", "rnn"]

NEVER = -1e9
"""Added to the score of what must not be attended to. Finite, so that no softmax gives NaN."""

_CACHE_BYTES = 2**20  # about what a core has to itself


def padding_bias(tokens: Tensor, like: Tensor) -> Tensor:
    """0 at tokens and `NEVER` at padding."""
    return (tokens == PAD).to(like.dtype) * NEVER


def gather_rows(states: Tensor, index: Tensor) -> Tensor:
    """`states[b, index[b, i]]`, from (batch, length, size) and (batch, picked)."""
    batch, length, size = states.shape
    offsets = torch.arange(batch, device=index.device)[:, None] * length
    rows = (index.clamp(min=0) + offsets).flatten()
    return states.reshape(-1, size).index_select(0, rows).view(*index.shape, size)


def mean(states: Tensor, mask: Tensor) -> Tensor:
    """The mean over the next to last dimension of the states where `mask` holds."""
    weights = mask.to(states.dtype).unsqueeze(-1)
    return (states * weights).sum(-2) / weights.sum(-2).clamp(min=1)


class Dropout(nn.Module):
    """Dropout that draws eight mask values from each random number on a CPU, where PyTorch's own
    draws one and can cost more than the matrix products. The rate is rounded to 256ths."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.dropped = round(256 * rate)

    def forward(self, values: Tensor) -> Tensor:
        if not (self.training and self.dropped):
            return values
        if values.is_cuda:
            return F.dropout(values, self.dropped / 256)
        size = values.numel()
        noise = torch.empty(size // 8 + 1, dtype=torch.int64).random_(-(2**63), None)
        kept = noise.view(torch.uint8)[:size].ge_(self.dropped).to(values.dtype)
        return values * kept.mul_(256 / (256 - self.dropped)).view(values.shape)


class Embedding(nn.Module):
    """Token vectors, small enough to serve as the output layer too, and scaled up as inputs."""

    def __init__(self, tokens: int, size: int, scale: float | None = None) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.empty(tokens, size).normal_(std=size**-0.5))
        self.scale = size**0.5 if scale is None else scale

    def forward(self, tokens: Tensor) -> Tensor:
        vectors = F.embedding(tokens.clamp(min=0), self.weight)
        return vectors if self.scale == 1 else vectors * self.scale


class RecurrentEncoder(nn.Module):
    """A recurrent layer over padded rows, `size` wide with both directions together.

    Packed sequences would cost PyTorch's fused kernels. Instead each row is reversed within its
    own length for the backward direction, so padding comes last both ways and changes nothing.
    """

    def __init__(self, kind: Kind, inputs: int, size: int, bidirectional: bool = True) -> None:
        super().__init__()
        layer = {"lstm": nn.LSTM, "gru": nn.GRU, "rnn": nn.RNN}[kind]
        back = size // 2 if bidirectional else 0
        self.onward = layer(inputs, size - back, batch_first=True)
        self.backward = layer(inputs, back, batch_first=True) if back else None

    def forward(self, inputs: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """Every position's state (batch, length, size), and the final ones (batch, size)."""
        last = mask.sum(1, keepdim=True) - 1
        states, _ = self.onward(inputs)
        final = gather_rows(states, last)[:, 0]
        if self.backward is None:
            return states, final
        reverse = (last - torch.arange(mask.shape[1], device=mask.device)) % mask.shape[1]
        back = gather_rows(self.backward(gather_rows(inputs, reverse))[0], reverse)
        return torch.cat([states, back], -1), torch.cat([final, back[:, 0]], -1)


class Convolution(nn.Module):
    """A layer on each position and the `reach` to either side, to which padding is zeros."""

    def __init__(self, size: int, reach: int) -> None:
        super().__init__()
        self.convolve = nn.Conv1d(size, size, 2 * reach + 1, padding=reach)

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        return self.convolve((inputs * mask[..., None]).mT).mT.contiguous()


class Cell(nn.Module):
    """One recurrent step. All that it carries to the next is one tensor, `carried` wide."""

    def __init__(self, kind: Kind, inputs: int, size: int) -> None:
        super().__init__()
        self.cell = {"lstm": nn.LSTMCell, "gru": nn.GRUCell, "rnn": nn.RNNCell}[kind](inputs, size)
        self.carried = 2 * size if kind == "lstm" else size

    def forward(self, inputs: Tensor, carry: Tensor) -> tuple[Tensor, Tensor]:
        """The hidden state, and the next carry."""
        if isinstance(self.cell, nn.LSTMCell):
            hidden, memory = self.cell(inputs, carry.chunk(2, -1))
            return hidden, torch.cat([hidden, memory], -1)
        hidden = self.cell(inputs, carry)
        return hidden, hidden


def by_prompt(rows: Tensor, prompts: int) -> Tensor:
    """(prompts * beams, size) as (prompts, beams, size), so that beams share their source."""
    return rows.reshape(prompts, -1, rows.shape[-1])


def read(attention: Tensor, values: Tensor) -> Tensor:
    """Context vectors (rows, size), from (rows, length) and (prompts, length, size)."""
    return (by_prompt(attention, len(values)) @ values).flatten(0, 1)


def match(queries: Tensor, keys: Tensor, bias: Tensor | None = None) -> Tensor:
    """Dot-product scores (rows, length), from (rows, size) and (prompts, length, size)."""
    scores = by_prompt(queries, len(keys)) @ keys.mT
    return (scores if bias is None else scores + bias[:, None]).flatten(0, 1)


class AdditiveAttention(nn.Module):
    """Bahdanau et al. (2015): v . tanh(W h + U s). `keys` does its part once for all steps.

    tanh(x) is 2 sigmoid(2x) - 1, the softmax ignores the constant, and a sigmoid is three times
    as fast.
    """

    def __init__(self, sources: int, queries: int, size: int, coverage: bool = False) -> None:
        super().__init__()
        self.key = nn.Linear(sources, size, bias=False)
        self.query = nn.Linear(queries, size)
        self.score = nn.Parameter(torch.randn(size) * size**-0.5)
        # It starts out turning attention away from what has had it, which is slow to discover.
        self.coverage = nn.Parameter(-4 * self.score.detach()) if coverage else None

    def keys(self, states: Tensor) -> Tensor:
        return F.linear(states, 2 * self.key.weight)

    def forward(
        self,
        queries: Tensor,  # (rows, queries)
        keys: Tensor,  # (prompts, length, size)
        bias: Tensor,  # (prompts, length)
        coverage: Tensor | None = None,  # (rows, length)
    ) -> Tensor:  # (rows, length): scores, before the softmax
        prompts = len(keys)
        parts = [keys[:, None], by_prompt(2 * self.query(queries), prompts)[:, :, None]]
        if coverage is not None:
            parts.append(by_prompt(coverage, prompts)[..., None])
        if keys.is_cpu and not torch.is_grad_enabled():  # a few prompts at a time stay in the cache
            each = len(queries) // prompts * keys[0].nbytes
            at_once = max(1, _CACHE_BYTES * torch.get_num_threads() // each)
            pieces = zip(*(part.split(at_once) for part in parts), strict=True)
            scores = torch.cat([self._scores(*piece) for piece in pieces])
        else:
            scores = self._scores(*parts)
        return torch.add(bias[:, None], scores, alpha=2).flatten(0, 1)

    def _scores(self, keys: Tensor, queries: Tensor, coverage: Tensor | None = None) -> Tensor:
        features = keys + queries  # (prompts, beams, length, size)
        if coverage is not None and self.coverage is not None:
            features = features.addcmul_(coverage, self.coverage)
        return (features.sigmoid_() @ self.score[:, None]).squeeze(-1)
