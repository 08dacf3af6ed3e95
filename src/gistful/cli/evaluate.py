"""`gistful evaluate`: compare methods, models and other systems' outputs on a dataset."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gistful.cli.console import notify, progress_bar
from gistful.cli.options import json_option, summary_options
from gistful.cli.rouge import SCORING, scoring_options
from gistful.errors import GistfulError

if TYPE_CHECKING:
    from gistful.experiment.report import Section
    from gistful.experiment.run import Run

store_option = click.option(
    "--store",
    metavar="URL",
    help="A SQLite file, or a PostgreSQL or CockroachDB URL. Default: $GISTFUL_STORE, or a file "
    "in your data folder.",
)


def _check_report(context: click.Context, option: click.Option, path: Path | None) -> Path | None:
    """Find out before a long run, not after it, that its report cannot be written."""
    if path:
        import gistful.experiment.report  # noqa: F401

        if path.suffix.lower() not in (".html", ".htm"):
            raise GistfulError(f"A report is a web page. Call it {path.stem}.html")
        if not path.parent.is_dir():
            raise GistfulError(f"There is no folder {path.parent} for the report. Create it.")
    return path


_DISPLAY_OPTIONS = [
    click.option("--baseline", metavar="NAME", help="Test against this system, not the first."),
    click.option("--all-pairs", is_flag=True, help="Test every pair of systems."),
    click.option(
        "--measure",
        type=click.Choice(["precision", "recall", "f1"]),
        help="What to show and test. Default: f1, or recall under a word or byte limit.",
    ),
    click.option("--format", "form", type=click.Choice(["text", "markdown", "latex", "json"])),
    json_option,
    click.option(
        "--report",
        metavar="FILE",
        type=click.Path(dir_okay=False, path_type=Path),
        callback=_check_report,
        help="Also write a page with plots and examples.",
    ),
]
_DISPLAY = ("baseline", "all_pairs", "measure", "form", "as_json", "report")


def display_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the keywords of `display`."""
    for option in reversed(_DISPLAY_OPTIONS):
        command = option(command)
    return command


def display(
    run: "Run",
    form: str | None,
    as_json: bool,
    report: Path | None,
    extra: "Callable[[], list[Section]]" = list,
    **choices: Any,
) -> None:
    """Print a run's tables, and write its report if one is wanted."""
    from gistful.experiment.analysis import Analysis
    from gistful.experiment.tables import render

    analysis = Analysis(run, **choices)
    if as_json or form == "json":
        click.echo(json.dumps(analysis.to_dict()))
        for standing in analysis.standings:
            if failed := standing.errors.total():
                notify(f"{standing.name} failed on {failed:,} of the rows, which score 0.")
    else:
        click.echo(render(analysis, form or "text"))
    if report:
        from gistful.experiment.report import write_report

        write_report(report, analysis, extra())
        notify(f"Wrote {report}")


@click.command("evaluate")
@click.argument("data")
@click.option(
    "--method",
    "methods",
    metavar="NAME",
    multiple=True,
    help="A method, METHOD:MODEL, or oracle. Repeat for each.",
)
@click.option("--model", "models", metavar="NAME", multiple=True, help="A model. Repeat for each.")
@click.option("--outputs", metavar="PATH", multiple=True, help="Summaries made elsewhere.")
@click.option("--matched", is_flag=True, help="Keep only the rows that all outputs cover.")
@click.option("--limit", type=int, metavar="N", help="Use the first N rows.")
@click.option("--document-column", metavar="NAME", help="For a name that is not recognized.")
@click.option("--reference-column", metavar="NAME", multiple=True, help="Repeat for several.")
@click.option("--output-column", metavar="NAME", multiple=True, help="A column of summaries.")
@click.option("--id-column", metavar="NAME")
@click.option("--query-column", metavar="NAME")
@summary_options(without=("method", "model"))
@scoring_options
@store_option
@click.option("--no-store", is_flag=True, help="Keep nothing.")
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
    """
    from gistful.datasets import Columns
    from gistful.experiment.evaluation import evaluate

    if store and no_store:
        raise click.UsageError("Give --store or --no-store, not both.")
    shown = {name: options.pop(name) for name in _DISPLAY}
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
