"""Where a job's rows are summarized: in this process, in several, or on a cluster."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, Protocol
from urllib.parse import urlsplit

from threadpoolctl import threadpool_limits

from gistful.batch.processes import in_processes
from gistful.batch.work import Outcome, Reports, Task, chunks, confirm, reports, uses_model
from gistful.errors import GistfulError, needs_extra
from gistful.models import available_threads
from gistful.progress import Progress
from gistful.summarizer import Summarizer

_MOST_FAILED_REQUESTS = 20


class Runner(Protocol):
    def settle(self, options: dict[str, Any]) -> dict[str, Any]:
        """Load the method, and return options that give that same method anywhere."""

    def run(
        self, options: dict[str, Any], tasks: Iterator[Task], count: int, details: bool
    ) -> Reports:
        """The outcomes of `count` tasks, in any order."""


class Local:
    """This machine: a process for each core, or one process for a model, which uses them all."""

    def __init__(self, workers: int | None, progress: Progress) -> None:
        self._workers = workers
        self._progress = progress
        self._loaded: Summarizer | None = None

    def settle(self, options: dict[str, Any]) -> dict[str, Any]:
        self._loaded = Summarizer(**options, progress=self._progress)
        self._loaded.load()
        return self._loaded.settled_options()

    def run(
        self, options: dict[str, Any], tasks: Iterator[Task], count: int, details: bool
    ) -> Reports:
        cores = options.get("threads") or available_threads()
        workers = min(count, self._workers or (1 if uses_model(options) else cores))
        if workers <= 1:
            first = self._loaded or Summarizer(progress=self._progress)
            summarizer = confirm(first.with_options(**options), options)
            with threadpool_limits(None if uses_model(options) else 1):
                yield from reports(summarizer, tasks, details)
            return
        self._loaded = None  # each worker loads its own
        options = options | {"threads": max(1, cores // workers)}
        yield from in_processes(options, chunks(tasks, count, workers, options), details, workers)


@contextmanager
def runner(workers: int | None, scheduler: str | None, progress: Progress) -> Iterator[Runner]:
    if workers is not None and workers < 1:
        raise GistfulError(f"workers must be 1 or more, not {workers}.")
    if scheduler is None:
        yield Local(workers, progress)
        return
    if workers is not None:
        raise GistfulError("A cluster has its own workers. Leave out --workers or --scheduler.")
    with needs_extra("dask", "Running on a cluster"):
        from gistful.batch.cluster import Cluster
    with closing(Cluster(scheduler, progress)) as cluster:
        yield cluster


def while_answering(lots: Reports, endpoint: str) -> Reports:
    """Stop the job when its endpoint goes down, and leave the rows that met it to be resumed."""
    host = urlsplit(endpoint).netloc
    held: list[Outcome] = []
    for lot in lots:
        passed = []
        for outcome in lot:
            if outcome.error is None:
                passed += [*held, outcome]
                held.clear()
            else:
                (held if host in outcome.error else passed).append(outcome)
        yield passed
        if len(held) >= _MOST_FAILED_REQUESTS:
            raise GistfulError(f"{held[-1].error} Then run the same command to resume.")
    yield held
