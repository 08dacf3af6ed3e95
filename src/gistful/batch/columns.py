"""Which column holds the text, and what the new columns are called."""

import re
from collections.abc import Callable, Sequence
from itertools import islice
from statistics import fmean
from typing import Any

from gistful.errors import GistfulError
from gistful.readers.tables import Table
from gistful.text import count_words

_SAMPLE_ROWS = 1000
_SENTENCE_END = re.compile(r"""[.!?。！？؟।]["'”’)]*\s*$""")


def named_column(table: Table, name: str) -> str:
    column = table.find(name)
    if column is None:
        raise GistfulError(f"{table.path} has no column {name!r}. It has: {_list(table.columns)}.")
    return column


def text_column(table: Table, excluding: Sequence[str], notify: Callable[[str], object]) -> str:
    """The column of running text, if just one could be it. `notify` hears of a doubtful choice."""
    sample = [row.values for row in islice(table, _SAMPLE_ROWS) if not row.problem]
    columns = [column for column in table.columns if column not in excluding]
    kinds = {column: _textiness([row.get(column) for row in sample]) for column in columns}
    best = max(kinds.values(), default=0)
    likely = [column for column in columns if kinds[column] == best]
    if len(likely) == 1:
        if best < 3 and len(columns) > 1:
            notify(f"No column holds sentences, so {likely[0]!r} was used. --column names another.")
        return likely[0]
    cause = "several columns of text" if best else "no column that is clearly text"
    raise GistfulError(f"{table.path} has {cause}. Choose one with --column: {_list(likely)}.")


def _textiness(cells: Sequence[Any]) -> int:
    """3 for sentences, 2 for phrases, 1 for single words, and 0 for anything else."""
    texts = [" ".join(map(str, cell)) if isinstance(cell, list) else cell for cell in cells]
    texts = [text[:300] for text in texts if isinstance(text, str) and re.search(r"[^\W\d_]", text)]
    if not texts:
        return 0
    words = fmean(map(count_words, texts))
    ended = fmean(bool(_SENTENCE_END.search(text)) for text in texts)
    if words >= 12 or (words >= 3 and ended >= 0.5):
        return 3
    return 2 if words >= 2 else 1


def new_columns(existing: Sequence[str], summary: str, details: bool) -> tuple[str, ...]:
    """Names for the summary, the error and the details, none of them a column's already."""
    if not summary.strip() or summary == "error":
        raise GistfulError(f"The summary's column cannot be called {summary!r}. Try gist.")
    names = [summary, f"{summary}_error" if "error" in existing else "error"]
    if details:
        names.append(f"{summary}_details")
    for name in names:
        if name in existing:
            raise GistfulError(
                f"There is a column {name!r} already. Give the new one another name, "
                "such as --output-column gist."
            )
    return tuple(names)


def _list(columns: Sequence[str]) -> str:
    return ", ".join(map(repr, columns[:30])) + (", ..." if len(columns) > 30 else "")
