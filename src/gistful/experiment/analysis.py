"""What a run shows: each system's figures, and whether the systems differ."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import combinations, zip_longest
from statistics import fmean
from typing import Any

import numpy as np

from gistful.errors import GistfulError
from gistful.experiment.run import Result, Run, System
from gistful.experiment.significance import PairedTest, paired_tests
from gistful.metrics.bootstrap import by_group
from gistful.metrics.scores import Measures, Scores

_MEANS = ("words", "sentences", "support", "coverage", "density", "repetition")


@dataclass(frozen=True)
class Standing:
    """One system's figures. ROUGE is over all rows; the rest, over those that did not fail."""

    system: System
    results: list[Result]
    scores: Scores

    @property
    def name(self) -> str:
        return self.system.name

    @cached_property
    def errors(self) -> Counter[str]:
        return Counter(result.error for result in self.results if result.error)

    @property
    def seconds(self) -> float | None:
        """The mean time for a row, without loading the model."""
        return mean(result.seconds for result in self.results)

    @property
    def replaced(self) -> float | None:
        """The share of all its sentences that verification put in place of generated ones."""
        replaced, sentences = self.mean("replaced"), self.mean("sentences")
        return None if replaced is None or not sentences else replaced / sentences

    @property
    def novel(self) -> list[float | None]:
        return mean_curve(self.values("novel"))

    def values(self, measure: str) -> list[Any]:
        found = (result.measures.get(measure) for result in self.results)
        return [value for value in found if value is not None]

    def mean(self, measure: str) -> float | None:
        return mean(self.values(measure))

    def to_dict(self, examples: Sequence[Any]) -> dict[str, Any]:
        return {
            "name": self.name,
            "rows": len(self.results),
            "failed": self.errors.total(),
            "scores": self.scores.to_dict(intervals=True),
            "seconds_per_document": self.seconds,
            "replaced": self.replaced,
            **{measure: self.mean(measure) for measure in _MEANS},
            "novel_ngrams": self.novel,
            "settings": self.system.settings,
            "failures": [
                {"id": example.id, "error": result.error}
                for example, result in zip(examples, self.results, strict=True)
                if result.error
            ],
        }


class Analysis:
    """A run's figures. Each system is tested against the baseline, or all against each other.

    `measure` is the one that is shown and tested: by default F, or recall under a length limit.
    """

    def __init__(
        self,
        run: Run,
        *,
        baseline: str | None = None,
        all_pairs: bool = False,
        measure: str | None = None,
    ) -> None:
        self.run = run
        limited = run.settings.word_limit or run.settings.byte_limit
        self.measure = measure or ("recall" if limited else "f1")
        if self.measure not in Measures._fields:
            raise GistfulError(f"The measure is one of {', '.join(Measures._fields)}.")
        self.standings = [
            Standing(system, run.results(system), run.scores(system)) for system in run.systems
        ]
        first = find_baseline([standing.name for standing in self.standings], baseline)
        order = sorted(range(len(self.standings)), key=lambda number: number != first)
        self._pairs = [pair for pair in combinations(order, 2) if all_pairs or pair[0] == first]

    @cached_property
    def documents(self) -> int:
        """How many different inputs there are. Rows that share one are tested as one."""
        return int(self.run.groups().max()) + 1

    def per_row(self, standing: Standing) -> np.ndarray:
        """The measure's values, as (metric, row)."""
        return standing.scores.array[:, Measures._fields.index(self.measure)]

    @cached_property
    def tests(self) -> list[PairedTest]:
        if not self._pairs or self.documents < 2:
            return []
        pairs = [(self.standings[base], self.standings[other]) for base, other in self._pairs]
        settings = self.run.settings
        labels = [(b.name, a.name, metric) for a, b in pairs for metric in settings.metrics]
        differences = np.vstack([self.per_row(b) - self.per_row(a) for a, b in pairs])
        return paired_tests(labels, by_group(differences, self.run.groups()), settings.confidence)

    def to_dict(self) -> dict[str, Any]:
        """Everything but the texts, ready for JSON."""
        run = self.run
        return {
            "run": run.id,
            "dataset": run.dataset,
            "rows": len(run.examples),
            "signature": run.settings.signature,
            "measure": self.measure,
            "systems": [standing.to_dict(run.examples) for standing in self.standings],
            "tests": [
                asdict(test) | {"significant": test.significant, "verdict": test.verdict}
                for test in self.tests
            ],
        }


def find_baseline(names: Sequence[str], baseline: str | None) -> int:
    """The position of the named system, or of the first."""
    if baseline is not None and baseline not in names:
        raise GistfulError(f"The baseline must be one of the systems: {', '.join(names)}")
    return 0 if baseline is None else names.index(baseline)


def mean(values: Iterable[float | None]) -> float | None:
    """The mean of the values that are known."""
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def mean_curve(curves: Iterable[Sequence[float]]) -> list[float | None]:
    """The mean at each point, over the curves that reach it."""
    return [mean(point) for point in zip_longest(*curves)]
