"""Reading order. Most PDFs draw their text in it, so it changes only where it is plainly wrong."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from gistful.readers.furniture.lists import dotted_page
from gistful.readers.pdf.lines import Line, same_size, stands_below

_LABEL = re.compile(r"\W|\(?(?:\d{1,3}(?:\.\d+)*|[A-Za-z](?:\.\d+)*|[ivxIVX]+)[.)]?|\[\w+\]")
_PROSE = 20  # characters in a line of a narrow column
_MOST_RUNS = 40  # more is a table or a chart


@dataclass(slots=True)
class _Run:
    """Lines of one size that follow each other down a column."""

    lines: list[Line]
    left: float
    right: float


def in_reading_order(page: list[Line]) -> list[Line]:
    runs = _runs(list(_with_cells_settled(_untangled(page))))
    ordered = []
    while 1 < len(runs) <= _MOST_RUNS:
        free = (
            index
            for index, run in enumerate(runs)
            if not any(_precedes(other, run) for other in runs if other is not run)
        )
        ordered.append(runs.pop(next(free, 0)))
    return [line for run in ordered + runs for line in run.lines]


def _untangled(page: list[Line]) -> list[Line]:
    """Columns of prose that were drawn line by line across the page, one after the other."""
    wide = [line for line in page if line.cells and min(len(c.text) for c in line.cells) > _PROSE]
    starts = [cell.left for line in wide for cell in line.cells[1:] if not cell.text[0].isupper()]
    if len(starts) < 3:
        return page
    size = wide[0].size
    edges = sorted({round(x) - size for x in starts if sum(abs(x - y) < 2 for y in starts) > 2})

    def in_columns(line: Line) -> bool:
        parts = line.cells or (line,)
        return not any(part.left < edge < part.right - size for part in parts for edge in edges)

    lines = []
    for fits, group in groupby(page, in_columns):
        if fits and edges:
            parts = [part for line in group for part in line.cells or (line,)]
            lines += sorted(parts, key=lambda part: sum(part.left > edge for edge in edges))
        else:
            lines += group
    return lines


def _with_cells_settled(page: list[Line]) -> Iterator[Line]:
    """Gaps make a line a row of a table, unless they follow a label or precede wrapped text."""
    for line, following in zip(page, [*page[1:], None], strict=False):
        cells = line.cells
        is_labelled = len(cells) == 2 and _LABEL.fullmatch(cells[0].text)
        if len(cells) < 2 or is_labelled or line.fixed_width or dotted_page(line.text):
            line.cells = ()
            yield line
        elif following and not following.cells and _wraps(cells[-1], following):
            text = " ".join(cell.text for cell in cells[:-1])
            yield replace(line, text=text, right=cells[-2].right, cells=cells[:-1])
            yield cells[-1]
        else:
            yield line


def _wraps(cell: Line, following: Line) -> bool:
    step = following.baseline - cell.baseline
    return abs(following.left - cell.left) < 2 and 0 < step < 2.6 * cell.size


def _runs(lines: list[Line]) -> list[_Run]:
    runs: list[_Run] = []
    for line in lines:
        last = runs[-1].lines[-1] if runs else None
        is_near = last and line.baseline - last.baseline < 3 * line.size
        if last and is_near and stands_below(line, last) and same_size(line, last):
            run = runs[-1]
            run.lines.append(line)
            run.left, run.right = min(run.left, line.left), max(run.right, line.right)
        else:
            runs.append(_Run([line], line.left, line.right))
    return runs


def _precedes(one: _Run, other: _Run) -> bool:
    top, bottom = one.lines[0].baseline, one.lines[-1].baseline
    other_top, other_bottom = other.lines[0].baseline, other.lines[-1].baseline
    if one.right <= other.left:
        side_by_side = top < other_bottom and other_top < bottom
        return side_by_side and len(one.lines) > 2 and len(other.lines) > 2
    # A table across the page need not wait for all the columns above it.
    is_narrower = one.right - one.left < 0.7 * (other.right - other.left)
    is_title = one.lines[0].size > 1.1 * other.lines[0].size
    is_above = bottom < other_top - 2 and one.left < other.right
    return is_above and (is_title or not is_narrower)
