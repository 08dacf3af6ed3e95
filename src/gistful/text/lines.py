"""Lines of plain text, and which of their breaks are only wrapping."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, starmap

from gistful.text.abbreviations import is_plain_word
from gistful.text.stops import CLOSERS, STOPS
from gistful.text.words import word_set

_WIDEST, _NARROWEST = 200, 24  # columns at which text may have been wrapped
_STRETCH = 50_000  # characters, at least
_SEAMS = [re.compile(seam) for seam in (r"[.。]\r?\n\r?\n", r"[.。]\r?\n", r"[\r\n]")]
_FULL = 0.75  # of the width, which varies from line to line in proportional type
_SLACK = 5  # characters
_ENDINGS = frozenset(STOPS)
_AFTER_STOPS = CLOSERS + " “*_"
_OPENERS = word_set("The This These There A An It In On We I Our At As After")
_NEVER_LAST = word_set("a an the of to and or but for with by from at that as than")


@dataclass(slots=True)
class Line:
    """A line less the white space at its ends. `stopped`: it ends as a sentence does."""

    start: int
    end: int
    text: str
    indent: int
    stopped: bool


def stretches(text: str) -> Iterator[tuple[int, int]]:
    """A long text in parts that end with a paragraph, so that its lines are never all held."""
    start = int(text.startswith("\ufeff"))
    while len(text) - start > 3 * _STRETCH:
        window = start + _STRETCH, start + 2 * _STRETCH
        found = (seam.search(text, *window) for seam in _SEAMS)
        if not (seam := next(filter(None, found), None) or _SEAMS[-1].search(text, window[1])):
            break
        yield start, seam.end()
        start = seam.end()
    yield start, len(text)


def line_groups(text: str, offset: int, end: int) -> Iterator[list[Line]]:
    """The runs of lines between blank ones, in a stretch of the text."""
    group: list[Line] = []
    for raw in text[offset:end].splitlines(keepends=True):
        if line := raw.strip():
            indent = raw.find(line[0])
            start = offset + indent
            stopped = line.rstrip(_AFTER_STOPS)[-1:] in _ENDINGS
            group.append(Line(start, start + len(line), line, indent, stopped))
        elif group:
            yield group
            group = []
        offset += len(raw)
    if group:
        yield group


def wraps(groups: Sequence[Sequence[Line]]) -> Iterator[list[bool]]:
    """For each line of each group, whether it goes on from the line before."""
    widths = [_wrap_width(group) if len(group) > 1 else 0 for group in groups]
    found = sorted(filter(None, widths))
    common = found[len(found) * 3 // 4] if len(found) >= 3 else 0
    for group, width in zip(groups, widths, strict=True):
        yield _wraps(group, width, common) if len(group) > 1 else [False]


def _wraps(group: Sequence[Line], width: int, common: int) -> list[bool]:
    """`width` is where this group was wrapped, and `common` where several were; or 0."""
    is_prose = not group[0].text[0].islower() and group[-1].stopped
    punctuated = sum([line.stopped for line in group]) * 5 >= len(group)

    def goes_on(line: Line, following: Line) -> bool:
        room = common + 2 - len(line.text)
        if 0 <= room <= _SLACK:  # no word would have fitted
            return True
        first_word = following.text.split(None, 1)[0]
        if 0 <= room < len(first_word) + _SLACK:
            return True
        full = _is_full(line, following, width)
        if line.stopped:
            return full or _ends_with_abbreviation(line)
        if following.indent > line.indent + 1 and line is not group[0] and first_word[0].isupper():
            return False
        if full:
            is_title = line is group[0] and first_word in _OPENERS
            return not is_title or _is_unfinished(line)
        return (is_prose and first_word.islower()) or (punctuated and is_broken(line, following))

    return [False, *starmap(goes_on, pairwise(group))]


def is_broken(line: Line, following: Line) -> bool:
    """Whether the words themselves show that a sentence runs over a line break."""
    if line.stopped or line.text.endswith(":"):
        return False
    if following.text[0].islower():
        return len(line.text) >= _NARROWEST or _is_unfinished(line)
    return _is_unfinished(line) and len(line.text) >= _NARROWEST


def _is_unfinished(line: Line) -> bool:
    return line.text[-1] in ",，、(" or line.text.rsplit(None, 1)[-1] in _NEVER_LAST


def _ends_with_abbreviation(line: Line) -> bool:
    word = line.text[-20:].rsplit(None, 1)[-1]
    return word[0].isupper() and word[-1] == "." and not is_plain_word(word[:-1], "en")


def _is_full(line: Line, following: Line, width: int) -> bool:
    room = _FULL * width - len(line.text) - 1
    return width > 0 and (room < 0 or room < len(following.text[:20].partition(" ")[0]))


def _wrap_width(group: Sequence[Line]) -> int:
    """The width at which the lines were wrapped, or 0 if they were not."""
    width = sorted([len(line.text) for line in group])[len(group) * 9 // 10]
    if not _NARROWEST <= width <= _WIDEST:
        return 0
    unstopped = [pair for pair in pairwise(group) if not pair[0].stopped]
    full = [following for line, following in unstopped if _is_full(line, following, width)]
    if len(full) * 2 <= len(unstopped):
        return 0
    # A list's entries may happen to be as long as each other, but it has no stop at its end.
    capitals = all(line.text[0].isupper() and not line.text.isupper() for line in full)
    if group[-1].stopped:
        return 0 if capitals and len(full) > 3 else width
    return 0 if capitals or (len(full) <= 3 and width < 2 * _NARROWEST) else width
