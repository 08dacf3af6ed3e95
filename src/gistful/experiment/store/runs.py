"""Saving, finding, loading and deleting runs."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from functools import partial

from sqlalchemy import Connection, delete, func, insert, select

from gistful.datasets import Example
from gistful.errors import GistfulError
from gistful.experiment.run import Result, Run, System
from gistful.experiment.store.database import Database, insert_new
from gistful.experiment.store.schema import examples, results, runs, systems
from gistful.metrics.settings import Settings

_ROWS_AT_ONCE = 250  # short transactions let other runs write in between


@dataclass(frozen=True, slots=True)
class Listing:
    """A run, without its texts."""

    id: str
    created: datetime
    dataset: str
    rows: int
    systems: list[str]
    done: int  # results, over all systems

    @property
    def finished(self) -> bool:
        return self.done == self.rows * len(self.systems)


class Store(Database):
    """The runs in one database. A run is named by its id, the start of its id, or "last"."""

    def listings(self, fingerprint: str | None = None) -> list[Listing]:
        """The runs, oldest first: all of them, or those of one evaluation."""
        chosen = select(runs).order_by(runs.c.created)
        if fingerprint:
            chosen = chosen.where(runs.c.fingerprint == fingerprint)
        ids = chosen.with_only_columns(runs.c.id).order_by(None)

        def work(connection: Connection) -> list[Listing]:
            names = defaultdict(list)
            named = select(systems).where(systems.c.run.in_(ids)).order_by(systems.c.system)
            for system in connection.execute(named):
                names[system.run].append(system.name)
            counts = select(results.c.run, func.count()).where(results.c.run.in_(ids))
            done = dict(connection.execute(counts.group_by(results.c.run)).tuples().all())
            return [
                Listing(
                    run.id,
                    run.created.replace(tzinfo=UTC),
                    run.dataset,
                    run.row_count,
                    names[run.id],
                    done.get(run.id, 0),
                )
                for run in connection.execute(chosen)
            ]

        return self.read(work)

    def resolve(self, name: str) -> str:
        """The whole id of the run that a name means."""
        newest_first = select(runs.c.id).order_by(runs.c.created.desc())
        ids = self.read(lambda connection: list(connection.scalars(newest_first)))
        found = ids[:1] if name == "last" else [run for run in ids if name and run.startswith(name)]
        if len(found) != 1:
            problem = "Several runs start with" if found else "There is no run"
            raise GistfulError(f"{problem} {name!r} in {self.address}. See: gistful runs")
        return found[0]

    def load(self, name: str) -> Run:
        """A run with all its texts and results."""
        return self.read(partial(_load, run_id=self.resolve(name)))

    def save(self, run: Run, fingerprint: str) -> None:
        """Add a run's settings, systems and examples, so far as they are not there yet."""
        row = {
            "id": run.id,
            "created": run.created.astimezone(UTC).replace(tzinfo=None),
            "dataset": run.dataset,
            "row_count": len(run.examples),
            "settings": asdict(run.settings),
            "signature": run.settings.signature,
            "fingerprint": fingerprint,
        }
        system_rows = [
            {"run": run.id, "system": number, "name": system.name, "settings": system.settings}
            for number, system in enumerate(run.systems)
        ]

        def begin(connection: Connection) -> int:
            if not connection.scalar(select(runs.c.id).where(runs.c.id == run.id)):
                connection.execute(insert(runs), row)
                connection.execute(insert(systems), system_rows)
            return connection.scalar(select(func.count()).where(examples.c.run == run.id)) or 0

        for first in range(self.write(begin), len(run.examples), _ROWS_AT_ONCE):
            rows = [
                {
                    "run": run.id,
                    "example": number,
                    "id": example.id,
                    "documents": example.documents,
                    "reference_texts": example.references,
                    "query": example.query,
                }
                for number, example in enumerate(run.examples[first : first + _ROWS_AT_ONCE], first)
            ]
            self.write(partial(insert_new, table=examples, rows=rows))

    def add_results(self, run_id: str, system: int, new: Mapping[int, Result]) -> None:
        """Keep one system's results, by the position of their rows: all of them or none."""
        rows = [
            {"run": run_id, "system": system, "example": example}
            | {name: getattr(result, name) for name in Result.__slots__}
            for example, result in new.items()
        ]
        self.write(partial(insert_new, table=results, rows=rows))

    def forget_failures(self, run_id: str) -> None:
        """Drop a run's failed results, so that their rows are tried again."""
        failed = delete(results).where(results.c.run == run_id, results.c.error.is_not(None))
        self.write(lambda connection: connection.execute(failed))

    def delete(self, name: str) -> str:
        """Remove a run and everything that belongs to it. Returns its id."""
        run_id = self.resolve(name)
        self.write(lambda connection: connection.execute(delete(runs).where(runs.c.id == run_id)))
        return run_id


def _load(connection: Connection, run_id: str) -> Run:
    run = connection.execute(select(runs).where(runs.c.id == run_id)).one_or_none()
    if run is None:
        raise GistfulError(f"Run {run_id} has just been deleted. See: gistful runs")
    in_order = select(systems).where(systems.c.run == run_id).order_by(systems.c.system)
    loaded = [System(row.name, row.settings) for row in connection.execute(in_order)]
    for row in connection.execute(select(results).where(results.c.run == run_id)):
        result = Result(row.text, row.error, row.seconds, row.scores, row.measures)
        loaded[row.system].results[row.example] = result
    in_order = select(examples).where(examples.c.run == run_id).order_by(examples.c.example)
    rows = connection.execute(in_order).all()
    if len(rows) < run.row_count:
        raise GistfulError(f"Run {run_id} has not saved its rows yet. Resume it, or delete it.")
    return Run(
        run_id,
        run.created.replace(tzinfo=UTC),
        run.dataset,
        Settings(**run.settings | {"metrics": tuple(run.settings["metrics"])}),
        [
            Example(row.id, tuple(row.documents), tuple(row.reference_texts), row.query)
            for row in rows
        ],
        loaded,
    )
