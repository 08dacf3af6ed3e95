"""Summaries without their documents: a line each, a row each, or a file each."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from gistful.datasets import tabular
from gistful.datasets.files import read_text, visible
from gistful.errors import GistfulError
from gistful.readers.tables import Row, Table, format_of
from gistful.readers.tables.table import is_blank

_BREAK = re.compile(r"<(?:n|q|/?[Sst])>")  # how the field keeps sentences on one line
_NOT_OBJECTS = re.compile(r'\s*(?:"|\[\s*")')

# Ways to tell that two files are about the same item, the strictest first.
_FILE_KEYS: list[Callable[[str], str]] = [
    lambda name: name,
    lambda name: Path(name).stem,
    lambda name: name.partition(".")[0],
    lambda name: "-".join(re.findall(r"\d+", name)),
    lambda name: "".join(re.findall(r"\d+", name)[:1]),
]


@dataclass(frozen=True)
class Listing:
    """The texts of each item. `names` are the items' ids or file names, if they have any."""

    path: Path
    texts: list[list[str]]
    names: list[str] | None = None

    def __str__(self) -> str:
        return f"{self.path} has {len(self.texts):,}"

    @property
    def used(self) -> int:
        """How many items there are, not counting blank lines at the end."""
        last = (row for row in range(len(self.texts), 0, -1) if any(self.texts[row - 1]))
        return next(last, 0)


def read_pairs(
    candidates: Path,
    references: Sequence[Path],
    output_column: str | None,
    reference_columns: Sequence[str],
    notify: Callable[[str], None],
) -> tuple[list[str], list[list[str]]]:
    """One system's summaries, and the references that each has in any of several places."""
    systems = read_candidates(candidates, [output_column] if output_column else [])
    if len(systems) > 1:
        raise GistfulError(
            f"{candidates} holds several systems: {', '.join(systems)}. "
            "Name one with --output-column, or compare them all with gistful evaluate."
        )
    (listing,) = systems.values()
    columns = [align(listing, read_references(path, reference_columns)) for path in references]
    texts, groups, lacking = [], [], []
    for number, ((text,), *found) in enumerate(zip(listing.texts, *columns, strict=True), 1):
        group = [reference for some in found for reference in some if reference.strip()]
        if not group and not text.strip():
            continue  # a blank line in every file is not an item
        if not group:
            lacking.append(number)
        texts.append(text)
        groups.append(group or [""])
    if len(lacking) == len(texts):
        raise GistfulError(f"There is nothing to score: {references[0]} holds no references.")
    if lacking:
        notify(f"Items without a reference score 0: {len(lacking):,}, from item {lacking[0]}.")
    if empty := sum(not text.strip() for text in texts):
        notify(f"Empty summaries score 0: {empty:,}.")
    return texts, groups


def read_references(path: Path, columns: Sequence[str] = ()) -> Listing:
    if plain := _read_plain(path):
        return plain
    table = tabular.open_rows(path, [*columns, *tabular.REFERENCES, "text"])
    found = tabular.reference_columns(table, columns) or (
        _text_column(table, ["text"], "--reference-column"),
    )
    rows = list(tabular.sound_rows(table))
    texts = [
        [text for name in found for text in tabular.cell_texts(table, row, name)] for row in rows
    ]
    return Listing(path, texts, _ids(table, rows))


def read_candidates(path: Path, columns: Sequence[str] = ()) -> dict[str, Listing]:
    """Each system's summaries: those in the named columns, in `outputs`, or in the usual column."""
    name = path.resolve().name.partition(".")[0]
    if plain := _read_plain(path):
        joined = [["\n".join(texts)] for texts in plain.texts]
        return {name: Listing(path, joined, plain.names)}
    table = tabular.open_rows(path, [*columns, *tabular.OUTPUTS])
    rows = list(tabular.sound_rows(table))
    nested = [row.values.get("outputs") for row in rows]
    outputs = [values if isinstance(values, dict) else {} for values in nested]
    systems = list(dict.fromkeys(system for values in outputs for system in values))

    def listing(system: str) -> Listing:
        if system in systems:
            cells = [values.get(system) for values in outputs]
        else:
            column = tabular.find_column(table, system) or system
            cells = [row.values.get(column) for row in rows]
        pairs = zip(rows, cells, strict=True)
        texts = [[tabular.one_text(table, row, system, cell)] for row, cell in pairs]
        return Listing(path, texts, _ids(table, rows))

    if columns or systems:
        return {system: listing(system) for system in columns or systems}
    return {name: listing(_text_column(table, tabular.OUTPUTS, "--output-column"))}


