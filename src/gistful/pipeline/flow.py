"""Whether a sentence reads well after those that the summary has so far."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from gistful.extract.learned.speech import is_small_talk
from gistful.extract.repeats import content_stems
from gistful.pipeline import cohesion, prose, wholeness
from gistful.pipeline.line import Line
from gistful.text import Source, count_words, stop_words
from gistful.text.lazy import lazy
from gistful.text.matrix import Integers

_FEWEST_WORDS = 4
_SUBJECT_WORDS = 8  # at the start of a sentence, among which its subject is looked for
_LOOK_BACK = 3  # sentences, for the name behind a pronoun
_NAMED_WITHIN = 60  # sentences, for the first name that goes with a surname
_SAMPLE = 100  # sentences that show how a source is written
_FAMILIAR = 12  # sentences that have a word


class Flow:
    """Fits sentences to their place in a summary of one source."""

    def __init__(self, source: Source, whole_sentences: bool = True) -> None:
        self._source, self._whole_sentences = source, whole_sentences
        self._is_english = source.language == "en"
        self._opening = int(source.heading.argmin())  # the first sentence that is not a heading

    def clean(self, number: int) -> str:
        """A source sentence as a summary would show it."""
        return self.tidy(self._source.bodies[number], bool(self._source.speakers[number]))

    def tidy(self, text: str, is_spoken: bool = False) -> str:
        if not self._is_english:
            return " ".join(text.split())
        return prose.tidy(prose.as_written(text) if is_spoken else text)

    def copy(self, number: int, before: Sequence[Line] = ()) -> Line | None:
        """A source sentence ready to come next, unless it would not read well there."""
        if any(lacks(self._source.bodies[number]) for lacks in self._telling_lacks):
            return None
        return self.fit(Line(self.clean(number), 1.0, (number,)), before)

    @lazy
    def _telling_lacks(self) -> list[Callable[[str], bool]]:
        """A missing capital or stop marks a scrap, unless that is how the source is written."""
        bodies = self._source.bodies
        sample = bodies[:: len(bodies) // _SAMPLE + 1]
        tests = [wholeness.lacks_capital, wholeness.lacks_stop]
        tests = tests if self._whole_sentences and self._is_english else []
        return [lacks for lacks in tests if 2 * sum(map(lacks, sample)) < len(sample)]

    @lazy
    def _spread(self) -> Integers:
        """How many sentences have each stem."""
        return self._source.counts.column_sizes()

    def fit(self, line: Line, before: Sequence[Line]) -> Line | None:
        """The line ready to come next, unless it would not read well there."""
        speaker = self._source.speakers[line.evidence[0]]
        is_question = line.text.endswith("?") and not (speaker and wholeness.is_request(line.text))
        if is_question or count_words(line.text) < _FEWEST_WORDS:
            return None
        if self._is_english:
            if cohesion.points_elsewhere(line.text):
                return None
            if self._whole_sentences and not _is_whole(line.text, speaker):
                return None
            is_own_it = cohesion.leans_on(line.text) == "thing" and self._has_own_pronoun(line)
            if before and is_own_it and self._misleads(line, before):
                if not (restored := self._with_subject(line)):
                    return None
                line = restored
            if not (before and _adjoins(before[-1], line)):
                line = replace(line, text=cohesion.standing_alone(line.text))
                if min(line.evidence) > self._opening and self._dangles(line, before):
                    return None
                line = replace(line, text=self._with_full_name(line, before))
        return replace(line, speaker=speaker)

    def _dangles(self, line: Line, before: Sequence[Line]) -> bool:
        """Whether it refers to something that the lines before it have not brought up."""
        text, is_spoken = line.text, self._source.speakers[line.evidence[0]]
        if is_spoken or not before:  # talk moves on, and seldom comes back
            leans = cohesion.needs_context(text) or cohesion.has_bare_pronoun(text)
            return leans or (not is_spoken and self._assumes_too_much(line))
        kind, pointed_at = cohesion.leans_on(text), cohesion.pointed_at(text)
        if pointed_at is not None:
            return _stems(pointed_at).isdisjoint(_stems(before[-1].text))
        if not kind:
            return False
        is_copied = kind == "thing" and not self._has_own_pronoun(line)  # from beside another thing
        return is_copied or self._misleads(line, before)

    def _has_own_pronoun(self, line: Line) -> bool:
        """Whether the model put it there, in place of the source's subject."""
        return not cohesion.leans_on(cohesion.standing_alone(self.clean(min(line.evidence))))

    def _misleads(self, line: Line, before: Sequence[Line]) -> bool:
        """Whether a reader would not find what its opening pronoun stands for."""
        reach = 2 if cohesion.leans_on(before[-1].text) else 1  # "it" may go on from "it"
        recent = before if cohesion.leans_on(line.text) == "person" else before[-reach:]
        return self._subject(line).isdisjoint(_stems(" ".join(each.text for each in recent)))

    def _with_subject(self, line: Line) -> Line | None:
        """With the source's subject in place of an opening pronoun, if the rest is as it was."""
        _, *rest = line.text.split()
        subject, found, _ = self.clean(line.evidence[0]).partition(f" {' '.join(rest[:2])} ")
        is_plain = found and count_words(subject) <= _SUBJECT_WORDS and "," not in subject
        return replace(line, text=" ".join([subject, *rest])) if is_plain else None

    def _with_full_name(self, line: Line, before: Sequence[Line]) -> str:
        """With the first name of somebody who is brought in as "Okafor said"."""
        source, surname = self._source, cohesion.bare_surname(line.text)
        if not surname or any(surname in each.text for each in before):
            return line.text
        number = line.evidence[0]
        text = " ".join(source.bodies[max(number - _NAMED_WITHIN, 0) : number + 1])
        found = re.findall(rf"\b([A-Z][a-z]+) {surname}\b(?! [A-Z])", text)
        names = {name for name in found if name.lower() not in stop_words("en")}
        return f"{names.pop()} {line.text}" if len(names) == 1 else line.text

    def _assumes_too_much(self, line: Line) -> bool:
        """Whether it opens on "The plan", though that is not what the whole text is about."""
        noun = cohesion.taken_as_known(line.text)
        return noun is not None and self._spread[self._source.tokens.terms(noun)].sum() < _FAMILIAR

    def _subject(self, line: Line) -> set[str]:
        """The words that the source has where the line has its opening pronoun."""
        found: set[str] = set()
        for first in line.evidence:
            for number in range(first, max(first - _LOOK_BACK, 0) - 1, -1):
                original = cohesion.standing_alone(self.clean(number))
                if not cohesion.leans_on(original):
                    found |= _stems(" ".join(original.split()[:_SUBJECT_WORDS]))
                    break
        return found - _stems(line.text)


def _is_whole(text: str, speaker: str | None) -> bool:
    if speaker and (is_small_talk(text) or not wholeness.is_statement(text)):
        return False
    return not wholeness.is_fragment(text)


def _adjoins(previous: Line, line: Line) -> bool:
    """Whether the source has them next to each other too."""
    near = range(min(line.evidence) - 1, max(line.evidence) + 1)
    return any(number in near for number in previous.evidence)


def _stems(text: str) -> set[str]:
    return set(content_stems(text, "en"))
