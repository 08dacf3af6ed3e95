"""A connection to a store: its schema's version, and transactions that retry."""

import logging
import random
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Self, TypeVar

from sqlalchemy import Connection, Engine, Table, create_engine, event, func, inspect, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError

from gistful.errors import GistfulError, needs_extra
from gistful.experiment.store import schema
from gistful.experiment.store.address import Address

T = TypeVar("T")

_ATTEMPTS = 12
_CONFLICTS = {"40001", "40P01"}  # a serialization failure, a deadlock
_CREATED_MEANWHILE = {"23505", "42P07", "42710"}  # another process made the same table

# Ctrl-C while a connection is being put back would otherwise be printed, with its traceback.
logging.getLogger("sqlalchemy.pool").addHandler(logging.NullHandler())


class Database:
    """An open store. With `create=False`, a SQLite file must exist already."""

    def __init__(self, address: str | Path | None = None, *, create: bool = True) -> None:
        self.address = Address.parse(address)
        path = self.address.path
        if path and self.address.is_missing:
            if not create:
                raise GistfulError(
                    f"There are no runs in {path} yet. Make one: gistful evaluate sample"
                )
            _create_private(path)
        self._engine = _sqlite_engine(self.address) if path else _server_engine(self.address)
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._engine.dispose()

    def read(self, work: Callable[[Connection], T]) -> T:
        """Call `work` on one consistent view of the store."""
        return self._transact(work, "BEGIN", _CONFLICTS)

    def write(self, work: Callable[[Connection], T]) -> T:
        """Call `work` in a serializable transaction, from the start again after a conflict."""
        return self._transact(work, "BEGIN IMMEDIATE", _CONFLICTS)

    def _transact(self, work: Callable[[Connection], T], begin: str, retry_on: set[str]) -> T:
        attempt = 0
        while True:
            try:
                with self._engine.begin() as connection:
                    if self.address.path:
                        connection.exec_driver_sql(begin)
                    return work(connection)
            except DBAPIError as error:
                attempt += 1
                if attempt == _ATTEMPTS or getattr(error.orig, "sqlstate", None) not in retry_on:
                    cause = self.address.hide_secrets(str(error.orig)).strip().partition("\n")[0]
                    raise GistfulError(
                        f"Cannot use the store at {self.address}: {cause}. Check --store."
                    ) from None
                time.sleep(min(0.005 * 2**attempt, 1) * random.uniform(0.5, 1.5))

    def _prepare(self) -> None:
        def is_ready(connection: Connection) -> bool:
            tables = set(inspect(connection).get_table_names())
            if schema.versions.name not in tables:
                return False
            version = connection.scalar(select(func.max(schema.versions.c.version))) or 0
            if version > schema.VERSION:
                raise GistfulError(
                    f"The store at {self.address} has schema version {version}, and this gistful "
                    f"knows version {schema.VERSION}. Upgrade gistful, or use another --store."
                )
            return version > 0 and tables.issuperset(schema.metadata.tables)

        def stamp(connection: Connection) -> None:
            insert_new(connection, schema.versions, [{"version": schema.VERSION}])

        try:
            if self.read(is_ready):
                return
        except AssertionError as error:  # PostgreSQL's dialect cannot read the server's version
            raise GistfulError("For CockroachDB, start the URL with cockroachdb://") from error
        # CockroachDB advises against changing a schema and writing to it in one transaction.
        retry_on = _CONFLICTS | _CREATED_MEANWHILE
        self._transact(schema.metadata.create_all, "BEGIN IMMEDIATE", retry_on)
        self.write(stamp)


def insert_new(connection: Connection, table: Table, rows: Iterable[dict[str, Any]]) -> None:
    """Insert the rows whose keys are not there yet."""
    dialect: Any = sqlite if connection.dialect.name == "sqlite" else postgresql
    if rows := list(rows):
        connection.execute(dialect.insert(table).on_conflict_do_nothing(), rows)


def _create_private(path: Path) -> None:
    """A store holds whole documents, so only its owner may read it."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    except OSError as error:
        raise GistfulError(
            f"Cannot create {path}: {error.strerror}. Name another file with --store."
        ) from error


def _sqlite_engine(address: Address) -> Engine:
    # The driver's own transactions leave out reads and schema changes, so we begin them ourselves.
    arguments = {"timeout": 120, "isolation_level": None}
    engine = create_engine(address.url, connect_args=arguments, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def configure(connection: Any, record: object) -> None:
        for setting in ("foreign_keys = ON", "secure_delete = ON"):
            connection.execute(f"PRAGMA {setting}")

    return engine


def _server_engine(address: Address) -> Engine:
    with needs_extra("postgres", "A PostgreSQL or CockroachDB store"):
        if address.url.get_backend_name() == "cockroachdb":
            import sqlalchemy_cockroachdb  # noqa: F401
        return create_engine(
            address.url.update_query_dict({"connect_timeout": "10", **address.url.query}),
            isolation_level="SERIALIZABLE",
            pool_pre_ping=True,
            hide_parameters=True,
        )
