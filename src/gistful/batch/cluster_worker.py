"""What the workers of a Dask cluster run."""

import pickle
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import asdict, replace
from functools import lru_cache
from time import monotonic
from typing import Any, NamedTuple

import distributed

from gistful.batch.work import Outcome, Task, confirm, reports, uses_model
from gistful.errors import GistfulError
from gistful.pipeline.options import Options
from gistful.readers import read_bytes
from gistful.summarizer import Summarizer
from gistful.version import __version__

_TURN_SECONDS = 0.25

_loading = threading.Lock()
_model_in_use = threading.Lock()


class File(NamedTuple):
    """A file on its way to a worker, which may not see the client's disks."""

    name: str
    content: bytes


def settle(packed: bytes, version: str) -> dict[str, Any]:
    with _summarizer(pickle.loads(packed), version) as summarizer:
        return summarizer.settled_options()


def summarize(packed: bytes, version: str) -> list[Outcome]:
    """The outcomes of a chunk's first tasks: all of them, unless they are slow."""
    options, tasks, details = pickle.loads(packed)
    # A model takes all of the worker's threads for one chunk.
    turn = _model_in_use if uses_model(options) and not options["endpoint"] else nullcontext()
    with _summarizer(options, version) as summarizer, turn:
        lots = reports(confirm(summarizer, options), _for_one_turn(tasks), details)
        return [outcome for lot in lots for outcome in lot]


def _for_one_turn(tasks: Sequence[Task]) -> Iterator[Task]:
    """Finished rows are saved only once they are returned, so none waits long for the others."""
    end = monotonic() + _TURN_SECONDS
    for task in tasks:
        yield _read(task)
        if monotonic() > end:
            return


def _read(task: Task) -> Task:
    if not isinstance(task.source, File):
        return task
    try:
        return Task(task.number, read_bytes(task.source.content, task.source.name))
    except GistfulError as error:
        return Task(task.number, error)


@lru_cache(maxsize=1)
def _kept(options: Options) -> Summarizer:
    return Summarizer(**asdict(options))


@contextmanager
def _summarizer(options: dict[str, Any], version: str) -> Iterator[Summarizer]:
    """The one that all of this worker's threads share, so that its model loads once."""
    if version != __version__:
        raise GistfulError(f"A worker has gistful {__version__}. Install {version} there too.")
    threads = options["threads"] or distributed.get_worker().state.nthreads
    with _loading:
        summarizer = _kept(replace(Options(**options), threads=threads))
    try:
        yield summarizer
    except GistfulError:
        _kept.cache_clear()  # it remembers a failure to load, which the user may now put right
        raise
