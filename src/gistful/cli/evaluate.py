"""`gistful evaluate`: compare methods, models and other systems' outputs on a dataset."""

from typing import Any

import click

from gistful.cli.console import notify, progress_bar
from gistful.cli.display import DISPLAY, display, display_options
from gistful.cli.options import SCORING, scoring_options, store_option, summary_options


@click.command("evaluate")
@click.argument("data")
@click.option(
    "--method",
    "methods",
    metavar="NAME",
    multiple=True,
    help="A method, METHOD:MODEL, or oracle. Repeat for each. Default: lead, textrank, "
    "extractive and oracle.",
)
@click.option("--model", "models", metavar="NAME", multiple=True, help="A model. Repeat for each.")
@click.option("--outputs", metavar="PATH", multiple=True, help="Summaries made elsewhere.")
@click.option("--matched", is_flag=True, help="Keep only the rows that all outputs cover.")
@click.option("--limit", type=int, metavar="N", help="Use the first N rows.")
@click.option("--document-column", metavar="NAME", help="The documents, if their name is unusual.")
@click.option(
    "--reference-column", metavar="NAME", multiple=True, help="The references. Repeat for several."
)
@click.option("--output-column", metavar="NAME", multiple=True, help="A column of summaries.")
@click.option("--id-column", metavar="NAME", help="What names each row.")
@click.option("--query-column", metavar="NAME", help="Each row's own query.")
@summary_options(without=("method", "model"))
@scoring_options
@store_option
@click.option("--no-store", is_flag=True, help="Do not save the run.")
@click.option("--restart", is_flag=True, help="Start again instead of resuming.")
@display_options
def command(
    data: str,
    document_column: str | None,
    reference_column: tuple[str, ...],
    output_column: tuple[str, ...],
    id_column: str | None,
    query_column: str | None,
    store: str | None,
    no_store: bool,
    restart: bool,
    **options: Any,
) -> None:
    """Compare methods, models and other systems' outputs on a dataset.

    DATA is a table of documents and references, a folder of .story files, a DUC folder, `run:ID`
    for the rows of a stored run, or `sample`. After an interruption, run the same command again.

    \b
      gistful evaluate sample --method lead --method extractive
    """
    from gistful.datasets import Columns
    from gistful.experiment.evaluation import evaluate

    if store and no_store:
        raise click.UsageError("Give --store or --no-store, not both.")
    shown = {name: options.pop(name) for name in DISPLAY}
    scoring = {name: options.pop(name) for name in SCORING}
    with progress_bar() as progress:
        run = evaluate(
            data,
            columns=Columns(
                document_column, reference_column, id_column, query_column, output_column
            ),
            baseline=shown["baseline"],
            scoring=scoring,
            store=False if no_store else store,
            resume=not restart,
            progress=progress,
            notify=notify,
            **options,
        )
    display(run, **shown)
