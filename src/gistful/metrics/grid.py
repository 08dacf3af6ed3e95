"""Tables of figures, for a terminal, Markdown or LaTeX."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gistful.metrics.scores import Scores
from gistful.terminal import printable

_MARKDOWN = re.compile(r"[\\`*_|<>\[\]&~$]")
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}"}
    | {"–": "--", "−": "$-$", "…": r"\ldots{}"}
)


class Estimate(NamedTuple):
    """A figure and its interval, both already formatted."""

    value: str
    interval: str

    def __str__(self) -> str:
        return f"{self.value} ({self.interval})"


@dataclass(frozen=True)
class Grid:
    """Rows under a header, and notes to go below. The columns in `words` align left."""

    header: Sequence[str]
    rows: Sequence[Sequence[str | Estimate]]
    notes: Sequence[str] = ()
    words: Sequence[int] = (0,)

    def text(self) -> str:
        from rich.cells import cell_len

        lines = self._lines()
        widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]

        def pad(column: int, cell: str) -> str:
            space = " " * (widths[column] - cell_len(cell))
            return cell + space if column in self.words else space + cell

        padded = ["  ".join(pad(*cell) for cell in enumerate(line)).rstrip() for line in lines]
        return self._with_notes(padded, list(map(printable, self.notes)))

    def markdown(self) -> str:
        def escape(text: str) -> str:
            return _MARKDOWN.sub(r"\\\g<0>", printable(text))

        header, *rows = (f"| {' | '.join(map(escape, line))} |" for line in self._lines())
        rule = "|" + "".join("---|" if left else "--:|" for left in self._left())
        notes = [f"- {escape(note)}" for note in self.notes]
        return self._with_notes([header, rule, *rows], notes)

    def latex(self) -> str:
        """A tabular for the booktabs package, with the notes as comments."""
        header, *rows = (
            " & ".join(cell.translate(_LATEX) for cell in line) + r" \\" for line in self._lines()
        )
        columns = "".join("l" if left else "r" for left in self._left())
        top = [rf"\begin{{tabular}}{{{columns}}}", r"\toprule", header, r"\midrule"]
        notes = [f"% {printable(note)}" for note in self.notes]
        return "\n".join([*top, *rows, r"\bottomrule", r"\end{tabular}", *notes])

    def _lines(self) -> list[list[str]]:
        return [[printable(str(cell)) for cell in line] for line in [self.header, *self.rows]]

    def _left(self) -> list[bool]:
        return [column in self.words for column in range(len(self.header))]

    @staticmethod
    def _with_notes(lines: list[str], notes: list[str]) -> str:
        return "\n".join([*lines, "", *notes] if notes else lines)


def score_grid(scores: Scores, intervals: bool) -> Grid:
    """One system's scores, to five places as ROUGE-1.5.5 prints them."""
    rows: list[list[str | Estimate]] = []
    for name, score in scores.items():
        means = [f"{mean:.5f}" for mean in (score.precision, score.recall, score.f1)]
        if not intervals:
            rows.append([name, *means])
            continue
        ranges = [f"{low:.5f}–{high:.5f}" for low, high in score.interval]
        rows.append([name, *map(Estimate, means, ranges)])
        if scores.settings.dialect == "perl":
            rows.append(["  as ROUGE-1.5.5 averages", *(f"{x:.5f}" for x in score.bootstrap_mean)])
    note = f"Means of {scores.array.shape[-1]:,} items"
    if intervals:
        note += f", with {scores.settings.confidence:g}% bootstrap intervals"
    return Grid(["Metric", "Precision", "Recall", "F"], rows, [f"{note}.", scores.signature])
