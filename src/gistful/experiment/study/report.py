"""A run's studies, as sections of its report."""

from gistful.experiment.report import Section
from gistful.experiment.run import Run
from gistful.experiment.store import Store
from gistful.experiment.study.records import Studies
from gistful.experiment.study.statistics import analyse
from gistful.experiment.study.tables import grids, headline


def sections(store: Store, run: Run) -> list[Section]:
    """One for each study that has votes."""
    studies = Studies(store)
    found = [analyse(run, study, studies.votes(study)) for study in studies.all(run.id)]
    return [
        Section(f"Reader study {results.study}", headline(results), grids(results))
        for results in found
        if results.votes
    ]
