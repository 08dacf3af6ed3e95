"""Progress and notices, on standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from gistful.progress import Progress
from gistful.terminal import printable

if TYPE_CHECKING:
    import rich.progress


def notify(message: str) -> None:
    click.secho(printable(message), err=True, dim=True)


class _Bar:
    """One bar at a time on a terminal; elsewhere, a line as each task starts."""

    def __init__(self) -> None:
        self._task: str | None = None
        self._display: rich.progress.Progress | None = None

    def __call__(self, task: str, done: float, total: float | None) -> None:
        if task != self._task:
            self.close()
            self._task = task
            self._open(task, done, total)
        if self._display:
            self._display.update(self._display.task_ids[0], completed=done, total=total)
        if total is not None and done >= total:
            self.close()

    def _open(self, task: str, done: float, total: float | None) -> None:
        if not sys.stderr.isatty():
            notify(f"{task}...")
            return
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import Progress as Display

        self._display = Display(console=Console(stderr=True), transient=True, redirect_stdout=False)
        self._display.add_task(escape(task), completed=int(done), total=total)
        self._display.start()

    def close(self) -> None:
        if self._display:
            self._display.stop()
            self._display = None


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A `Progress` that shows a bar with the time left, and clears it when the task is done."""
    bar = _Bar()
    try:
        yield bar
    finally:
        bar.close()
