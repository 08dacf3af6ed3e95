"""Small repairs to English, before the model reads it and after it has written."""

import html
import re

from gistful.text.words import encodable, word_set

_YEAR = r"(?:1[89]|20)\d\d[a-z]?"
_NAME = r"(?:(?:van|von|de|der) )*[A-Z][\w'’-]+"
_CITATION = rf"{_NAME}(?:,? (?:and |& )?{_NAME}){{0,3}}(?: et al ?\.? ?,?| ?,) {_YEAR}"
EXHIBIT = r"(?i:fig(?:ure)?s?|tables?|plates?|sections?|appendix|eq(?:uation)?s?)\.? "
_ASIDE = re.compile(
    r" ?(?:"
    rf"\( ?(?:(?:see|e\.g\.|cf\.),? )?{_CITATION}(?:[;,] [^()]{{1,200}})? ?\)"
    rf"|(?<=et al\. )\( ?{_YEAR} ?\)"
    rf"|\( ?(?i:see |cf\.? )?(?:also )?{EXHIBIT}[A-Z\d][^()]{{0,20}}\)"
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
_LABEL = re.compile(
    r"^(?:[`'‘“\"]*(?:\((?:\d{1,2}|[a-zA-Z]|[ivx]{2,4})\) ?)+|\d{1,2}(?:\.\d{1,2}){2,}\.? (?=[A-Z])"
    r"|[A-Z][\w ]{2,40}\.(?:—|--)(?!This|It )(?=[A-Z])"
    r"|(?:SUMMARY|ABSTRACT|DATES|BACKGROUND|PURPOSE|RESULTS|CONCLUSIONS?|Abstract|Summary): )"
)
_OLD_QUOTE = re.compile(r"``|‘‘|’’|(?<!')''(?!')")

# Only in speech.
_THROAT_CLEARING = re.compile(
    r"^(?:(?:well|so|and|but|then|oh|okay|ok|yeah|yep|alright|anyway|basically|actually|i mean)\b"
    r"(?! (?:far|many|much|long|that \w+ (?:can|could)|done|known))[ ,]+"
    r"|(?:yes|no|right|sure|great|now|see|like|sorry|all right|you know), )+",
    re.IGNORECASE,
)
_SAID_TWICE = re.compile(
    r"(?<![\w'’])((?:[a-z'’]+ ){0,3}?[a-z'’]+)(?: \1(?![\w'’]))+", re.IGNORECASE
)
_MEANT_TWICE = word_set(
    "had that zero oh one two three four five six seven eight nine twenty fifty"
)
_CAPITAL_AFTER_PAUSE = re.compile(
    r"(?<=[a-z,] )(?:The|That|This|And|But|To|In|Of|For|With|How|If|It|We|Some|Just)(?= [a-z])"
)


def for_model(sentence: str) -> str:
    """A source sentence as it should be copied: with a capital and a stop, and no clutter."""
    text = decluttered(sentence).rstrip(" ,;")
    if text.isupper() and text.count(" ") > 3:  # a model would mix capitals and small letters
        text = text.lower()
    return capitalized(_WITHOUT_STOP.sub(r"\1.\2", _SMALL_I.sub("I", text)))


def decluttered(sentence: str) -> str:
    """Without citations, a dateline, a list's numbering, or the "um" and "the, the" of speech."""
    text = encodable(sentence)
    if ";" in text:
        text = html.unescape(text)
    text = _OLD_QUOTE.sub('"', _LABEL.sub("", text))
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


def as_written(speech: str) -> str:
    """A spoken sentence without its "well, so", and without what it says twice."""
    text = _THROAT_CLEARING.sub("", decluttered(speech))
    text = _SAID_TWICE.sub(lambda found: found[found[1].lower() not in _MEANT_TWICE], text)
    text = _CAPITAL_AFTER_PAUSE.sub(lambda found: found[0].lower(), text)
    return for_model(text or speech)


def with_article(sentence: str, original: str) -> str:
    """With the "The" that a model taught on news bullets drops from a sentence's subject."""
    opening = " ".join(sentence.split()[:2])
    pattern = rf"\b([Tt]he|[Aa]n?) ((?i:{re.escape(opening)}))"
    found = re.search(pattern, original)
    return f"{found[1].capitalize()} {found[2]}{sentence[len(opening) :]}" if found else sentence


def capitalized(text: str) -> str:
    first = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if first.islower() else text  # not "iPhone"
