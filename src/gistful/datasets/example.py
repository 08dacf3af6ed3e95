"""A row of a dataset, and how a table's columns are chosen for one."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Example:
    """Documents that are summarized together, and what people wrote for them.

    Blank texts are left out, so a faulty row may have no documents or no references.
    `outputs` holds the summaries of named systems, if the file came with any.
    """

    id: str
    documents: tuple[str, ...]
    references: tuple[str, ...]
    query: str | None = None
    outputs: Mapping[str, str] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, slots=True)
class Columns:
    """The columns to read. Those not named are looked for under their usual names."""

    document: str | None = None
    references: tuple[str, ...] = ()
    id: str | None = None
    query: str | None = None
    outputs: tuple[str, ...] = ()
