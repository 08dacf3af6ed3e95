"""From a dataset to batches of similar length, in an order that the seed and the step settle."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch

from gistful import datasets
from gistful.datasets import Columns, Example
from gistful.errors import GistfulError
from gistful.networks.batches import Row, padded_length
from gistful.text import join_sentences

_T = TypeVar("_T")

_POOL = 100  # batches whose examples are sorted by length together


class Examples:
    """A dataset's usable examples, read as they are asked for. It counts the others."""

    def __init__(self, path: Path, columns: Columns | None) -> None:
        self.path = path
        self.skipped = 0
        self._examples = datasets.load(path, columns=columns)

    def __iter__(self) -> Iterator[Example]:
        usable = False
        for example in self._examples:
            if example.documents and example.references:
                usable = True
                yield replace(example, references=tuple(map(_as_prose, example.references)))
            else:
                self.skipped += 1
        if not usable:
            raise GistfulError(
                f"{self.path} has no row with both a document and a reference summary. "
                "Check the file, or name its columns with --document and --reference."
            )


def _as_prose(reference: str) -> str:
    """Highlights come one to a line, often without full stops. A network writes running text."""
    lines = [line.strip() for line in reference.splitlines() if line.strip()]
    if len(lines) == 1:
        return lines[0]
    highlights = not any(line.endswith(".") for line in lines)
    return join_sentences(
        f"{line}." if highlights and line[-1].isalnum() else line for line in lines
    )


def pairs(examples: Iterable[Example]) -> Iterator[Example]:
    """An example for each reference."""
    for example in examples:
        for reference in example.references:
            yield replace(example, references=(reference,))


def take_characters(examples: Iterator[Example], characters: int) -> list[Example]:
    taken = []
    for example in examples:
        taken.append(example)
        characters -= sum(map(len, (*example.documents, *example.references)))
        if characters <= 0:
            break
    return taken


def chunks(items: Iterable[_T], size: int) -> Iterator[list[_T]]:
    remaining = iter(items)
    while chunk := list(islice(remaining, size)):
        yield chunk


class Batches:
    """Every epoch's batches, each of which can be had without going through those before it."""

    def __init__(self, rows: Sequence[Row], size: int, seed: int, device: torch.device) -> None:
        self.rows = rows
        self.per_epoch = -(-len(rows) // size)
        self._size = size
        self._seed = seed
        self._lengths = np.array(
            [(len(row["target"]), padded_length(len(row["source"]), device)) for row in rows]
        )
        self._epoch = -1
        self._order: list[np.ndarray] = []

    def __getitem__(self, step: int) -> list[Row]:
        epoch, number = divmod(step, self.per_epoch)
        if epoch != self._epoch:
            self._epoch, self._order = epoch, self._plan(epoch)
        return [self.rows[index] for index in self._order[number]]

    def _plan(self, epoch: int) -> list[np.ndarray]:
        random = np.random.default_rng([self._seed, epoch])
        order = random.permutation(len(self.rows))
        pools = np.arange(len(order)) // (_POOL * self._size)
        order = order[np.lexsort((*self._lengths[order].T, pools))]
        batches = np.split(order, range(self._size, len(order), self._size))
        return [batches[number] for number in random.permutation(len(batches))]
