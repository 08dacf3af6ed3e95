"""Keeping a run in the store as it goes, and taking up one that was interrupted."""

import hashlib
import json
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from filelock import FileLock, Timeout

from gistful.experiment.run import Run
from gistful.version import __version__

if TYPE_CHECKING:
    from gistful.experiment.store import Store


@contextmanager
def recording(store: "Store", run: Run, state: object, resume: bool) -> Iterator[Run]:
    """Save a new run, or else give back the same evaluation as far as it had come.

    A run that another process on this machine is still writing is left to that process.
    """
    fingerprint = _fingerprint(run, state)
    earlier = reversed(store.listings(fingerprint)) if resume else ()
    with ExitStack() as stack:
        for listing in earlier:
            if not listing.finished and _claim(listing.id, stack):
                store.save(replace(run, id=listing.id), fingerprint)
                store.forget_failures(listing.id)
                yield store.load(listing.id)
                return
        _claim(run.id, stack)
        store.save(run, fingerprint)
        yield run


def _claim(run_id: str, stack: ExitStack) -> bool:
    """Take a run's lock, which the system frees if this process is killed."""
    path = Path(tempfile.gettempdir(), f"gistful-run-{quote(run_id, safe='')}.lock")
    lock = FileLock(path)
    try:
        lock.acquire(timeout=0)
    except (Timeout, PermissionError):
        return False

    @stack.callback
    def release() -> None:
        lock.release()
        with suppress(OSError):
            path.unlink()

    return True


def _fingerprint(run: Run, state: object) -> str:
    """A digest of everything that decides the results."""
    systems = [(system.name, system.settings) for system in run.systems]
    digest = hashlib.sha256(
        json.dumps([__version__, asdict(run.settings), systems, state]).encode()
    )
    for row in run.examples:
        fields = [row.id, row.documents, row.references, row.query, row.outputs]
        digest.update(json.dumps(fields).encode())
    return digest.hexdigest()
