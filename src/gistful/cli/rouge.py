"""`gistful rouge`: score summaries against references."""

import json
from pathlib import Path
from typing import Any

import click

from gistful.cli.console import notify
from gistful.cli.options import json_option, scoring_options

_PATH = click.Path(path_type=Path, readable=False)


@click.command("rouge")
@click.argument("candidates", type=_PATH)
@click.argument("references", nargs=-1, required=True, type=_PATH)
@scoring_options
@click.option("--language", metavar="CODE", help="For stems and stop words, such as ru.")
@click.option("--output-column", metavar="NAME", help="The candidates' column or system.")
@click.option("--reference-column", metavar="NAME", multiple=True, help="The references' column.")
@click.option("--intervals", is_flag=True, help="Add bootstrap confidence intervals.")
@click.option("--per-item", is_flag=True, help="Print JSON, with every item's scores.")
@json_option
def command(
    candidates: Path,
    references: tuple[Path, ...],
    output_column: str | None,
    reference_column: tuple[str, ...],
    intervals: bool,
    per_item: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Score summaries against references.

    Each of CANDIDATES and REFERENCES is a text file with a summary on each line, a table (JSON
    Lines, CSV, Parquet) with one in each row, or a folder with one in each file.
    """
    from gistful.datasets.listings import read_pairs
    from gistful.metrics.grid import score_grid
    from gistful.metrics.scoring import score
    from gistful.metrics.settings import configure

    settings = configure(**options)
    texts, groups = read_pairs(candidates, references, output_column, reference_column, notify)
    scores = score(texts, groups, settings)
    if as_json or per_item:
        figures = scores.to_dict(intervals, per_item)
        click.echo(
            json.dumps({"signature": scores.signature, "items": len(texts), "scores": figures})
        )
    else:
        click.echo(score_grid(scores, intervals).text())
