"""Serving many requests on two threads at once.

Much of a pass is small steps that one thread does while the others wait. Two batches side by side
fill each other's gaps.
"""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Protocol, runtime_checkable

from gistful.generate.rewriter import Request, Verdict


@runtime_checkable
class HasLanes(Protocol):
    """A network that can share its threads between two callers."""

    def gains_by_lanes(self, requests: int) -> bool:
        """Whether so many requests are done sooner in two."""

    def lane(self) -> AbstractContextManager[None]:
        """Held by each of the callers while it works."""


def serve_in_lanes(
    network: HasLanes, serve: Callable[[Sequence[Request]], None], requests: Sequence[Request]
) -> None:
    """Listeners still hear one sentence at a time. If either lane fails, the other stops too."""
    turn, failed = threading.Lock(), threading.Event()

    def shared(request: Request) -> Request:
        def listener(sentence: str) -> Verdict:
            with turn:
                return request.listener(sentence)

        return replace(
            request, listener=listener, wanted=lambda: not failed.is_set() and request.wanted()
        )

    def run(own: Sequence[Request]) -> None:
        try:
            with network.lane():
                serve(list(map(shared, own)))
        except BaseException:
            failed.set()
            raise

    with ThreadPoolExecutor(1, "lane") as pool:
        second = pool.submit(run, requests[1::2])
        run(requests[::2])
        second.result()
