"""An analysis as tables."""

from gistful.experiment.analysis import Analysis, Standing
from gistful.experiment.significance import LEVEL
from gistful.metrics.grid import Estimate, Grid

MEASURE_NAMES = {"precision": "precision", "recall": "recall", "f1": "F"}
_UNKNOWN = "–"
_ERRORS_SHOWN = 3


def scores_table(analysis: Analysis) -> Grid:
    run = analysis.run
    rows: list[list[str | Estimate]] = [
        [
            standing.name,
            *(_estimate(standing, metric, analysis.measure) for metric in run.settings.metrics),
            _number(standing.mean("words"), ".0f"),
            duration(standing.seconds),
            _number(standing.replaced, ".1%"),
            f"{standing.errors.total():,}",
        ]
        for standing in analysis.standings
    ]
    notes = [
        f"Mean {MEASURE_NAMES[analysis.measure]} x 100 over {len(run.examples):,} rows of "
        f"{run.dataset}, with {run.settings.confidence:g}% intervals.",
        "Time is for one row. Replaced is the share of sentences that verification replaced.",
        *(
            f"{system.name} could not load its model, and ran as {system.settings['method']}."
            for system in run.systems
            if system.settings.get("fell_back")
        ),
        *(
            f"{system.name} was running text, and has been split into sentences for ROUGE-L."
            for system in run.systems
            if system.settings.get("split") and not run.settings.split
        ),
        *(note for standing in analysis.standings for note in _failures(analysis, standing)),
        run.settings.signature,
    ]
    return Grid(
        ["System", *run.settings.metrics, "Words", "Time", "Replaced", "Failed"], rows, notes
    )


def style_table(analysis: Analysis) -> Grid:
    rows = []
    for standing in analysis.standings:
        novel = [*standing.novel, None, None]
        rows.append(
            [
                standing.name,
                _number(standing.mean("sentences"), ".1f"),
                _number(standing.mean("support"), ".2f"),
                *(_number(share, ".1%") for share in novel[:2]),
                _number(standing.mean("coverage"), ".2f"),
                _number(standing.mean("density"), ".1f"),
                _number(standing.mean("repetition"), ".1%"),
            ]
        )
    header = ["Sentences", "Support", "Novel words", "Novel bigrams", "Coverage", "Density"]
    return Grid(["System", *header, "Repetition"], rows)


def tests_table(analysis: Analysis) -> Grid:
    rows: list[list[str | Estimate]] = [
        [
            test.system,
            test.baseline,
            test.metric,
            Estimate(_signed(test.difference), f"{_signed(test.low)} to {_signed(test.high)}"),
            p_value(test.corrected_p_t_test),
            p_value(test.corrected_p_bootstrap),
            test.verdict,
        ]
        for test in analysis.tests
    ]
    notes = [
        f"Two-sided paired tests over {analysis.documents:,} documents; p is corrected for "
        f"{len(rows)} tests by Holm's method, and the intervals are not.",
        f"A difference counts only if both p are under {LEVEL}. Otherwise it may be chance, "
        "whatever its sign.",
    ]
    header = ["System", "Against", "Metric", "Difference", "p, t-test", "p, bootstrap", "Verdict"]
    return Grid(header, rows, notes, words=(0, 1, 2, 6))


def render(analysis: Analysis, form: str) -> str:
    """All the tables, as "text", "markdown" or "latex"."""
    grids = [scores_table(analysis), style_table(analysis)]
    if analysis.tests:
        grids.append(tests_table(analysis))
    return "\n\n".join(getattr(grid, form)() for grid in grids)


def duration(seconds: float | None) -> str:
    if seconds is None:
        return _UNKNOWN
    return f"{seconds * 1000:.1f} ms" if seconds < 0.1 else f"{seconds:.2f} s"


def _estimate(standing: Standing, metric: str, measure: str) -> Estimate:
    score = standing.scores[metric]
    low, high = getattr(score.interval, measure)
    return Estimate(f"{100 * getattr(score, measure):.2f}", f"{100 * low:.1f}–{100 * high:.1f}")


def _failures(analysis: Analysis, standing: Standing) -> list[str]:
    notes = []
    for error, count in standing.errors.most_common(_ERRORS_SHOWN):
        row = next(row for row, result in enumerate(standing.results) if result.error == error)
        notes.append(
            f"{standing.name} failed on {count:,} of the rows, which score 0 "
            f"(first at id {analysis.run.examples[row].id}): {error}"
        )
    return notes


def _number(value: float | None, form: str) -> str:
    return _UNKNOWN if value is None else format(value, form)


def _signed(share: float) -> str:
    return f"{100 * share:+.2f}"


def p_value(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"
