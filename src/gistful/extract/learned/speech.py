"""What tells a spoken sentence that belongs in the minutes from one that does not."""

import re

import numpy as np

from gistful.text import Source
from gistful.text.matrix import Floats, Integers

# For each time that a sentence does it.
HESITATION, RESTART, VAGUE, PAUSE = 0.04, 0.15, 0.04, 0.08
SMALL_TALK, THIN, OUTCOME = 0.5, 0.08, 0.25
_WORDS_A_CLAUSE = 8  # captions have a comma for every pause
_ENOUGH_WORDS = 5  # other than stop words

_HESITATION = re.compile(
    r"\b(?:u[mh]\b|erm?\b|h?mm\b|yeah|okay|(?:like|you know|i mean) ?,|(\w+) ?,? \1\b)"
)
# Breaking off, as transcribers mark it, or as the first letters of a word that never came.
_RESTART = re.compile(r"…|\.\.\.|\{disfmarker\}|\{gap\}|@|\w- | (?:[b-hj-z]|[stw]h) (?!-)")
_VAGUE = re.compile(r"\b(?:this|these|those|it|they|them|here|things?|stuff|something)\b")
_SMALL_TALK = re.compile(
    r"\b(?:(?:hear|see) (?:me|my screen)|shar(?:e|ing) (?:my|your|the) screen|(?:un|on )mute"
    r"|sorry|real quick|next slide|(?:in|to) the chat|(?:to )?welcome|move on to|get started"
    r"|apologies|(?:good|great) question|any (?:other )?questions|i don ?['’]t know)\b"
)
_OUTCOME = re.compile(
    r"\b(?:decided?|decision is|agreed|concluded?|propos(?:e|al)|recommend|deadline|action item"
    r"|(?:goal|aim|plan|problem|idea|next step) (?:is|was)|aiming to"
    r"|(?:we|i) ?(?:will|['’]ll|have to|need to|must|should|['’]re going to|are going to|['’]ve)"
    r"|(?:by|on|next|this) (?:\w+day|week|month|tomorrow))\b"
)


def spoken_penalty(source: Source, commas: Integers) -> Floats:
    """For hesitating, starting again, saying little, or only keeping the meeting going."""
    tokens = source.tokens
    content = np.bincount(tokens.sentence, ~tokens.stop, len(source))
    penalty = THIN * np.maximum(_ENOUGH_WORDS - content, 0)
    penalty += PAUSE * np.maximum(commas - 1 - source.words / _WORDS_A_CLAUSE / 2, 0)
    is_english = source.language == "en"
    for sentence in (content > 1).nonzero()[0].tolist():  # the rest are never picked
        said = source.bodies[sentence].lower()
        penalty[sentence] += HESITATION * len(_HESITATION.findall(said))
        if is_english:
            penalty[sentence] += (
                RESTART * len(_RESTART.findall(said))
                + VAGUE * len(_VAGUE.findall(said))
                + SMALL_TALK * is_small_talk(said)
            )
    return penalty


def is_small_talk(sentence: str) -> bool:
    """Whether it only keeps a meeting going, as "Can you hear me" does."""
    return bool(_SMALL_TALK.search(sentence.lower()))


def outcomes(source: Source) -> Floats:
    """A reward for deciding, proposing or promising something."""
    return OUTCOME * np.array([bool(_OUTCOME.search(body.lower())) for body in source.bodies])
