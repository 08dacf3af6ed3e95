"""The command line: each command parses, calls the library and prints."""

import io
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

import click

from gistful.errors import GistfulError
from gistful.models import available_threads
from gistful.terminal import printable

# Each is the `command` of the module of that name, which is imported only when it is needed.
COMMANDS = {
    "read": "Show the text that would be summarized.",
    "check": "Check anyone's summary against its source.",
    "batch": "Summarize every row of a table or file of a folder.",
    "serve": "Start the page and the HTTP service.",
    "rouge": "Score summaries against references.",
    "evaluate": "Compare methods on a dataset.",
    "runs": "List, compare, export and delete stored runs.",
    "study": "Run a blind reader study.",
    "train": "Train a network on your own data.",
    "methods": "List the methods.",
    "models": "List, fetch and remove cached models.",
}


class _Gistful(click.Group):
    """Runs the command that is named first, or else summarizes."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        command: click.Command = import_module(f"gistful.cli.{cmd_name}").command
        return command

    def make_context(
        self,
        info_name: str | None,
        args: list[str],
        parent: click.Context | None = None,
        **extra: Any,
    ) -> click.Context:
        if args and args[0] in COMMANDS:
            return super().make_context(info_name, args, parent, **extra)
        summarize = self.get_command(click.Context(self), "summarize")
        return summarize.make_context(info_name, args, parent, **extra)

    def invoke(self, ctx: click.Context) -> Any:
        return super().invoke(ctx) if ctx.command is self else ctx.command.invoke(ctx)


app = _Gistful("gistful", context_settings={"help_option_names": ["-h", "--help"]})


def main() -> None:
    _prepare_process()
    if "_GISTFUL_COMPLETE" in os.environ:
        from gistful.cli.completion import register

        register()
    try:
        status = app(prog_name="gistful", standalone_mode=False)
        sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    except click.Abort as abort:
        if not isinstance(abort.__cause__, KeyboardInterrupt):
            raise
        _end_by_interrupt()
    except BrokenPipeError:  # as after `| head`, which has all that it wants
        _fail(None)
    except OSError as error:
        subject = f"{error.filename}: " if error.filename else ""
        _fail(f"{subject}{error.strerror or error}. Put that right, and run the command again.")
    except GistfulError as error:
        _fail(str(error))
    sys.exit(status)


def _prepare_process() -> None:
    for name in "stdin", "stdout", "stderr":
        if getattr(sys, name) is None:  # it was closed before we started
            setattr(sys, name, Path(os.devnull).open("r+"))  # noqa: SIM115
    for stream in sys.stdout, sys.stderr:  # a pipe on Windows, say, has a legacy code page
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if "OMP_NUM_THREADS" not in os.environ:  # NumPy would count a container's host's cores
        os.environ.setdefault("OPENBLAS_NUM_THREADS", str(available_threads()))


def _fail(message: str | None) -> NoReturn:
    with suppress(OSError):
        sys.stdout.close()  # or what cannot be written would fail again at exit
    if message:
        click.echo(f"gistful: {printable(message)}", err=True)
    sys.exit(1)


def _end_by_interrupt() -> NoReturn:
    """End at once, whatever other threads are doing, and so that a shell's loop stops too."""
    with suppress(OSError):
        sys.stdout.flush()
    if os.name == "posix":
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)
    os._exit(128 + signal.SIGINT)
