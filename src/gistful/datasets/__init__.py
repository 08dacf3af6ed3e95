"""Documents with their references, in the formats that the field publishes them in."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from gistful.datasets import duc, stories, tabular
from gistful.datasets.example import Columns, Example
from gistful.errors import GistfulError
from gistful.readers.tables import is_table

__all__ = ["SAMPLE", "Columns", "Example", "load"]

SAMPLE = Path(__file__).with_name("sample.jsonl")
"""A few invented news stories, which `load("sample")` reads."""

_SPLITS = {"train", "training", "val", "valid", "validation", "dev", "test"}


def load(
    path: str | Path,
    limit: int | None = None,
    *,
    columns: Columns | None = None,
    need_documents: bool = True,
) -> Iterator[Example]:
    """The examples of a file or folder, in order, read as they are asked for."""
    path = Path(path)
    if path == Path("sample") and not path.exists():
        path = SAMPLE
    if not path.exists():
        raise GistfulError(f"There is no dataset at {path}. Give a file, a folder, or: sample")
    if limit is not None and limit < 1:
        raise GistfulError("The limit must be 1 or more.")
    if duc.is_duc(path):
        return islice(duc.read(path), limit)

    files = _data_files(path) if path.is_dir() else [path]
    examples = chain.from_iterable(
        [stories.read(file)]
        if stories.is_story(file)
        else tabular.read(file, columns or Columns(), need_documents, many=len(files) > 1)
        for file in files
    )
    return islice(examples, limit)


def _data_files(folder: Path) -> list[Path]:
    """A folder's stories, or else the parts of its one table."""
    inside = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    inside = [path for path in inside if not any(part.startswith(".") for part in path.parts)]
    files = [path for path in inside if stories.is_story(path)] or [
        path
        for path in inside
        if (is_table(path) or path.suffix == ".gz") and not path.match("dataset_info*.json")
    ]
    if not files:
        raise GistfulError(
            f"{folder} holds no dataset. Name the file itself, or give a folder of .story files, "
            "of tables, or with DUC's docs and models folders."
        )
    splits = {
        word: path.parts[0]
        for path in files
        for part in path.parts
        for word in _SPLITS.intersection(part.replace("-", ".").replace("_", ".").split("."))
    }
    if len(splits) > 1:
        raise GistfulError(
            f"{folder} holds several splits ({', '.join(sorted(splits))}). "
            f"Name one, such as {folder / splits.get('test', min(splits.values()))}"
        )
    return [folder / path for path in files]
