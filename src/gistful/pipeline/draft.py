"""The lines that a summary has so far, and the room that is left."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from gistful.pipeline.job import Job
from gistful.pipeline.line import Line
from gistful.pipeline.said import Said
from gistful.text import count_words
from gistful.text.length import Length


class Draft:
    """Keeps a job within its length, free of repeats, and no longer than its input.

    A line is first admitted, which sets room aside for it, and later shown.
    """

    def __init__(self, job: Job, length: Length, raw: bool) -> None:
        self.shown: list[Line] = []
        self.spent = 0
        self._job, self._length, self._raw = job, length, raw
        self._said = Said(job.source.language)
        self._words_left = int(job.source.words.sum())
        self._characters_left = sum(len(document.text) + 1 for document in job.source.documents)

    def admit(self, line: Line, reserved: float = 0, is_choosy: bool = True) -> bool:
        """Count a line in, if it fits and is new. Only a choosy draft minds a near repeat."""
        if self._raw and not self._length.explicit:
            return True
        text = line.shown
        cost, words, characters = self._length.cost(text), count_words(text), len(text) + 1
        if self.spent + cost > self._length.budget - reserved:
            return False
        if not self._raw:
            is_repeat = line.text in self._said if is_choosy else self._said.has_exactly(line.text)
            if is_repeat or words > self._words_left or characters > self._characters_left:
                return False
        self.spent += cost
        self._words_left -= words
        self._characters_left -= characters
        self._said.add(line.text)
        return True

    def top_up(self, lines: Iterator[Line], goal: float, reserved: float) -> list[Line]:
        """Admit lines until so much of the length is spent."""
        admitted = []
        while self.spent < goal and (line := next(lines, None)):
            if self.admit(line, reserved):
                admitted.append(line)
        return admitted

    def extend(self, lines: Iterator[Line], goal: float, is_choosy: bool = True) -> None:
        """Admit and show lines until so much of the length is spent."""
        while self.spent < goal and (line := next(lines, None)):
            if self.admit(self._as_next(line), is_choosy=is_choosy):
                self._add(line)

    def show(self, lines: Iterable[Line]) -> None:
        """Add admitted lines to the job, and give back the room of names that are left out."""
        cost = self._length.cost
        for line in lines:
            self.spent -= cost(line.shown) - cost(self._as_next(line).shown)
            self._add(line)

    def _as_next(self, line: Line) -> Line:
        """A speaker is named again only once another has spoken."""
        goes_on = self.shown and self.shown[-1].speaker == line.speaker
        return replace(line, speaker=None) if goes_on else line

    def _add(self, line: Line) -> None:
        sentence = self._as_next(line).sentence(self._job.source)
        self.shown.append(line)
        self._job.add(sentence)
