"""`gistful read`: the text that would be summarized."""

import json
from dataclasses import asdict

import click

from gistful.cli.console import notify, progress_bar
from gistful.cli.inputs import list_inputs, read_input
from gistful.cli.options import json_option
from gistful.terminal import printable


@click.command("read")
@click.argument("inputs", nargs=-1, metavar="[INPUT]...")
@json_option
def command(inputs: tuple[str, ...], as_json: bool) -> None:
    """Show the text that would be summarized.

    An INPUT is a file, a folder or a URL; standard input is read if there is none. With --json,
    each document is one line, with its title, its blocks and the page or time of each.
    """
    sources = list_inputs(inputs)
    for source in sources:
        with progress_bar() as progress:
            document = read_input(source, progress)
        several = len(sources) > 1
        for notice in document.notices:
            notify(f"{document.name}: {notice}" if several else notice)
        if as_json:
            click.echo(json.dumps(asdict(document)))
            continue
        text = printable(document.text, keep_layout=True)
        if several:
            click.echo(f"==> {printable(str(source))} <==\n{text.strip()}\n")
        else:
            click.echo(text.rstrip())
