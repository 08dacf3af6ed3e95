"""Runs kept in SQLite, PostgreSQL or CockroachDB."""

from gistful.errors import needs_extra

with needs_extra("experiment", "Storing runs"):
    from gistful.experiment.store.runs import Listing, Store

__all__ = ["Listing", "Store"]
