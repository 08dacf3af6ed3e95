"""The folder of converted models. An entry is either whole or absent."""

import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gistful.errors import GistfulError
from gistful.progress import Progress


def cache_folder() -> Path:
    """Where converted models are kept: $GISTFUL_CACHE, or the user's cache folder."""
    if chosen := os.environ.get("GISTFUL_CACHE"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_cache_path("gistful")


def model_folder(name: str) -> Path:
    """The folder that holds every cached form of a model."""
    return _models_folder() / re.sub(r"[^\w.-]|^\.", "--", name)


def _models_folder() -> Path:
    folder = cache_folder() / "models"
    with _in_cache("read"), suppress(FileNotFoundError):
        folder.stat()
    return folder


@contextmanager
def _in_cache(verb: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise GistfulError(
            f"Models cannot be {verb} in {cache_folder()}: {error.strerror or error}. "
            "Put that right, or set GISTFUL_CACHE to another folder."
        ) from error


def build_once(entry: Path, build: Callable[[Path], None], progress: Progress) -> Path:
    """Fill `entry` by calling `build` on an empty folder, unless it has been done.

    The folder gets its name only when it is whole, and one process builds while others wait.
    """
    if entry.exists():
        return entry
    from filelock import FileLock, Timeout

    partial = entry.with_name(f"{entry.name}.partial")
    with _in_cache("saved"):
        entry.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(entry.with_name(f"{entry.name}.lock"))
        try:
            lock.acquire(blocking=False)
        except Timeout:
            progress("Waiting for another gistful to prepare the model", 0, None)
            lock.acquire()
        try:
            if not entry.exists():
                shutil.rmtree(partial, ignore_errors=True)  # left by a run that was killed
                partial.mkdir()
                build(partial)
                _flush(partial)
                partial.rename(entry)
        finally:
            shutil.rmtree(partial, ignore_errors=True)
            lock.release()
    return entry


def _flush(folder: Path) -> None:
    """Put the files on the disk, so that a power cut cannot leave a named but empty entry."""
    for path in folder.iterdir():
        with path.open("r+b") as file:
            os.fsync(file.fileno())


def cached_models() -> dict[str, int]:
    """Each cached model's name, and the bytes that it takes."""
    sizes = {
        folder.name.replace("--", "/"): sum(file.stat().st_size for file in folder.glob("*/*"))
        for folder in sorted(_models_folder().glob("*"))
    }
    return {name: size for name, size in sizes.items() if size}


def remove_model(name: str) -> None:
    """Delete every cached form of a model."""
    folder = model_folder(name)
    if folder not in map(model_folder, cached_models()):
        raise GistfulError(f"{name} is not cached. `gistful models` lists the models that are.")
    with _in_cache("removed"):
        shutil.rmtree(folder)
