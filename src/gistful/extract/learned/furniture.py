"""Text that is in a document without being part of what it says: captions, bylines, sign-offs.

Each pattern is filed under a word that it needs, so that few sentences meet any pattern at all.
"""

import re
from collections.abc import Sequence

import numpy as np

from gistful.text import Source
from gistful.text.matrix import Mask

_NAME = r"[^\W\d][\w.'’-]*"
_NUMBERED_CAPTION = r"\w+\.? ?[a-z]?\d+(?:[.-]\d+)*[a-z]? ?(?:[:.|–—-](?: |$)|$)"
_LABEL = r"\w+(?: \w+)? ?[:：]"

# What a sentence is made of from its start, by its first word.
_OPENINGS = {
    "figure fig table chart exhibit plate listing abbildung abb tabelle tableau figura tabla "
    "рис рисунок таблица": _NUMBERED_CAPTION,
    "photo photos photograph image picture pictured caption credit credits illustration source "
    "sources video watch listen read related recommended more see tags keywords copyright "
    "published updated posted author authors foto bild quelle fuente фото источник": (
        rf"{_LABEL}|(?:image|media|photo) (?:caption|copyright|credit|source|playback)"
        r"|(?:photo|photograph|illustration|posted) (?:by|courtesy)|(?:read|see) (?:more|also)\b"
        r"|(?:watch|see) (?:the )?video|watch .*»|copyright (?:©|\(c\)|\d{4})"
        r"|(?:published|updated|posted)\b.{0,30}\d.{0,20}$"
    ),
    "by von par por": rf"\w+(?: \.|:| {_NAME}(?:,? (?:and |& )?(?-i:[A-Z])[\w.'’-]*){{1,9}}(?:$| ?\|))",
    "last": r"last (?:updated|modified|edited)",
    "editor editors": r"editor ?['’]?s['’]? note",
    "written reporting additional edited": r"(?:additional )?(?:written|reporting|edited) by",
    "click tap subscribe sign follow share scroll like": (
        r"(?:click|tap) (?:here|on the link)|subscribe (?:to|now|for|today)|sign up (?:for|to|now)"
        r"|(?:follow|like) (?:us\b|@|.{0,40} on (?:twitter|x|facebook|instagram)\b)"
        r"|share (?:this|on|your)\b|scroll down"
    ),
    "advertisement sponsored": r"\w+(?: content)?\W*$",
    "best kind warm warmest regards sincerely yours cheers": (
        r"(?:\w+ )?(?:regards|wishes|sincerely|faithfully|truly|cheers)\b.{0,40}$|best,"
    ),
    "sent": r"sent from my",
    "dear hi hello hey": r"\w+(?: \S+){0,3}$",
    "thanks thank": r"thank(?:s| you)(?!(?: to\b))(?: \S+){0,12}$",
    "good": r"good (?:morning|afternoon|evening)\b(?: \S+){0,4}$",
}
# What a sentence has anywhere in it.
_PHRASES = {
    "contributed": r"contributed (?:to this (?:report|story|article)|reporting)",
    "reserved": r"all rights reserved",
    "cookies": r"(?:we|site|website) uses? cookies|accept (?:all )?cookies",
    "getty": r"getty images",
    "unsubscribe": r"to unsubscribe|unsubscribe (?:here|from this)",
    "newsletter": r"(?:for|to) our .{0,20}newsletter",
    "expressed": r"(?:opinions|views) expressed (?:in this|here|are)",
    "recipient": r"not the intended recipient",
    "gutenberg": r"project gutenberg(?:-tm|™| e-?book| licen[sc]e| literary)",
    "redistributed": r"may not be published",
}
_BACK_MATTER = re.compile(
    r"(?:[\dIVX.]+ )?(?:references?|bibliography|works cited|acknowledge?ments?|footnotes|index"
    r"|(?:table of )?contents|external links|further reading|see also|about the authors?"
    r"|literatur|einzelnachweise|weblinks|références|bibliographie|referencias|bibliografía"
    r"|литература|примечания|参考文献)\W*",
    re.IGNORECASE,
)


def _compiled(patterns: dict[str, str]) -> dict[str, re.Pattern[str]]:
    return {
        word: re.compile(pattern, re.IGNORECASE)
        for words, pattern in patterns.items()
        for word in words.split()
    }


_BY_FIRST_WORD = _compiled({words: rf"\W*(?:{one})" for words, one in _OPENINGS.items()})
_BY_ANY_WORD = _compiled(_PHRASES)


def furniture(source: Source, first_words: Sequence[str]) -> Mask:
    """Which sentences are headings, captions, bylines, sign-offs, back matter and the like."""
    found = source.heading | source.aside
    bodies, tokens = source.bodies, source.tokens
    for sentence, word in enumerate(first_words):
        if word in _BY_FIRST_WORD and _BY_FIRST_WORD[word].match(bodies[sentence]):
            found[sentence] = True
    for word in _BY_ANY_WORD.keys() & tokens.vocabulary.keys():
        for sentence in tokens.sentence[tokens.ids == tokens.vocabulary[word]].tolist():
            found[sentence] |= _BY_ANY_WORD[word].search(bodies[sentence]) is not None
    headings = source.heading.nonzero()[0].tolist()
    if back_matter := [i for i in headings if _BACK_MATTER.fullmatch(bodies[i])]:
        found |= np.isin(source.section, source.section[back_matter])
    return found
