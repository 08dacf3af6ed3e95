"""Speakers' names in transcripts."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gistful.text.lines import Line
from gistful.text.words import word_set

_TIME = r"[\[(]?\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?(?:\s?[AaPp][Mm])?[\])]?"
_LABEL = re.compile(
    rf"""(?:{_TIME}[\s-]*|>>\s*)?
    (?P<name>(?:\#|[^\W\d])[^:：!?"“。，\t]{{0,90}}?)
    (?:(?:\ +{_TIME})?(?:\ ?:(?:\s+|$)|：\s*)|\s+{_TIME}$)""",
    re.VERBOSE,
)
_NOT_PEOPLE = word_set("""
    abstract action address author background bcc caption caution cc chapter conclusion cons date
    definition description email error example fig figure from hint image important info input item
    method methods name nb note notes objective output phone photo pros ps result results rule
    section sent source status step subject summary table time tip title to update warning
""")
_SHARE = 0.3  # of a transcript's paragraphs, at least so many open with a name


class Label(NamedTuple):
    """Who speaks, and how many characters of the line come before what is said."""

    speaker: str
    size: int


def find_labels(lines: Sequence[Line]) -> dict[int, Label]:
    """The label of each turn by its line's start: none unless the lines are a transcript."""
    with_colons = [line for line in lines if ":" in line.text or "：" in line.text]
    labels = {line.start: label for line in with_colons if (label := _label(line.text))}
    if len(labels) < 3:
        return {}
    speakers = {label.speaker for label in labels.values()}
    others = sum(line.stopped and line.start not in labels for line in lines)
    takes_turns = len(speakers) < len(labels)
    share = _SHARE if len(speakers) > 1 else 0.8
    return labels if takes_turns and len(labels) >= share * (len(labels) + others) else {}


def _label(line: str) -> Label | None:
    opening = line[:130]
    if ":" not in opening and "：" not in opening:
        return None
    match = _LABEL.match(line)
    if not match:
        return None
    words = match["name"].partition("(")[0].split()
    capitals = sum(not word.islower() for word in words)
    is_name = (len(words) <= 2 and line.islower()) or len(words) == 1 or capitals * 2 > len(words)
    if not is_name or len(words) > 7 or words[0].lower().rstrip(".") in _NOT_PEOPLE:
        return None
    return Label(" ".join(match["name"].split()), match.end())
