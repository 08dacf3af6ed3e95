"""The tables that studies add to the store. They go when their run does."""

from sqlalchemy import (
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    Integer,
    String,
    Table,
    UniqueConstraint,
)

from gistful.experiment.store.schema import Json, Prose, metadata, run_column

studies = Table(
    "gistful_studies",
    metadata,
    Column("id", String(16), primary_key=True),
    run_column(nullable=False, index=True),
    Column("created", DateTime, nullable=False),  # in UTC, as is the time of a vote
    Column("question", Prose, nullable=False),
    Column("design", Json, nullable=False),
    Column("closed", Boolean, nullable=False),
    Column("key", String(32), unique=True),  # the link that anyone may join by, if there is one
)

readers = Table(
    "gistful_readers",
    metadata,
    Column("key", String(32), primary_key=True),
    Column("study", ForeignKey(studies.c.id, ondelete="CASCADE"), nullable=False),
    Column("number", Integer, nullable=False),
    Column("plan", Json, nullable=False),
    UniqueConstraint("study", "number"),
)

votes = Table(
    "gistful_votes",
    metadata,
    Column("reader", ForeignKey(readers.c.key, ondelete="CASCADE"), primary_key=True),
    Column("turn", Integer, primary_key=True, autoincrement=False),  # a place in the plan
    Column("choice", String(6), nullable=False),
    Column("time", DateTime, nullable=False),
)
