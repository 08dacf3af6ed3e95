"""Datasets with a row for each example, among them arXiv, PubMed, bigPatent and Newsroom."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from gistful.datasets.example import Columns, Example
from gistful.errors import GistfulError
from gistful.readers.tables import Row, Table, is_table, json_lines, open_table
from gistful.readers.tables.table import is_blank, loosely, reading

# The usual names, the likeliest first.
DOCUMENTS = (
    *("documents", "document", "article", "article_text", "articles", "dialogue", "report"),
    *("text", "description", "content", "body", "source", "src", "input"),
)
REFERENCES = (
    *("references", "reference", "reference_summary", "highlights", "abstract_text", "abstract"),
    *("summaries", "summary", "target", "tgt", "gold", "headline"),
)
OUTPUTS = (
    *("candidate", "candidates", "prediction", "predictions", "hypothesis", "output"),
    *("generated", "generated_summary", "summary", "text"),
)
IDS = ("id", "article_id", "publication_number", "doc_id", "fname", "url")
_QUERIES = ("query", "question")

_PLURALS = {"documents", "articles", "references", "summaries"}
# A list in one of these holds the sentences of one text. In any other, it holds several texts.
_SENTENCE_LISTS = {
    *("document", "article", "articletext", "text", "source", "src", "sentences"),
    *("highlights", "abstracttext", "abstract", "summary", "tgt"),
}
_SENTENCE_TAG = re.compile(r"\s*</?[Sst]>\s*")
_NUMBERED = re.compile(r"(?:reference|ref|summary)\d+")


def read(path: Path, named: Columns, need_documents: bool, many: bool) -> Iterator[Example]:
    """The examples of one table. With `many`, it is one of several, and its name goes into ids."""
    expected = filter(None, [named.document, *named.references, *DOCUMENTS, *REFERENCES])
    table = open_rows(path, list(expected))
    columns = _choose(table, named, need_documents)
    for number, row in enumerate(sound_rows(table), 1):
        values = row.values
        outputs = values.get("outputs")
        outputs = dict(outputs) if isinstance(outputs, dict) else {}
        outputs.update({name: values.get(name) for name in columns.outputs})
        identity, query = values.get(columns.id or ""), values.get(columns.query or "")
        if is_blank(identity):
            identity = f"{path.name}:{number}" if many else number
        yield Example(
            str(identity),
            _documents(table, row, columns.document),
            tuple(text for name in columns.references for text in cell_texts(table, row, name)),
            None if is_blank(query) else str(query),
            {name: one_text(table, row, name, text) for name, text in outputs.items()},
        )


def open_rows(path: Path, expect: Sequence[str]) -> Table:
    """A table. Released datasets are often JSON Lines under a name such as test.txt or data0.gz."""
    if is_table(path):
        return open_table(path, expect=expect)
    with reading(path):
        return json_lines.load(path, expect, None)


def sound_rows(table: Table) -> Iterator[Row]:
    for row in table:
        if row.problem:
            raise GistfulError(f"Cannot read {table.path}. {row.problem}")
        yield row


def find_column(table: Table, named: str | None, usual: Sequence[str] = ()) -> str | None:
    """The column that was named, which must exist, or else the first with a usual name."""
    if named is None:
        return next(filter(None, map(table.find, usual)), None)
    if column := table.find(named):
        return column
    raise GistfulError(f"{table.path} has no column {named!r}. It has: {', '.join(table.columns)}")


def reference_columns(table: Table, named: Sequence[str]) -> tuple[str, ...]:
    """Those named; else the usual one, with any like reference_2 or summary2."""
    if named:
        return tuple(filter(None, (find_column(table, name) for name in named)))
    usual = find_column(table, None, REFERENCES)
    found = [usual] if usual else []
    for column in table.columns:
        name = loosely(column)
        if _NUMBERED.fullmatch(name) and (not usual or name.startswith(loosely(usual))):
            found.append(column)
    return tuple(found)


def _choose(table: Table, named: Columns, need_documents: bool) -> Columns:
    outputs = tuple(filter(None, (find_column(table, name) for name in named.outputs)))
    free = replace(table, columns=tuple(name for name in table.columns if name not in outputs))
    columns = Columns(
        find_column(table if named.document else free, named.document, DOCUMENTS),
        reference_columns(table if named.references else free, named.references),
        find_column(table, named.id, IDS),
        find_column(table, named.query, _QUERIES),
        outputs,
    )
    for missing, what in (
        (need_documents and not columns.document, "document"),
        (not columns.references, "reference"),
    ):
        if missing:
            raise GistfulError(
                f"Cannot tell which column of {table.path} holds the {what}s. It has: "
                f"{', '.join(table.columns)}. Name one with --{what}-column, or call it {what}."
            )
    return columns


def _documents(table: Table, row: Row, column: str | None) -> tuple[str, ...]:
    if column is None:
        return ()
    if column == "documents" and column not in row.values:
        column = "document"
    titles, sections = row.values.get("section_names"), row.values.get("sections")
    if column == "article_text" and isinstance(titles, list) and isinstance(sections, list):
        bodies = [one_text(table, row, "sections", section) for section in sections]
        sentences = one_text(table, row, column, row.values.get(column))
        if len(titles) == len(bodies) and len(sentences.split()) <= len(" ".join(bodies).split()):
            pairs = zip(titles, bodies, strict=True)
            if text := "\n\n".join(f"# {title}\n\n{body}" for title, body in pairs if body):
                return (text,)
    texts = cell_texts(table, row, column)
    parts = (part for text in texts for part in text.split("|||||"))  # as in Multi-News
    return tuple(part for part in parts if part.strip())


def cell_texts(table: Table, row: Row, column: str) -> list[str]:
    """The texts in a cell that are not blank."""
    cell = row.values.get(column)
    name = loosely(column)
    if name in _PLURALS and isinstance(cell, str) and cell.startswith('["'):
        with suppress(ValueError):
            cell = json.loads(cell)  # a list, in a format that has none
    cells = cell if isinstance(cell, list) and name not in _SENTENCE_LISTS else [cell]
    texts = (one_text(table, row, column, cell) for cell in cells)
    return [text for text in texts if text.strip()]


def one_text(table: Table, row: Row, column: str, cell: Any) -> str:
    """A cell as text. Sentences, in a list or between tags such as <S>, get a line each."""
    if isinstance(cell, list) and all(isinstance(item, str) for item in cell):
        cell = "\n".join(cell)
    if isinstance(cell, list | dict | bytes):
        raise GistfulError(f"In {table.path}, {column} on line {row.line} is not text.")
    text = "" if cell is None else str(cell)
    if text.lstrip().startswith(("<S>", "<s>", "<t>")):
        return "\n".join(filter(None, _SENTENCE_TAG.split(text)))
    return text
