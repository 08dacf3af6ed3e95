"""The work itself, which is the same in this process, in another one and on a cluster."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from json import dumps
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

from gistful.errors import GistfulError
from gistful.summarizer import METHODS, Summarizer
from gistful.summary import Summary
from gistful.terminal import printable
from gistful.text.words import encodable

_CHUNK_CHARACTERS = 150_000
_CHUNK_ROWS = 500
_MODEL_ROWS = 16  # enough to rewrite together
_REPORT_SECONDS = 0.05


class Task(NamedTuple):
    """A row to summarize. `source` is what a `Summarizer` takes, or why the row has no text."""

    number: int
    source: Any


class Outcome(NamedTuple):
    number: int
    summary: str | None = None
    error: str | None = None
    notices: str | None = None  # one a line
    details: str | None = None  # the whole `Summary`, as JSON


Reports = Generator[list[Outcome], None, None]


def uses_model(options: dict[str, Any]) -> bool:
    return bool(METHODS[options["method"]].model)


def confirm(summarizer: Summarizer, settled: dict[str, Any]) -> Summarizer:
    """Load a summarizer, and refuse it if it would fall back where the job's first one did not."""
    summarizer.load()
    if portable(summarizer.settled_options()) != portable(settled):
        raise GistfulError(
            "The model that this job began with cannot be loaded now (see: gistful models). "
            "Bring it back and run the same command, or add --restart."
        )
    return summarizer


def portable(options: dict[str, Any]) -> dict[str, Any]:
    """The options less those about the machine, which may change when a job resumes."""
    return {name: value for name, value in options.items() if name not in ("threads", "device")}


def crashed(task: Task) -> Outcome:
    return Outcome(task.number, error="Its worker died on each try, perhaps for lack of memory.")


def reports(summarizer: Summarizer, tasks: Iterable[Task], details: bool) -> Reports:
    """The tasks' outcomes in order, in lots: each batch of a model's, and quick rows together."""
    pause = 0 if METHODS[summarizer.options.method].model else _REPORT_SECONDS
    started: deque[Task] = deque()
    lot = []
    last = monotonic()
    for outcome in _outcomes(summarizer, iter(tasks), started, details):
        lot.append(outcome)
        # Rows that were started together finish together, and must not wait for the next ones.
        if (not started and monotonic() - last >= pause) or len(lot) >= _CHUNK_ROWS:
            yield lot
            lot, last = [], monotonic()
    if lot:
        yield lot


def _outcomes(
    summarizer: Summarizer, tasks: Iterator[Task], started: deque[Task], details: bool
) -> Iterator[Outcome]:
    """An outcome for each task, which is in `started` until then. No row can stop the others."""

    def sources() -> Iterator[Any]:
        for task in tasks:
            started.append(task)
            # Blank text fails at no cost, and keeps the row's place in the stream.
            yield "" if isinstance(task.source, GistfulError) else task.source

    while True:
        try:
            for result in summarizer.each(sources(), errors="return"):
                yield _outcome(started.popleft(), result, details)
            return
        except GistfulError:  # not a row's fault: those are returned
            raise
        except Exception:  # a bug, set off by one of the rows that were started
            if not started:
                raise
            while started:
                yield _alone(summarizer, started.popleft(), details)


def _alone(summarizer: Summarizer, task: Task, details: bool) -> Outcome:
    try:
        return _outcome(task, summarizer(task.source), details)
    except GistfulError as error:
        return _outcome(task, error, details)
    except Exception as error:
        return _outcome(task, GistfulError(f"A bug in gistful: {error!r}"), details)


def _outcome(task: Task, result: Summary | GistfulError, details: bool) -> Outcome:
    if isinstance(task.source, GistfulError):
        result = task.source
    if isinstance(result, GistfulError):
        return Outcome(task.number, error=printable(str(result)))
    return Outcome(
        task.number,
        encodable(result.text),
        notices=encodable("\n".join(result.notices)) or None,
        details=encodable(dumps(result.to_dict(), ensure_ascii=False)) if details else None,
    )


def chunks(
    tasks: Iterable[Task], count: int, workers: int, options: dict[str, Any]
) -> Iterator[list[Task]]:
    """Tasks in lots that are worth sending to a worker, and small enough to share out evenly."""
    most_rows = min(_MODEL_ROWS if uses_model(options) else _CHUNK_ROWS, count / workers / 4)
    chunk: list[Task] = []
    size = 0
    for task in tasks:
        chunk.append(task)
        size += _size(task.source)
        if size >= _CHUNK_CHARACTERS or len(chunk) >= most_rows:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _size(source: Any) -> int:
    if isinstance(source, str):
        return len(source)
    if isinstance(source, list):
        return sum(len(document.text) for document in source)
    return _CHUNK_CHARACTERS // 8 if isinstance(source, Path) else 0
