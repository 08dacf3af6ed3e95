"""Small repairs to English, before the model reads it and after it has written."""

import html
import re

from gistful.text.words import encodable

_YEAR = r"(?:1[89]|20)\d\d[a-z]?"
_NAME = r"(?:(?:van|von|de|der) )*[A-Z][\w'’-]+"
_CITATION = rf"{_NAME}(?:,? (?:and |& )?{_NAME}){{0,3}}(?: et al ?\.? ?,?| ?,) {_YEAR}"
_EXHIBIT = r"(?i:fig(?:ure)?s?|tables?|plates?|sections?|appendix|eq(?:uation)?s?)\.? "
_ASIDE = re.compile(
    r" ?(?:"
    rf"\( ?(?:(?:see|e\.g\.|cf\.),? )?{_CITATION}(?:[;,] [^()]{{1,200}})? ?\)"
    rf"|(?<=et al\. )\( ?{_YEAR} ?\)"
    rf"|\( ?(?i:see |cf\.? )?(?:also )?{_EXHIBIT}[A-Z\d][^()]{{0,20}}\)"
    r"|(?<![\w\]])\[ ?\d{1,3}(?: ?[,;–-] ?\d{1,3})* ?\](?= ?[.,;]|$)"
    r"|<cit>|@xcite|\{(?:vocalsound|disfmarker|gap|pause|comment|nonvocalsound)\}"
    r")"
)
_DATELINE = re.compile(
    r"^(?:[A-Z][\w.,'-]*,? ){0,4}(?:[A-Z]\w+)?\((?:CNN|AP|AFP|UPI|Reuters)\) ?(?:--|[—–-])? ?"
)
_HESITATION = re.compile(
    r"(?:, ?)?\b(?:[Uu]h+|[Uu]m+|[Ee]rm|[Hh]mm+|[Mm]m-hmm)\b(?!-) ?,?"
    r"|(?:, ?|^)(?i:like|you know|I mean|I would say|I guess|sort of|kind of|basically) ?,"
)
_STUTTER = re.compile(r"\b((?:I|[a-z']{1,5})(?: [a-z']{1,5})?)(?: ?[,…] \1\b)+(?= \w)")
_DOUBLED = re.compile(r"\b(I|an?|and|the|these|to|of|on|with|for|we|it|you)(?: \1\b)+(?= \w)")
_TRAILING_OFF = re.compile(r"(?<=\w)(?:…|\.\.\.)(?= \w)")
_SPACE_BEFORE = re.compile(
    r" (?=[,.;:!?%)](?:\s|$|[\"')])|(?:n't|'s|'re|'ve|'ll|'d|'m)\b)|(?<=\() "
)
_SMALL_I = re.compile(r"(?<= )i(?='[a-z]| (?:only|just|am|was|have|want|think|will|do|can)\b)")
_WITHOUT_STOP = re.compile(r"([A-Za-z\d%]\)?)([\"”]?)$")

