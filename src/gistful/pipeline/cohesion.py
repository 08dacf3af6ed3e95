"""What an English sentence needs from the text around it, which a summary may not have."""

import re

from gistful.pipeline.prose import EXHIBIT, capitalized, decluttered

_POINTS_ELSEWHERE = re.compile(
    rf"\b{EXHIBIT}\(?(?:\d{{1,2}}(?:\.\d+)?|[IVX]+)\b(?!\(| of)|\(§ ?\d|\bin §\d|\bExample \d"
    r"|\b(?:shown|see|referred to|listed|described|given|discussed|mentioned|set forth)"
    r" (?:above|below)\b(?! (?:the|an?|\d))"
    r"|\b[Tt]he above\b(?!-)|\bparagraphs? \(\w\)|\bour diagram\b"
    r"|\bresults that follow\b|\bpaper (?:begins with|is organi[sz]ed|proceeds as)\b"
    r"|\b[Tt]he (?:first|second|third|last|left|right) (?:column|row)s? (?:shows?|gives?|lists?)"
    r"|(?:\bas follows|:)\.?$|\bthe following(?:\W*$| (?!days|weeks|months|years)\w+s\b(?!.*:))"
    r"|\b[Ll]et(?: us|['’]s) (?:now )?(?:take|turn|glance|look|talk|consider|see|start|move)\b"
    r"|^(?:I|We) (?:\w+ )?now (?:say|look|turn|consider|discuss|describe|introduce|present)\b"
    r"|^(?:Next, we|Consider|Suppose|We (?:will|shall),? (?:\w+, )?(?:suppose|see|best))\b"
    r"|\b(?:has (?:already|just) been|[Aa]s already) (?:said|remarked|stated)\b"
    r"|\b[Ii]n the (?:(?:next|last|following|previous|preceding) (?:chapter|section)|chapter on)\b"
)
_LINK = re.compile(
    r"(?:(?:However|Moreover|Further(?:more)?|Nevertheless|Nonetheless|Therefore|Thus|Hence|Also"
    r"|Instead|Additionally|In addition|In contrast|By contrast|On the other hand|Similarly"
    r"|Likewise|Consequently|As a result|Meanwhile|Finally|First(?:ly)?|Second(?:ly)?|Third(?:ly)?"
    r"|Then|Still|Again|For example|For instance|That is|In particular|Specifically|So|Well|Okay"
    r"|Yeah|Right|Alright|Yes|No|In fact|Indeed|More importantly|In other words), "
    r"|(?:But|And|Yet|As a result(?! of)|Thus|Hence|So(?! (?:far|many|much|long|that(?!'s)))) )+"
)

_BARE_PRONOUN = re.compile(
    r"(?:(?!\b(?:[Tt]he|[Aa]n?|[Oo]ur|[Mm]y|[Yy]our|and|but|says?|said)\b| [A-Z][a-z])[^,;:])*?"
    r"\b(?:it(?!['’]s| is| w| seem| comes)|them|they|he|him|she)\b"
)
_BARE_SURNAME = re.compile(r"[A-Z][a-z]+(?=(?: also)? (?:said|says|told|added)\b|, \d\d,)")
_DEFINITE = re.compile(
    r"The (?P<noun>[a-z\d-]+)(?:, [A-Z]| (?!of |for |[A-Z])(?:[a-z]+[ ,](?!of |[A-Z])){2})"
)
_PERSON = re.compile(r"(?:He|She|His|Her)\b")
_THE_TEXT = r"(?:[\w-]+ )?(?:paper|study|report|article|work|book|document|chapter|[Aa]ct|bill)\b"
_NOW = r"(?:year|month|week|weekend|morning|afternoon|evening|season|summer|winter|spring|autumn)\b"
_THING = re.compile(
    r"(?:\w+ of them|They|Their|Its|These(?! (?:results|findings|data))|Those(?! who)|Such"
    rf"|Both|Each(?= \w+s )|That|This(?! {_THE_TEXT}| {_NOW})"
    r"|It(?!(?: is| was| has been|['’]s| will be| would be) (?:\w+ ){1,3}(?:that|whether|if)\b"
    r"|(?: is| was|['’]s| (?:would|will) (?:also )?be) (?:\w+ )?"
    r"(?:\w+(?:ble|ant|ary|ult|ful|ial)|hard|easy|time|good|great|nice|better) to\b)"
    r"|The (?:former|latter|rest|others?|second|third|reason is|(?:\w+ )?ones?)"
    r"|On a similar|In the first place|\w+(?: \w+){0,2}(?=, (?:however|again|too),)"
    r"|For (?:the|an?|[A-Z]\w+)(?: (?!we |I |the |it |there )[\w-]+){1,5} (?:is|are|was|will))\b"
)
# Within the opening clause, where what it points at cannot be in the sentence itself.
_POINTED_AT = re.compile(
    r"(?:(?!\b(?:and|but|that|which)\b)[^,;:\"“]){0,90}?\b(?i:"
    rf"this(?! {_THE_TEXT}| {_NOW})|these(?! (?:results|findings|data|days))|such(?! as| that)"
    r"|(?<!e )(?<!^)here(?!,? we)|(?<=unlike )(?:them|it))\b(?P<what>(?: [\w-]+){0,3})"
)


def standing_alone(sentence: str) -> str:
    """Without an opening "However," or "But", which answers a sentence that is not there."""
    link = _LINK.match(sentence)
    return capitalized(sentence[link.end() :]) if link and sentence[link.end() :] else sentence


def points_elsewhere(sentence: str) -> bool:
    """Whether a sentence leads to a table, a list or a chapter that a summary will not have."""
    return bool(_POINTS_ELSEWHERE.search(decluttered(sentence)))


def has_bare_pronoun(sentence: str) -> bool:
    """Whether it has an "it" or a "them" before any noun, as "I will send it today" has."""
    return bool(_BARE_PRONOUN.match(sentence))


def needs_context(sentence: str) -> bool:
    """Whether it cannot stand first, as "He left", "But why" and "We like this plan" cannot."""
    return any(each.match(sentence) for each in (_LINK, _PERSON, _THING, _POINTED_AT))


def taken_as_known(sentence: str) -> str | None:
    """The noun of an opening like "The decision follows", as if the reader knew which."""
    found = _DEFINITE.match(sentence)
    return found["noun"] if found else None


def bare_surname(sentence: str) -> str | None:
    """The word that it opens with, if that might be a surname, as in "Okafor said"."""
    found = _BARE_SURNAME.match(sentence)
    return found[0] if found and not _PERSON.match(sentence) else None


def leans_on(sentence: str) -> str | None:
    """Whether a sentence opens by pointing back at a "person" or a "thing"."""
    return "person" if _PERSON.match(sentence) else "thing" if _THING.match(sentence) else None


def pointed_at(sentence: str) -> str | None:
    """The words after a "this" or "such" that points out of the sentence, if it has one."""
    found = _POINTED_AT.match(sentence)
    return found["what"] if found else None
