"""Lines to paragraphs, by their spacing, length and indents, within one column."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from gistful.readers.furniture.lists import dotted_page
from gistful.readers.passage import ends_sentence
from gistful.readers.pdf.lines import Line, same_size, stands_below

Paragraph = list[Line]

BULLET = re.compile(r"[•◦▪▫‣●○■□►▶➢➤✓✔❖◆\ue000-\uf8ff]\s*|[-*·o] ")
NUMBER = re.compile(r"(?:\d{1,3}[.)]|[a-zA-Z]\)|[a-z]\.|\(\w{1,4}\)|\[[\w+]{1,12}\]|[–—]) ")
_NEIGHBOURS = 5


def paragraphs_of(lines: list[Line]) -> list[Paragraph]:
    columns = _columns(lines)
    pitches = _pitches(columns)
    paragraphs: list[Paragraph] = []
    for column in columns:
        _measure(column)
        paragraphs.append([column[0]])
        for line in column[1:]:
            if _goes_on(paragraphs[-1], line, pitches.get(line.size, 1.3 * line.size)):
                paragraphs[-1].append(line)
            else:
                paragraphs.append([line])
    return paragraphs


def is_full(line: Line, following: Line) -> bool:
    """Whether the next line's first word would not have fitted on this one."""
    word = following.text.partition(" ")[0]
    letters = len(word) if word[0] < "\u2e80" else 1
    letter_width = (line.right - line.left) / len(line.text)
    return line.column_right - line.right < (1.2 * letters + 4) * letter_width


def _columns(lines: list[Line]) -> list[list[Line]]:
    """Runs of lines of one size that stand one below another. A table's row is a run alone."""
    columns: list[list[Line]] = []
    for line in lines:
        last = columns[-1][-1] if columns else None
        in_table = line.cells or (last and last.cells)
        if last and not in_table and stands_below(line, last) and same_size(last, line):
            columns[-1].append(line)
        else:
            columns.append([line])
    return columns


def _pitches(columns: list[list[Line]]) -> dict[float, float]:
    """For each font size, the usual step from one line to the next inside a sentence."""
    steps: defaultdict[float, Counter[int]] = defaultdict(Counter)
    for column in columns:
        for above, line in pairwise(column):
            step = line.baseline - above.baseline
            if line.text[0].isalpha() and not line.text[0].isupper() and step < 3 * line.size:
                steps[line.size][round(step)] += 1
    return {size: counts.most_common(1)[0][0] for size, counts in steps.items()}


def _measure(column: list[Line]) -> None:
    """Note where each line could have ended. A few short lines say nothing of the margin."""
    rights = [line.right for line in column]
    for index, line in enumerate(column):
        nearby = max(rights[max(0, index - _NEIGHBOURS) : index + _NEIGHBOURS + 1])
        line.column_right = max(nearby, line.left + 12 * line.size)


def _goes_on(paragraph: Paragraph, line: Line, pitch: float) -> bool:
    last = paragraph[-1]
    if line.baseline - last.baseline > 1.25 * pitch + 1 or BULLET.match(line.text):
        return False
    finished = ends_sentence(last.text)
    if NUMBER.match(line.text) and (finished or last.text.endswith((":", ";", "; and", "; or"))):
        return False
    if dotted_page(last.text) or (line.mark and ends_sentence(last.text)):
        return False
    if line.fixed_width and last.fixed_width:
        return True
    if line.text[0].islower() and not finished and len(last.text) > 15:
        return not (line.fixed_width and last.text[-1] == ":")
    if not is_full(last, line):
        return False
    if finished or last.text[-1] == ":":
        is_first = len(paragraph) == 1 and (BULLET.match(last.text) or NUMBER.match(last.text))
        shifted = abs(line.left - last.left) > 0.5 * line.size and not is_first
        return not (shifted or line.bold != last.bold or line.fixed_width)
    return not (last.bold and not line.bold and len(paragraph) == 1 and last.text[-1] not in ",-")
