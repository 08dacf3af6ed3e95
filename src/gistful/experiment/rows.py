"""The rows of an evaluation: a dataset or a stored run, with other systems' outputs joined on."""

from collections.abc import Container, Sequence
from dataclasses import replace
from pathlib import Path

from gistful.datasets import Columns, Example, load
from gistful.datasets.listings import Listing, align, read_candidates
from gistful.errors import GistfulError


def gather(
    data: str | Path,
    outputs: Sequence[str | Path],
    columns: Columns,
    *,
    limit: int | None,
    matched: bool,
    need_documents: bool,
    store: str | Path | None,
) -> list[Example]:
    """The first `limit` rows. With `matched`, only rows that every system has an output for."""
    if limit is not None and limit < 1:
        raise GistfulError("The limit must be 1 or more.")
    if str(data).startswith("run:"):
        from gistful.experiment.store import Store

        with Store(store, create=False) as stored:
            examples = stored.load(str(data).removeprefix("run:")).examples
    else:
        own = replace(columns, outputs=()) if outputs else columns
        enough = None if outputs or matched else limit
        examples = list(load(data, enough, columns=own, need_documents=need_documents))
    if not examples:
        raise GistfulError(f"{data} has no rows.")

    for path in map(Path, outputs):
        for name, listing in read_candidates(path, columns.outputs).items():
            name = unused_name(name, system_names(examples))
            texts = _join(listing, examples, Path(data), limit)
            examples = [
                row if text is None else replace(row, outputs={**row.outputs, name: text})
                for row, text in zip(examples, texts, strict=True)
            ]
    if matched:
        systems = len(system_names(examples))
        examples = [row for row in examples if len(row.outputs) == systems]
        if not examples:
            raise GistfulError("No row has an output from every system. Leave out --matched.")
    return examples[:limit]


def system_names(examples: Sequence[Example]) -> list[str]:
    """The systems whose outputs the rows hold."""
    return list(dict.fromkeys(name for example in examples for name in example.outputs))


def unused_name(name: str, taken: Container[str]) -> str:
    """The name, or else the first of "name 2", "name 3" and so on that is free."""
    number, found = 1, name
    while found in taken:
        number += 1
        found = f"{name} {number}"
    return found


def _join(
    outputs: Listing, examples: Sequence[Example], data: Path, limit: int | None
) -> list[str | None]:
    """Each row's output: by id if the outputs have ids, and else by position."""
    ids = [example.id for example in examples]
    texts: list[str | None] = [text for (text,) in outputs.texts]
    names = outputs.names
    if names and outputs.path.is_dir():
        names = max(
            names, [Path(name).stem for name in names], key=lambda some: len({*some} & {*ids})
        )
    if names and names != ids:
        if len(set(names)) < len(names) or len(set(ids)) < len(ids):
            raise GistfulError(f"Some ids in {outputs.path} or {data} repeat. Make them unique.")
        if set(ids).isdisjoint(names):
            raise GistfulError(
                f"No id in {outputs.path} (such as {names[0]}) is in {data} (such as {ids[0]}). "
                "Use the same ids, or put one summary on each line of a text file."
            )
        if "0" in names and ids == [str(row + 1) for row in range(len(ids))]:
            raise GistfulError(
                f"The ids in {outputs.path} count from 0, and the rows of {data} from 1. "
                "Give both the same id column."
            )
        return list(map(dict(zip(names, texts, strict=True)).get, ids))
    if outputs.used != limit:  # which would be just the rows that were asked for
        align(Listing(outputs.path, outputs.texts), Listing(data, [["row"]] * len(ids)))
    return (texts + [None] * len(ids))[: len(ids)]
