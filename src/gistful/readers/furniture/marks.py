"""Citation marks and footnote calls inside sentences."""

import re
from collections.abc import Sequence

from gistful.readers.passage import Passage

_NUMBERS = r"[1-9]\d{0,2}(?: ?[,;–-] ?[1-9]\d{0,2})*"
_REMARKS = (
    r"(?:note|nb|Anm\.|注) ?\d+|edit|update|[a-z ]{4,20} needed|(?:who|when|which|by whom|why)\?"
    r"|(?:Bearbeiten|modifier|editar|modifica|править)(?: ?\|[^\]]{1,30})?|编辑|編集"
)
_BRACKETED = re.compile(rf"\[(?:{_NUMBERS}|{_REMARKS})\](?:(?:, ?|[–-]| )?\[(?:{_NUMBERS})\])*")
_ARRAY_INDEX = re.compile(r"\[[0ijn]\]")
# After these words a mark is part of the sentence: "as shown in [3]".
_NEEDS_OBJECT = re.compile(
    r"(?:^|[=∈(]|\b(?:in|of|by|see|from|to|with|and|as|is|are|like|unlike|following|refs?\.?"
    r"|references?|e\.g\.,?|range|interval|list|array|shape)) ?$",
    re.IGNORECASE,
)
_CALL = re.compile(rf"[\[(]?(?:{_NUMBERS}|[*∗†‡§¶]+)[\])]?,?|\[\w{{1,2}}\]|{_BRACKETED.pattern}")
_BASE = re.compile(r"(?:\d|(?<![^\W\d])(?:[^\W\d]|[kcmµdn]m|ft|mi|yd|mc|sin|cos|log))$")
_EXPONENT = re.compile(r"[-−+]?\d+")
_RAISED = str.maketrans("0123456789-−+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺")
_YEAR = re.compile(r"\b(?:19|20)\d\d$")


def superscript(before: str, raised: str) -> str:
    """How raised text reads after `before`: a power stays raised, and a note's call goes."""
    mark, before = raised.strip(), before[-6:]
    if _EXPONENT.fullmatch(mark) and _BASE.search(before) and not _YEAR.search(before):
        return raised.translate(_RAISED)
    if before.strip() and _CALL.fullmatch(mark):
        return " " if raised.endswith(" ") else ""
    return raised


def remove_citation_marks(passages: Sequence[Passage]) -> None:
    """Take out marks such as [12] and [citation needed]."""
    bracketed = [passage for passage in passages if "[" in passage.text]
    about_code = any(_ARRAY_INDEX.search(passage.text) for passage in bracketed)
    for passage in bracketed:
        spans = [
            span
            for mark in _BRACKETED.finditer(passage.text)
            if (span := _span_to_cut(mark, about_code))
        ]
        if spans:
            _cut(passage, spans)


def is_only_marks(text: str) -> bool:
    return text[0] == "[" and bool(_BRACKETED.fullmatch(text))


def _span_to_cut(mark: re.Match[str], about_code: bool) -> tuple[int, int] | None:
    start, end = mark.span()
    before = mark.string[max(0, start - 14) : start]
    if not before.strip():
        return None
    spaced = before[-1].isspace()
    if mark[0][1].isdigit():
        indexes = about_code and (before[-1].isalnum() or before[-1] in "_])")
        if indexes or (spaced and _NEEDS_OBJECT.search(before)):
            return None
    return start - (spaced and not mark.string[end : end + 1].isalnum()), end


def _cut(passage: Passage, spans: list[tuple[int, int]]) -> None:
    starts = [0, *(end for _, end in spans)]
    ends = [*(start for start, _ in spans), len(passage.text)]
    passage.text = "".join(passage.text[start:end] for start, end in zip(starts, ends, strict=True))
    passage.places = [
        (offset - sum(min(end, offset) - start for start, end in spans if start < offset), place)
        for offset, place in passage.places
    ]
