"""`gistful study`: make a blind reader study from a stored run, and see what readers chose."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gistful.cli.console import notify
from gistful.cli.options import hand_down, json_option, open_store, store_option
from gistful.terminal import printable

if TYPE_CHECKING:
    from gistful.experiment.store import Store
    from gistful.experiment.study import Studies

_COUNT = click.IntRange(min=1)
_FILE = click.Path(dir_okay=False, path_type=Path)


def _check_url(context: click.Context, option: click.Option, url: str) -> str:
    if not url.lower().startswith(("http://", "https://")):
        raise click.BadParameter("Start it with http:// or https://.")
    return url


_url_option = click.option(
    "--url",
    default="http://127.0.0.1:8000",
    show_default=True,
    metavar="ADDRESS",
    callback=_check_url,
    help="Where readers reach `gistful serve`.",
)
_study_argument = click.argument("name", metavar="[STUDY]", default="last")


@click.group("study")
@store_option
@click.pass_context
def command(context: click.Context, store: str | None) -> None:
    """Run a blind reader study: people pick between two unnamed summaries of each article.

    RUN and STUDY are an id, the start of one, or `last`.
    """
    hand_down(context, store=store)


def _open(address: str | None) -> tuple["Store", "Studies"]:
    from gistful.experiment.study import Studies

    store = open_store(address)
    return store, Studies(store)


def _print_links(url: str, keys: Iterable[str]) -> None:
    for key in keys:
        click.echo(f"{url.rstrip('/')}/study/{key}")


@command.command()
@click.argument("run", default="last")
@click.option(
    "--system",
    "systems",
    multiple=True,
    metavar="NAME",
    help="A system to compare. Repeat for each. Default: all.",
)
@click.option("--articles", type=_COUNT, metavar="N", help="Rows to draw at random. Default: 20.")
@click.option(
    "--per-reader", type=_COUNT, metavar="N", help="Articles that a reader sees. Default: 20."
)
@click.option(
    "--readers", type=_COUNT, metavar="N", help="A link for each reader, not one for all."
)
@click.option("--question", metavar="TEXT", help="What readers are asked.")
@_url_option
@store_option
def create(run: str, readers: int | None, url: str, store: str | None, **options: Any) -> None:
    """Make a study from a stored run, and print its link."""
    from gistful.experiment.study import new_study

    chosen = {name: value for name, value in options.items() if value is not None}
    runs, studies = _open(store)
    study = new_study(runs.load(run), **chosen)
    studies.add(study, readers=readers)
    notify(
        f"Made study {study.id}. Articles: {len(study.articles):,}. "
        f"For each reader: {study.per_reader:,}."
    )
    if study.lower_case:
        notify("One system writes only in lower case, so every summary is shown that way.")
    _print_links(url, studies.keys(study))
    notify(
        f"Links work while this runs: gistful serve{f' --store {runs.address}' if store else ''}"
    )


@command.command()
@_study_argument
@click.option("--add", type=_COUNT, metavar="N", help="Make links for this many more readers.")
@_url_option
@store_option
def links(name: str, add: int | None, url: str, store: str | None) -> None:
    """Print a study's links."""
    _, studies = _open(store)
    study = studies.find(name)
    _print_links(url, studies.invite(study, add) if add else studies.keys(study))


@command.command("list")
@store_option
def list_studies(store: str | None) -> None:
    """List the studies."""
    from gistful.metrics.grid import Grid

    _, studies = _open(store)
    rows = [
        [
            study.id,
            study.run,
            f"{study.created.astimezone():%Y-%m-%d %H:%M}",
            "closed" if study.closed else "open",
            f"{len(studies.votes(study)):,}",
        ]
        for study in studies.all()
    ]
    if rows:
        click.echo(Grid(["Study", "Run", "Made", "State", "Votes"], rows, words=range(4)).text())
    else:
        notify("There are no studies yet. Make one: gistful study create")


@command.command()
@_study_argument
@click.option("--csv", "csv_file", type=_FILE, help="Write the figures to a new CSV file.")
@click.option("--votes", "votes_file", type=_FILE, help="Write every vote to a new CSV file.")
@json_option
@store_option
def results(
    name: str, csv_file: Path | None, votes_file: Path | None, as_json: bool, store: str | None
) -> None:
    """Show win rates, sign tests, position bias and agreement."""
    from gistful.experiment.study import export, statistics, tables

    runs, studies = _open(store)
    study = studies.find(name)
    run, votes = runs.load(study.run), studies.votes(study)
    found = statistics.analyse(run, study, votes)
    if csv_file:
        export.write_results(csv_file, found)
    if votes_file:
        export.write_votes(votes_file, run, votes)
    if as_json:
        click.echo(json.dumps(asdict(found)))
    else:
        shown = [grid.text() for grid in tables.grids(found)] if votes else []
        click.echo("\n\n".join([printable(tables.headline(found)), *shown]))


@command.command()
@_study_argument
@store_option
def close(name: str, store: str | None) -> None:
    """Stop a study's links from showing texts and taking votes."""
    _, studies = _open(store)
    study = studies.find(name)
    studies.close(study)
    notify(f"Closed study {study.id}.")


@command.command()
@click.argument("name", metavar="STUDY")
@store_option
def delete(name: str, store: str | None) -> None:
    """Delete a study and its votes."""
    _, studies = _open(store)
    study = studies.find(name)
    studies.delete(study)
    notify(f"Deleted study {study.id}.")
