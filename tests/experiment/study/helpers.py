"""An invented run. Every vote in these tests is synthetic."""

from datetime import UTC, datetime

from gistful.datasets import Example
from gistful.experiment.run import Result, Run, System
from gistful.experiment.store import Store
from gistful.experiment.study import Studies, new_study
from gistful.metrics.settings import Settings

# What each system says, and the ROUGE that it gets.
SYSTEMS = {"sys-north": ("rose", 0.3), "=sys-south": ("fell", 0.4), "sys-west": ("froze", 0.5)}


def make_run(rows=6, systems=2, document="The river was measured on day {row}.\n\nIt was cold."):
    settings = Settings()

    def result(row, verb, score):
        scores = {metric: [score] * 3 for metric in settings.metrics}
        return Result(f"The river {verb}.\nIt was day {row}.", scores=scores)

    return Run(
        "run0123456789abc",
        datetime.now(UTC),
        "rivers.jsonl",
        settings,
        [
            Example(f"row-{row}", (document.format(row=row),), ("A reference.",))
            for row in range(rows)
        ],
        [
            System(name, {}, {row: result(row, *habit) for row in range(rows)})
            for name, habit in list(SYSTEMS.items())[:systems]
        ],
    )


def save(store, run):
    store.save(run, "fingerprint")
    for number, system in enumerate(run.systems):
        store.add_results(run.id, number, system.results)


def stored_study(address, run, readers=None, **options):
    """The keys of a new study of that run."""
    with Store(address) as store:
        save(store, run)
        study = new_study(run, **options)
        Studies(store).add(study, readers=readers)
        return Studies(store).keys(study)


def stored_votes(address):
    with Store(address) as store:
        return Studies(store).votes(Studies(store).find("last"))
