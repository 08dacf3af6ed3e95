"""A study's results and votes as CSV."""

import csv
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from gistful.experiment.files import new_file
from gistful.experiment.run import Run
from gistful.experiment.study.records import Vote
from gistful.experiment.study.statistics import Results, Tally
from gistful.readers.tables.formulas import inert

_RESULT_COLUMNS = (
    *("measure", "subject", "against", "wins", "losses", "ties", "rate", "low", "high"),
    *("p", "corrected_p", "comparisons", "alpha"),
)
_VOTE_COLUMNS = ("reader", "article", "first", "second", "choice", "winner", "time")


def write_results(path: Path, results: Results) -> None:
    """One row for each figure of the tables."""

    def row(measure: str, tally: Tally, **more: Any) -> dict[str, Any]:
        return {"measure": measure, **asdict(tally), **more}

    rows = []
    for pair in results.pairs:
        names = {"subject": pair.system, "against": pair.against}
        rows += [
            row("pair", pair.votes, corrected_p=pair.corrected_p, **names),
            row("pair by article", pair.articles, corrected_p=pair.corrected_p_articles, **names),
        ]
    rows += [row("system", tally, subject=name) for name, tally in results.systems.items()]
    rows.append(row("first shown", results.first_shown))
    rows += [
        row("higher score", tally, subject=name) for name, tally in results.higher_rouge.items()
    ]
    agreement = results.agreement
    rows.append({"measure": "reader agreement", "rate": agreement.share, **asdict(agreement)})
    _write(path, _RESULT_COLUMNS, (map(each.get, _RESULT_COLUMNS) for each in rows))


def write_votes(path: Path, run: Run, votes: Iterable[Vote]) -> None:
    """One row for each vote. Readers are numbers, and their links are left out."""
    names = [system.name for system in run.systems]
    rows = (
        [
            vote.reader + 1,
            run.examples[vote.comparison.example].id,
            names[vote.comparison.first],
            names[vote.comparison.second],
            vote.choice,
            None if vote.winner is None else names[vote.winner],
            vote.time.isoformat(timespec="seconds"),
        ]
        for vote in votes
    )
    _write(path, _VOTE_COLUMNS, rows)


def _write(path: Path, header: Sequence[str], rows: Iterable[Iterable[Any]]) -> None:
    with new_file(path) as file:
        csv.writer(file).writerows([header, *(map(inert, row) for row in rows)])
