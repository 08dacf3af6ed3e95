"""Tasks shared among the workers of a Dask cluster."""

import pickle
from collections import deque
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import distributed
from distributed.comm import get_address_host

from gistful.batch.cluster_worker import File, settle, summarize
from gistful.batch.work import Outcome, Reports, Task, chunks, crashed
from gistful.errors import GistfulError
from gistful.progress import Progress
from gistful.readers import MAX_BYTES
from gistful.version import __version__

_CONNECT_SECONDS = 10


class Cluster:
    """A connection to a scheduler. Models load on its workers, and never here."""

    def __init__(self, address: str, progress: Progress) -> None:
        self._progress = progress
        try:
            get_address_host(address)  # a client would hang on an unknown scheme
            self._client = distributed.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise GistfulError(
                f"No Dask scheduler answers at {address} ({error}). "
                "Give the address that it prints, such as tcp://127.0.0.1:8786."
            ) from error

    def close(self) -> None:
        self._client.close()

    def _threads(self) -> int:
        with _on_cluster():
            return max(1, sum(self._client.nthreads().values()))

    def settle(self, options: dict[str, Any]) -> dict[str, Any]:
        """Have one worker decide, for them all, what `auto` means."""
        self._progress("Waiting for a worker to load the method", 0, None)
        future = self._client.submit(settle, pickle.dumps(options), __version__, pure=False)
        with _on_cluster():
            return dict(future.result())

    def run(
        self, options: dict[str, Any], tasks: Iterator[Task], count: int, details: bool
    ) -> Reports:
        """Outcomes as they come. Dask gives a dead worker's chunks to the others."""
        waiting = chunks(tasks, count, self._threads(), options)
        sent: dict[distributed.Future, list[Task]] = {}
        retries: deque[list[Task]] = deque()
        finishing = distributed.as_completed(loop=self._client.loop)
        while True:
            for _ in range(2 * self._threads() + 1 - len(sent)):
                chunk = retries.popleft() if retries else next(waiting, None)
                if chunk is None:
                    break
                # As bytes, so that Dask does not search users' text for the keys of its tasks.
                packed = pickle.dumps((options, list(map(_with_content, chunk)), details))
                with _on_cluster():
                    future = self._client.submit(summarize, packed, __version__, pure=False)
                sent[future] = chunk
                finishing.add(future)
            if not sent:
                return
            for future in finishing.next_batch():
                yield _report(future, sent.pop(future), retries)


def _report(
    future: distributed.Future, chunk: list[Task], retries: deque[list[Task]]
) -> list[Outcome]:
    with _on_cluster():
        try:
            done = list(future.result())
        except distributed.KilledWorker:  # it has brought down several: find the row to blame
            if len(chunk) == 1:
                return [crashed(chunk[0])]
            retries.extend([task] for task in chunk)
            return []
    if rest := chunk[len(done) :]:
        retries.append(rest)
    return done


@contextmanager
def _on_cluster() -> Iterator[None]:
    try:
        yield
    except GistfulError:
        raise
    except (Exception, CancelledError) as error:  # whatever a scheduler or a worker raised
        cause = str(getattr(error, "reason", error)).partition("\n")[0] or type(error).__name__
        raise GistfulError(
            f"The cluster failed: {cause.rstrip('.')}. Check that it is up and that gistful is "
            "installed on its scheduler and workers, then run the same command to resume."
        ) from error


def _with_content(task: Task) -> Task:
    if not isinstance(task.source, Path):
        return task
    try:
        with task.source.open("rb") as file:  # one byte too many is enough for it to be refused
            return Task(task.number, File(task.source.name, file.read(MAX_BYTES + 1)))
    except OSError as error:
        return Task(task.number, GistfulError(f"Cannot read {task.source}: {error.strerror}."))
