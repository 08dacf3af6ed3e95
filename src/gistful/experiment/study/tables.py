"""A study's results as tables."""

from gistful.experiment.significance import LEVEL
from gistful.experiment.study.statistics import Agreement, Results, Tally
from gistful.experiment.tables import p_value
from gistful.metrics.grid import Estimate, Grid

_COUNTS = ("Wins", "Losses", "Ties", "Win rate")


def headline(results: Results) -> str:
    return (
        f"{results.question} Votes: {results.votes:,}. Readers: {results.readers:,}. "
        f"Articles: {results.articles:,}."
    )


def grids(results: Results) -> list[Grid]:
    overall = [_systems(results)] if len(results.systems) > 2 else []
    return [_pairs(results), *overall, _checks(results)]


def _pairs(results: Results) -> Grid:
    rows = [
        [
            pair.system,
            pair.against,
            *_counts(pair.votes),
            p_value(pair.corrected_p),
            p_value(pair.corrected_p_articles),
            pair.verdict,
        ]
        for pair in results.pairs
    ]
    corrected = f", corrected for {len(rows)} pairs by Holm's method" if len(rows) > 1 else ""
    notes = [
        f"Win rates leave out ties, and have exact {1 - LEVEL:.0%} intervals.",
        f"p is from a two-sided exact sign test{corrected}.",
        "By article, each article counts once, for its majority: only that test speaks for "
        "other articles.",
    ]
    header = ["System", "Against", *_COUNTS, "p", "p, by article", "Verdict"]
    return Grid(header, rows, notes, words=(0, 1, 8))


def _systems(results: Results) -> Grid:
    ranked = sorted(results.systems.items(), key=lambda item: -(item[1].rate or 0))
    return Grid(["Against all", *_COUNTS], [[name, *_counts(tally)] for name, tally in ranked])


def _checks(results: Results) -> Grid:
    tallies = {"shown first": results.first_shown}
    tallies |= {f"with the higher {name}": tally for name, tally in results.higher_rouge.items()}
    rows = [[name, *_counts(tally), p_value(tally.p)] for name, tally in tallies.items()]
    notes = [
        "50% means no position bias, and no more agreement with ROUGE than chance gives.",
        _agreement(results.agreement),
    ]
    return Grid(["The summary", *_COUNTS, "p"], rows, notes)


def _agreement(agreement: Agreement) -> str:
    if agreement.share is None:
        return "No comparison has had two readers yet, so their agreement is unknown."
    alpha = "undefined" if agreement.alpha is None else f"{agreement.alpha:.2f}"
    return (
        f"Two readers chose alike {agreement.share:.0%} of the time (Krippendorff's alpha {alpha}; "
        f"comparisons with several readers: {agreement.comparisons:,})."
    )


def _counts(tally: Tally) -> list[str | Estimate]:
    counts = [f"{count:,}" for count in (tally.wins, tally.losses, tally.ties)]
    if tally.rate is None:
        return [*counts, "–"]
    return [*counts, Estimate(f"{tally.rate:.1%}", f"{tally.low:.1%}–{tally.high:.1%}")]
