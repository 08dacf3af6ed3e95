"""What token search needs from a network, whichever library runs it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

ROOT = -1
"""The parent of a sequence's first token."""


@dataclass(frozen=True)
class Prompt:
    """What a network reads."""

    text: str
    query: str | None = None


@dataclass(frozen=True)
class Settings:
    """How a network expects to be decoded."""

    start: tuple[int, ...]  # the tokens that every output opens with
    end: int
    window: int  # the most tokens that it can read
    max_tokens: int  # the most that it writes after `start`, the end token included
    min_tokens: int = 0  # beam search does not end before this many
    beams: int = 1
    length_penalty: float = 1.0  # finished beams compare by log probability / length ** this
    no_repeat: int = 0  # beam search never repeats an n-gram of this many tokens
    words: int | None = None  # for a trained network, the usual length of its references


class Step(NamedTuple):
    """The likeliest next tokens after each token that was fed, best first."""

    tokens: np.ndarray  # (fed, width)
    log_probs: np.ndarray  # (fed, width)
    attention: np.ndarray | None = None  # (fed, source_len), for a network that has it


class Decoder(Protocol):
    """A batch of encoded prompts, and the tree of tokens written so far for each.

    Every token fed becomes a node. Nodes are numbered from 0 in the order fed, across calls.
    A call keeps only the nodes that it builds on, and a prompt that it leaves out is finished.
    """

    sources: Sequence[Sequence[int]]
    """Each prompt's tokens, as the ids that the network would write to copy them."""

    drafts: bool
    """Whether a parent may be any node still kept, even one earlier in the same call.

    If not, every parent is a node of the call before, which is all that beam search needs.
    """

    def extend(
        self, prompts: np.ndarray, parents: np.ndarray, tokens: np.ndarray, width: int
    ) -> Step:
        """Feed `tokens[i]` after node `parents[i]` of prompt `prompts[i]`, which is sorted."""

    def text(self, prompt: int, tokens: Sequence[int]) -> str:
        """Tokens written for a prompt, as text without special tokens."""


class Network(Protocol):
    """A loaded model that writes token by token."""

    settings: Settings

    def count(self, texts: Sequence[str]) -> list[int]:
        """How much of the window each text takes."""

    def read(self, prompts: Sequence[Prompt]) -> Decoder:
        """Encode prompts, each of which fits the window."""
