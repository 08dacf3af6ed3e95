"""`gistful runs`: list, show, compare, export and delete stored runs."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gistful.cli.console import notify
from gistful.cli.display import display, display_options
from gistful.cli.options import hand_down, json_option, open_store, store_option
from gistful.errors import GistfulError

if TYPE_CHECKING:
    from gistful.experiment.report import Section


@click.group("runs", invoke_without_command=True)
@store_option
@json_option
@click.pass_context
def command(context: click.Context, store: str | None, as_json: bool) -> None:
    """List, show, compare, export and delete stored runs.

    Name a run by its id, the start of its id, or `last`.
    """
    if context.invoked_subcommand is None:
        context.invoke(list_runs, store=store, as_json=as_json)
    else:
        hand_down(context, store=store, as_json=as_json)


@command.command("list")
@store_option
@json_option
def list_runs(store: str | None, as_json: bool) -> None:
    """List the runs, oldest first."""
    from gistful.experiment.store.address import Address
    from gistful.metrics.grid import Grid

    address = Address.parse(store)
    listings = [] if address.is_missing else open_store(store).listings()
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
    opened = open_store(store)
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
    """Test several runs' systems against each other.

    They are compared on the rows that the runs share.
    """
    from gistful.experiment.archive import merge

    opened = open_store(store)
    loaded = [opened.load(run) for run in dict.fromkeys(map(opened.resolve, runs))]
    merged = merge(loaded)
    if any(len(run.examples) > len(merged.examples) for run in loaded):
        notify(f"Comparing on the {len(merged.examples):,} rows that the runs share.")
    display(merged, **shown)


@command.command()
@click.argument("run", default="last")
@click.option(
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A new file. Default: standard output.",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["jsonl", "csv"]),
    help="Default: csv for a .csv file, and else jsonl.",
)
@store_option
def export(run: str, output: Path | None, form: str | None, store: str | None) -> None:
    """Write a run's texts and scores as JSON Lines or CSV."""
    from gistful.experiment.archive import write_csv, write_json_lines
    from gistful.experiment.files import new_file

    suffix = output.suffix.lower() if output else ""
    if not form and suffix in (".gz", ".parquet", ".tsv", ".xlsx"):
        raise GistfulError(f"A run cannot be written as {suffix}. End the name in .jsonl or .csv.")
    is_csv = form == "csv" if form else suffix == ".csv"
    write = write_csv if is_csv else write_json_lines
    loaded = open_store(store).load(run)
    if output is None:
        write(loaded, sys.stdout)
        return
    with new_file(output, "utf-8-sig" if is_csv else "utf-8") as file:
        write(loaded, file)
    notify(f"Wrote {output}")


@command.command()
@click.argument("runs", nargs=-1, required=True)
@store_option
def delete(runs: tuple[str, ...], store: str | None) -> None:
    """Delete runs, with their texts, scores and reader studies."""
    opened = open_store(store)
    for run in dict.fromkeys(map(opened.resolve, runs)):
        notify(f"Deleted run {opened.delete(run)}")
