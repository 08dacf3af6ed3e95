"""The structure of plain text: paragraphs, headings, list items and speakers' turns."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from gistful.document import Block
from gistful.text.lines import Line, is_broken, line_groups, stretches, wraps
from gistful.text.speakers import Label, find_labels
from gistful.text.words import count_words

Kind = Literal["paragraph", "heading", "item", "row", "caption"]

_MARKUP = re.compile(
    r"""(?P<rule>[-=_*~#+|:·•. ]{3,}$)
      | (?P<heading>(?:\#{1,6}\s+|=+\s+|=++(?=.*=$)))
      | (?P<item>(?:[•◦▪▫‣●○■□►▶✓✔・]\s*
            | (?:[-*+–·]|\d\d?[.)]|[a-z]\)|\((?:\d\d?|[A-Za-z]|[ivx]+)\))\s+)
            (?:\[[ xX]\]\s+)?(?=\S))
      | (?P<row>(?=\|.*\|$))
      | (?P<caption>(?=(?:Figure|Fig\.|Table|Photo|Image)\ ?[\d.]{0,5}(?::|(?<=\d\.))\s))""",
    re.VERBOSE,
)
_BANNER = re.compile(r"(?:[A-Z]+\.? )?[\dIVX]+\. [A-Z]{2}")
_INNER_STOP = re.compile(r"[a-z'’]{4}[.!] \S|。")
_HEADING_WORDS = 16
_HEADINGS_IN_A_ROW = 3  # more short lines than this are a list
_PAGE_WIDTH = 50  # a line this long may run on after a blank one


@dataclass(slots=True)
class _Draft:
    """A block whose last line and kind may yet change."""

    start: int
    end: int
    first: Line
    last: Line
    after_blank: bool
    kind: Kind = "paragraph"
    speaker: str | None = None


def paragraphs(text: str) -> tuple[Block, ...]:
    """The text's blocks in order. Bullets, heading marks, times and ruled lines lie outside them.

    A block with a speaker opens with "<speaker>: " only if the text has just that at its start.
    """
    return tuple(find_blocks(text))


def find_blocks(text: str) -> Iterator[Block]:
    """As `paragraphs`, a stretch of the text at a time."""
    speaker = None
    for start, end in stretches(text):
        groups = list(line_groups(text, start, end))
        labels = find_labels([line for group in groups for line in group])
        drafts = _draft(groups, labels)
        if not drafts:  # nothing but ruled lines
            yield from (Block(group[0].start, group[-1].end) for group in groups)
        if len(drafts) > 1:
            _find_headings(drafts)
        for draft in drafts:
            speaker = draft.speaker or speaker if labels and draft.kind != "heading" else None
            is_direction = text[draft.start] in "([" and not draft.speaker
            yield Block(draft.start, draft.end, draft.kind, None, None if is_direction else speaker)


def _draft(groups: list[list[Line]], labels: dict[int, Label]) -> list[_Draft]:
    """Join the lines that go on from others."""
    drafts: list[_Draft] = []
    current = None  # the draft that the next line may go on from
    for group, going_on in zip(groups, wraps(groups), strict=True):
        if current and len(current.last.text) >= _PAGE_WIDTH and group[0].text[0].islower():
            going_on[0] = is_broken(current.last, group[0]) and not current.last.text.islower()
        for line, goes_on in zip(group, going_on, strict=True):
            label = labels.get(line.start)
            markup = None if label else _MARKUP.match(line.text)
            if markup and current and goes_on and _is_mid_sentence(markup, current):
                markup = None
            if markup and markup["rule"]:
                if current and line is not group[0] and _is_title(current):
                    current.kind = "heading"
                current = None
            elif current and current.start == current.end and not label:  # a name on its own line
                current.start, current.end, current.last = line.start, line.end, line
            elif current and (goes_on or _hangs(line, current, group)) and not (label or markup):
                current.end, current.last = line.end, line
            else:
                drafts.append(_open(line, label, markup, after_blank=line is group[0]))
                current = None if drafts[-1].kind in ("heading", "row") else drafts[-1]
    return [draft for draft in drafts if draft.start < draft.end]


def _open(
    line: Line, label: Label | None, markup: re.Match[str] | None, after_blank: bool
) -> _Draft:
    draft = _Draft(line.start, line.end, line, line, after_blank)
    if label:
        draft.speaker = label.speaker
        if not line.text.startswith(f"{label.speaker}: "):
            draft.start += label.size
    elif markup:
        draft.kind = markup.lastgroup  # type: ignore[assignment]
        draft.start += markup.end()
        if draft.kind == "heading":
            draft.end = line.start + len(line.text.rstrip("= "))
    elif line.text.count("\t") > 1:
        draft.kind = "row"
    return draft


def _hangs(line: Line, current: _Draft, group: list[Line]) -> bool:
    """Whether a line is indented under the item or turn that it belongs to."""
    has_marker = current.kind == "item" or current.speaker is not None
    return has_marker and line is not group[0] and line.indent > current.first.indent


def _is_mid_sentence(markup: re.Match[str], current: _Draft) -> bool:
    """Whether wrapping has merely brought a dash or a number to the start of a line."""
    return (
        markup.lastgroup in ("item", "caption")
        and current.kind != "item"
        and current.last.text[-1].isalpha()
        and markup[0][:1] in ("", "-", "–", "(", *"123456789")
        and (len(current.last.text) >= _PAGE_WIDTH or current.first is not current.last)
    )


def _find_headings(drafts: list[_Draft]) -> None:
    """A short line with no stop is a heading if prose or a list follows it."""
    cased = any(draft.last.text[0].isupper() for draft in drafts)

    def may_be_heading(draft: _Draft) -> bool:
        text = draft.last.text
        if draft.last.stopped and not (draft.after_blank and _is_numbered_banner(text)):
            return False
        is_numbered = draft.kind == "item" and draft.after_blank and text[0].isdigit()
        return (
            (draft.kind == "paragraph" or is_numbered)
            and not (draft.speaker or (cased and text[0].islower()))
            and _is_title(draft)
        )

    waiting: list[_Draft] = []
    for short, run in groupby(drafts, may_be_heading):
        if short:
            waiting = list(run)
            continue
        following = next(run)
        is_body = following.last.stopped or following.kind != "paragraph" or following.speaker
        is_list = waiting and waiting[-1].kind == following.kind == "item"
        if not is_list and (is_body or following.end - following.start > 150):
            _promote(waiting)


def _is_numbered_banner(text: str) -> bool:
    """A heading with a stop, such as "SEC. 2. FINDINGS."."""
    return text.isupper() and _BANNER.match(text) is not None


def _promote(run: list[_Draft]) -> None:
    """Make headings of short lines, unless they are a list."""
    if len(run) <= _HEADINGS_IN_A_ROW and sum(draft.kind == "item" for draft in run) <= 1:
        for draft in run:
            draft.kind = "heading"


def _is_title(draft: _Draft) -> bool:
    text = draft.last.text
    if draft.first is not draft.last or len(text) > 130 or text[-1] in ",;，-":
        return False
    most = 5 if text[-1] in ":：" else _HEADING_WORDS
    return count_words(text) <= most and not _INNER_STOP.search(text)
