"""Putting a summary together from the sentences of one or more passes of a model."""

import os
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from gistful.extract.ranker import Ranking
from gistful.extract.repeats import Repeats
from gistful.extract.select import select
from gistful.generate.rewriter import Request, Rewriter, Verdict
from gistful.pipeline.editor import Editor, Line
from gistful.pipeline.job import Job
from gistful.pipeline.plan import Pass
from gistful.text import count_words
from gistful.text.length import FILL, Length

_SENTENCE_WORDS, _WORD_CHARACTERS = 18, 6
_PATIENCE = 2  # sentences that a pass may have refused before it is given up
_ENOUGH = {True: 0.88, False: float(os.environ.get("EN", 0.7))}  # of a length that the user did or did not set
_OVERRUN, _RESERVE = 1.35, 0.7  # of its share: what a pass may write, and what is kept for it


def words_in(length: Length) -> int:
    """About how many words a length comes to."""
    per_unit = {"words": 1, "sentences": _SENTENCE_WORDS, "characters": 1 / _WORD_CHARACTERS}
    return max(1, round(length.limit * per_unit[length.unit]))


class _Stretch:
    """What one pass has written."""

    def __init__(self, share: float, language: str) -> None:
        self.share = share  # of the length's budget
        self.lines: list[Line] = []
        self.repeats = Repeats(language)
        self.spent = self.refused = self.shown = 0
        self.closed = False


class Rewriting:
    """Hears each pass's sentences, and adds them to the job in the order of the passes.

    What a pass is told depends on that pass alone, so that passes can run in any order, or side
    by side, and give the same summary. Repeats between passes are dropped as they are shown.
    """

    def __init__(
        self,
        job: Job,
        rewriter: Rewriter,
        passes: Sequence[Pass],
        length: Length,
        rank: Callable[[], Ranking],
        query: str | None = None,
        raw: bool = False,
    ) -> None:
        self.job, self.rewriter, self.length, self.rank, self.raw = job, rewriter, length, rank, raw
        self.editor = Editor(job.source)
        self._stretches = [_Stretch(p.share * length.budget, job.source.language) for p in passes]
        self._next = 0  # the first stretch that has not all been shown
        self._shown: list[Line] = []
        self._repeats = Repeats(job.source.language)
        self._spent = 0
        self._too_long: Line | None = None
        self.requests = [
            Request(
                text=each.text,
                words=max(1, round(each.share * words_in(length))),
                language=job.source.language,
                listener=partial(self._hear, stretch),
                query=query,
                raw=raw,
                wanted=lambda: job.error is None,
            )
            for each, stretch in zip(passes, self._stretches, strict=True)
        ]

    def conclude(self) -> None:
        """Called once the model has finished: show what is left, and fill up from the source."""
        for stretch in self._stretches:
            stretch.closed = True
        self._show()
        if self._shown and self.length.explicit and not self.raw:
            self._fill()
        if self.job.sentences:
            return
        if self._too_long and (self.raw or not select(self.job.source, self.rank(), self.length)):
            self.job.add_cut(self._too_long.sentence(self.job.source), self.length)
            return
        self.job.notices.append("The model wrote nothing usable, so this is the source's own text.")
        self.job.extract(self.rank(), self.length)

    def _hear(self, stretch: _Stretch, offer: str) -> Verdict:
        if self.job.error:
            return Verdict.STOP
        verdict = self._take_raw(stretch, offer) if self.raw else self._take(stretch, offer)
        stretch.closed = verdict is Verdict.STOP
        self._show()
        return verdict

    def _take_raw(self, stretch: _Stretch, offer: str) -> Verdict:
        line, _ = self.editor.check(" ".join(offer.split()))
        stretch.spent += self.length.cost(line.text)
        if self.length.explicit and stretch.spent > self._room(stretch):
            self._too_long = self._too_long or line
            return Verdict.STOP
        stretch.lines.append(line)
        return Verdict.KEEP

    def _take(self, stretch: _Stretch, offer: str) -> Verdict:
        line = self.editor.edit(offer, stretch.lines[-1] if stretch.lines else None)
        if line and line.text not in stretch.repeats:
            cost = self.length.cost(line.text)
            if stretch.spent + cost <= self._room(stretch):
                stretch.lines.append(line)
                stretch.repeats.add(line.text)
                stretch.spent += cost
                enough = 1 if self.length.unit == "sentences" else _ENOUGH[self.length.explicit]
                return Verdict.STOP if stretch.spent >= enough * stretch.share else Verdict.KEEP
            self._too_long = self._too_long or line
            if stretch.spent >= FILL * stretch.share:
                return Verdict.STOP
        stretch.refused += 1
        return Verdict.STOP if stretch.refused > _PATIENCE else Verdict.RETRY

    def _room(self, stretch: _Stretch) -> float:
        return min(self.length.budget, np.ceil(_OVERRUN * stretch.share))

    def _show(self) -> None:
        while self._next < len(self._stretches):
            stretch = self._stretches[self._next]
            reserved = _RESERVE * sum(later.share for later in self._stretches[self._next + 1 :])
            for line in stretch.lines[stretch.shown :]:
                stretch.shown += 1
                if self.raw and not self.length.explicit:
                    self._add(line)
                elif self._fits(line.text, reserved) and (self.raw or self._is_new(line)):
                    self._add(line)
            if not stretch.closed:
                return
            self._next += 1

    def _is_new(self, line: Line) -> bool:
        return line.text not in self._repeats

    def _fits(self, text: str, reserved: float = 0) -> bool:
        """Within the length, and no more text than went in."""
        texts = [*(line.text for line in self._shown), text]
        documents = self.job.source.documents
        return (
            self._spent + self.length.cost(text) <= self.length.budget - reserved
            and sum(map(count_words, texts)) <= self.job.source.words.sum()
            and sum(map(len, texts)) + len(texts) <= sum(len(each.text) + 1 for each in documents)
        )

    def _add(self, line: Line) -> None:
        self._shown.append(line)
        self._repeats.add(line.text)
        self._spent += self.length.cost(line.text)
        self.job.add(line.sentence(self.job.source))

    def _fill(self) -> None:
        """Add the best source sentences that say something new, until the length is filled."""
        source, length = self.job.source, self.length
        goal = length.limit if length.unit == "sentences" else FILL * length.limit
        goal += length.budget - length.limit
        if self._spent >= goal:
            return
        used = sorted({number for line in self._shown for number in line.evidence})
        ranking = self.rank()
        scores = ranking(used) if callable(ranking) else ranking
        unused = np.setdiff1d(np.flatnonzero(~source.heading), used)
        best_first = unused[np.argsort(-scores[unused], stable=True)].tolist()
        for is_choosy in (True, False):
            for number in best_first:
                if self._spent >= goal:
                    return
                line: Line | None = Line(source.texts[number], 1.0, (number,))
                if self._spent + length.cost(source.texts[number]) > length.budget:
                    continue
                if is_choosy:
                    line = self.editor.copy(number, self._shown[-1])
                    if not (line and scores[number] > -np.inf and self._is_new(line)):
                        continue
                if line and self._fits(line.text) and not self._repeats.has_exactly(line.text):
                    self._add(line)
                    best_first = [each for each in best_first if each != number]
