"""How long work tells its caller how far it has come."""

from collections.abc import Callable

Progress = Callable[[str, float, float | None], None]
"""Called with what is being done, how much is done, and the total if it is known."""


def silent(task: str, done: float, total: float | None) -> None:
    """Show nothing."""
