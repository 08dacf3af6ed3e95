"""One system over the rows of a run, with its results scored and saved as they come."""

import time
from collections.abc import Callable

from gistful.datasets import Example
from gistful.errors import GistfulError
from gistful.experiment.contenders import Contender
from gistful.experiment.measures import Output, measure
from gistful.experiment.run import Result, Run, System
from gistful.progress import Progress

_SECONDS_BETWEEN_SAVES = 0.1
_ROWS_BETWEEN_SAVES = 1000


def complete(
    run: Run,
    system: System,
    contender: Contender,
    save: Callable[[dict[int, Result]], None],
    progress: Progress,
) -> None:
    """Fill in the rows that a system has no result for."""
    ready: dict[int, Result] = {}
    unscored: dict[int, tuple[Example, Output, float | None]] = {}

    def flush() -> None:
        if unscored:
            examples, outputs, seconds = zip(*unscored.values(), strict=True)
            results = measure(examples, outputs, seconds, run.settings)
            ready.update(zip(unscored, results, strict=True))
        save(ready)
        system.results.update(ready)
        ready.clear()
        unscored.clear()
        progress(f"Evaluating {system.name}", len(system.results), len(run.examples))

    wanted = []
    for row, example in enumerate(run.examples):
        if row in system.results:
            continue
        error = contender.refusal(example) if example.references else "The row has no reference."
        if error:
            ready[row] = Result(error=error)
        else:
            wanted.append(row)
    flush()

    saved = started = time.perf_counter()
    try:
        outputs = contender.write([run.examples[row] for row in wanted])
        for row, output in zip(wanted, outputs, strict=True):
            now = time.perf_counter()
            seconds = now - started if contender.timed else None
            if isinstance(output, GistfulError):
                ready[row] = Result(error=str(output), seconds=seconds)
            else:
                unscored[row] = run.examples[row], output, seconds
            if now - saved > _SECONDS_BETWEEN_SAVES or len(unscored) >= _ROWS_BETWEEN_SAVES:
                flush()
                saved = time.perf_counter()
            started = time.perf_counter()
    finally:
        flush()
