"""The `extractive` method: a small trained network says what a summary would hold."""

from gistful.extract.learned.ranking import rank

__all__ = ["rank"]
