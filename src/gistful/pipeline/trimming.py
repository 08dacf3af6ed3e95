"""Cutting a sentence down to a title, by deleting what a headline can do without."""

import re
from collections.abc import Iterator

from gistful.pipeline.prose import capitalized
from gistful.text import count_words

_FEWEST_WORDS = 5
_DAY = r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
_FINAL_STOP = re.compile(r"(?<!\.\w)[.。।]$")
_PARENTHESIS = re.compile(r" \([^()]*\)")

# In English, least missed first.
_ARTICLE = re.compile(r"^(?:The|An?) (?!few|lot|number)")
_WHEN = re.compile(
    rf"(?: on| late| early|(?<=ed)|(?<=said)|(?<=told)) {_DAY}"
    r"(?: (?:morning|afternoon|evening|night))?(?= [a-z]|,|$)(?! (?:and|or|to|through) \w+day)"
)
_SOURCE = re.compile(
    r"(?<![\"”]), (?:according to [^,]+"
    r"|(?:[^\s,]+ ){1,9}(?:said|says?|announced|reported|confirmed))$"
)
_INSERTION = re.compile(
    r", (?:\d{1,3}|(?:who|whose|which|an?|the) [^,]+),(?= )| (--|[—–]) [^—–]+? \1(?= )"
)
_INTRODUCTION = re.compile(
    r"^(?:In|After|With|Despite|As|Amid|Following|At|On|\w{3,}ing) [^,]+, (?=\S+ \S+ \S+ \S+ \S+)"
)
_AFTERTHOUGHT = re.compile(
    r",? (?:after|amid|because|following|while|despite|during) |; | (?:--|[—–]) "
    r"|, (?:which|where|who|as|but|and|with|an?|the|\w{3,}ing) (?!.*,)"
)


def versions(sentence: str, language: str) -> list[str]:
    """A sentence without its full stop, and then ever shorter."""
    found = [_FINAL_STOP.sub("", sentence) or sentence]
    found.append(_PARENTHESIS.sub("", found[0]))
    if language == "en":
        found += _english(found[-1])
    return list(dict.fromkeys(found))


def _english(text: str) -> Iterator[str]:
    for cut in (_ARTICLE, _WHEN, _SOURCE, _INSERTION, _INTRODUCTION, _ARTICLE):
        if count_words(shorter := cut.sub("", text)) >= _FEWEST_WORDS:
            yield (text := capitalized(shorter) if shorter != text else text)
    for found in reversed(list(_AFTERTHOUGHT.finditer(text))):
        main = text[: found.start()]
        if count_words(main) > _FEWEST_WORDS and not sum(map(main.count, '"“”')) % 2:
            yield main
