"""gistful batch"""

import logging
import sys
from typing import Any

import click

from gistful.cli.console import notify, progress_bar
from gistful.cli.options import summary_options


@click.command("batch")
@click.argument("source", metavar="INPUT")
@click.option(
    "--output",
    "-o",
    required=True,
    metavar="FILE",
    help="The table to write: .csv, .tsv, .jsonl, .parquet or .xlsx.",
)
@click.option("--column", metavar="NAME", help="The column of text, if several could be it.")
@click.option(
    "--group-by",
    multiple=True,
    metavar="NAME",
    help="One summary for each value of this column. Repeat it for several.",
)
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook to read.")
@click.option(
    "--output-column", default="summary", metavar="NAME", help="A name in place of `summary`."
)
@click.option("--details", is_flag=True, help="Add each summary's sources and support, as JSON.")
@click.option("--overwrite", is_flag=True, help="Replace the output if it exists.")
@click.option("--restart", is_flag=True, help="Forget an unfinished job for this output.")
@click.option(
    "--workers",
    type=click.IntRange(1),
    metavar="N",
    help="Processes. Default: one for each core, or one in all for a model.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@summary_options()
def command(source: str, output: str, **options: Any) -> None:
    """Summarize every row of a table, or every file of a folder.

    INPUT is a CSV, TSV, JSON Lines, Parquet or XLSX file, or a folder. The output has its rows
    and columns, and two more columns: summary and error. If the job is stopped or killed, the same
    command goes on from there. The exit status is 1 if any row failed.

    \b
      gistful batch reviews.csv --output summaries.csv --words 30
    """
    from gistful.batch import run

    if options["scheduler"]:
        logging.disable()  # Dask prints tracebacks for what we report in a line
    try:
        with progress_bar() as progress:
            result = run(source, output, progress=progress, **options)
    except KeyboardInterrupt:
        notify("Stopped. Run the same command to resume.")
        raise
    for notice in result.notices:
        notify(notice)
    click.echo(str(result), err=True)
    sys.exit(1 if result.failed else 0)
