"""The files, folders, web pages and standard input that a command is given."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from gistful.cli.console import notify
from gistful.document import Document
from gistful.errors import GistfulError
from gistful.progress import Progress


def list_inputs(names: Sequence[str]) -> list[Path | str]:
    """The inputs, with each folder replaced by its documents. None at all means standard input."""
    if not names and sys.stdin.isatty():
        raise click.UsageError("Name a file, a folder or a web page, or pipe text in.")
    if "" in names:
        raise GistfulError("An input's name is empty. Name a file, a folder or a web page.")
    if names.count("-") > 1:
        raise click.UsageError("Only one input can be standard input.")
    from gistful.readers import expand

    return expand(names or ["-"], notify)


def read_input(name: Path | str, progress: Progress) -> Document:
    from gistful.readers import read, read_stream

    if str(name) == "-":
        return read_stream(sys.stdin.buffer, progress=progress)
    return read(name, progress=progress)
