"""Furniture that any format can have: contents, references, indexes and licence text.

A heading alone removes nothing. What follows must look the part too, so that a chapter called
"References" or a box's "Contents" stays.
"""

import re
from collections.abc import Callable, Iterable
from itertools import pairwise

from gistful.readers.marks import remove_citation_marks
from gistful.readers.passage import Passage, ends_sentence

_CONTENTS = (
    "contents, table of contents, brief contents, list of figures, list of tables, illustrations, "
    "list of illustrations, inhalt, inhaltsverzeichnis, abbildungsverzeichnis, table des matières, "
    "sommaire, índice, contenido, contenidos, tabla de contenido, indice, sommario, sumário, "
    "inhoud, inhoudsopgave, innehåll, spis treści, содержание, оглавление, зміст, 目录, 目錄, 目次, "
    "목차, المحتويات, विषय सूची"
)
_INDEXES = (
    "index, general index, subject index, author index, concept index, function index, "
    "alphabetical index, function and data index, register, sachregister, stichwortverzeichnis, "
    "указатель, 索引"
)
_REFERENCES = (
    "references, reference, bibliography, select bibliography, selected bibliography, works cited, "
    "literature, literature cited, reference list, references cited, references and notes, "
    "notes and references, normative references, informative references, sources, citations, "
    "further reading, literatur, literaturverzeichnis, quellen, einzelnachweise, références, "
    "bibliographie, notes et références, referencias, bibliografía, referências, bibliografia, "
    "referenties, literatuur, przypisy, литература, список литературы, источники, примечания, "
    "参考文献, 參考文獻, 参考资料, 參考資料, 脚注, 出典, 참고 문헌, 각주, المراجع, مراجع, सन्दर्भ, संदर्भ"
)
_LINKS = (
    "see also, external links, related articles, related posts, related stories, weblinks, "
    "siehe auch, voir aussi, liens externes, articles connexes, véase también, enlaces externos, "
    "см. также, ссылки, 外部链接, 参见, 関連項目, 外部リンク"
)
_LABEL = re.compile(r"[\W\d_]*(?:[IVX]+\.|[A-Z]\.?(?= ))?\W*(.*?)[\W_]*", re.DOTALL)
_LONGEST_LABEL = 40

_PAGE = r"(?:\d{1,4}|[ivxlc]{1,6})"
_PAGE_NUMBER = re.compile(r"(?:\d|[\s.;]\b[ivxlc]{1,6})\.?$")
_LEADER = re.compile(rf"(?:[.·…_] ?){{4}}[\s;]*(?:\w+[-–])?({_PAGE})$")
_CITED = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?\b|https?://|www\.|\bdoi\b|\bISBN\b|\b[Ii]bid\b")
_NUMBERED = re.compile(r"\[[\w+ -]{1,20}\] |[\^↑] ")
_PROSE = 150  # characters
_LONGEST_GAP = 12  # passages between two entries of a list

_GUTENBERG_START = re.compile(
    r"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]*\*+|\*END\*? ?THE SMALL PRINT.*END\*"
)
_GUTENBERG_END = re.compile(
    r"\*\*\* ?END OF TH(?:E|IS) PROJECT GUTENBERG|End of (?:[Tt]he |this )?Project Gutenberg"
)
_CREDITS = re.compile(
    r"Produced by|E-?text prepared by|Transcribed (?:from|by)|This e(?:text|Book)"
)
_LICENCE = re.compile(
    r"Permission (?:to make digital or hard copies|is hereby granted, free of charge"
    r"|is granted to (?:copy|make and distribute))|THE SOFTWARE IS PROVIDED|Licensed under the Apache"
    r"|The above copyright notice and this permission|No part of this (?:book|publication|work) may"
    r"|This (?:work|article|document|book|text) is (?:licensed|distributed) under"
    r"|This is an open[ -]access article|All [Rr]ights [Rr]eserved|\[All rights reserved"
    r"|(?:Copyright:? )?(?:©|ⓒ|c ?[©⃝○])|Copyright (?:\([Cc]\) )?(?:19|20)\d\d\b|\([Cc]\) (?:19|20)\d\d\b"
)
_LONGEST_LICENCE = 900
_PLAIN_WORD = re.compile(r"[\"“(]?[^\W_]+(?:['’-]\w+)?[,.;:!?\"”)]*")


