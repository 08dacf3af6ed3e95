"""A line of text on a page."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(slots=True)
class Line:
    """Positions are in points from where reading starts: the top left, in most scripts."""

    text: str
    page: int
    left: float
    right: float
    baseline: float
    depth: float  # how far down the page it is, from 0 to 1
    size: float
    bold: bool = False
    fixed_width: bool = False
    cells: tuple["Line", ...] = ()  # its pieces, if wide gaps part them
    mark: str = ""  # raised text before its first word, which is not in `text`
    column_right: float = 0.0  # where the lines around it end


def body_size(lines: Iterable[Line]) -> float:
    """The font size that most of the running text has."""
    characters: Counter[float] = Counter()
    for line in lines:
        characters[line.size] += 1 if line.cells else len(line.text)
    return max(characters, key=characters.__getitem__, default=0.0)


def same_size(one: Line, other: Line) -> bool:
    return abs(one.size - other.size) <= 0.07 * one.size


def stands_below(line: Line, above: Line) -> bool:
    """Whether a line is lower down in the same column."""
    return (
        line.page == above.page
        and line.baseline > above.baseline
        and above.left < line.right
        and line.left < above.right
    )
