"""Putting a summary together from one or more passes of a model."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, takewhile

import numpy as np

from gistful.extract.ranker import Ranking
from gistful.extract.select import select
from gistful.generate.rewriter import Rewriter, Verdict
from gistful.pipeline.editor import Editor, Line
from gistful.pipeline.job import Job
from gistful.pipeline.plan import Pass
from gistful.pipeline.said import Said
from gistful.pipeline.stretch import Stretch
from gistful.text import count_words
from gistful.text.length import FILL, Length

_SENTENCE_WORDS, _WORD_CHARACTERS = 18, 6

# Shares of the length at which writing stops. A brief whose length nobody set stops well short of
# its ceiling, because a news model's fourth sentence is seldom as good as its first three.
_ENOUGH, _ENOUGH_FOR_A_BRIEF = 0.92, 0.65
_TOO_BRIEF = 28  # words
_RESERVE = 0.8  # of each later pass's share, which earlier ones may not use


def words_in(length: Length) -> int:
    """About how many words a length comes to."""
    per_unit = {"words": 1, "sentences": _SENTENCE_WORDS, "characters": 1 / _WORD_CHARACTERS}
    return max(1, round(length.limit * per_unit[length.unit]))


class Rewriting:
    """Hears what each pass writes, and adds it to the job within the length and without repeats.

    A single pass is shown sentence by sentence. Several are shown pass by pass, each topped up
    from its own part of the source and put in reading order.
    """

    def __init__(
        self,
        job: Job,
        rewriter: Rewriter,
        passes: Sequence[Pass],
        length: Length,
        rank: Callable[[], Ranking],
        query: str | None,
        raw: bool,
    ) -> None:
        self.rewriter = rewriter
        self._job, self._source, self._passes = job, job.source, passes
        self._length, self._rank, self._raw = length, rank, raw
        self._editor = Editor(job.source)
        self._shown: list[Line] = []
        self._repeats = Said(job.source.language)
        self._spent = self._words = self._characters = 0
        self._words_in = int(job.source.words.sum())
        self._characters_in = sum(len(document.text) + 1 for document in job.source.documents)
        self._next = self._next_line = 0  # the first stretch and line that have not been shown

        is_brief = len(passes) == 1 and not length.explicit
        enough = 1 if length.unit == "sentences" else _ENOUGH_FOR_A_BRIEF if is_brief else _ENOUGH
        self._stretches = [Stretch(self._editor, length, each.share, enough) for each in passes]
        self.requests = [
            job.request(
                text=each.text,
                words=max(1, round(enough * each.share * words_in(length))),
                listener=partial(self._hear, stretch),
                query=query,
                raw=raw,
            )
            for each, stretch in zip(passes, self._stretches, strict=True)
        ]

    def conclude(self) -> None:
        for stretch in self._stretches:
            stretch.closed = True
        self._show()
        job, length = self._job, self._length
        too_long = next(filter(None, (stretch.too_long for stretch in self._stretches)), None)
        if not self._shown:
            chosen = select(self._source, self._rank(), length)
            if too_long and (self._raw or not chosen):
                job.add_within(too_long.sentence(self._source), length)
                return
            job.notices.append("The model wrote nothing usable, so these are source sentences.")
            lines = (replace(line, repaired=True) for line in self._standalone(chosen))
            self._add(self._top_up(lines, length.budget))
        if not self._shown:
            job.extract(self._rank(), length)
        elif length.explicit and not self._raw:
            self._fill()
        elif self._is_too_brief():
            unused = self._unused(self._passes[0].sentences, [])
            self._add(self._top_up(self._standalone(unused), _TOO_BRIEF))

    def _is_too_brief(self) -> bool:
        has_room = self._length.budget >= 2 * _TOO_BRIEF
        return has_room and self._spent < _TOO_BRIEF and not (self._raw or self.requests[0].query)

    def _hear(self, stretch: Stretch, offer: str) -> Verdict:
        if self._job.error:
            return Verdict.STOP
        verdict = stretch.take_raw(offer) if self._raw else stretch.take(offer)
        stretch.closed = verdict is Verdict.STOP
        self._show()
        return verdict

    def _show(self) -> None:
        is_alone = len(self._stretches) == 1
        while self._next < len(self._stretches):
            stretch = self._stretches[self._next]
            later = sum(each.share for each in self._stretches[self._next + 1 :])
            if is_alone or self._raw:
                lines, self._next_line = stretch.lines[self._next_line :], len(stretch.lines)
                self._add([line for line in lines if self._admit(line, _RESERVE * later)])
            elif stretch.closed:
                self._show_whole(stretch, self._passes[self._next], later)
            if not stretch.closed:
                return
            self._next, self._next_line = self._next + 1, 0

    def _show_whole(self, stretch: Stretch, its_pass: Pass, later: float) -> None:
        admit = partial(self._admit, reserved=_RESERVE * later)
        runs = [kept for run in stretch.runs() if (kept := list(takewhile(admit, run)))]
        unused = self._unused(its_pass.sentences, list(chain(*runs)))
        goal = _ENOUGH * (self._length.budget - later)
        runs += [[line] for line in self._top_up(self._standalone(unused), goal, _RESERVE * later)]
        self._add(list(chain(*sorted(runs, key=lambda run: run[0].evidence[0]))))

    def _fill(self) -> None:
        """Meet a length that the user set: with good sentences if possible, or else with any."""
        source, length = self._source, self._length
        goal = length.budget - (length.unit != "sentences") * (1 - FILL) * length.limit
        if self._spent < goal:
            unused = self._unused(np.flatnonzero(~source.heading), [])
            self._add(self._top_up(self._standalone(unused), goal))
            as_they_are = (Line(source.texts[number], 1.0, (number,)) for number in unused)
            self._add(self._top_up(as_they_are, goal, is_choosy=False))

    def _unused(self, numbers: Iterable[int], besides: list[Line]) -> list[int]:
        """Those of the sentences that fit and that no line draws on, best first."""
        used = sorted({line.evidence[0] for line in (*self._shown, *besides) if line.evidence})
        ranking = self._rank()
        scores = ranking([]) if callable(ranking) else ranking
        unused = np.setdiff1d(np.fromiter(numbers, int), used)
        if self._length.unit == "words":
            unused = unused[self._source.words[unused] <= self._length.budget - self._spent]
        return list(unused[np.argsort(-scores[unused], stable=True)].tolist())

    def _standalone(self, numbers: list[int]) -> Iterator[Line]:
        return filter(None, (self._editor.copy(number, None) for number in numbers))

    def _top_up(
        self, lines: Iterator[Line], goal: float, reserved: float = 0, is_choosy: bool = True
    ) -> list[Line]:
        admitted = []
        while self._spent < goal and (line := next(lines, None)):
            if self._admit(line, reserved, is_choosy):
                admitted.append(line)
        return admitted

    def _admit(self, line: Line, reserved: float, is_choosy: bool = True) -> bool:
        """Count a line in, if it is new, within the length, and no more than went in."""
        if self._raw and not self._length.explicit:
            return True
        spent = self._spent + self._length.cost(line.text)
        words = self._words + count_words(line.text)
        characters = self._characters + len(line.text) + 1
        if spent > self._length.budget - reserved:
            return False
        if not self._raw:
            repeats = self._repeats
            is_repeat = line.text in repeats if is_choosy else repeats.has_exactly(line.text)
            if is_repeat or words > self._words_in or characters > self._characters_in:
                return False
        self._spent, self._words, self._characters = spent, words, characters
        self._repeats.add(line.text)
        return True

    def _add(self, lines: list[Line]) -> None:
        for line in lines:
            self._shown.append(line)
            self._job.add(line.sentence(self._source))
