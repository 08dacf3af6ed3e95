"""Small repairs to English, before the model reads it and after it has written."""

import html
import re

from gistful.text.words import encodable

_YEAR = r"(?:1[89]|20)\d\d[a-z]?"
_EXHIBIT = r"(?:fig(?:ure)?s?|tables?|sections?|chapters?|appendix|eq(?:uation)?s?|pp?)\b\.? ?"
_ASIDE = re.compile(
    r" ?(?:"
    rf"\((?:[^()]{{0,80}}?[A-Z][^()]{{0,60}}?(?:[a-z.],? {_YEAR}))(?<!\bin \d{{4}}) ?\)"  # (Lee, 2004)
    rf"|(?<=[a-z.] )\( ?{_YEAR} ?\)"  # Lee (2004)
    rf"|\( ?(?i:(?:see |cf\.? )?(?:also )?{_EXHIBIT})[A-Z]?\d*(?![a-z]{{2}})[^()]{{0,20}}\)"
    r"|\[ ?\d{1,3}(?: ?[,;–-] ?\d{1,3})* ?\]|<cit>|@xcite"
    r"|\{[a-z]+\}"  # {vocalsound}
    r")"
)
_DATED = re.compile(
    r"\b(?:January|February|March|April|May|June|July|August|September|October|November|December"
    r"|born|died|since|until|from|to|of)\b"
)
_DATELINE = re.compile(r"^(?:[A-Z][\w.,' -]{0,40})?\((?:[A-Z]{2,4}|Reuters)\) ?(?:--|[—–-])? ?(?=\W?[A-Z])")
_HESITATION = re.compile(r"(?:, ?)?\b(?:[Uu]h+|[Uu]m+|[Ee]rm|[Hh]mm+|[Mm]m-hmm)\b(?!-) ?,?")
_POINTS_ELSEWHERE = re.compile(
    r"\b(?i:fig(?:ure)?s?|tables?|sections?|appendix|eq(?:uation)?s?)\.? \(?\d{1,2}(?:\.\d+)?\b(?!\(| of)"
    r"|\b(?:shown|see|listed|described|given) (?:above|below)\b|\bas follows[.:]?$|:$|\b(?:as|by|is|are|where)\.?$"
)
_SPACE_BEFORE = re.compile(r" (?=[,.;:!?%)](?:\s|$|[\"')])|(?:n't|'s|'re|'ve|'ll|'d|'m)\b)|(?<=\() ")
_LINK = re.compile(
    r"(?:However|Moreover|Furthermore|Nevertheless|Nonetheless|Therefore|Thus|Hence|Also|Instead"
    r"|Additionally|In addition|In contrast|By contrast|On the other hand|Similarly|Likewise"
    r"|Consequently|As a result|Meanwhile|Finally|First|Firstly|Second|Secondly|Third|Thirdly|Then"
    r"|Still|Again|For example|For instance|That is|In particular|Specifically|So|Well|Okay|Yeah), "
    r"|(?:But|And|Yet|So(?! (?:far|many|much|long|that))|Thus|Hence) "
)
_WITHOUT_STOP = re.compile(r"([A-Za-z\d%]|[A-Za-z\d]\))([\"”]?)$")
_FRAGMENT = re.compile(r"(?:(?:\w+ ){1,2}of (?:which|whom)|Which|Including|Such as)\b[^?]*$")
_DEFINITE = re.compile(r"The [a-z\d-]+ (?!of |for |[A-Z])(?:[a-z]+[ ,](?!of |[A-Z])){2}")
_PERSON = re.compile(r"(?:He|She|His|Her)\b")
_THING = re.compile(
    r"(?:They|Their|Its|These(?! (?:results|findings|data))|Those(?! who)|Such|Both|That"
    r"|This(?! (?:\w+ )?(?:paper|study|report|article|work|book|document|year|month|week)\b)"
    r"|It(?!(?: is| was| has been|['’]s| will be) (?:\w+ ){1,3}(?:that|whether|if)\b"
    r"|(?: is| was|['’]s) (?:\w+ )?(?:\w+(?:ible|ant|ary|ult|ful|ial)|hard|easy|time) to\b)"
    r"|The (?:former|latter|rest|others?))\b"
)


def for_model(sentence: str) -> str:
    """A source sentence without what a summary should not copy: citations, datelines, "um"."""
    text = html.unescape(encodable(sentence)) if ";" in sentence else encodable(sentence)
    text = _ASIDE.sub(lambda aside: aside[0] if _DATED.search(aside[0]) else "", text)
    text = _HESITATION.sub("", _DATELINE.sub("", text))
    return _SPACE_BEFORE.sub("", " ".join(text.split())).lstrip(",. ") or encodable(sentence)


def points_elsewhere(sentence: str) -> bool:
    """Whether a sentence needs a table, a figure or a list that a summary will not have."""
    return bool(_POINTS_ELSEWHERE.search(sentence) and _POINTS_ELSEWHERE.search(for_model(sentence)))


def tidy(sentence: str) -> str:
    """A sentence as it is shown: a capital, a stop, and no quotation mark without its mate."""
    text = for_model(sentence)
    if text.count('"') == 1 or text.count("“") + text.count("”") == 1:
        is_opening = re.search(r'(?:^|[,:] )["“]\w', text)
        closer = '"' if '"' in text else "”"
        text = _with_stop(text) + closer if is_opening else re.sub('["“”]', "", text)
    return _capitalized(_with_stop(text))


def standing_alone(sentence: str) -> str:
    """Without an opening "However," or "But", which answers a sentence that is not there."""
    link = _LINK.match(sentence)
    return _capitalized(sentence[link.end() :]) if link and sentence[link.end() :] else sentence


def is_fragment(sentence: str) -> bool:
    """Whether it is a clause that has lost its sentence: "The worst of which hit in May"."""
    return bool(_FRAGMENT.match(sentence))


def needs_introduction(sentence: str) -> bool:
    """Whether it opens as "The decision follows" does, as if the reader knew which."""
    return bool(_DEFINITE.match(sentence))


def leans_on(sentence: str) -> str | None:
    """Whether a sentence opens by pointing back at a "person" or a "thing"."""
    return "person" if _PERSON.match(sentence) else "thing" if _THING.match(sentence) else None


def _with_stop(text: str) -> str:
    text = text.rstrip(" ,;:")
    return _WITHOUT_STOP.sub(r"\1.\2", text)


def _capitalized(text: str) -> str:
    first = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if first.islower() else text  # not "iPhone"