_POINTS_ELSEWHERE = re.compile(
    rf"\b{_EXHIBIT}\(?(?:\d{{1,2}}(?:\.\d+)?|[IVX]+)\b(?!\(| of)"
    r"|\b(?:shown|see|listed|described|given) (?:above|below)\b"
    r"|(?:\bas follows|:|\b(?:as|by|where|the|an|and|AND|or|but))\.?$"
    r"|\b[Ll]et(?: us|['’]s) (?:now )?(?:take|turn|glance|look|talk|consider|see|start|move)\b"
    r"|^(?:I|We) (?:\w+ )?now (?:say|turn|consider|discuss|describe|introduce|proceed)\b"
    r"|\b[Ii]n the (?:next|last|following|previous|preceding) (?:chapter|section)\b"
)
_LINK = re.compile(
    r"(?:(?:However|Moreover|Further(?:more)?|Nevertheless|Nonetheless|Therefore|Thus|Hence|Also"
    r"|Instead|Additionally|In addition|In contrast|By contrast|On the other hand|Similarly"
    r"|Likewise|Consequently|As a result|Meanwhile|Finally|First(?:ly)?|Second(?:ly)?|Third(?:ly)?"
    r"|Then|Still|Again|For example|For instance|That is|In particular|Specifically|So|Well|Okay"
    r"|Yeah|Right|Alright), |(?:But|And|Yet|Thus|Hence|So(?! (?:far|many|much|long|that))) )+"
)
_FRAGMENT = re.compile(r"(?:(?:\w+ ){1,2}of (?:which|whom)|Which|Including|Such as)\b[^?]*$")
_DEFINITE = re.compile(r"The [a-z\d-]+ (?!of |for |[A-Z])(?:[a-z]+[ ,](?!of |[A-Z])){2}")
_PERSON = re.compile(r"(?:He|She|His|Her)\b")
_THING = re.compile(
    r"(?:They|Their|Its|These(?! (?:results|findings|data))|Those(?! who)|Such|Both|Each(?= \w+s )"
    r"|That|This(?! (?:\w+ )?(?:paper|study|report|article|work|book|document|year|month|week)\b)"
    r"|It(?!(?: is| was| has been|['’]s| will be) (?:\w+ ){1,3}(?:that|whether|if)\b"
    r"|(?: is| was|['’]s) (?:\w+ )?(?:\w+(?:ible|ant|ary|ult|ful|ial)|hard|easy|time) to\b)"
    r"|The (?:former|latter|rest|others?|second|third))\b"
)


def for_model(sentence: str) -> str:
    """A source sentence as it should be copied: with a capital and a stop, and no clutter."""
    text = decluttered(sentence).rstrip(" ,;")
    if text.isupper() and text.count(" ") > 3:  # a model would mix capitals and small letters
        text = text.lower()
    return _capitalized(_WITHOUT_STOP.sub(r"\1.\2", _SMALL_I.sub("I", text)))


def decluttered(sentence: str) -> str:
    """Without citations, a dateline, or the "um" and "the, the" of speech."""
    text = encodable(sentence)
    if ";" in text:
        text = html.unescape(text)
    text = _HESITATION.sub("", _DATELINE.sub("", _ASIDE.sub("", text)))
    text = _STUTTER.sub(r"\1", " ".join(_TRAILING_OFF.sub("", text).split()))
    text = _DOUBLED.sub(r"\1", text)
    return _SPACE_BEFORE.sub("", text).lstrip(", ") or encodable(sentence)


def tidy(sentence: str) -> str:
    """A sentence as it is shown: as for the model, and no quotation mark without its mate."""
    text = for_model(sentence.removeprefix("And "))
    if sum(map(text.count, '"“”')) != 1:
        return text
    if opening := re.search(r'(?:^|[,:] )(["“])\w', text):
        return text + ('"' if opening[1] == '"' else "”")
    return re.sub('["“”]', "", text)


def standing_alone(sentence: str) -> str:
    """Without an opening "However," or "But", which answers a sentence that is not there."""
    link = _LINK.match(sentence)
    return _capitalized(sentence[link.end() :]) if link and sentence[link.end() :] else sentence


def points_elsewhere(sentence: str) -> bool:
    """Whether a sentence leads to a table, a list or a chapter that a summary will not have."""
    return bool(_POINTS_ELSEWHERE.search(decluttered(sentence)))


def is_fragment(sentence: str) -> bool:
    """Whether it is a clause that has lost its sentence, as "The worst of which hit in May" is."""
    return bool(_FRAGMENT.match(sentence))


def needs_introduction(sentence: str) -> bool:
    """Whether it opens as "The decision follows" does, as if the reader knew which."""
    return bool(_DEFINITE.match(sentence))


def names_or_quotes(sentence: str, word: str) -> bool:
    """Whether a word opens the sentence, follows "the" or "says", or is in a quotation."""
    before = sentence[: max(sentence.find(word), 0)]
    return bool(
        sum(map(before.count, '"“”')) % 2
        or re.search(r"^$|\b(?:[Tt]he(?: new)?|says|said) $", before)
    )


def leans_on(sentence: str) -> str | None:
    """Whether a sentence opens by pointing back at a "person" or a "thing"."""
    return "person" if _PERSON.match(sentence) else "thing" if _THING.match(sentence) else None


def _capitalized(text: str) -> str:
    first = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if first.islower() else text  # not "iPhone"
