"""How well each sentence reads when lifted out of its text, which word overlap cannot see.

A penalty is taken from the logarithm of a sentence's worth: 0.1 is about a tenth of it.
"""

import re
from dataclasses import dataclass

import numpy as np

from gistful.extract.learned import marks as mark
from gistful.extract.learned.furniture import furniture
from gistful.extract.learned.leaning import leaning
from gistful.extract.learned.phrases import Phrases
from gistful.extract.learned.speech import spoken_penalty
from gistful.text import Source
from gistful.text.matrix import Floats, Integers
from gistful.text.words import word_set

# For each flaw that a sentence has.
FRAGMENT, QUESTION, OPEN_QUOTE, POINTING = 0.25, 0.25, 0.12, 0.1
# For each word too few or too many, and for being all symbols.
TERSE, RAMBLING, NOT_PROSE = 0.1, 0.008, 1.0
FEW_WORDS, _MANY_WORDS = 8, 45

# In Chinese and Japanese, the first character. Hindi's vowel signs are not \w.
_FIRST_WORD = re.compile(r"\W*([\u3041-\u9fff]|[\w\u0900-\u0963]*)")
_ENDINGS = frozenset(".!?…。！？।॥؟۔።։\"'”’»«“」』)]")

# English words that point at something a summary will not have, by stem.
_POINTERS = Phrases(
    {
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
        "chapter": r"(?:this|last|next|future) chapter",
        "instanc": r"^for instance",
        "exampl": r"^for example",
        "previous": r"as previously",
        "suppos": r"(?:we (?:will|shall|may)|let us|^) ?suppose",
    }
)
_VERB_SIGNS = word_set("""
    is are was were has have had will would shall should can could may might must do does did
    said said. says says. to that who his her their
""")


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
    if any(source.speakers):
        penalty += spoken_penalty(source, marks[mark.COMMA])
    is_filler = np.bincount(tokens.sentence, ~tokens.stop, len(source)) < 2
    penalty[is_filler | furniture(source, first_words)] = np.inf
    return Form(penalty, leaning(source, first_words))


def _flaws(source: Source, marks: Integers) -> Floats:
    sizes = source.tokens.offsets[1:] - source.tokens.offsets[:-1]
    amounts = [
        FEW_WORDS - sizes,
        source.words - _MANY_WORDS,
        marks[mark.SYMBOL] / (sizes + 1),
        marks[mark.OPEN] != marks[mark.CLOSE],
        marks[mark.QUESTION] > 0,
        marks[mark.QUOTE] & 1,
    ]
    penalty = (TERSE, RAMBLING, NOT_PROSE, FRAGMENT, QUESTION, OPEN_QUOTE) @ np.maximum(amounts, 0)
    uncapitalized = [i for i, body in enumerate(source.bodies) if body[0].islower()]
    unfinished = [i for i, body in enumerate(source.bodies) if body[-1] not in _ENDINGS]
    for flawed in (uncapitalized, unfinished):
        if 0 < 2 * len(flawed) < len(source):  # otherwise it is how the whole text is written
            penalty[flawed] += FRAGMENT
    return penalty


def _add_english_flaws(penalty: Floats, source: Source, marks: Integers) -> None:
    for sentence in _POINTERS.find(source):
        penalty[sentence] += POINTING
    for sentence in (3 * marks[mark.CAPITAL] > source.words + 2).nonzero()[0].tolist():
        words = source.bodies[sentence].split()
        if sum(word[0].isupper() for word in words) > 0.7 * len(
            words
        ):  # a title or a list of names
            penalty[sentence] += 2 * FRAGMENT
        elif _VERB_SIGNS.isdisjoint(words) and "ed " not in source.bodies[sentence]:
            penalty[sentence] += FRAGMENT
