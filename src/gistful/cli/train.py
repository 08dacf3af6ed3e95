"""gistful train"""

import os
from pathlib import Path
from typing import Any

import click

from gistful.cli.console import notify, progress_bar
from gistful.networks import NETWORKS

_NETWORKS = "\n".join(f"  {name:21}{about}" for name, about in NETWORKS.items())
_REASONS = {
    "converged": "Validation stopped improving",
    "steps": "The last step is done",
    "minutes": "Time is up (the same command would go on)",
}


def _settings(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    if wrong := [setting for setting in given if "=" not in setting]:
        raise click.BadParameter(f"{wrong[0]!r} is not NAME=VALUE.")
    return dict(setting.split("=", 1) for setting in given)


@click.command("train", epilog=f"\b\nNetworks:\n{_NETWORKS}")
@click.argument("network", type=click.Choice(list(NETWORKS)), metavar="NETWORK")
@click.option("--train", required=True, metavar="FILE", help="Documents and their summaries.")
@click.option("--validation", required=True, metavar="FILE", help="Others, to judge progress by.")
@click.option("--output", required=True, metavar="DIR", help="A new folder, or a run to resume.")
@click.option("--minutes", type=float, metavar="N", help="The longest that the command may take.")
@click.option("--epochs", type=float, metavar="N", help="The most passes over the data.")
@click.option("--steps", type=int, metavar="N", help="The most batches.")
@click.option("--model", metavar="NAME", help="A checkpoint or a trained folder to start from.")
@click.option(
    "--set",
    "settings",
    multiple=True,
    callback=_settings,
    metavar="NAME=VALUE",
    help="A setting of the network, such as cell=gru.",
)
@click.option(
    "--document-column",
    "--document",
    "document",
    metavar="NAME",
    help="The documents, if their name is unusual.",
)
@click.option(
    "--reference-column",
    "--reference",
    "reference",
    multiple=True,
    metavar="NAME",
    help="The summaries. Repeat for several.",
)
@click.option("--query-column", "query", metavar="NAME", help="Each row's query, if it is used.")
@click.option("--batch-size", type=int, metavar="N", help="Examples a step, in each process.")
@click.option("--optimizer", metavar="NAME", help="adamw (the default), adagrad or sgd.")
@click.option("--learning-rate", type=float, metavar="RATE", help="The peak of its schedule.")
@click.option(
    "--clip", type=float, metavar="NORM", help="The gradient's greatest norm. Default: 2."
)
@click.option(
    "--patience", type=int, metavar="N", help="Stop after N validations with no gain. Default: 4."
)
@click.option(
    "--validate-every",
    type=int,
    metavar="STEPS",
    help="Default: an epoch, but from 30 to 500 steps.",
)
@click.option("--seed", type=int, metavar="N", help="Default: 0.")
@click.option("--precision", metavar="NAME", help="auto (the default), float32 or bfloat16.")
@click.option("--device", metavar="NAME", help="cpu or cuda. Default: the GPU if there is one.")
@click.option("--threads", type=int, metavar="N", help="Default: all cores.")
def command(
    document: str | None, reference: tuple[str, ...], query: str | None, **given: Any
) -> None:
    """Train a network on your own data. The output folder then works as --model anywhere."""
    from gistful.datasets import Columns
    from gistful.training import train

    options = {name: value for name, value in given.items() if value is not None}
    columns = Columns(document, reference, query=query)
    with progress_bar() as progress:
        history = train(columns=columns, progress=progress, log=notify, **options)
    if history.best and os.environ.get("RANK", "0") == "0":
        notify(f"{_REASONS[history.stopped]}. Kept the network of step {history.best.step:,}.")
        click.echo(Path(given["output"]))
