"""`gistful methods`"""

import json

import click

from gistful.cli.options import json_option


@click.command()
@json_option
def command(as_json: bool) -> None:
    """List the methods that --method takes."""
    from gistful.pipeline.methods import METHODS

    if as_json:
        rows = [
            {"name": name, "description": method.description, "model": method.model}
            for name, method in METHODS.items()
        ]
        click.echo(json.dumps(rows, ensure_ascii=False))
        return
    width = max(map(len, METHODS))
    for name, method in METHODS.items():
        click.echo(f"{click.style(name.ljust(width), bold=True)}  {method.description}")
