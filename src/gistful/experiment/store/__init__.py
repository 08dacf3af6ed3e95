"""Runs kept in SQLite, PostgreSQL or CockroachDB."""

from gistful.errors import needs_extra

with needs_extra("experiment", "Storing runs (--no-store does without)"):
    from gistful.experiment.store.address import default_path
    from gistful.experiment.store.runs import Listing, Store

__all__ = ["Listing", "Store", "default_path"]
