"""Copyright lines, licence paragraphs, and what Project Gutenberg puts round a book."""

import re

from gistful.readers.passage import Passage, total_length

_GUTENBERG_START = re.compile(r"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG|\*END\*? ?THE SMALL")
_GUTENBERG_END = re.compile(
    r"\*\*\* ?END OF TH(?:E|IS) PROJECT GUTENBERG|End of (?:[Tt]he |this )?Project Gutenberg"
)
_CREDITS = re.compile(r"Produced by|(?:This )?[Ee]-?(?:text|Book) |Transcribed (?:from|by)")
_COPYRIGHT = re.compile(
    r"(?:Copyright:? )?(?:©|ⓒ|c ?[©⃝○])|Copyright (?:\(?[Cc]\)? )?(?:19|20)\d\d\b"
    r"|\[?All [Rr]ights [Rr]eserved"
)
_LICENCE = re.compile(
    r"Permission (?:to make digital or hard copies|is hereby granted, free of charge)"
    r"|Permission is granted to (?:copy|make and distribute)|TH(?:E|IS) SOFTWARE IS PROVIDED"
    r"|The above copyright notice and this permission|Licensed under the Apache"
    r"|No part of this (?:book|publication|work) may|This is an open[ -]access article"
    r"|This (?:work|article|document|book|text) is (?:licensed|distributed) under"
)
_LONGEST_LINE = 300
_LONGEST_PARAGRAPH = 1000


def inside_gutenberg(passages: list[Passage]) -> list[Passage]:
    """What stands between Project Gutenberg's opening and closing lines, if there are any."""
    first = 0
    for index, passage in enumerate(passages):
        if passage.text[0] in "*E":
            if _GUTENBERG_END.match(passage.text):
                return passages[first:index]
            if _GUTENBERG_START.match(passage.text) and len(passage.text) < _LONGEST_LINE:
                first = index + 1
                if first < len(passages) and _CREDITS.match(passages[first].text):
                    first += 1
    return passages[first:]


def without_licences(passages: list[Passage]) -> list[Passage]:
    kept = [passage for passage in passages if not _is_legal(passage.text)]
    is_the_subject = len(kept) < len(passages) and total_length(kept) < total_length(passages) / 4
    return passages if is_the_subject else kept


def _is_legal(text: str) -> bool:
    if len(text) < _LONGEST_LINE and _COPYRIGHT.match(text):
        return True
    return len(text) < _LONGEST_PARAGRAPH and bool(_LICENCE.match(text))
