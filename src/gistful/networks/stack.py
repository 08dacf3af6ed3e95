"""Transformer layers, in the variants that BART, T5, BERT, GPT-2 and our own networks need."""

import math
from collections.abc import Callable
from functools import partial

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel

from gistful.errors import GistfulError
from gistful.generate.layouts import Shape
from gistful.networks.batches import Tensors
from gistful.networks.layers import NEVER, Dropout, padding_bias

_ACTIVATIONS: dict[str, Callable[[Tensor], Tensor]] = {
    "relu": F.relu,
    "gelu": F.gelu,
    "gelu_new": partial(F.gelu, approximate="tanh"),
    "silu": F.silu,
}


def _linear(shape: Shape, inputs: int, outputs: int) -> nn.Linear:
    return nn.Linear(inputs, outputs, bias=not shape.plain)


def _norm(shape: Shape) -> nn.Module:
    return (nn.RMSNorm if shape.plain else nn.LayerNorm)(shape.size, shape.epsilon)


def _attend(queries: Tensor, keys: Tensor, values: Tensor, bias: Tensor, scale: float) -> Tensor:
    """(rows, heads, steps, head_size) each, to (rows, steps, inner)."""
    if queries.is_cuda:
        with sdpa_kernel([SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]):
            context = F.scaled_dot_product_attention(queries, keys, values, bias, scale=scale)
    else:  # several times faster in bfloat16 than the fused kernel is on a CPU
        context = torch.add(bias, queries @ keys.mT, alpha=scale).softmax(-1) @ values
    return context.transpose(1, 2).flatten(2)


class Layer(nn.Module):
    """Self-attention, attention to a source if `cross`, and a feed-forward network."""

    def __init__(self, shape: Shape, dropout: float, cross: bool) -> None:
        super().__init__()
        if shape.activation not in _ACTIVATIONS:
            raise GistfulError(
                f"This checkpoint's activation is {shape.activation}. "
                f"Use one with {', '.join(_ACTIVATIONS)}."
            )
        self.shape = shape
        self.scale = shape.attention_scale
        self.dropout = Dropout(dropout)
        self.self_norm = _norm(shape)
        self.self_in = _linear(shape, shape.size, 3 * shape.inner)
        self.self_out = _linear(shape, shape.inner, shape.size)
        if cross:
            self.cross_norm = _norm(shape)
            self.cross_query = _linear(shape, shape.size, shape.inner)
            self.cross_in = _linear(shape, shape.size, 2 * shape.inner)
            self.cross_out = _linear(shape, shape.inner, shape.size)
        self.feed_norm = _norm(shape)
        self.feed_in = _linear(shape, shape.size, shape.feed_forward * (1 + shape.gated))
        self.feed_out = _linear(shape, shape.feed_forward, shape.size)

    def forward(
        self,
        states: Tensor,  # (rows, steps, size)
        bias: Tensor,  # broadcasts to (rows, heads, steps, keys)
        cache: tuple[Tensor, Tensor, Tensor] | None,  # past keys and values, and the new places
        source: tuple[Tensor, Tensor, Tensor] | None,  # its keys, values and bias
    ) -> Tensor:
        projected = self.self_in(self._before(self.self_norm, states))
        projected = projected.unflatten(-1, (3, self.shape.heads, -1))
        queries, keys, values = projected.permute(2, 0, 3, 1, 4)
        if cache:
            keys, values, places = cache  # (rows, heads, capacity, head_size), and (rows, steps)
            rows = torch.arange(len(keys), device=keys.device)[:, None]
            keys[rows, :, places], values[rows, :, places] = projected[:, :, 1], projected[:, :, 2]
        context = _attend(queries, keys, values, bias, self.scale)
        states = self._after(self.self_norm, states, self.self_out(context))
        if source:
            queries = self.cross_query(self._before(self.cross_norm, states))
            # A prompt's beams attend as so many more steps, so its keys are never repeated.
            queries = queries.view(len(source[0]), -1, self.shape.heads, source[0].shape[-1])
            context = _attend(queries.transpose(1, 2), *source, self.scale)
            states = self._after(self.cross_norm, states, self.cross_out(context).view_as(states))
        hidden = self.feed_in(self._before(self.feed_norm, states))
        if self.shape.gated:
            gate, hidden = hidden.chunk(2, -1)
            hidden = _ACTIVATIONS[self.shape.activation](gate) * hidden
        else:
            hidden = _ACTIVATIONS[self.shape.activation](hidden)
        return self._after(self.feed_norm, states, self.feed_out(hidden))

    def _before(self, norm: nn.Module, states: Tensor) -> Tensor:
        return norm(states) if self.shape.norm_first else states

    def _after(self, norm: nn.Module, states: Tensor, update: Tensor) -> Tensor:
        states = states + self.dropout(update)
        return states if self.shape.norm_first else norm(states)


