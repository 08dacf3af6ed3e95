"""Lists of contents, references and links, and indexes.

A heading alone removes nothing. What follows must look the part too, so that a chapter called
"References" or a box's "Contents" stays. Each `_end_of_` function is given the position after
such a heading, and returns the position where the body goes on.
"""

import re
from collections.abc import Callable
from itertools import pairwise

from gistful.readers.furniture.labels import Label, label_of
from gistful.readers.passage import Passage, ends_sentence, total_length

_PAGE_NUMBER = re.compile(r"(?:\d|[\s.;]\b[ivxlc]{1,6})\.?$")
_LEADER = re.compile(r"(?:[.·…_] ?){4}[\s;]*(?:\w+[-–])?(\d{1,4}|[ivxlc]{1,6})$")
_FIRST_CHAPTER = re.compile(r"\w+ [1iI]")
_DATED = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?\b|\bdoi\b|\bISBN\b|\b[Ii]bid\b")
_ADDRESS = re.compile(r"https?://|www\.")
_KEYED = re.compile(r"\[[\w+ -]{1,20}\] |(?:\d+\. )?[\^↑] ")
_PUNCTUATION = re.compile(r"[.,:;(，．]")
_PROSE = 150  # characters
_LONGEST_GAP = 12  # passages between two entries of a list

_Test = Callable[[Passage], bool]


def without_lists(passages: list[Passage]) -> list[Passage]:
    kept = []
    resume = 0
    for index, passage in enumerate(passages):
        if index < resume:
            continue
        if label := label_of(passage.text):
            resume = _END_OF[label](passages, index + 1)
            is_bare = resume == len(passages) or passages[resume].kind == "heading"
            # A reader may have taken the entries out already, knowing them by their markup.
            if resume > index + 1 or (is_bare and label in ("references", "links")):
                continue
        kept.append(passage)
    return kept


def without_dotted_lines(passages: list[Passage]) -> list[Passage]:
    """Drop contents that have no heading. Their numbers rise, where a price list's do not."""
    pages = {index: page for index, each in enumerate(passages) if (page := dotted_page(each.text))}
    numbers = [int(page) for page in pages.values() if page.isdigit()]
    falls = sum(after < before for before, after in pairwise(numbers))
    if len(pages) < 3 or falls > len(numbers) / 5:
        return passages
    return [passage for index, passage in enumerate(passages) if index not in pages]


def dotted_page(text: str) -> str | None:
    """The page number, if a line ends in a row of dots and then one."""
    leader = _LEADER.search(text[-30:]) if text[-1] in "0123456789ivxlc" else None
    return leader[1] if leader else None


def _is_prose(passage: Passage) -> bool:
    return len(passage.text) > _PROSE and ends_sentence(passage.text)


def _end_of_entries(passages: list[Passage], start: int, is_entry: _Test, is_body: _Test) -> int:
    """After the last entry, allowing for a few scraps between entries."""
    end, entries = start, 0
    for index in range(start, len(passages)):
        if is_entry(passages[index]):
            end, entries = index + 1, entries + 1
        elif is_body(passages[index]) or index - end >= _LONGEST_GAP:
            break
    return end if entries * 3 >= end - start else start


def _end_of_index(passages: list[Passage], start: int) -> int:
    def is_wordy(passage: Passage) -> bool:
        text = passage.text
        return len(text) > _PROSE and len(re.findall(r"\d+", text)) * 80 < len(text)

    def is_entry(passage: Passage) -> bool:
        return bool(_PAGE_NUMBER.search(passage.text[-10:])) and not is_wordy(passage)

    end = _end_of_entries(
        passages, start, is_entry, lambda each: _is_prose(each) and is_wordy(each)
    )
    # One passage may hold many entries, where they are set on lines of their own.
    return end if end - start >= 5 or total_length(passages[start:end]) > 5 * _PROSE else start


def _end_of_contents(passages: list[Passage], start: int) -> int:
    def is_entry(passage: Passage) -> bool:
        return bool(_PAGE_NUMBER.search(passage.text[-10:])) and passage.text[-1] != "."

    def is_body(passage: Passage) -> bool:
        return ends_sentence(passage.text) and len(passage.text) > _PROSE / 2

    end = _end_of_entries(passages, start, is_entry, is_body)
    # The heading that opens the body may end in a number too: "Chapter 1".
    while (
        end > start
        and _FIRST_CHAPTER.fullmatch(passages[end - 1].text)
        and passages[end - 1].kind == "heading"
    ):
        end -= 1
    if end - start > 1 or (end > start and passages[start].text.count("\n") > 1):
        return end
    return _end_of_unnumbered_contents(passages, start)


def _end_of_unnumbered_contents(passages: list[Passage], start: int) -> int:
    """Contents without page numbers end where their first entry soon comes again."""
    entries = passages[start : start + 500]
    first = _letters(entries[0].text) if entries else ""
    step = len(passages) // 500 + 1  # a sample will do to tell a twentieth of the document
    allowance = max(total_length(passages[::step]) * step / 20, 400)
    for index, (entry, following) in enumerate(pairwise(entries), start + 1):
        allowance -= len(entry.text)
        if allowance < 0 or label_of(following.text) == "contents":
            break
        again = _letters(following.text[:_PROSE])
        if len(again) > 3 and first.startswith(again):
            return index
    return start


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).lstrip("0123456789").lower()


def _end_of_references(passages: list[Passage], start: int) -> int:
    def is_body(passage: Passage) -> bool:
        return passage.kind == "heading" or (_is_prose(passage) and _lower_case(passage.text) > 0.7)

    end = _end_of_entries(passages, start, _is_reference, is_body)
    # The last entry may run on in a scrap of its own.
    while start < end < len(passages) and passages[end].text[0].islower():
        if is_body(passages[end]):
            break
        end += 1
    return end


def _is_reference(passage: Passage) -> bool:
    """References are mostly names, numbers and punctuation, with a year or an address."""
    text = passage.text
    if _KEYED.match(text):
        return True
    if passage.kind == "heading" or _lower_case(text) >= (0.8 if len(text) < 2 * _PROSE else 0.7):
        return False
    is_punctuated = len(_PUNCTUATION.findall(text)) >= max(3, 0.16 * text.count(" "))
    return bool(_ADDRESS.search(text) or (is_punctuated and _DATED.search(text)))


def _lower_case(text: str) -> float:
    """The share of words that do not start with a capital, a digit or a sign."""
    words = text.split()
    plain = [word for word in words if word[0].isalpha() and "/" not in word]
    return sum(not word[0].isupper() for word in plain) / len(words)


def _end_of_links(passages: list[Passage], start: int) -> int:
    for index in range(start, len(passages)):
        if passages[index].kind not in ("item", "row") or _is_prose(passages[index]):
            return index
    return len(passages)


def _end_of_licence(passages: list[Passage], start: int) -> int:
    """A licence is furniture as an appendix, but not where it is the document."""
    if start * 2 < len(passages):
        return start
    return _end_of_entries(passages, start, lambda each: "License" in each.text, lambda _: False)


_END_OF: dict[Label, Callable[[list[Passage], int], int]] = {
    "contents": _end_of_contents,
    "index": _end_of_index,
    "references": _end_of_references,
    "links": _end_of_links,
    "licence": _end_of_licence,
}
