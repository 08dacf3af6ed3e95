"""Putting a summary together from one or more passes of a model."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, takewhile

import numpy as np

from gistful.extract.learned.ranking import LearnedRanking
from gistful.extract.ranker import Ranking, Scores, first_scores
from gistful.extract.select import select
from gistful.generate.rewriter import Rewriter, Verdict
from gistful.pipeline.brief import Brief
from gistful.pipeline.draft import Draft
from gistful.pipeline.editor import Editor
from gistful.pipeline.job import Job
from gistful.pipeline.line import Line
from gistful.pipeline.plan import Pass
from gistful.pipeline.policy import Policy
from gistful.pipeline.stretch import Stretch
from gistful.text.length import FILL, Length

_SENTENCE_WORDS, _WORD_CHARACTERS = 18, 6

# Shares of the length at which writing stops. With no length set, a story or talk stops well short
# of the ceiling, because what is left to say by then is seldom as good.
_ENOUGH, _ENOUGH_UNASKED = 0.92, 0.65
_SPARES = 14  # of the best source sentences, from which a brief may be completed
_RESERVE = 0.8  # of each later pass's share, which earlier ones may not use


def words_in(length: Length) -> int:
    """About how many words a length comes to."""
    per_unit = {"words": 1, "sentences": _SENTENCE_WORDS, "characters": 1 / _WORD_CHARACTERS}
    return max(1, round(length.limit * per_unit[length.unit]))


class Rewriting:
    """Hears what each pass writes, and adds it to the job within the length and without repeats.

    A single pass over prose is shown sentence by sentence. Otherwise each pass is shown whole,
    topped up from its own part of the source and put in reading order.
    """

    def __init__(
        self,
        job: Job,
        rewriter: Rewriter,
        passes: Sequence[Pass],
        length: Length,
        rank: Callable[[], Ranking],
        query: str | None,
        policy: Policy,
    ) -> None:
        self.rewriter, raw = rewriter, policy.raw
        self._job, self._source, self._passes = job, job.source, passes
        self._length, self._rank, self._raw = length, rank, raw
        self._editor = Editor(job.source, policy)
        self._draft = Draft(job, length, raw)
        self._is_prose = not any(job.source.speakers)
        self._streams = raw or (len(passes) == 1 and (self._is_prose or policy.terse))
        self._next = self._next_line = 0  # the first stretch and line that have not been shown

        ranking = rank() if policy.brief else None
        self._brief = Brief(ranking) if isinstance(ranking, LearnedRanking) else None

        is_short = not length.explicit and (len(passes) == 1 or not self._is_prose)
        enough = 1 if length.unit == "sentences" else _ENOUGH_UNASKED if is_short else _ENOUGH
        self._enough = min(enough, _ENOUGH)
        self._stretches = [
            Stretch(self._editor, length, each.share, enough, self._brief) for each in passes
        ]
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
        if not self._draft.shown:
            chosen = select(self._source, self._rank(), length)
            if too_long and (self._raw or not chosen):
                job.add_within(too_long.sentence(self._source), length)
                return
            job.notices.append("The model wrote nothing usable, so these are source sentences.")
            lines = (replace(line, repaired=True) for line in self._standalone(chosen))
            self._draft.extend(lines, length.budget)
        if not self._draft.shown:
            job.extract(self._rank(), length)
        elif length.explicit and not self._raw:
            self._fill()
        elif self._brief:
            self._round_off(self._brief)

    def _round_off(self, brief: Brief) -> None:
        """Add source sentences that tell what the model has left out."""
        unused = self._unused(np.flatnonzero(self._scores() > -np.inf), [])[:_SPARES]
        additions = brief.additions(self._standalone(unused), self._draft.shown)
        self._draft.extend(additions, self._length.budget)

    def _hear(self, stretch: Stretch, offer: str) -> Verdict:
        if self._job.error:
            return Verdict.STOP
        verdict = stretch.take_raw(offer) if self._raw else stretch.take(offer)
        stretch.closed = verdict is Verdict.STOP
        self._show()
        return verdict

    def _show(self) -> None:
        while self._next < len(self._stretches):
            stretch = self._stretches[self._next]
            later = sum(each.share for each in self._stretches[self._next + 1 :])
            if self._streams:
                lines, self._next_line = stretch.lines[self._next_line :], len(stretch.lines)
                self._draft.show(
                    [line for line in lines if self._draft.admit(line, _RESERVE * later)]
                )
            elif stretch.closed:
                self._show_whole(stretch, self._passes[self._next], later)
            if not stretch.closed:
                return
            self._next, self._next_line = self._next + 1, 0

    def _show_whole(self, stretch: Stretch, its_pass: Pass, later: float) -> None:
        draft, reserved = self._draft, _RESERVE * later
        admit = partial(draft.admit, reserved=reserved)
        runs = stretch.runs()
        if its_pass.lead is not None and all(run[0].evidence[0] != its_pass.lead for run in runs):
            runs[:0] = [[line] for line in self._standalone([its_pass.lead])]
        runs = [kept for run in runs if (kept := list(takewhile(admit, run)))]
        spares = self._standalone(self._unused(its_pass.sentences, list(chain(*runs))))
        goal = self._enough * (self._length.budget - later)
        runs += [[line] for line in draft.top_up(spares, goal, reserved)]
        place = {number: index for index, number in enumerate(its_pass.sentences)}
        runs.sort(key=lambda run: min(place.get(n, len(place)) for n in run[0].evidence))
        draft.show(chain(*runs))

    def _fill(self) -> None:
        """Meet a length that the user set: with good sentences if possible, or else with any."""
        source, length = self._source, self._length
        goal = length.budget - (length.unit != "sentences") * (1 - FILL) * length.limit
        if self._draft.spent < goal:
            unused = self._unused(np.flatnonzero(~source.heading), [])
            self._draft.extend(self._standalone(unused), goal)
            as_they_are = (
                Line(source.bodies[n], 1.0, (n,), speaker=source.speakers[n]) for n in unused
            )
            self._draft.extend(as_they_are, goal, is_choosy=False)

    def _unused(self, numbers: Iterable[int], besides: list[Line]) -> list[int]:
        """Those of the sentences that fit and that no line draws on, best first."""
        used = sorted(
            {line.evidence[0] for line in (*self._draft.shown, *besides) if line.evidence}
        )
        unused = np.setdiff1d(np.fromiter(numbers, int), used)
        if self._length.unit == "words" and self._is_prose:  # in talk, the name may be left out
            unused = unused[self._source.words[unused] <= self._length.budget - self._draft.spent]
        return list(unused[np.argsort(-self._scores()[unused], stable=True)].tolist())

    def _scores(self) -> Scores:
        return first_scores(self._rank())

    def _standalone(self, numbers: list[int]) -> Iterator[Line]:
        return filter(None, (self._editor.flow.copy(number) for number in numbers))
