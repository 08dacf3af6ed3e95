"""The output layer: from a decoder's features to tokens, generated or copied."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from gistful.networks.batches import PAD
from gistful.networks.layers import NEVER

_UNKNOWN = 0  # a shortlist's first class stands for every token that is not on it
_TINY = 1e-20
_GROUP = 32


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
        target = target.clamp(min=0)
        classes = target if self.shortlist is None else self.classes[target]
        bias, columns = self.bias, classes
        if among is not None:
            table, bias = table[among], None if bias is None else bias[among]
            columns = torch.searchsorted(among, classes).clamp(max=len(among) - 1)
        logits = F.linear(output.features.flatten(0, 1), table, bias)
        generated = -F.cross_entropy(logits, columns.flatten(), reduction="none").float()
        generated = generated.view_as(target)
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
        log_probs = F.linear(output.features[:, 0], table, self.bias).float().log_softmax(-1)
        if output.switch is None or output.attention is None or self.shortlist is None:
            return _top(log_probs, width)
        # The best of the mixture are among the source's tokens and the best of the others.
        beams = len(log_probs) // len(source)
        source, first = source.repeat_interleave(beams, 0), first.repeat_interleave(beams, 0)
        classes = self.classes[source.clamp(min=0)].masked_fill(source == PAD, _UNKNOWN)
        log_probs[:, _UNKNOWN] = NEVER
        switch, attention = output.switch.float(), output.attention[:, 0].float()
        copied = torch.zeros_like(attention).scatter_add_(1, first, attention)
        generate = switch.sigmoid()
        in_source = (generate * log_probs.gather(1, classes).exp() + (1 - generate) * copied).log()
        again = first != torch.arange(source.shape[1], device=source.device)
        in_source = in_source.masked_fill(again | (source == PAD), NEVER).clamp(min=NEVER)
        others, best = _top(log_probs.scatter_(1, classes, NEVER), width)
        scores, best_of_all = _top(torch.cat([others + F.logsigmoid(switch), in_source], 1), width)
        tokens = torch.cat([self.shortlist[best], source.clamp(min=0)], 1)
        return scores, tokens.gather(1, best_of_all)


def first_occurrences(source: Tensor) -> Tensor:
    """For each position of each row, the first one that holds the same token."""
    ordered, places = source.sort(dim=1, stable=True)
    return places.gather(1, torch.searchsorted(ordered, source))


def _top(scores: Tensor, width: int) -> tuple[Tensor, Tensor]:
    """`topk`, which is slow, run only on the groups of columns that hold the highest maxima."""
    rows, columns = scores.shape
    groups = columns // _GROUP
    if groups < 2 * width:
        return scores.topk(min(width, columns))
    whole = groups * _GROUP
    _, best = scores[:, :whole].view(rows, _GROUP, groups).amax(1).topk(width)
    members = best[:, :, None] + torch.arange(0, whole, groups, device=scores.device)
    rest = torch.arange(whole, columns, device=scores.device).expand(rows, -1)
    candidates = torch.cat([members.flatten(1), rest], 1)
    values, places = scores.gather(1, candidates).topk(width)
    return values, candidates.gather(1, places)
