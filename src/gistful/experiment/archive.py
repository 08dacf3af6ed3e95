"""Stored runs put to further use: side by side, or written out."""

import csv
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import Any, TextIO

from gistful.errors import GistfulError
from gistful.experiment.run import Run
from gistful.metrics.scores import Measures
from gistful.readers.tables.formulas import inert

_COLUMNS = ("words", "sentences", "support", "replaced", "coverage", "density", "repetition")


def merge(runs: Sequence[Run]) -> Run:
    """The systems of several runs, on the rows that all of them have, as one run."""
    first = runs[0]
    for run in runs[1:]:
        if run.settings.signature != first.settings.signature:
            raise GistfulError(
                f"Runs {first.id} and {run.id} were scored differently "
                f"({first.settings.signature}; {run.settings.signature}). "
                "Evaluate both with the same options."
            )
    metrics = [
        name for name in first.settings.metrics if all(name in run.settings.metrics for run in runs)
    ]
    places = [_places(run) for run in runs]
    shared = [key for key in places[0] if all(key in others for others in places)]
    if not shared or not metrics:
        raise GistfulError(
            f"Those runs have no {'metric' if shared else 'row'} in common. "
            f"To use the same rows again: gistful evaluate run:{first.id}"
        )
    names = [system.name for run in runs for system in run.systems]
    systems = [
        replace(
            system,
            name=f"{system.name}@{run.id}" if names.count(system.name) > 1 else system.name,
            results={
                row: system.results[place[key]]
                for row, key in enumerate(shared)
                if place[key] in system.results
            },
        )
        for run, place in zip(runs, places, strict=True)
        for system in run.systems
    ]
    return replace(
        first,
        id="+".join(run.id for run in runs),
        settings=replace(first.settings, metrics=tuple(metrics)),
        examples=[first.examples[places[0][key]] for key in shared],
        systems=systems,
    )


def _places(run: Run) -> dict[object, int]:
    """Each row's position, by its id and references and how many such came before it."""
    seen: dict[object, int] = {}
    places: dict[object, int] = {}
    for row, example in enumerate(run.examples):
        key = example.id, example.references
        seen[key] = seen.get(key, 0) + 1
        places[key, seen[key]] = row
    return places


def write_json_lines(run: Run, file: TextIO) -> None:
    """A line for each row, which `gistful evaluate` and `gistful rouge` can read again."""
    for row, example in enumerate(run.examples):
        done = {one.name: asdict(one.results[row]) for one in run.systems if row in one.results}
        record = asdict(example) | {
            "outputs": {name: result.pop("text") for name, result in done.items()},
            "results": done,
        }
        file.write(json.dumps(record) + "\n")


def write_csv(run: Run, file: TextIO) -> None:
    """A line for each row and system."""
    scores = [f"{metric} {name}" for metric in run.settings.metrics for name in Measures._fields]
    writer = csv.writer(file)
    writer.writerow(["id", "system", "summary", "error", "seconds", *scores, *_COLUMNS])
    writer.writerows(_csv_rows(run))


def _csv_rows(run: Run) -> Iterator[list[Any]]:
    for system in run.systems:
        for example, result in zip(run.examples, run.results(system), strict=True):
            yield [
                *map(inert, (example.id, system.name, result.text, result.error or "")),
                result.seconds,
                *(x for name in run.settings.metrics for x in result.scores.get(name, (0, 0, 0))),
                *map(result.measures.get, _COLUMNS),
            ]
