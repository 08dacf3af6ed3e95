"""The time that a whole command may take."""

import math
import time


class Clock:
    def __init__(self, minutes: float | None) -> None:
        self.limit = 60 * minutes if minutes else math.inf
        self._start = time.monotonic()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._start

    def used(self, reserve: float = 0) -> float:
        """The share of the time that is gone, if so many seconds are kept back for the end."""
        return self.seconds / max(self.limit - reserve, 1e-9)
