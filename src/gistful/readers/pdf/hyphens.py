"""Hyphens at the ends of lines: "ef-ficient" loses its own, and "open-domain" keeps it."""

import re
from itertools import pairwise

from gistful.readers.passage import joiner

_PUNCTUATION = str.maketrans(dict.fromkeys('.,;:!?()[]"/', " "))
_HEAD = re.compile(r"(\w+)[-‐]$")
_TAIL = re.compile(r"\w+")
_ADDRESS = re.compile(r"(?:https?:/|www\.)\S*(?:[/=_-]|www\.)$|\w[@–—]$")
_CONJUNCTIONS = {"and", "or", "und", "oder", "bzw"}


class Hyphens:
    """Judges each hyphen by how the same document spells its words elsewhere."""

    def __init__(self, lines: list[str]) -> None:
        splits = [split for pair in pairwise(lines) if (split := _split_word(*pair))]
        self._words: set[str] = set()
        if splits:
            text = "\n".join(lines).lower().replace("-\n", "\0")  # halves are not words
            self._words = set(" ".join(set(text.split())).translate(_PUNCTUATION).split())
            self._words.update(
                [part for word in self._words if "-" in word for part in word.split("-")]
            )
        joined = sum(head + tail in self._words for head, tail in splits)
        self._hyphenates = joined > 0.1 * len(splits)

    def line_end(self, line: str, following: str) -> str:
        """A line as it must end for the following one to be put straight after it."""
        if line[-1] not in "-‐":
            is_cut = line[-1] in "/=_.@–—" and _ADDRESS.search(line[-80:])
            return line if is_cut else line + joiner(line, following)
        split = _split_word(line, following)
        if not split:
            return line + " " if line[-2:-1] == " " else line
        head, tail = split
        if f"{head}-{tail}" in self._words:
            return line
        if head + tail in self._words:
            return line[:-1]
        if tail in _CONJUNCTIONS:
            return line + " "  # "pre- and post-war"
        if not (line[-2].islower() and following[0].islower()):
            return line
        both_words = head in self._words and tail in self._words
        is_compound = (
            both_words and len(head) + len(tail) > 7
            if self._hyphenates
            else tail in self._words or head in self._words
        )
        return line if is_compound else line[:-1]


def _split_word(line: str, following: str) -> tuple[str, str] | None:
    if not line.endswith(("-", "‐")):
        return None
    head, tail = _HEAD.search(line[-40:]), _TAIL.match(following)
    return (head[1].lower(), tail[0].lower()) if head and tail else None
