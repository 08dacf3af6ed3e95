"""A study as a reader sees it. Nothing that leaves this module names a system, a run or a row."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import pairwise
from typing import Literal

from sqlalchemy import Connection, func, insert, select

from gistful.errors import GistfulError
from gistful.experiment.store import Store
from gistful.experiment.store.schema import examples, results
from gistful.experiment.study.blinding import as_shown
from gistful.experiment.study.design import Comparison, Study
from gistful.experiment.study.records import Choice, enrol, study_of
from gistful.experiment.study.schema import readers, studies, votes
from gistful.text import paragraphs, split_sentences
from gistful.text.words import encodable

_LONG_PARAGRAPH = 1200  # characters
_SENTENCES = 4  # in each part of one


class UnknownLinkError(GistfulError):
    def __init__(self) -> None:
        super().__init__("This link opens no study. Check that all of it was copied.")


class OutOfTurnError(GistfulError):
    """A vote on something that the reader is not being shown."""


@dataclass(frozen=True, slots=True)
class View:
    """What a link shows now. While `reading`, `done` is also the turn that a vote must name."""

    state: Literal["open", "reading", "finished", "closed"]
    question: str
    done: int
    total: int
    documents: tuple[list[str], ...] = ()  # each as its paragraphs
    query: str | None = None
    summaries: tuple[str, ...] = ()


class Booth:
    """Everything that a link's key lets its holder do."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def view(self, key: str) -> View:
        return self._store.read(lambda connection: _view(connection, key))

    def join(self, key: str) -> str:
        """A new reader's own key, for the key of a study that is open to everybody."""

        def work(connection: Connection) -> str:
            study, plan = _look_up(connection, key)
            if plan is not None or study.closed:
                return key
            return enrol(connection, study, 1)[0]

        return self._store.write(work)

    def vote(self, key: str, turn: int, choice: Choice) -> View:
        """Count a vote, unless this reader has had that turn already. Returns what comes next."""

        def work(connection: Connection) -> None:
            study, plan = _look_up(connection, key)
            done = _votes_cast(connection, key)
            if study.closed or 0 <= turn < done:
                return
            if plan is None or turn != done or done == len(plan):
                raise OutOfTurnError("That comparison has not been shown to you. Reload the page.")
            now = datetime.now(UTC).replace(tzinfo=None)
            connection.execute(insert(votes).values(reader=key, turn=turn, choice=choice, time=now))

        self._store.write(work)
        return self.view(key)


def _look_up(connection: Connection, key: str) -> tuple[Study, list[list[int]] | None]:
    """The study that a key opens, and the reader's plan if it is a reader's key."""
    if not re.fullmatch("[0-9a-f]{32}", key):
        raise UnknownLinkError
    reader = connection.execute(select(readers).where(readers.c.key == key)).first()
    opened = studies.c.id == reader.study if reader else studies.c.key == key
    study = connection.execute(select(studies).where(opened)).first()
    if study is None:
        raise UnknownLinkError
    return study_of(study), reader.plan if reader else None


def _votes_cast(connection: Connection, key: str) -> int:
    return connection.scalar(select(func.count()).where(votes.c.reader == key)) or 0


def _view(connection: Connection, key: str) -> View:
    study, plan = _look_up(connection, key)
    done, total = _votes_cast(connection, key), study.per_reader
    if done == total:
        return View("finished", study.question, done, total)
    if study.closed or plan is None:
        return View("closed" if study.closed else "open", study.question, done, total)

    row, *systems = Comparison(*plan[done])
    example = connection.execute(select(examples).filter_by(run=study.run, example=row)).one()
    written = select(results.c.text).filter_by(run=study.run, example=row)
    texts = [connection.scalars(written.filter_by(system=system)).one() for system in systems]
    return View(
        "reading",
        study.question,
        done,
        total,
        tuple(_paragraphs(document) for document in example.documents if document.strip()),
        example.query,
        tuple(as_shown(text, study.lower_case) for text in texts),
    )


def _paragraphs(text: str) -> list[str]:
    """A text's paragraphs. Many datasets have lost theirs, so a very long one is broken up."""
    text = encodable(text)
    shown = []
    for block in paragraphs(text):
        body = text[block.start : block.end]
        sentences = split_sentences(body) if len(body) > _LONG_PARAGRAPH else []
        cuts = [0, *(start for start, _ in sentences[_SENTENCES::_SENTENCES]), len(body)]
        shown += [as_shown(body[start:end], lower_case=False) for start, end in pairwise(cuts)]
    return shown
