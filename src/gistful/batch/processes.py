"""Tasks shared among processes on this machine.

Unlike a standard pool's, these workers report rows while a chunk is under way, end when their
parent is killed, and are replaced when a row kills them.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Iterator
from multiprocessing.connection import Connection, wait
from typing import Any

from threadpoolctl import threadpool_limits

from gistful.batch.work import Outcome, Task, confirm, crashed, reports, uses_model
from gistful.errors import GistfulError
from gistful.summarizer import Summarizer


def in_processes(
    options: dict[str, Any], chunks: Iterator[list[Task]], details: bool, count: int
) -> Iterator[list[Outcome]]:
    """Outcomes as they come, from up to `count` workers."""
    # A fork starts at once, with everything imported; but a loaded model's threads forbid it.
    can_fork = sys.platform == "linux" and not uses_model(options)
    context: Any = multiprocessing.get_context("fork" if can_fork else "spawn")
    workers: dict[Any, _Worker] = {}
    idle: list[_Worker] = []
    retries: deque[list[Task]] = deque()
    suspects: set[int] = set()
    try:
        while True:
            while (idle or len(workers) < count) and (
                chunk := retries.popleft() if retries else next(chunks, None)
            ):
                worker = idle.pop() if idle else _Worker(context, options, details)
                workers[worker.connection] = worker
                worker.give(chunk)
            if len(idle) == len(workers):
                return
            for connection in wait([each.connection for each in workers.values() if each.tasks]):
                worker = workers[connection]
                if (report := worker.report()) is not None:
                    if not worker.tasks:
                        idle.append(worker)
                    yield report
                    continue
                workers.pop(connection).stop()
                # A row fails only once it has killed a worker that had nothing else to do.
                for task in worker.tasks:
                    if task.number in suspects:
                        yield [crashed(task)]
                    else:
                        suspects.add(task.number)
                        retries.append([task])
    finally:
        for worker in workers.values():
            worker.stop()


class _Worker:
    def __init__(self, context: Any, options: dict[str, Any], details: bool) -> None:
        self.tasks: list[Task] = []
        self.connection, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, options, details), daemon=True)
        self._process.start()
        theirs.close()
        self._has_started = False

    def give(self, chunk: list[Task]) -> None:
        self.tasks = chunk
        try:
            self.connection.send(chunk)
        except OSError:
            self._process.kill()  # `report` will find it gone

    def report(self) -> list[Outcome] | None:
        """The next outcomes, or None if the worker has died."""
        try:
            message = self.connection.recv()
        except (EOFError, OSError):
            if self._has_started:
                return None
            raise GistfulError(
                "A worker could not start. Try fewer --workers; in a script, start the job "
                'under `if __name__ == "__main__":`.'
            ) from None
        if isinstance(message, GistfulError):
            raise message
        self._has_started = True
        self.tasks = self.tasks[len(message) :]
        return list(message)

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.connection.close()


def _serve(connection: Connection, options: dict[str, Any], details: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears it too, and stops us
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        chunk = connection.recv()
        summarizer = confirm(Summarizer(**options), options)
        threadpool_limits(options["threads"])  # or NumPy, in every worker, spins on every core
        connection.send([])
        while True:
            for report in reports(summarizer, chunk, details):
                connection.send(report)
            chunk = connection.recv()
    except GistfulError as error:
        connection.send(error)
    except (EOFError, ConnectionError):
        pass  # the parent has gone


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