def align(candidates: Listing, references: Listing) -> list[list[str]]:
    """The references of each candidate: by name where both have names, and else by position."""
    if candidates.path.is_dir() and references.path.is_dir():
        keys = _FILE_KEYS
    elif candidates.names and references.names and candidates.names != references.names:
        keys = _FILE_KEYS[:1]
    else:
        if max(candidates.used, references.used) > min(
            len(candidates.texts), len(references.texts)
        ):
            raise GistfulError(
                f"The counts differ: {candidates} summaries and {references}. "
                "Give each item one line, row or file in both, even if it is empty."
            )
        return (references.texts + [[]] * len(candidates.texts))[: len(candidates.texts)]

    assert candidates.names is not None and references.names is not None
    unmatched = []
    for key in keys:
        wanted = [key(name) for name in candidates.names]
        found: dict[str, list[str]] = defaultdict(list)
        for name, texts in zip(references.names, references.texts, strict=True):
            found[key(name)] += texts
        if len(set(wanted)) == len(wanted):
            if not (odd := found.keys() ^ set(wanted)):
                return [found[name] for name in wanted]
            unmatched.append(
                [name for name in candidates.names + references.names if key(name) in odd]
            )
    problem = "some names are repeated"
    if unmatched:
        problem = f"only one has {', '.join(min(unmatched, key=len)[:3])}"
    raise GistfulError(
        f"The items differ: {candidates} and {references}, and {problem}. "
        "Give both the same ids or file names."
    )


def _read_plain(path: Path) -> Listing | None:
    """A folder, a text file, or JSON whose items are bare texts. None for a table."""
    if path.is_dir():
        files = [file for file in visible(path) if file.is_file()]
        return Listing(path, [[read_text(file)] for file in files], [file.name for file in files])
    suffix = format_of(path)
    if suffix not in (None, ".jsonl", ".ndjson", ".json"):
        return None
    text = read_text(path)
    if suffix is None:
        lines = text.removesuffix("\n").split("\n") if text else []
        return Listing(path, [[_unfolded(line)] for line in lines])
    if not _NOT_OBJECTS.match(text):
        return None
    try:
        lines = [line for line in text.split("\n") if line.strip()]
        items = json.loads(text) if suffix == ".json" else list(map(json.loads, lines))
        texts = [item if isinstance(item, list) else [item] for item in items]
        if not all(isinstance(text, str) for item in texts for text in item):
            raise ValueError("an item is not text")
    except (ValueError, RecursionError) as error:
        raise GistfulError(
            f"Cannot read {path} as JSON texts, or lists of them: {error}."
        ) from error
    return Listing(path, texts)


def _unfolded(line: str) -> str:
    """The summary on a line, with a line break for each mark between its sentences."""
    parts = _BREAK.split(line)
    return line if len(parts) == 1 and line.strip() else "\n".join(map(str.strip, parts))


def _text_column(table: Table, usual: Sequence[str], option: str) -> str:
    """The column with a usual name, or else the only one beside the ids."""
    ids = tabular.find_column(table, None, tabular.IDS)
    others = [name for name in table.columns if name != ids]
    if column := tabular.find_column(table, None, usual) or (len(others) == 1 and others[0]):
        return column
    raise GistfulError(
        f"Cannot tell which column of {table.path} to score. "
        f"It has: {', '.join(table.columns)}. Name one with {option}."
    )


def _ids(table: Table, rows: list[Row]) -> list[str] | None:
    column = tabular.find_column(table, None, tabular.IDS)
    ids = [row.values.get(column or "") for row in rows]
    return None if any(map(is_blank, ids)) else list(map(str, ids))
