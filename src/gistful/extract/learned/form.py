"""How well each sentence reads when lifted out of its text, which word overlap cannot see.

A penalty is taken from the logarithm of a sentence's worth: 0.1 is about a tenth of it.
"""

import re
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from gistful.extract.learned import marks as mark
from gistful.extract.learned.furniture import furniture, mentions
from gistful.text import Source
from gistful.text.matrix import Floats, Integers
from gistful.text.words import word_set

# For leaning on the sentence before. These are waived when that one is shown too.
PRONOUN, CONNECTIVE, MID_PARAGRAPH = 0.2, 0.12, 0.04
# For each flaw that a sentence has.
FRAGMENT, QUESTION, OPEN_QUOTE, POINTING = 0.25, 0.25, 0.12, 0.08
# For each hesitation, each word too few or too many, and for being all symbols.
HESITATION, TERSE, RAMBLING, NOT_PROSE = 0.04, 0.1, 0.006, 1.0
_FEW_WORDS, _MANY_WORDS = 8, 45

# First words that lean on the sentence before: (pronouns, connectives), by language.
_LEANING = {
    "en": (
        "he she they him his her their them its it this that these those such both neither "
        "there here another others former latter",
        "but and or now so yet also however still then thus hence therefore moreover furthermore "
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
    "ja": ("彼 そ こ", ""),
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
_FIRST_WORD = re.compile(r"\W*([\u3041-\u9fff]|\w*)")  # without spaces, the first character
_ENDINGS = frozenset(".!?…。！？।॥؟۔።։\"'”’»«“」』)]")

# English words that point at something a summary will not have, by stem.
_POINTERS = {
    stem: re.compile(pattern, re.IGNORECASE)
    for stem, pattern in {
        "these": r" these (?!results|findings|days)",
        "latter": "the latter",
        "forego": "foregoing",
        "aforement": "aforementioned",
        "abov": r"above ?[,.;)]|the above",
        "below": r"below ?[,.;:)]",
        "figur": r"figures? \d",
        "fig": r"figs? ?\.? \d",
        "tabl": r"tables? \d",
        "section": r"section \d|this section",
        "chapter": "this chapter",
    }.items()
}
_HESITATIONS = word_set("um uh er erm hmm mm yeah okay")
_VERB = re.compile(
    r"[a-z]ed\b|['’]s\b|\b(?:is|are|was|were|has|have|had|will|would|shall|should|can|could|may"
    r"|might|must|do|does|did|said|says|to|that|who|his|her|their|on \w+day)\b"
)


@dataclass(slots=True)
class Form:
    penalty: Floats  # infinite for what is never picked
    leaning: Floats  # a further penalty, unless the sentence before is shown too


def judge(source: Source, marks: Integers) -> Form:
    """The penalties of a source's sentences, given how many marks of each kind they have."""
    tokens = source.tokens
    first_words = [found[1].lower() for found in map(_FIRST_WORD.match, source.bodies) if found]
    penalty = _flaws(source, marks)
    if source.language == "en":
        _add_english_flaws(penalty, source, marks)
    is_filler = np.bincount(tokens.sentence, ~tokens.stop, len(source)) < 2
    penalty[is_filler | furniture(source, first_words)] = np.inf
    return Form(penalty, _leaning(source, first_words))


def _flaws(source: Source, marks: Integers) -> Floats:
    sizes = source.tokens.offsets[1:] - source.tokens.offsets[:-1]
    penalty = TERSE * np.maximum(_FEW_WORDS - sizes, 0)
    penalty += RAMBLING * np.maximum(source.words - _MANY_WORDS, 0)
    penalty += NOT_PROSE * marks[mark.SYMBOL] / (sizes + 1)
    penalty[marks[mark.OPEN] != marks[mark.CLOSE]] += FRAGMENT
    penalty[marks[mark.QUESTION] > 0] += QUESTION
    penalty += OPEN_QUOTE * (marks[mark.QUOTE] & 1)
    uncapitalized = [i for i, body in enumerate(source.bodies) if body[0].islower()]
    unfinished = [i for i, body in enumerate(source.bodies) if body[-1] not in _ENDINGS]
    for flawed in (uncapitalized, unfinished):
        if 0 < 2 * len(flawed) < len(source):  # otherwise it is how the whole text is written
            penalty[flawed] += FRAGMENT
    return penalty


def _add_english_flaws(penalty: Floats, source: Source, marks: Integers) -> None:
    tokens = source.tokens
    for sentence in mentions(source, _POINTERS):
        penalty[sentence] += POINTING
    for sentence in (4 * marks[mark.CAPITAL] > source.words + 4).nonzero()[0].tolist():
        body = source.bodies[sentence]
        if not body.isupper() and not _VERB.search(body):  # a title or a list of names
            penalty[sentence] += FRAGMENT
    for stem in sorted(tokens.stem_vocabulary.keys() & _HESITATIONS):
        np.add.at(
            penalty, tokens.sentence[tokens.stems == tokens.stem_vocabulary[stem]], HESITATION
        )


def _leaning(source: Source, first_words: list[str]) -> Floats:
    weights = list(map(_BY_FIRST_WORD.get(source.language, {}).get, first_words, repeat(0.0)))
    for sentence, weight in enumerate(weights):
        if weight == PRONOUN and _SELF_CONTAINED.match(source.bodies[sentence]):
            weights[sentence] = 0.0
    leaning = np.array(weights)
    leaning[0] = 0  # nothing comes before
    leaning[1:] += MID_PARAGRAPH * (source.paragraph[1:] == source.paragraph[:-1])
    return leaning