def without_furniture(passages: list[Passage]) -> list[Passage]:
    """The passages that are body text, less their citation marks: all, if none would be left."""
    remove_citation_marks(passages)
    body = _without_licences(_without_leaders(_without_lists(_inside_gutenberg(passages))))
    return body if any(passage.kind != "heading" for passage in body) else passages


def has_leader(text: str) -> bool:
    """Whether a line ends as in a list of contents: a row of dots, then a page number."""
    return bool(_leader(text))


def _leader(text: str) -> re.Match[str] | None:
    return _LEADER.search(text[-30:]) if text[-1] in "0123456789ivxlc" else None


def is_code(text: str) -> bool:
    """Whether text in a fixed-width font is code, and not a letter or a poem set as typed."""
    words = text.split(maxsplit=500)[:500]
    return len(words) < 20 or sum(bool(_PLAIN_WORD.fullmatch(w)) for w in words) < 0.8 * len(words)


def _inside_gutenberg(passages: list[Passage]) -> list[Passage]:
    """What stands between Project Gutenberg's opening and closing lines."""
    first = 0
    for index, passage in enumerate(passages):
        if passage.text[0] in "*E":
            if _GUTENBERG_END.match(passage.text):
                return passages[first:index]
            if _GUTENBERG_START.fullmatch(passage.text):
                first = index + 1
                first += first < len(passages) and bool(_CREDITS.match(passages[first].text))
    return passages[first:]


def _without_licences(passages: list[Passage]) -> list[Passage]:
    kept = [
        passage
        for passage in passages
        if len(passage.text) > _LONGEST_LICENCE or not _LICENCE.match(passage.text)
    ]
    is_the_subject = len(kept) < len(passages) and _size(kept) < _size(passages) / 4
    return passages if is_the_subject else kept


def _without_leaders(passages: list[Passage]) -> list[Passage]:
    """Drop dotted contents lines. Their numbers rise, where those of a price list do not."""
    pages = {
        index: leader[1]
        for index, passage in enumerate(passages)
        if (leader := _leader(passage.text))
    }
    numbers = [int(page) for page in pages.values() if page.isdigit()]
    falls = sum(after < before for before, after in pairwise(numbers))
    if len(pages) < 3 or falls > len(numbers) / 5:
        return passages
    return [passage for index, passage in enumerate(passages) if index not in pages]


def _without_lists(passages: list[Passage]) -> list[Passage]:
    kept = []
    resume = 0
    for index, passage in enumerate(passages):
        if index < resume:
            continue
        if len(passage.text) <= _LONGEST_LABEL and (find_end := _LISTS.get(_label(passage.text))):
            resume = find_end(passages, index + 1)
            is_empty = resume == len(passages) or passages[resume].kind == "heading"
            if resume > index + 1 or is_empty:
                continue
        kept.append(passage)
    return kept


def _label(text: str) -> str:
    match = _LABEL.fullmatch(text)
    return match[1].lower() if match else text


def _size(passages: Iterable[Passage]) -> int:
    return sum(len(passage.text) for passage in passages)


def _is_prose(passage: Passage) -> bool:
    return len(passage.text) > _PROSE and ends_sentence(passage.text)


def _end_of_entries(
    passages: list[Passage],
    start: int,
    is_entry: Callable[[Passage], bool],
    is_body: Callable[[Passage], bool],
) -> int:
    """Where a list ends: after its last entry, allowing for a few scraps between entries."""
    end, entries = start, 0
    for index in range(start, len(passages)):
        if is_entry(passages[index]):
            end, entries = index + 1, entries + 1
        elif is_body(passages[index]) or index - end >= _LONGEST_GAP:
            break
    return end if entries * 3 >= end - start else start


