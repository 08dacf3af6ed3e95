"""The tables. Any table defined on `metadata` is created when a store is opened."""

import json
from typing import Any

from sqlalchemy import (
    Column,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    TypeDecorator,
)

from gistful.text.words import encodable

VERSION = 1

metadata = MetaData()


class Prose(TypeDecorator[str]):
    """Any text. PostgreSQL takes no NUL, and no database takes half of a surrogate pair."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and encodable(value).replace("\0", "\ufffd")


class Json(TypeDecorator[Any]):
    """JSON kept as text, which comes back from every database exactly as it went in."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str:
        return json.dumps(value, separators=(",", ":"))

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return value and json.loads(value)


def run_column(**options: Any) -> Column[str]:
    """The column that ties a row to its run, and has it deleted with the run."""
    return Column("run", String(16), ForeignKey("gistful_runs.id", ondelete="CASCADE"), **options)


def _key(name: str) -> Column[int]:
    return Column(name, Integer, primary_key=True, autoincrement=False)


versions = Table("gistful_schema", metadata, _key("version"))

runs = Table(
    "gistful_runs",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("created", DateTime, nullable=False),  # in UTC
    Column("dataset", Prose, nullable=False),
    Column("row_count", Integer, nullable=False),
    Column("settings", Json, nullable=False),
    Column("signature", Prose, nullable=False),
    Column("fingerprint", String(64), nullable=False, index=True),
)

examples = Table(
    "gistful_examples",
    metadata,
    run_column(primary_key=True),
    _key("example"),
    Column("id", Prose, nullable=False),
    Column("documents", Json, nullable=False),
    Column("reference_texts", Json, nullable=False),
    Column("query", Prose),
)

systems = Table(
    "gistful_systems",
    metadata,
    run_column(primary_key=True),
    _key("system"),
    Column("name", Prose, nullable=False),
    Column("settings", Json, nullable=False),
)

results = Table(
    "gistful_results",
    metadata,
    run_column(primary_key=True),
    _key("system"),
    _key("example"),
    Column("text", Prose, nullable=False),
    Column("error", Prose),
    Column("seconds", Double),
    Column("scores", Json, nullable=False),
    Column("measures", Json, nullable=False),
)
