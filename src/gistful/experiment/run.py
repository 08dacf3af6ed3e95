"""The record of one evaluation: its rows, its systems, and what each system wrote and scored."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import numpy as np

from gistful.datasets import Example
from gistful.metrics.scores import Scores
from gistful.metrics.settings import Settings


@dataclass(frozen=True, slots=True)
class Result:
    """One system on one row. A row that failed has an `error`, and scores zero."""

    text: str = ""  # a sentence to a line
    error: str | None = None
    seconds: float | None = None  # rows summarized together are all charged to the first
    scores: dict[str, list[float]] = field(default_factory=dict)  # precision, recall and F
    measures: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class System:
    """A method, a model, or someone else's outputs. `results` is keyed by the row's position."""

    name: str
    settings: dict[str, Any]
    results: dict[int, Result] = field(default_factory=dict)


NOT_RUN = Result(error="The run stopped before this row.")


@dataclass(frozen=True)
class Run:
    """Several systems on the same rows, scored in the same way."""

    id: str
    created: datetime
    dataset: str
    settings: Settings
    examples: list[Example]
    systems: list[System]

    @property
    def finished(self) -> bool:
        return all(len(system.results) == len(self.examples) for system in self.systems)

    def results(self, system: System) -> list[Result]:
        """A result for every row."""
        return [system.results.get(row, NOT_RUN) for row in range(len(self.examples))]

    def scores(self, system: System) -> Scores:
        """A system's ROUGE over all rows, the failed ones among them."""
        results = self.results(system)
        values = [
            [result.scores.get(metric, (0.0, 0.0, 0.0)) for result in results]
            for metric in self.settings.metrics
        ]
        return Scores(np.array(values).transpose(0, 2, 1).copy(), self.settings, self.groups())

    def groups(self) -> np.ndarray:
        """A number for each row. Rows about the same documents share one."""
        numbers: dict[object, int] = {}
        keys = (example.documents or row for row, example in enumerate(self.examples))
        return np.array([numbers.setdefault(key, len(numbers)) for key in keys])
