"""What becomes of each sentence that a model offers."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from gistful.extract.repeats import content_stems
from gistful.pipeline import prose, wholeness
from gistful.pipeline.flow import Flow
from gistful.pipeline.line import Line
from gistful.pipeline.policy import Policy
from gistful.summary import SUPPORTED
from gistful.text import Source, tokenize
from gistful.verify import Finding, Verifier

# Words from elsewhere in the source that a sentence may have; one that is nowhere counts double.
_OWN_WORDS = 3
_JOINS = 0.2  # of a strictly held sentence's pairs of words, so many may be new; or any one
_OPENING = 12  # characters
_STAND_IN_SHARE = 0.5  # of a sentence's words: with less, the nearest sentence is not its source
_LONGEST_STAND_IN = 26  # words; a longer source sentence would crowd out the rest
_BEFORE_AN_ACTOR = re.compile(r"^$|\b(?:[Tt]he(?: new)?|says|said) $")


class Editor:
    """Checks generated sentences against their source, and mends those that it can."""

    def __init__(self, source: Source, policy: Policy) -> None:
        self.source = source
        self.flow = Flow(source, whole_sentences=not policy.terse)
        self._verifier = Verifier(source)
        self._is_strict = policy.strict
        self._mends_grammar = source.language == "en" and not policy.terse

    def check(self, text: str) -> tuple[Line, bool]:
        """A sentence unaltered, and whether the source backs it."""
        finding = self._verifier.check(text)
        return Line(text, finding.support, finding.evidence), _is_backed(finding)

    def edit(self, offer: str, before: Sequence[Line]) -> Line | None:
        """The sentence ready to come next, or its source in its place, or nothing."""
        source, flow = self.source, self.flow
        finding = self._verifier.check(text := flow.tidy(offer))
        if not finding.evidence:
            return None
        closest = finding.evidence[0]
        speakers = {source.speakers[number] for number in finding.evidence}
        is_sure = _is_backed(finding) and not finding.doubtful
        is_sound = is_sure and len(speakers) == 1 and not self._strays(text, finding)
        if self._mends_grammar:
            text = prose.with_article(flow.tidy(text, any(speakers)), source.bodies[closest])
            is_sound = is_sound and not wholeness.is_fragment(text)
        if is_sound:
            return flow.fit(Line(text, finding.support, finding.evidence), before)
        is_its_source = self._share_from(text, [closest]) >= _STAND_IN_SHARE
        if not is_its_source or source.words[closest] > _LONGEST_STAND_IN:
            return None
        original = flow.copy(closest, before)
        return original and replace(original, repaired=True)

    def _strays(self, text: str, finding: Finding) -> bool:
        """Whether it has more words of the model's own than a paraphrase needs.

        A new word may be a verb, but not who acted ("says the actor") or part of a quotation.
        What is put in a speaker's mouth may have none.
        """
        if 2 * len(finding.invented) + len(finding.borrowed) > _OWN_WORDS:
            return True
        if self._is_strict and self._is_patched(text, finding.evidence):
            return True
        if any(self.source.speakers[number] for number in finding.evidence):
            return self._share_from(text, finding.evidence) < 1
        return any(_names_or_quotes(text, word) for word in finding.invented)

    def _is_patched(self, text: str, numbers: Sequence[int]) -> bool:
        """Whether it is more than a shortening, which adds no word and keeps phrases whole."""
        original, language = " ".join(map(self.flow.clean, sorted(numbers))), self.source.language
        if not set(content_stems(text, language)) <= set(content_stems(original, language)):
            return True
        has_lost_verb = wholeness.has_plain_verb(original) and not wholeness.has_plain_verb(text)
        if has_lost_verb and text[:_OPENING].lower() != original[:_OPENING].lower():
            return True
        theirs = set(pairwise(tokenize(original)))
        joins = [pair not in theirs for pair in pairwise(tokenize(text))]
        return sum(joins) > max(1, _JOINS * len(joins))

    def _share_from(self, text: str, numbers: Sequence[int]) -> float:
        """The share of a text's words that these source sentences have."""
        words = set(tokenize(text))
        theirs = tokenize(" ".join(self.source.bodies[number] for number in numbers))
        return len(words.intersection(theirs)) / max(len(words), 1)


def _is_backed(finding: Finding) -> bool:
    return finding.support >= SUPPORTED and not finding.unknown and bool(finding.evidence)


def _names_or_quotes(sentence: str, word: str) -> bool:
    """Whether a word opens the sentence, follows "the" or "says", or is in a quotation."""
    before = sentence[: max(sentence.find(word), 0)]
    return bool(sum(map(before.count, '"“”')) % 2 or _BEFORE_AN_ACTOR.search(before))
