"""The report's sections, and the page that holds them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import jinja2

from gistful.errors import GistfulError
from gistful.experiment import tables
from gistful.experiment.analysis import Analysis
from gistful.experiment.report import plots
from gistful.experiment.report.cases import Case, extremes
from gistful.metrics.grid import Estimate, Grid
from gistful.version import __version__


@dataclass(frozen=True)
class Section:
    """A heading, a sentence on how to read what follows, and tables, plots or examples.

    All text in it is shown as text, never as markup.
    """

    title: str
    note: str
    parts: Sequence[Grid | plots.Figure | Case]


def write_report(path: str | Path, analysis: Analysis, extra: Sequence[Section] = ()) -> None:
    """Write the page. `extra` sections go after the figures and before the examples."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."), autoescape=True, trim_blocks=True
    )
    environment.tests["instance"] = isinstance
    environment.globals.update(Grid=Grid, Figure=plots.Figure, Estimate=Estimate)
    sections = [*_figures(analysis), *extra, *_examples(analysis), _settings(analysis)]
    page = environment.get_template("page.html").render(
        run=analysis.run,
        name=Path(*Path(analysis.run.dataset).parts[-2:]),
        sections=[section for section in sections if section.parts],
        version=__version__,
    )
    try:
        Path(path).write_text(page, encoding="utf-8", errors="replace")
    except OSError as error:
        raise GistfulError(f"Cannot write {path}: {error.strerror}.") from error


def _figures(analysis: Analysis) -> list[Section]:
    drawn = (plots.times(analysis), plots.sentence_counts(analysis), plots.novelty(analysis))
    return [
        Section("Scores", "", [tables.scores_table(analysis), plots.rouge(analysis)]),
        Section(
            "Do the systems differ?",
            "Each test compares two systems document by document.",
            [tables.tests_table(analysis)] if analysis.tests else [],
        ),
        Section(
            "Time, length and copying",
            "Support, from 0 to 1, is how well the source backs a sentence. Coverage is the share "
            "of words in copied fragments, and density the length of a word's fragment. "
            "Repetition is the share of trigrams that repeat.",
            [tables.style_table(analysis), *filter(None, drawn)],
        ),
    ]


def _examples(analysis: Analysis) -> list[Section]:
    best, worst = extremes(analysis)
    note = "The rows with the {} mean score. Words that a reference also has are marked."
    return [
        Section("Best examples", note.format("highest"), best),
        Section("Worst examples", note.format("lowest"), worst),
    ]


def _settings(analysis: Analysis) -> Section:
    rows = [
        [system.name, " ".join(f"{name}={value}" for name, value in system.settings.items())]
        for system in analysis.run.systems
    ]
    return Section("Settings", "", [Grid(["System", "Settings"], rows, words=(0, 1))])
