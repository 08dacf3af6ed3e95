"""The sentences that one pass of the model contributes."""

import math

from gistful.generate.rewriter import Verdict
from gistful.pipeline import cohesion
from gistful.pipeline.brief import Brief
from gistful.pipeline.editor import Editor
from gistful.pipeline.line import Line
from gistful.pipeline.said import Said
from gistful.text.length import FILL, Length

_PATIENCE = 2  # sentences that may be refused before the pass is given up
_OVERRUN = 1.3  # of its share, since sentences do not end where shares do


class Stretch:
    """Judges a pass's sentences as they come, by that pass alone.

    So passes can run in any order, or side by side, and give the same summary.
    """

    def __init__(
        self, editor: Editor, length: Length, share: float, enough: float, brief: Brief | None
    ) -> None:
        self._brief = brief
        self.lines: list[Line] = []
        self.too_long: Line | None = None  # the first that had no other fault
        self.closed = False
        self.share = share * length.budget
        self._editor, self._length, self._enough = editor, length, enough * self.share
        self._room = min(length.budget, math.ceil(_OVERRUN * self.share))
        self._repeats = Said(editor.source.language)
        self._spent = self._refused = 0

    def take(self, offer: str) -> Verdict:
        line = self._editor.edit(offer, self.lines)
        if line and line.text not in self._repeats:
            if self._brief and not self._brief.keeps(line, self.lines):
                return Verdict.KEEP  # left out, but the model goes on best from its own words
            if self._add(line):
                return Verdict.STOP if self._spent >= self._enough else Verdict.KEEP
            if self._spent >= FILL * self._enough:
                return Verdict.STOP
        self._refused += 1
        return Verdict.STOP if self._refused > _PATIENCE else Verdict.RETRY

    def take_raw(self, offer: str) -> Verdict:
        """As the model wrote it. Only a length that the user set stops it."""
        line, _ = self._editor.check(" ".join(offer.split()))
        if not self._length.explicit:
            self.lines.append(line)
        elif not self._add(line):
            return Verdict.STOP
        return Verdict.KEEP

    def _add(self, line: Line) -> bool:
        cost = self._length.cost(line.shown)
        if self._spent + cost > self._room:
            self.too_long = self.too_long or line
            return False
        self.lines.append(line)
        self._repeats.add(line.text)
        self._spent += cost
        return True

    def runs(self) -> list[list[Line]]:
        """The lines, with each that opens on "It" or "The plan" tied to the one before."""
        runs: list[list[Line]] = []
        for line in self.lines:
            if runs and _needs_the_one_before(line):
                runs[-1].append(line)
            else:
                runs.append([line])
        return runs


def _needs_the_one_before(line: Line) -> bool:
    if cohesion.needs_context(line.text):
        return True
    return (
        cohesion.has_bare_pronoun(line.text)
        if line.speaker
        else bool(cohesion.taken_as_known(line.text))
    )
