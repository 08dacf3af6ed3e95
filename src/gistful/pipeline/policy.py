"""How far a model's words are trusted and trimmed, which depends on the model and its task."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Policy:
    """With none of these, a model may paraphrase, in whole sentences, until the length is met."""

    raw: bool = False  # nothing is mended, dropped or added
    strict: bool = False  # it reads scattered sentences, and would make up what joins them
    terse: bool = False  # it was trained on the user's own references, which may be titles
    brief: bool = False  # nobody set a length, so a story ends when there is little left to tell
