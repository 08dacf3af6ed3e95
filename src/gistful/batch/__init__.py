"""Summarize every row of a table or file of a folder, resumably, on local cores or Dask."""

from gistful.batch.job import Result, run

__all__ = ["Result", "run"]
