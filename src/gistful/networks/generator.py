"""The output layer: from a decoder's features to tokens, generated or copied."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from gistful.networks.batches import PAD
from gistful.networks.layers import NEVER

_UNKNOWN = 0  # a shortlist's first class stands for every token that is not on it
_TINY = 1e-30
_MANY = 32  # columns for each that is wanted, from which it pays to find a threshold first
_ROWS = 32  # a product has a multiple of so many, since a kernel is made for each shape


class Output(NamedTuple):
    """What a decoder makes of each token that it is fed."""

    features: Tensor  # (rows, steps, embedding size)
    attention: Tensor | None = None  # (rows, steps, source_len)
    switch: Tensor | None = None  # (rows, steps): the log odds of generating rather than copying
    penalty: Tensor | None = None  # (rows, steps): added to the training loss


class Generator(nn.Module):
    """Scores tokens against a table of their vectors, usually the network's own embeddings.

    A network that copies generates only a shortlist of the commonest tokens in its references,
    which makes the softmax several times cheaper. Any other token it has to copy.
    """

    shortlist: Tensor | None  # class -> token
    classes: Tensor  # token -> class

    def __init__(self, tokens: int, shortlist: int | None = None, bias: bool = True) -> None:
        super().__init__()
        size = min(shortlist + 1, tokens) if shortlist else tokens
        self.bias = nn.Parameter(torch.zeros(size)) if bias else None
        self.register_buffer("shortlist", torch.arange(size) if shortlist else None)
        if shortlist:
            self.register_buffer("classes", torch.arange(tokens).clamp(max=size - 1))

    def adapt(self, references: Iterable[Sequence[int]], start: int, end: int) -> None:
        """Choose the shortlist. The start token, which is never written, takes the first class."""
        if self.shortlist is None:
            return
        tokens = np.fromiter((token for each in references for token in each), dtype=np.int64)
        counts = np.bincount(tokens, minlength=len(self.classes))
        counts[[start, end]] = len(tokens) + 2, len(tokens) + 1
        commonest = np.argsort(-counts, kind="stable")[: len(self.shortlist)]
        self.shortlist.copy_(torch.from_numpy(commonest))
        self.classes.fill_(_UNKNOWN)[self.shortlist] = torch.arange(len(commonest))

    def table(self, embeddings: Tensor) -> Tensor:
        """The classes' vectors."""
        return embeddings if self.shortlist is None else F.embedding(self.shortlist, embeddings)

    def log_likelihood(
        self,
        output: Output,
        table: Tensor,
        source: Tensor,  # (rows, source_len)
        target: Tensor,  # (rows, steps)
        among: Tensor | None = None,  # the softmax's classes, sorted, if not all of them
    ) -> Tensor:  # (rows, steps), meaningless at padding
        padding, target = target == PAD, target.clamp(min=0)
        classes = target if self.shortlist is None else self.classes[target]
        bias: Tensor | None = self.bias
        columns = classes
        if among is not None:
            table, bias = table[among], None if bias is None else bias[among]
            columns = torch.searchsorted(among, classes).clamp(max=len(among) - 1)
        generated = _log_softmax_at(output.features, table, bias, columns, padding)
        if output.switch is None or output.attention is None:
            return generated
        # Equation 9 of See et al. (2017), for the one token that matters.
        matches = source[:, None] == target[:, :, None]
        copied = ((output.attention.float() * matches).sum(-1) + _TINY).log()
        generated = generated.masked_fill((classes == _UNKNOWN) & matches.any(-1), NEVER)
        switch = output.switch.float()
        return torch.logaddexp(F.logsigmoid(switch) + generated, F.logsigmoid(-switch) + copied)

    def likeliest(
        self,
        output: Output,  # of one step
        table: Tensor,
        source: Tensor,  # (prompts, source_len)
        first: Tensor,  # (prompts, source_len): where each token first occurs
        width: int,
    ) -> tuple[Tensor, Tensor]:  # (rows, width) each: log probabilities and tokens, best first
        generated = F.linear(output.features[:, 0], table, self.bias).softmax(-1)
        if output.switch is None or output.attention is None or self.shortlist is None:
            chances, tokens = _top(generated, width)
            return (chances + _TINY).log(), tokens
        # The best of the mixture are among the source's tokens and the best of the others.
        beams = len(generated) // len(source)
        source, first = source.repeat_interleave(beams, 0), first.repeat_interleave(beams, 0)
        classes = self.classes[source.clamp(min=0)].masked_fill(source == PAD, _UNKNOWN)
        generated[:, _UNKNOWN].zero_()
        switch, attention = output.switch.float(), output.attention[:, 0].float()
        copied = torch.zeros_like(attention).scatter_add_(1, first, attention)
        at = _rows(generated), classes
        in_source = switch.sigmoid() * generated[at] + (-switch).sigmoid() * copied
        in_source *= first == torch.arange(source.shape[1], device=source.device)
        others, best = _top(generated.index_put_(at, generated.new_zeros(())), width)
        chances, places = _top(torch.cat([switch.sigmoid() * others, in_source], 1), width)
        tokens = torch.cat([self.shortlist[best], source.clamp(min=0)], 1)
        return (chances + _TINY).log(), tokens.gather(1, places)


