"""What a job has finished so far, kept beside its output so that it can resume."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from gistful.batch.work import Outcome
from gistful.errors import GistfulError

VERSION = 1
_APPLICATION = 0x67697374  # "gist"
_MOST_NOTICES = 1000


class Journal:
    """Outcomes by row number, and a few facts about the job. Each write is all or nothing."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self.is_spent = False  # the output is written, so the journal can go

    def fact(self, name: str) -> Any:
        found = self._database.execute("SELECT value FROM facts WHERE name = ?", [name]).fetchone()
        return json.loads(found[0]) if found else None

    def note(self, name: str, value: Any) -> None:
        with self._database:
            self._database.execute("REPLACE INTO facts VALUES (?, ?)", [name, json.dumps(value)])

    def add(self, outcomes: Iterable[Outcome]) -> None:
        with self._database:
            self._database.executemany("INSERT INTO outcomes VALUES (?, ?, ?, ?, ?)", outcomes)

    def clear(self) -> None:
        with self._database:
            self._database.execute("DELETE FROM outcomes")
            self._database.execute("DELETE FROM facts")

    def __len__(self) -> int:
        return int(self._database.execute("SELECT count(*) FROM outcomes").fetchone()[0])

    def finished(self, count: int) -> bytearray:
        """For each of `count` rows, whether it has an outcome."""
        flags = bytearray(count)
        for (number,) in self._database.execute("SELECT number FROM outcomes"):
            flags[number] = True
        return flags

    def cells(self, details: bool) -> Iterator[tuple[str | None, ...]]:
        """What the output adds to each row, in order."""
        columns = "summary, error, details" if details else "summary, error"
        return self._database.execute(f"SELECT {columns} FROM outcomes ORDER BY number")

    def failures(self) -> tuple[int, tuple[int, str] | None]:
        """How many rows failed, and the first one's number and error."""
        query = "SELECT count(*), min(number), error FROM outcomes WHERE error IS NOT NULL"
        count, number, error = self._database.execute(query).fetchone()
        return count, (number, error) if count else None

    def notices(self) -> list[tuple[str, int, int]]:
        """The summaries' notices, commonest first: each with its count and its first row."""
        counts: Counter[str] = Counter()
        first: dict[str, int] = {}
        query = "SELECT number, notices FROM outcomes WHERE notices IS NOT NULL ORDER BY number"
        for number, notices in self._database.execute(query):
            for notice in notices.splitlines():
                if notice in first or len(first) < _MOST_NOTICES:
                    first.setdefault(notice, number)
                    counts[notice] += 1
        return [(notice, count, first[notice]) for notice, count in counts.most_common()]


@contextmanager
def open_journal(path: Path) -> Iterator[Journal]:
    """Open or create a journal, and hold it against other jobs. It is kept only if it is of use."""
    try:
        with closing(sqlite3.connect(path, timeout=1)) as database:
            _prepare(database, path)
            journal = Journal(database)
            try:
                yield journal
            finally:
                is_needed = not journal.is_spent and len(journal)
                database.close()
                if not is_needed:
                    path.unlink(missing_ok=True)
    except sqlite3.DatabaseError as error:
        name = getattr(error, "sqlite_errorname", "")
        if name == "SQLITE_BUSY":
            message = f"Another job is using {path}. Wait for it, or choose another --output."
        elif name in ("SQLITE_NOTADB", "SQLITE_CORRUPT"):
            message = f"{path} is damaged. Delete it to start the job again."
        else:
            message = f"Cannot write {path}: {error}. Check the folder's space and permissions."
        raise GistfulError(message) from error


def _prepare(database: sqlite3.Connection, path: Path) -> None:
    # The lock lasts as long as the process. A write-ahead log makes a commit cost no disk flush.
    database.execute("PRAGMA locking_mode = EXCLUSIVE")
    (application,) = database.execute("PRAGMA application_id").fetchone()
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if application != _APPLICATION and database.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise GistfulError(f"{path} is in the way. Move it, or choose another --output.")
    if version > VERSION:
        raise GistfulError(
            f"{path} was written by a newer gistful. Upgrade to resume, or delete it."
        )
    database.executescript(f"""
        PRAGMA journal_mode = WAL;
        PRAGMA synchronous = NORMAL;
        BEGIN EXCLUSIVE;
        PRAGMA application_id = {_APPLICATION};
        PRAGMA user_version = {VERSION};
        CREATE TABLE IF NOT EXISTS facts (name PRIMARY KEY, value);
        CREATE TABLE IF NOT EXISTS outcomes
            (number INTEGER PRIMARY KEY, summary, error, notices, details);
        COMMIT;
    """)
