"""How much each sentence needs the one before it, as "He denied it." does."""

import re
from itertools import repeat

import numpy as np

from gistful.text import Source
from gistful.text.matrix import Floats

PRONOUN, CONNECTIVE, MID_PARAGRAPH = 0.25, 0.14, 0.04

# First words that lean on the sentence before: (pronouns, connectives), by language.
_LEANING = {
    "en": (
        "he she they him his her their them its it this that these those such both neither "
        "there here another others former latter",
        "but and or now so yet also however still then thus hence therefore moreover furthermore "
        "nevertheless nonetheless instead otherwise besides again similarly likewise conversely "
        "consequently additionally meanwhile because which second secondly third thirdly finally "
        "let like sorry",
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
    "hi": ("वह वे उन्होंने उनका उनकी उनके उसने इस यह", "लेकिन और मगर इसलिए"),
    "it": ("lui lei loro egli questo questa questi queste ciò", "ma e o però inoltre quindi poi"),
    "ja": ("彼 そ こ", ""),
    "nl": ("hij zij ze hun haar dit dat deze die", "maar en of ook daarom toch dus daarna"),
    "pt": ("ele ela eles elas isso isto esse essa este esta", "mas e ou porém também então"),
    "ru": (
        "он она оно они его её ее их это этот эта эти там",
        "но и а или однако также поэтому затем",
    ),
    "zh": ("他 她 它 这 這 那 该 該 其 此", "但 而 也 却"),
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


def leaning(source: Source, first_words: list[str]) -> Floats:
    """The penalty for showing each sentence without the one before."""
    weights = list(map(_BY_FIRST_WORD.get(source.language, {}).get, first_words, repeat(0.0)))
    for sentence, weight in enumerate(weights):
        if weight == PRONOUN and _SELF_CONTAINED.match(source.bodies[sentence]):
            weights[sentence] = 0.0
    penalty = np.array(weights)
    penalty[0] = 0  # nothing comes before
    penalty[1:] += MID_PARAGRAPH * (source.paragraph[1:] == source.paragraph[:-1])
    return penalty
