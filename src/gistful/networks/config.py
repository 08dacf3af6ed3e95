"""A network's settings: a frozen dataclass that users change by name."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, Self, get_args, get_origin

from gistful.errors import GistfulError

DERIVED = {"derived": True}
"""Marks a field that is read off the data or a checkpoint, and is not the user's to set."""


@dataclass(frozen=True)
class Config:
    """What every network has."""

    vocabulary_size: int = 8000  # of the subword tokenizer, where one is learned from the data
    dropout: float = 0.2
    words: int = field(default=0, metadata=DERIVED)  # the usual length of the training references

    def __post_init__(self) -> None:
        self.require(self.dropout <= 0.9, "dropout must be at most 0.9")

    @staticmethod
    def require(condition: bool, otherwise: str) -> None:
        if not condition:
            raise GistfulError(f"The setting {otherwise}.")

    def changed(self, settings: Mapping[str, object]) -> Self:
        """A copy with the user's settings, which may be text from a command line."""
        kinds = {each.name: each.type for each in fields(self) if not each.metadata}
        changes = {}
        for given, value in settings.items():
            name = given.replace("-", "_")
            if name not in kinds:
                raise GistfulError(
                    f"This network has no setting {given!r}. Choose from: {', '.join(kinds)}."
                )
            changes[name] = _parse(name, kinds[name], str(value))
        return replace(self, **changes)


def _parse(name: str, kind: Any, text: str) -> Any:
    if kind is str:
        return text
    if kind is bool or get_origin(kind) is Literal:
        choices = {str(each).lower(): each for each in get_args(kind) or (True, False)}
        Config.require(text.lower() in choices, f"{name} must be one of: {', '.join(choices)}")
        return choices[text.lower()]
    try:
        number = float(text) if kind is float else int(text)
    except ValueError:
        number = math.nan
    if kind is float:
        Config.require(0 <= number < math.inf, f"{name} must be a number, 0 or more")
    else:
        Config.require(number >= 1, f"{name} must be a whole number, 1 or more")
    return number
