"""Studies in the store, as the person who runs them sees them."""

import secrets
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

from sqlalchemy import Connection, Row, delete, func, insert, inspect, select, update

from gistful.errors import GistfulError
from gistful.experiment.store import Store
from gistful.experiment.study.design import Comparison, Study
from gistful.experiment.study.schema import readers, studies, votes

MOST_READERS = 10_000
_DESIGN = ("systems", "articles", "per_reader", "lower_case", "seed")

Choice = Literal["first", "second", "tie"]


@dataclass(frozen=True, slots=True)
class Vote:
    reader: int
    comparison: Comparison  # in the order shown
    choice: Choice
    time: datetime

    @property
    def winner(self) -> int | None:
        return {"first": self.comparison.first, "second": self.comparison.second}.get(self.choice)


class Studies:
    """The studies of one store. A study is named by its id, the start of its id, or "last"."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, study: Study, *, readers: int | None = None) -> None:
        """Keep a study, with a link for each of `readers`, or else one link for everybody."""
        row = {
            "id": study.id,
            "run": study.run,
            "created": study.created.astimezone(UTC).replace(tzinfo=None),
            "question": study.question,
            "design": {name: getattr(study, name) for name in _DESIGN},
            "closed": study.closed,
            "key": None if readers else _new_key(),
        }

        def work(connection: Connection) -> None:
            connection.execute(insert(studies), row)
            enrol(connection, study, readers or 0)

        self._store.write(work)

    def invite(self, study: Study, count: int) -> list[str]:
        """The keys of that many new readers."""
        return self._store.write(lambda connection: enrol(connection, study, count))

    def keys(self, study: Study) -> list[str]:
        """What ends each of a study's links: the one for everybody, or else each reader's."""
        shared = select(studies.c.key).where(studies.c.id == study.id, studies.c.key.is_not(None))
        own = select(readers.c.key).where(readers.c.study == study.id).order_by(readers.c.number)
        return self._store.read(
            lambda connection: list(connection.scalars(shared)) or list(connection.scalars(own))
        )

    def all(self, run: str | None = None) -> list[Study]:
        """The studies, oldest first: all of them, or those of one run."""
        chosen = select(studies).order_by(studies.c.created)
        if run:
            chosen = chosen.where(studies.c.run == run)

        def work(connection: Connection) -> list[Study]:
            if not inspect(connection).has_table(studies.name):  # opened before this was imported
                return []
            return list(map(study_of, connection.execute(chosen)))

        return self._store.read(work)

    def find(self, name: str) -> Study:
        known = self.all()
        found = [study for study in known if name and study.id.startswith(name)]
        found = known[-1:] if name == "last" else found
        if len(found) != 1:
            problem = "Several studies start with" if found else "There is no study"
            raise GistfulError(
                f"{problem} {name!r} in {self._store.address}. See: gistful study list"
            )
        return found[0]

    def votes(self, study: Study) -> list[Vote]:
        enrolled = select(readers).where(readers.c.study == study.id)
        cast = select(votes).join(readers).where(readers.c.study == study.id)

        def work(connection: Connection) -> list[Vote]:
            by_key = {reader.key: reader for reader in connection.execute(enrolled)}
            return [
                Vote(
                    by_key[key].number,
                    Comparison(*by_key[key].plan[turn]),
                    choice,
                    time.replace(tzinfo=UTC),
                )
                for key, turn, choice, time in connection.execute(
                    cast.order_by(readers.c.number, votes.c.turn)
                )
            ]

        return self._store.read(work)

    def close(self, study: Study) -> None:
        """Take no more votes, and show no more texts."""
        closing = update(studies).where(studies.c.id == study.id).values(closed=True)
        self._store.write(lambda connection: connection.execute(closing))

    def delete(self, study: Study) -> None:
        removal = delete(studies).where(studies.c.id == study.id)
        self._store.write(lambda connection: connection.execute(removal))


def study_of(row: Row[Any]) -> Study:
    articles = [[Comparison(*each) for each in article] for article in row.design["articles"]]
    return Study(
        id=row.id,
        run=row.run,
        created=row.created.replace(tzinfo=UTC),
        question=row.question,
        closed=row.closed,
        **row.design | {"articles": articles},
    )


class FullError(GistfulError):
    """A study has all the readers that it can take."""


def enrol(connection: Connection, study: Study, count: int) -> list[str]:
    """Add readers, each with a plan that is kept as it is from then on. Returns their keys."""
    first = connection.scalar(select(func.count()).where(readers.c.study == study.id)) or 0
    if first + count > MOST_READERS:
        raise FullError(f"A study takes {MOST_READERS:,} readers at most.")
    rows = [
        {"key": _new_key(), "study": study.id, "number": number, "plan": study.plan(number)}
        for number in range(first, first + count)
    ]
    if rows:
        connection.execute(insert(readers), rows)
    return [str(row["key"]) for row in rows]


def _new_key() -> str:
    return secrets.token_hex(16)
