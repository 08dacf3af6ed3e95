"""What `rouge` returns."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from gistful.errors import GistfulError
from gistful.metrics import bootstrap
from gistful.metrics.settings import Metric, Settings

T = TypeVar("T")


class Measures(NamedTuple, Generic[T]):
    """Something for each of precision, recall and F."""

    precision: T
    recall: T
    f1: T


class Interval(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class Score:
    """One metric: its means over the items, from 0 to 1, and each item's own values."""

    precision: float
    recall: float
    f1: float
    per_item: Measures[np.ndarray] = field(repr=False)
    _resampled: Callable[[], np.ndarray] = field(repr=False)

    @property
    def interval(self) -> Measures[Interval]:
        """Bootstrap confidence intervals of the means, computed on first use."""
        return Measures(*map(Interval, *self._resampled()[:2].tolist()))

    @property
    def bootstrap_mean(self) -> Measures[float]:
        """The mean of the resampled means, which is the average that ROUGE-1.5.5 prints."""
        return Measures(*self._resampled()[2].tolist())


class Scores(Mapping[str, Score]):
    """A `Score` for each metric's name, from values as (metric, measure, item).

    Items with the same number in `groups` are resampled together.
    """

    def __init__(
        self, values: np.ndarray, settings: Settings, groups: np.ndarray | None = None
    ) -> None:
        self._groups = groups
        self.settings = settings
        self.array = values
        self._scores = {}
        for index, name in enumerate(settings.metrics):
            precision, recall, f1 = values[index].mean(axis=1).tolist()
            resampled = partial(self._resampled, index)
            self._scores[name] = Score(precision, recall, f1, Measures(*values[index]), resampled)

    @property
    def signature(self) -> str:
        """How the scores were made."""
        return self.settings.signature

    def __getitem__(self, name: str) -> Score:
        try:
            return self._scores[Metric.parse(name).name]
        except GistfulError:
            raise KeyError(name) from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._scores)

    def __len__(self) -> int:
        return len(self._scores)

    def __repr__(self) -> str:
        return f"Scores({self._scores})"

    def to_dict(self, intervals: bool = False, per_item: bool = False) -> dict[str, Any]:
        """Each metric's figures as plain data, ready for JSON."""
        figures: dict[str, Any] = {}
        for name, score in self.items():
            figures[name] = {measure: getattr(score, measure) for measure in Measures._fields}
            if intervals:
                figures[name]["interval"] = score.interval._asdict()
                if self.settings.dialect == "perl":
                    figures[name]["bootstrap_mean"] = score.bootstrap_mean._asdict()
            if per_item:
                lists = Measures(*(values.tolist() for values in score.per_item))
                figures[name]["per_item"] = lists._asdict()
        return figures

    def _resampled(self, metric: int) -> np.ndarray:
        return self._bootstrap[:, metric]

    @cached_property
    def _bootstrap(self) -> np.ndarray:
        """Low ends, high ends and means, as (3, metric, measure). All metrics share the draws."""
        perl = self.settings.dialect == "perl"
        series = self.array.reshape(-1, self.array.shape[-1])
        if self._groups is not None:
            series = bootstrap.by_group(series, self._groups)
        means = bootstrap.resampled_means(series, self.settings.resamples, perl)
        ends = bootstrap.bounds(means, self.settings.confidence, perl)
        return np.vstack([ends, means.mean(axis=1)]).reshape(3, -1, 3)
