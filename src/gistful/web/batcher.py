"""Rewriting the jobs of concurrent requests together."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import anyio

from gistful.summarizer import Job

_LINGER = 0.05  # seconds to wait for the clients of the last batch to come back


class Batcher:
    """Gives the model one batch at a time: whichever jobs arrived during the one before."""

    def __init__(self, finish: Callable[[Sequence[Job]], object], size: int) -> None:
        self._finish = finish
        self._size = size
        self._waiting: list[tuple[Job, asyncio.Future[None]]] = []
        self._arrival = asyncio.Event()
        # Always the same thread: the allocator keeps freed memory for each thread that used some.
        self._thread = ThreadPoolExecutor(1, "model")

    async def finish(self, job: Job) -> None:
        """Return when the job is finished. If the caller is cancelled, so is the job."""
        entry = job, asyncio.get_running_loop().create_future()
        self._waiting.append(entry)
        self._arrival.set()
        try:
            await entry[1]
        except asyncio.CancelledError:
            job.cancel()
            with suppress(ValueError):
                self._waiting.remove(entry)
            raise

    async def run(self) -> None:
        """Serve batches until cancelled."""
        while True:
            await self._gather(1)
            served = await self._serve_batch()
            # Clients that send one request after another would otherwise split into two groups,
            # each arriving while the other is served, and halve the batches.
            with anyio.move_on_after(_LINGER):
                await self._gather(min(self._size, served + len(self._waiting)))

    async def _gather(self, count: int) -> None:
        while len(self._waiting) < count:
            self._arrival.clear()
            await self._arrival.wait()

    async def _serve_batch(self) -> int:
        batch, self._waiting = self._waiting[: self._size], self._waiting[self._size :]
        failure = None
        try:
            await asyncio.wrap_future(self._thread.submit(self._finish, [job for job, _ in batch]))
        except Exception as error:
            failure = error
        waiters = [finished for _, finished in batch if not finished.cancelled()]
        for finished in waiters:
            if failure:
                finished.set_exception(failure)
            else:
                finished.set_result(None)
        return len(waiters)