class Stack(nn.Module):
    """An encoder or a decoder, from token vectors to final states."""

    def __init__(self, shape: Shape, dropout: float, cross: bool = False) -> None:
        super().__init__()
        self.shape = shape
        self.dropout = Dropout(dropout)
        self.layers = nn.ModuleList(Layer(shape, dropout, cross) for _ in range(shape.layers))
        self.norm = _norm(shape)
        if shape.positions != "sinusoid":
            width = shape.size if shape.positions == "learned" else shape.heads
            self.positions = nn.Parameter(torch.empty(shape.places, width).normal_(std=0.02))

    def encode(self, vectors: Tensor, tokens: Tensor) -> Tensor:
        """Let every token see every other."""
        places = torch.arange(tokens.shape[1], device=tokens.device)[None]
        bias = padding_bias(tokens, vectors)[:, None, None]
        if self.shape.positions == "relative":
            bias = bias + self._relative_bias(places[:, None] - places[..., None], both_ways=True)
        states = self._enter(vectors, places)
        for layer in self.layers:
            states = layer(states, bias, None, None)
        return self.norm(states) if self.shape.norm_first else states

    def remember(self, states: Tensor, tokens: Tensor) -> Tensors:
        """Every layer's keys and values for an encoded source: (prompts, heads, length, size)."""
        memory = {"bias": padding_bias(tokens, states)[:, None, None]}
        for number, layer in enumerate(self.layers.children()):
            both = layer.get_submodule("cross_in")(states).unflatten(-1, (2, self.shape.heads, -1))
            keys, values = both.permute(2, 0, 3, 1, 4).contiguous()
            memory |= {f"keys{number}": keys, f"values{number}": values}
        return memory

    def decode(self, vectors: Tensor, memory: Tensors, state: Tensors) -> tuple[Tensor, Tensors]:
        """Let every token see those before it, which are in the state's cache if it has one."""
        steps, past = vectors.shape[1], state.get("keys0")
        places = torch.arange(steps, device=vectors.device)[None]
        if past is not None:
            places = places + state["place"][:, None]
        seen = torch.arange(steps if past is None else past.shape[2], device=vectors.device)
        ahead = seen - places[..., None]  # (rows or 1, steps, keys)
        bias = (ahead > 0).to(vectors.dtype)[:, None] * NEVER
        if self.shape.positions == "relative":
            bias = bias + self._relative_bias(ahead, both_ways=False)
        states = self._enter(vectors, places)
        for n, layer in enumerate(self.layers):
            cache = source = None
            if past is not None:
                cache = state[f"keys{n}"], state[f"values{n}"], places
            if f"keys{n}" in memory:
                source = memory[f"keys{n}"], memory[f"values{n}"], memory["bias"]
            states = layer(states, bias, cache, source)
        states = self.norm(states) if self.shape.norm_first else states
        return states, state | {"place": state["place"] + steps}

    def make_room(self, state: Tensors, capacity: int) -> Tensors:
        """The state with each layer's past keys and values, laid out as attention reads them."""
        shape, like = self.shape, next(self.parameters())
        empty = like.new_empty(len(state["place"]), shape.heads, 0, shape.inner // shape.heads)
        cache = {}
        for name in (f"{part}{n}" for n in range(shape.layers) for part in ("keys", "values")):
            past = state.get(name, empty)
            cache[name] = F.pad(past, (0, 0, 0, capacity - past.shape[2]))
        return state | cache

    def _enter(self, vectors: Tensor, places: Tensor) -> Tensor:
        shape = self.shape
        if shape.positions == "learned":  # only padding can lie beyond the last position
            places = (places + shape.first_place).clamp(max=shape.places - 1)
            vectors = vectors + F.embedding(places, self.positions)
        elif shape.positions == "sinusoid":
            rates = 1e-4 ** (torch.arange(0, shape.size, 2, device=places.device) / shape.size)
            angles = places[..., None] * rates
            waves = torch.cat([angles.sin(), angles.cos()], -1)[..., : shape.size]
            vectors = vectors + waves.to(vectors.dtype)
        return self.dropout(vectors if shape.norm_first else self.norm(vectors))

    def _relative_bias(self, ahead: Tensor, both_ways: bool) -> Tensor:
        """T5's: half of the buckets are exact distances, and the others widen logarithmically."""
        buckets = self.shape.places // 2 if both_ways else self.shape.places
        distance = ahead.abs() if both_ways else (-ahead).clamp(min=0)
        exact = buckets // 2
        share = (distance.clamp(min=1) / exact).log() / math.log(self.shape.max_distance / exact)
        far = (exact + (share * (buckets - exact)).long()).clamp(max=buckets - 1)
        bucket = torch.where(distance < exact, distance, far) + (ahead > 0) * buckets * both_ways
        return F.embedding(bucket, self.positions).permute(0, 3, 1, 2).contiguous()
