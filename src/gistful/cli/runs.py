"""`gistful runs`: list, show, compare, export and delete stored runs."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gistful.cli.console import notify
from gistful.cli.evaluate import display, display_options, store_option
from gistful.cli.options import json_option
from gistful.errors import GistfulError

if TYPE_CHECKING:
    from gistful.experiment.report import Section
    from gistful.experiment.store import Store


def _open(address: str | None) -> "Store":
    """The store named after the subcommand or before it, open until the command ends."""
    from gistful.experiment.store import Store

    context = click.get_current_context()
    return context.with_resource(Store(address or context.obj, create=False))


@click.group("runs", invoke_without_command=True)
@store_option
@json_option
@click.pass_context
def command(context: click.Context, store: str | None, as_json: bool) -> None:
    """List, show, compare, export and delete stored runs.

    Name a run by its id, the start of its id, or `last`.
    """
    context.obj = store
    if context.invoked_subcommand is None:
        context.invoke(list_runs, store=store, as_json=as_json)


@command.command("list")
@store_option
@json_option
def list_runs(store: str | None, as_json: bool) -> None:
    """List the runs, oldest first."""
    from gistful.experiment.store.address import Address
    from gistful.metrics.grid import Grid

    address = Address.parse(store or click.get_current_context().obj)
    listings = [] if address.path and not address.path.exists() else _open(store).listings()
    if as_json:
        records = [asdict(run) | {"finished": run.finished} for run in listings]
        click.echo(json.dumps({"runs": records}, default=lambda moment: moment.isoformat()))
    elif not listings:
        notify(f"There are no runs in {address} yet. Make one: gistful evaluate sample")
    else:
        rows = [
            [
                run.id,
                f"{run.created.astimezone():%Y-%m-%d %H:%M}",
                run.dataset,
                f"{run.rows:,}",
                f"{100 * run.done // (run.rows * len(run.systems))}%",
                ", ".join(run.systems),
            ]
            for run in listings
        ]
        header = ["Run", "Started", "Dataset", "Rows", "Done", "Systems"]
        click.echo(Grid(header, rows, words=(0, 1, 2, 5)).text())


@command.command()
@click.argument("run", default="last")
@store_option
@display_options
def show(run: str, store: str | None, **shown: Any) -> None:
    """Print a run's tables again. Its report includes any reader studies."""
    opened = _open(store)
    loaded = opened.load(run)

    def studies() -> "list[Section]":
        from gistful.experiment.study.report import sections

        return sections(opened, loaded)

    display(loaded, extra=studies, **shown)


@command.command()
@click.argument("runs", nargs=-1, required=True)
@store_option
@display_options
def compare(runs: tuple[str, ...], store: str | None, **shown: Any) -> None:
    """Test the systems of several runs against each other, on the rows that they share."""
    from gistful.experiment.archive import merge

    opened = _open(store)
    loaded = [opened.load(run) for run in dict.fromkeys(map(opened.resolve, runs))]
    merged = merge(loaded)
    if any(len(run.examples) > len(merged.examples) for run in loaded):
        notify(f"Comparing on the {len(merged.examples):,} rows that the runs share.")
    display(merged, **shown)


@command.command()
@click.argument("run", default="last")
@click.option("--output", type=click.Path(dir_okay=False, path_type=Path), help="A new file.")
@click.option("--format", "form", type=click.Choice(["jsonl", "csv"]), help="Default: by suffix.")
@store_option
def export(run: str, output: Path | None, form: str | None, store: str | None) -> None:
    """Write a run's texts and scores as JSON Lines or CSV."""
    from gistful.experiment.archive import write_csv, write_json_lines

    loaded = _open(store).load(run)
    is_csv = form == "csv" if form else output is not None and output.suffix.lower() == ".csv"
    write = write_csv if is_csv else write_json_lines
    if output is None:
        write(loaded, sys.stdout)
        return
    try:
        with output.open("x", encoding="utf-8-sig" if is_csv else "utf-8", newline="") as file:
            write(loaded, file)
    except OSError as error:
        raise GistfulError(f"Cannot write {output}: {error.strerror}. Choose another.") from error
    notify(f"Wrote {output}")


@command.command()
@click.argument("runs", nargs=-1, required=True)
@store_option
def delete(runs: tuple[str, ...], store: str | None) -> None:
    """Delete runs, with their documents, summaries and scores."""
    opened = _open(store)
    for run in dict.fromkeys(map(opened.resolve, runs)):
        notify(f"Deleted run {opened.delete(run)}")
