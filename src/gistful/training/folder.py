"""A run's output folder: the best network so far, the curve, and a checkpoint to resume from."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file

from gistful.errors import GistfulError
from gistful.networks.batches import Tensors
from gistful.networks.storage import write_whole
from gistful.training import curve
from gistful.training.history import History, Point

CHECKPOINT = "training.safetensors"
FORMAT = 1


@dataclass
class Saved:
    """What a checkpoint holds beside its tensors."""

    identity: dict[str, Any]  # what a command must agree with to resume the run
    sample_characters: int  # how much of the data the vocabulary was made from
    extent: tuple[int, int] | None = None  # see `Validator`
    validating: float = 0.0  # the seconds that the last validation took
    history: History = field(default_factory=History)


@contextmanager
def claim(folder: Path) -> Iterator[None]:
    """Make the folder, and keep other commands out of it."""
    lock = FileLock(folder / ".lock", blocking=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        others = [path for path in folder.iterdir() if not path.name.startswith(".")]
        if others and folder / CHECKPOINT not in others:
            raise GistfulError(f"{folder} already holds other files. Choose another --output.")
        lock.acquire()
    except Timeout:
        raise GistfulError(f"Another command is training into {folder}. Let it finish.") from None
    except OSError as error:
        raise GistfulError(
            f"Cannot write to {folder} ({error}). Choose another --output."
        ) from error
    try:
        yield
    finally:
        lock.release()


def save(folder: Path, saved: Saved, tensors: Tensors) -> None:
    tensors = {name: each.cpu() for name, each in tensors.items()}
    write_whole(folder / CHECKPOINT, tensors, run=json.dumps({"format": FORMAT, **asdict(saved)}))


def draw(folder: Path, history: History) -> None:
    write_whole(folder / "curve.csv", curve.as_csv(history.curve))
    write_whole(folder / "curve.svg", curve.as_svg(history.curve))


def saved_run(folder: Path) -> Saved | None:
    """The run in a folder, if one has got anywhere."""
    if not (folder / CHECKPOINT).exists():
        return None
    try:
        with safe_open(folder / CHECKPOINT, "pt") as file:
            run = json.loads(file.metadata()["run"])
        if run.pop("format") > FORMAT:
            raise GistfulError(f"{folder} was written by a newer gistful. Upgrade to resume it.")
        past = run.pop("history")
        past["curve"] = [Point(**point) for point in past["curve"]]
        past["best"] = past["best"] and Point(**past["best"])
        history = History(**past)
        return Saved(**run, history=history) if history.step else None
    except (OSError, SafetensorError, KeyError, TypeError, ValueError) as error:
        raise GistfulError(
            f"{folder / CHECKPOINT} is damaged, so the run cannot go on. Choose another --output."
        ) from error


def saved_tensors(folder: Path) -> Tensors:
    return load_file(folder / CHECKPOINT)
