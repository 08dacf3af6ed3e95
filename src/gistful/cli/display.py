"""Printing a run's tables and writing its report, for `gistful evaluate` and `gistful runs`."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gistful.cli.console import notify
from gistful.cli.options import json_option, together
from gistful.errors import GistfulError

if TYPE_CHECKING:
    from gistful.experiment.report import Section
    from gistful.experiment.run import Run


def _check_report(context: click.Context, option: click.Option, path: Path | None) -> Path | None:
    """Find out before a long run, not after it, that its report cannot be written."""
    if path:
        import gistful.experiment.report  # noqa: F401

        if path.suffix.lower() not in (".html", ".htm"):
            raise GistfulError(f"A report is a web page. Call it {path.stem}.html")
        if not os.access(path.parent, os.F_OK):
            raise GistfulError(f"There is no folder {path.parent} for the report. Create it.")
        if not os.access(path if os.access(path, os.F_OK) else path.parent, os.W_OK):
            raise GistfulError(f"You may not write to {path}. Choose another --report.")
    return path


display_options = together(
    click.option("--baseline", metavar="NAME", help="Test against this system, not the first."),
    click.option("--all-pairs", is_flag=True, help="Test every pair of systems."),
    click.option(
        "--measure",
        type=click.Choice(["precision", "recall", "f1"]),
        help="What to show and test. Default: f1, or recall under a word or byte limit.",
    ),
    click.option(
        "--format",
        "form",
        type=click.Choice(["text", "markdown", "latex", "json"]),
        help="How to print the tables. Default: text.",
    ),
    json_option,
    click.option(
        "--report",
        metavar="FILE",
        type=click.Path(dir_okay=False, path_type=Path),
        callback=_check_report,
        help="Also write a web page with plots and examples.",
    ),
)
DISPLAY = ("baseline", "all_pairs", "measure", "form", "as_json", "report")
"""The keywords that `display_options` gives a command, and that `display` takes."""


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
