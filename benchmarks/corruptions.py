"""One-fact corruptions for measuring the check. They share no code with those it is trained on.

Each takes a true sentence, its document and a random generator. None means that it does not apply.
"""

import re
from calendar import day_name, month_name
from random import Random

from gistful.text import split_sentences, stop_words

_NUMBER = re.compile(r"(?<![\w.,])\d+(?:[.,]\d+)*")
_SPELT = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_DAYS = list(day_name)
_MONTHS = [month for month in month_name[1:] if month != "May"]
_UNITS = {
    "million": "billion", "billion": "million", "years": "months", "months": "years",
    "weeks": "days", "days": "weeks", "hours": "minutes", "minutes": "hours",
    "miles": "kilometres", "feet": "metres", "pounds": "kilograms", "percent": "dollars",
}  # fmt: skip
_STRANGERS = [
    "Okafor",
    "Lindqvist",
    "Henderson",
    "Patel",
    "Marlow",
    "Castellano",
    "Baker",
    "Nakamura",
]
_NAME = re.compile(r"[A-Z][a-z]{2,}(?: [A-Z][a-z]{2,})*\b")
_AUXILIARY = r"\b(is|are|was|were|has|have|had|will|would|could|can)\b"
_SAYS = r"(?:said|says|told)\b"


def number_changed(sentence: str, document: str, random: Random) -> str | None:
    if found := _any(_NUMBER, sentence, random):
        digit = str((int(found[0][-1]) + random.randint(1, 8)) % 10)
        return _put(found, found[0][:-1] + digit)
    return _another_of(_SPELT, sentence, random)


def number_swapped(sentence: str, document: str, random: Random) -> str | None:
    """For another of the document's."""
    found = _any(_NUMBER, sentence, random)
    others = sorted(set(_NUMBER.findall(document)) - set(_NUMBER.findall(sentence)))
    return _put(found, random.choice(others)) if found and others else None


def date_changed(sentence: str, document: str, random: Random) -> str | None:
    return _another_of(_DAYS, sentence, random) or _another_of(_MONTHS, sentence, random)


def unit_changed(sentence: str, document: str, random: Random) -> str | None:
    units = re.compile(rf"(?:\d|\b(?:{'|'.join(_SPELT)})) ({'|'.join(_UNITS)})\b")
    found = _any(units, sentence, random)
    return found and _put(found, _UNITS[found[1]], 1)


def name_swapped(sentence: str, document: str, random: Random) -> str | None:
    """For another of the document's."""
    names = _names(document)
    found = [match for match in _NAME.finditer(sentence) if match[0] in names]
    return _rename(random.choice(found), 0, names, random) if found else None


def name_invented(sentence: str, document: str, random: Random) -> str | None:
    found = [match for match in _NAME.finditer(sentence) if match[0] in _names(document)]
    stranger = random.choice([name for name in _STRANGERS if name not in document])
    return _put(random.choice(found), stranger) if found else None


def wrong_speaker(sentence: str, document: str, random: Random) -> str | None:
    names = _names(document)
    speakers = [name for name in names if re.search(rf"{name},? {_SAYS}|{_SAYS} {name}", document)]
    found = re.search(rf"({_NAME.pattern}) {_SAYS}", sentence)
    if not found or found[1] not in names:
        return None
    return _rename(found, 1, speakers, random, names) or _rename(found, 1, names, random)


def negation_added(sentence: str, document: str, random: Random) -> str | None:
    if re.search(r"\b(not|no|never)\b|n't", sentence):
        return None
    if found := _any(re.compile(_AUXILIARY + " "), sentence, random):
        return _put(found, f"{found[0]}not ")
    found = re.search(r"(?<=\w )[a-z]{3,}ed\b", sentence)
    return found and _put(found, f"never {found[0]}")


def negation_dropped(sentence: str, document: str, random: Random) -> str | None:
    found = _any(re.compile(r" (?:not|never|no)\b(?! only)|(?<!ca)(?<!wo)n't"), sentence, random)
    return found and _put(found, "")


def spliced(sentence: str, document: str, random: Random) -> str | None:
    """The sentence's subject, doing what another sentence says of something else."""
    verb = re.compile(rf"(?<=\w ){_AUXILIARY}|(?<=\w )(said|[a-z]{{3,}}ed)\b")
    ours = verb.search(sentence)
    if not ours:
        return None
    words = _content(sentence)
    endings = []
    for start, end in split_sentences(document, "en"):
        other = document[start:end]
        theirs = verb.search(other)
        if theirs and 5 <= len(other[theirs.start() :].split()) <= 30:
            subject = other[: theirs.start()]
            pronoun = re.search(r"(?i)\b(he|she|it|they|we|i|you|who)\b", subject)
            if not pronoun and not _content(subject) & words and len(_content(other) & words) < 3:
                endings.append(other[theirs.start() :])
    return sentence[: ours.start()] + random.choice(endings) if endings else None


KINDS = (
    number_changed,
    number_swapped,
    date_changed,
    unit_changed,
    name_swapped,
    name_invented,
    wrong_speaker,
    negation_added,
    negation_dropped,
    spliced,
)


def _any(pattern: re.Pattern[str], sentence: str, random: Random) -> re.Match[str] | None:
    found = list(pattern.finditer(sentence))
    return random.choice(found) if found else None


def _put(found: re.Match[str], text: str, group: int = 0) -> str:
    return found.string[: found.start(group)] + text + found.string[found.end(group) :]


def _another_of(words: list[str], sentence: str, random: Random) -> str | None:
    found = _any(re.compile(rf"\b({'|'.join(words)})\b"), sentence, random)
    return found and _put(found, random.choice([word for word in words if word != found[0]]))


def _names(document: str) -> list[str]:
    """Capitalized within a sentence, and never written in lower case."""
    lower = set(re.findall(r"\b[a-z]+", document)) | stop_words("en")
    within = set(re.findall(rf"(?<=[a-z,] ){_NAME.pattern}", document))
    return sorted(
        name
        for name in within
        if lower.isdisjoint(name.lower().split()) and not {*name.split()} & {*_DAYS, *_MONTHS}
    )


def _rename(
    found: re.Match[str],
    group: int,
    names: list[str],
    random: Random,
    known: list[str] | None = None,
) -> str | None:
    """Another name, and not another part of the same one."""
    own = set(found[group].split())
    own.update(*(name.split() for name in known or names if own & set(name.split())))
    others = [name for name in names if own.isdisjoint(name.split()) and name not in found.string]
    return _put(found, random.choice(others), group) if others else None


def _content(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower())) - stop_words("en")
