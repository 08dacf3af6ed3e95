"""Text that is in a document without being part of what it says: captions, bylines, sign-offs.

Each pattern is filed under a word that it needs, so that few sentences meet any pattern at all.
"""

import re
from collections.abc import Sequence

import numpy as np

from gistful.extract.learned.phrases import Phrases
from gistful.text import Source
from gistful.text.matrix import Mask

_NAME = r"(?-i:[A-ZÀ-Þ])[\w.'’-]*"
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
    "by von par por": rf"\w+(?: \.|:| {_NAME}(?:,? (?:and |& )?{_NAME}){{1,9}}(?:$| ?\|))",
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
    "addresses contact agency action docket": rf"(?-i:[A-Z]{{6,}}):|{_LABEL}.*[@\d]",
    "for": r"for (?:further|more) (?:information|details)(?: contact| ?:|,? (?:please|call|visit))",
    "sent": r"sent from my",
    "dear hi hello hey": r"\w+(?: \S+){0,3}$",
    "thanks thank": r"thank(?:s| you)(?!(?: to\b))(?: \S+){0,12}$",
    "good": r"good (?:morning|afternoon|evening)\b(?: \S+){0,4}$",
}
# What a sentence has anywhere in it.
_PHRASES = Phrases(
    {
        "contribut": r"contributed (?:to this (?:report|story|article)|reporting)",
        "reserv": r"all rights reserved",
        "cooki": r"(?:we|site|website) uses? cookies|accept (?:all )?cookies",
        "getti": r"getty images",
        "unsubscrib": r"to unsubscribe|unsubscribe (?:here|from this)",
        "newslett": r"(?:for|to) our .{0,20}newsletter",
        "express": r"(?:opinions|views) expressed (?:in this|here|are)",
        "recipi": r"not the intended recipient",
        "gutenberg": r"project gutenberg(?:-tm|™| e-?book| licen[sc]e| literary)",
        "tweet": r"tweet location|embed this tweet|add this tweet",
        "docket": r"(?:in|to|examine) the (?:\w+ )?docket (?:for|on|at)|docket (?:contains|no\b)",
        "comment": r"(?:send|submit|post|mail) (?:\w+ ){0,2}comments",
        "send": r"send (?:it|them|requests|inquiries) to the (?:attention|address)",
        "redistribut": r"rewritten,? or redistributed",
    }
)
# The headings of back matter, and of the sections that every filing or paper has to have.
_FORMALITIES = re.compile(
    r"(?:[\dIVX.]+ )?(?:references?|bibliography|works cited|acknowledge?ments?|footnotes|index"
    r"|(?:table of )?contents|external links|further reading|see also|about the authors?"
    r"|(?:list of )?illustrations|list of (?:figures|tables|plates)"
    r"|comments invited|public participation|(?:how to )?submit(?:ting)? comments|addresses"
    r"|examining the .{0,9}docket|confidential business information.{0,6}|list of subjects.{0,30}"
    r"|for further information.{0,9}|authority for this rulemaking|regulatory findings"
    r"|paperwork reduction act|regulatory flexibility act|forward.looking statements"
    r"|disclaimers?|legal notices?|copyright(?: notice)?|contact us|author.{0,2} contributions"
    r"|competing interests|conflicts? of interest statement|data availability.{0,10}"
    r"|literatur|einzelnachweise|weblinks|références|bibliographie|referencias|bibliografía"
    r"|литература|примечания|参考文献)\W*",
    re.IGNORECASE,
)

_BY_FIRST_WORD = {
    word: re.compile(rf"\W*(?:{pattern})", re.IGNORECASE)
    for words, pattern in _OPENINGS.items()
    for word in words.split()
}


def furniture(source: Source, first_words: Sequence[str]) -> Mask:
    """Which sentences are headings, captions, bylines, sign-offs, back matter and the like."""
    found = source.heading | source.aside
    for sentence, word in enumerate(first_words):
        if word in _BY_FIRST_WORD and _BY_FIRST_WORD[word].match(source.bodies[sentence]):
            found[sentence] = True
    for sentence in _PHRASES.find(source):
        found[sentence] = True
    if source.section[-1]:
        found |= under_heading(source, _FORMALITIES)
    return found


def under_heading(source: Source, title: re.Pattern[str]) -> Mask:
    """Which sentences are in a section with such a title."""
    matches = np.zeros(source.section[-1] + 1, dtype=np.bool_)
    for heading in source.heading.nonzero()[0].tolist():
        matches[source.section[heading]] = title.fullmatch(source.bodies[heading]) is not None
    return matches.take(source.section)
