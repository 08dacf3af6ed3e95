"""`gistful read`: the text that would be summarized."""

import json
import sys
from dataclasses import asdict

import click

from gistful.cli.console import notify, progress_bar
from gistful.cli.options import json_option


@click.command("read")
@click.argument("inputs", nargs=-1, metavar="[INPUT]...")
@json_option
def command(inputs: tuple[str, ...], as_json: bool) -> None:
    """Show the text that would be summarized.

    An INPUT is a file, a folder or a URL; standard input is read if there is none. With --json,
    each document is one line, with its title, its blocks and the page or time of each.
    """
    from gistful.readers import expand, read, read_stream

    if not inputs and sys.stdin.isatty():
        raise click.UsageError("Name a file, a folder or a URL, or pipe text in.")
    sources = expand(inputs, notify)
    for source in sources or ["-"]:
        with progress_bar() as progress:
            if str(source) == "-":
                document = read_stream(sys.stdin.buffer, progress=progress)
            else:
                document = read(source, progress=progress)
        several = len(sources) > 1
        for notice in document.notices:
            notify(f"{document.name}: {notice}" if several else notice)
        if as_json:
            click.echo(json.dumps(asdict(document)))
        elif several:
            click.echo(f"==> {click.format_filename(source)} <==\n{document.text.strip()}\n")
        else:
            click.echo(document.text.rstrip())