def _log_softmax_at(
    features: Tensor, table: Tensor, bias: Tensor | None, columns: Tensor, padding: Tensor
) -> Tensor:
    """(rows, steps). A CPU skips most of the padding; a GPU keeps to one shape."""
    features, columns = features.flatten(0, 1), columns.view(-1, 1)
    if not features.is_cpu:
        scores: Tensor = _LogSoftmaxAt.apply(features, table, bias, columns)
        return scores.view_as(padding)
    count = -(-int((~padding).sum()) // _ROWS) * _ROWS
    wanted = padding.flatten().argsort(stable=True)[:count]
    scores = _LogSoftmaxAt.apply(features.index_select(0, wanted), table, bias, columns[wanted])
    return scores.new_zeros(columns.shape).index_copy(0, wanted, scores).view_as(padding)


class _LogSoftmaxAt(torch.autograd.Function):
    """log softmax(features @ table.T + bias) at one column of each row.

    The probabilities become the gradient in place. `cross_entropy` would fill three more matrices
    of tokens by classes, which on a CPU takes longer than the products do.
    """

    @staticmethod
    def forward(ctx: Any, features: Tensor, table: Tensor, bias: Tensor, columns: Tensor) -> Tensor:
        chances = F.linear(features, table, bias).softmax(-1)
        at = _rows(chances), columns
        chosen = chances[at]
        chances[at] = chosen - 1
        ctx.save_for_backward(features, table, chances)
        return (chosen.float() + _TINY).log()

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        features, table, errors = ctx.saved_tensors
        weights = -gradients[0].to(errors.dtype)  # (tokens, 1)
        _, learns_table, learns_bias, _ = ctx.needs_input_grad
        of_table = of_bias = None
        if learns_table or learns_bias:  # the bias is the weight of a feature that is always 1
            both = errors.T @ (weights * F.pad(features, (0, 8), value=1))  # 8 keeps rows aligned
            of_table, of_bias = both[:, :-8], both[:, -1] if learns_bias else None
        return weights * (errors @ table), of_table, of_bias, None


def first_occurrences(source: Tensor) -> Tensor:
    """For each position of each row, the first one that holds the same token."""
    ordered, places = source.sort(dim=1, stable=True)
    return places.gather(1, torch.searchsorted(ordered, source))


def _rows(matrix: Tensor) -> Tensor:
    """For indexing, which unlike `scatter` does not convert all of a bfloat16 matrix."""
    return torch.arange(len(matrix), device=matrix.device)[:, None]


def _top(chances: Tensor, width: int) -> tuple[Tensor, Tensor]:
    """Each row's greatest probabilities and their columns, best first."""
    rows, size = chances.shape
    if not chances.is_cpu or size < _MANY * width:
        best, columns = chances.topk(min(width, size))
        return best.float(), columns
    # `topk` takes one value at a time, and NumPy's partition a vector. It has no bfloat16, but
    # floats that are not negative order as their bits do.
    bits = chances.view(torch.int16 if chances.itemsize == 2 else torch.int32).numpy()
    found = np.flatnonzero(bits >= np.partition(bits, -width)[:, -width, None])  # ties included
    found = found[np.lexsort((-bits.ravel()[found], found // size))]
    firsts = np.searchsorted(found // size, np.arange(rows))
    columns = torch.from_numpy(found[firsts[:, None] + np.arange(width)] % size)
    return chances[_rows(chances), columns].float(), columns
