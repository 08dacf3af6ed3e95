"""`gistful rouge`: score summaries against references."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from gistful.cli.console import notify
from gistful.cli.options import json_option

# Named as `gistful.rouge`'s keywords are. None leaves a setting as the preset has it.
_SCORING_OPTIONS: dict[str, dict[str, Any]] = {
    "--preset": {
        "metavar": "NAME",
        "help": "perl, rouge-score, duc2004-task1, duc2004-task2, gigaword or cnndm.",
    },
    "--flags": {"metavar": "TEXT", "help": 'ROUGE-1.5.5\'s options, as in "-n 2 -m".'},
    "--metrics": {"metavar": "LIST", "help": "As in 1,2,L,W-1.2,SU4. Default: 1,2,L."},
    "--stem/--no-stem": {"help": "Compare stems. On by default."},
    "--drop-stop-words/--keep-stop-words": {"help": "Kept by default."},
    "--word-limit": {"type": int, "metavar": "N", "help": "Score only the first N words."},
    "--byte-limit": {"type": int, "metavar": "N", "help": "Score only the first N bytes."},
    "--split/--no-split": {"help": "Find the sentences of running text, for ROUGE-L."},
    "--combine": {"metavar": "HOW", "help": "Several references: best-f1, best-recall, pooled."},
}
SCORING = (
    "preset",
    "flags",
    "metrics",
    "stem",
    "stop_words",
    "word_limit",
    "byte_limit",
    "split",
    "combine",
)


def scoring_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of `gistful.rouge`, under the names in `SCORING`."""
    for name, (flag, settings) in reversed([*zip(SCORING, _SCORING_OPTIONS.items(), strict=True)]):
        command = click.option(flag, name, default=None, **settings)(command)
    return command


@click.command("rouge")
@click.argument("candidates", type=click.Path(path_type=Path))
@click.argument("references", nargs=-1, required=True, type=click.Path(path_type=Path))
@scoring_options
@click.option("--language", metavar="CODE", help="Use this language's stems and stop words (ru).")
@click.option("--output-column", metavar="NAME", help="The candidates' column, or their system.")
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
