"""Work on several pieces at once. NumPy lets other threads run while it computes."""

from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")

_MOST_THREADS = 4  # more would mostly wait for the interpreter


def map_ranges(work: Callable[[int, int], T], ranges: Iterable[tuple[int, int]]) -> list[T]:
    """`work(first, last)` for each range, in order."""
    ranges = list(ranges)
    if len(ranges) < 2:
        return [work(*only) for only in ranges]
    from concurrent.futures import ThreadPoolExecutor

    from gistful.models.threads import available_threads

    with ThreadPoolExecutor(min(available_threads(), _MOST_THREADS)) as pool:
        return list(pool.map(work, *zip(*ranges, strict=True)))
