"""`gistful models`"""

from pathlib import Path

import click

from gistful.cli.console import notify, progress_bar
from gistful.errors import needs_extra
from gistful.progress import Progress


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """List, fetch and remove cached models.

    For a machine with no network, fetch them elsewhere with GISTFUL_CACHE set to a folder, copy
    that folder across, and set GISTFUL_CACHE there too.
    """
    if context.invoked_subcommand is None:
        context.invoke(list_models)


@command.command("list")
def list_models() -> None:
    """Show the cached models and their sizes."""
    from gistful.models.cache import cache_folder, cached_models

    models = cached_models()
    notify(f"In {cache_folder()}:" if models else f"No models are cached in {cache_folder()}.")
    for name, size in models.items():
        click.echo(f"{size / 1e6:6,.0f} MB  {name}")


@command.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
def fetch(names: tuple[str, ...]) -> None:
    """Download and convert models now.

    With no NAME, these are the models for summaries and for headlines. For recordings, name
    openai/whisper-base too.
    """
    from gistful.models.hub import PINNED

    for name in names or PINNED:
        with progress_bar() as progress:
            _prepare(name, progress)
        click.echo(f"{name} is ready.")


def _prepare(name: str, progress: Progress) -> None:
    if "whisper" in Path(name).name.lower():
        with needs_extra("audio", "A speech model"):
            from gistful.readers.whisper import converted

        converted(name, progress)
    else:
        from gistful.generate.engine import prepare

        prepare(name, progress)


@command.command()
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
def remove(names: tuple[str, ...]) -> None:
    """Delete converted models. Downloads in Hugging Face's own cache stay."""
    from gistful.models.cache import remove_model

    for name in names:
        remove_model(name)
        click.echo(f"{name} is removed.")
