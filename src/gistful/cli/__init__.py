"""The command line: each command parses, calls the library and prints."""

import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from gistful.errors import GistfulError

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
    for stream in sys.stdout, sys.stderr:  # a pipe on Windows, say, has a legacy code page
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if "_GISTFUL_COMPLETE" in os.environ:
        from gistful.cli.completion import register

        register()
    try:
        app(prog_name="gistful")
    except GistfulError as error:
        click.echo(f"gistful: {' '.join(str(error).splitlines())}", err=True)
        sys.exit(1)
