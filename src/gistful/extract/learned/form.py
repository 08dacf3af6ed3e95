"""How well each sentence reads when lifted out of its text, which word overlap cannot see.

A penalty is taken from the logarithm of a sentence's worth: 0.1 is about a tenth of it.
"""

import re
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from gistful.extract.learned import marks as mark
from gistful.extract.learned.furniture import furniture
from gistful.text import Source
from gistful.text.matrix import Floats, Integers

PRONOUN, CONNECTIVE = 0.2, 0.12
FRAGMENT, QUESTION, OPEN_QUOTE, NOT_PROSE, TERSE, RAMBLING = 0.25, 0.25, 0.12, 1.0, 0.1, 0.006

# First words that lean on the sentence before: (pronouns, connectives), by language.
_LEANING = {
    "en": (
        "he she they him his her their them its it this that these those such both neither "
        "there here another others former latter",
        "but and or so yet also however still then thus hence therefore moreover furthermore "
        "nevertheless nonetheless instead otherwise besides again similarly likewise conversely "
        "consequently additionally meanwhile because which second secondly third thirdly finally",
    ),
    "de": (
        "er sie ihr ihre sein seine dies diese dieser dieses diesen diesem dort dabei damit dazu",
        "aber und oder doch jedoch auch außerdem zudem daher deshalb dann danach denn so",
    ),
    "es": (
        "él ella ellos ellas su sus esto eso este esta estos estas ese esa",
        "pero y o además también entonces así luego",
    ),
    "fr": (
        "il elle ils elles son sa ses leur leurs cela ça ce cet cette ces celui celle",
        "mais et ou donc or car puis cependant toutefois pourtant ainsi ensuite",
    ),
    "it": ("lui lei loro egli questo questa questi queste ciò", "ma e o però inoltre quindi poi"),
    "nl": ("hij zij ze hun haar dit dat deze die", "maar en of ook daarom toch dus daarna"),
    "pt": ("ele ela eles elas isso isto esse essa este esta", "mas e ou porém também então"),
    "ru": (
        "он она оно они его её ее их это этот эта эти там",
        "но и а или однако также поэтому затем",
    ),
}
_BY_FIRST_WORD = {
    language: dict.fromkeys(pronouns.split(), PRONOUN) | dict.fromkeys(links.split(), CONNECTIVE)
    for language, (pronouns, links) in _LEANING.items()
}
# The same words where they point at the whole text, or at nothing.
_SELF_CONTAINED = re.compile(
    r"\W*(?:this (?:\w+ )?(?:paper|study|report|article|work|book|document|review|essay|rfc|act"
    r"|bill|rule|guide|handbook|proposal|year|month|week)\b|there (?:is|are|was|were|ha|will)"
    r"|it(?: is| was| ?['’]s) (?:\w+ ){1,2}(?:that|to)\b|here,? (?:, )?we\b"
    r"|(?:these|this) (?:results?|findings?|data) )",
    re.IGNORECASE,
)
_ENDINGS = frozenset(".!?…。！？।॥؟۔።։\"'”’»«“」』)]")


@dataclass(slots=True)
class Form:
    penalty: Floats  # infinite for what is never picked
    leaning: Floats  # a further penalty, unless the sentence before is shown too


def judge(source: Source, marks: Integers) -> Form:
    tokens, bodies = source.tokens, source.bodies
    sizes = tokens.offsets[1:] - tokens.offsets[:-1]
    words = list(tokens.vocabulary)
    first_ids = tokens.ids.take(tokens.offsets[:-1], mode="clip").tolist()
    first_words = list(map(words.__getitem__, first_ids))

    leaning = list(map(_BY_FIRST_WORD.get(source.language, {}).get, first_words, repeat(0.0)))
    for sentence, weight in enumerate(leaning):
        if weight == PRONOUN and _SELF_CONTAINED.match(bodies[sentence]):
            leaning[sentence] = 0.0

    # Only a text that mostly has capitals and full stops tells anything by their absence.
    flaws = np.array(
        [[one[0].islower() for one in bodies], [one[-1] not in _ENDINGS for one in bodies]]
    )
    penalty = (FRAGMENT * (2 * flaws.sum(axis=1) < len(source))) @ flaws
    penalty += FRAGMENT * (marks[mark.OPEN] != marks[mark.CLOSE])
    penalty += QUESTION * (marks[mark.QUESTION] > 0)
    penalty += OPEN_QUOTE * (marks[mark.QUOTE] & 1)
    penalty += NOT_PROSE * marks[mark.SYMBOL] / (sizes + 1)
    penalty += TERSE * np.maximum(8 - sizes, 0) + RAMBLING * np.maximum(source.words - 45, 0)

    is_filler = np.bincount(tokens.sentence, ~tokens.stop, len(source)) < 2
    penalty[is_filler | furniture(source, first_words)] = np.inf
    return Form(penalty, np.array(leaning))