def _has_page_number(passage: Passage) -> bool:
    return bool(_PAGE_NUMBER.search(passage.text[-10:]))


def _end_of_index(passages: list[Passage], start: int) -> int:
    def is_entry(passage: Passage) -> bool:
        return _has_page_number(passage) and not _is_wordy(passage.text)

    def is_body(passage: Passage) -> bool:
        return _is_prose(passage) and _is_wordy(passage.text)

    end = _end_of_entries(passages, start, is_entry, is_body)
    return end if end - start >= 5 else start


def _is_wordy(text: str) -> bool:
    """Whether a long text has too few numbers to be an entry of an index."""
    return len(text) > _PROSE and len(re.findall(r"\d+", text)) * 80 < len(text)


def _end_of_contents(passages: list[Passage], start: int) -> int:
    def is_entry(passage: Passage) -> bool:
        return _has_page_number(passage) and not ends_sentence(passage.text[-2:].lstrip("."))

    def is_body(passage: Passage) -> bool:
        return ends_sentence(passage.text) and len(passage.text) > _PROSE / 2

    end = _end_of_entries(passages, start, is_entry, is_body)
    if end - start < 2:
        return _end_of_unnumbered_contents(passages, start)
    # The heading that opens the body may end in a number too: "Chapter 1".
    while passages[end - 1].kind == "heading" and re.fullmatch(
        r"\w+ [1iI]", passages[end - 1].text
    ):
        end -= 1
    return end


def _end_of_unnumbered_contents(passages: list[Passage], start: int) -> int:
    """Contents without page numbers end where their first entry comes again, as a heading."""
    if start == len(passages):
        return start
    first = _letters(passages[start].text)
    allowance = _size(passages) / 20
    for index in range(start + 1, min(start + 500, len(passages))):
        passage = passages[index]
        again = _letters(passage.text[:200])
        if len(again) > 3 and first.startswith(again):
            return index
        if _is_prose(passage):
            allowance -= len(passage.text)
            if allowance < 0:
                break
    return start


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).lower()


def _end_of_references(passages: list[Passage], start: int) -> int:
    def is_body(passage: Passage) -> bool:
        if passage.kind == "heading":
            return True
        return _is_prose(passage) and _share_of_lower_case(passage.text) > 0.7

    end = _end_of_entries(passages, start, _is_reference, is_body)
    # The last entry may run on in a scrap of its own.
    while start < end < len(passages) and _is_tail(passages[end]):
        end += 1
    return end


def _is_reference(passage: Passage) -> bool:
    text = passage.text
    if _NUMBERED.match(text):
        return True
    if passage.kind == "heading" or not _CITED.search(text):
        return False
    return _share_of_lower_case(text) < (0.8 if len(text) < 2 * _PROSE else 0.7)


def _is_tail(passage: Passage) -> bool:
    return passage.kind != "heading" and len(passage.text) < _PROSE and passage.text[0].islower()


def _share_of_lower_case(text: str) -> float:
    """High in prose and low in references, which are mostly names and numbers."""
    words = text.split()
    return sum(
        word[0].isalpha() and not word[0].isupper() and "/" not in word for word in words
    ) / len(words)


def _end_of_links(passages: list[Passage], start: int) -> int:
    end = start
    while end < len(passages) and passages[end].kind == "item" and not _is_prose(passages[end]):
        end += 1
    return end


_LISTS = {
    label: find_end
    for labels, find_end in (
        (_CONTENTS, _end_of_contents),
        (_INDEXES, _end_of_index),
        (_REFERENCES, _end_of_references),
        (_LINKS, _end_of_links),
    )
    for label in labels.split(", ")
}
