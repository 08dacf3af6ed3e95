"""The report's plots, as SVG that takes its text colour from the page."""

import io
import math
import re
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import matplotlib
import matplotlib.figure
import numpy as np
from matplotlib.ticker import MaxNLocator, PercentFormatter

from gistful.experiment.analysis import Analysis, mean_curve
from gistful.experiment.measures import count_lines
from gistful.experiment.tables import MEASURE_NAMES, duration
from gistful.metrics.copying import copying
from gistful.metrics.scoring import sentence_lines
from gistful.terminal import printable

_INK = "#010101"
_COLOURS = ("#2a7fc1", "#e08a00", "#1a9e77", "#cc5fa0", "#d1492e", "#7b68d9", "#56b4e9", "#9a8a1f")
_DASHES = ("-", "--", "-.", ":")
_NEUTRAL = "#8a8a8a"
_LONGEST_LABEL = 28
_SAMPLED = 1000  # rows whose references are measured
_PANELS = 4  # side by side
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "text.usetex": False,
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": _NEUTRAL,
    "axes.axisbelow": True,
    "grid.color": _NEUTRAL,
    "grid.alpha": 0.2,
    "legend.frameon": False,
    "figure.constrained_layout.wspace": 0.08,
    **dict.fromkeys(
        ["text.color", "axes.labelcolor", "xtick.labelcolor", "ytick.labelcolor"], _INK
    ),
    **dict.fromkeys(["xtick.color", "ytick.color"], _NEUTRAL),
}


@dataclass(frozen=True, slots=True)
class Figure:
    """A plot and its caption. Make one with `Figure.draw`."""

    caption: str
    svg: str
    wide: bool

    @classmethod
    def draw(
        cls,
        caption: str,
        paint: Callable[[matplotlib.figure.Figure], None],
        height: float = 3.0,
        wide: bool = False,
    ) -> "Figure":
        """Let `paint` fill a Matplotlib figure, `height` inches tall, in the report's style."""
        buffer = io.StringIO()
        with matplotlib.rc_context(_STYLE | {"svg.hashsalt": caption}), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph|Matplotlib currently")  # browsers have fonts
            figure = matplotlib.figure.Figure((11 if wide else 5.4, height), layout="constrained")
            paint(figure)
            unsigned = dict.fromkeys(["Creator", "Date", "Format", "Type"])
            figure.savefig(buffer, format="svg", transparent=True, metadata=unsigned)
        svg = buffer.getvalue()
        svg = re.sub(r' xmlns(:\w+)?="[^"]*"|(?<=<g) id="[^"]*"', "", svg[svg.index("<svg") :])
        return cls(caption, svg.replace(_INK, "currentColor"), wide)


def rouge(analysis: Analysis) -> Figure:
    metrics, standings = analysis.run.settings.metrics, analysis.standings
    rows = math.ceil(len(metrics) / _PANELS)
    columns = math.ceil(len(metrics) / rows)

    def paint(figure: matplotlib.figure.Figure) -> None:
        for panel, metric in enumerate(metrics):
            axes = figure.add_subplot(rows, columns, panel + 1, title=metric)
            for number, standing in enumerate(standings):
                score = standing.scores[metric]
                ends = 100 * np.array(getattr(score.interval, analysis.measure))
                axes.plot(ends, [number, number], color=_colour(number), linewidth=2)
                axes.plot(
                    100 * getattr(score, analysis.measure), number, "o", color=_colour(number)
                )
            _name_rows(axes, [one.name if panel % columns == 0 else "" for one in standings])

    level = analysis.run.settings.confidence
    caption = f"Mean {MEASURE_NAMES[analysis.measure]} with its {level:g}% interval"
    return Figure.draw(caption, paint, rows * _height(len(standings)), wide=True)


def times(analysis: Analysis) -> Figure | None:
    timed = [
        (number, standing.name, seconds)
        for number, standing in enumerate(analysis.standings)
        if (seconds := standing.seconds)
    ]
    if not timed:
        return None

    def paint(figure: matplotlib.figure.Figure) -> None:
        numbers, names, seconds = zip(*timed, strict=True)
        axes = figure.add_subplot(xlabel="milliseconds")
        colours = list(map(_colour, numbers))
        bars = axes.barh(range(len(names)), 1000 * np.array(seconds), 0.6, color=colours)
        axes.bar_label(bars, list(map(duration, seconds)), padding=4)
        axes.margins(x=0.18)
        _name_rows(axes, names)

    return Figure.draw("Time per document", paint, _height(len(analysis.standings) + 1))


def sentence_counts(analysis: Analysis) -> Figure:
    settings = analysis.run.settings
    texts = [text for example in analysis.run.examples[:_SAMPLED] for text in example.references]
    if settings.split:
        texts = [sentence_lines(text, settings.language) for text in texts]
    counts = [list(map(count_lines, texts))]
    counts += [standing.values("sentences") for standing in analysis.standings]

    def paint(figure: matplotlib.figure.Figure) -> None:
        axes = figure.add_subplot(xlabel="sentences in a summary")
        for number, values in enumerate(counts):
            sizes, often = np.unique(values, return_counts=True)
            colour = _colour(number - 1) if number else _NEUTRAL
            shares = 0.85 * often / often.max(initial=1)
            axes.bar(sizes, -shares, 0.8, bottom=number + 0.4, color=colour)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        _name_rows(axes, ["references", *(standing.name for standing in analysis.standings)])

    return Figure.draw("Sentence counts, against the references'", paint, _height(len(counts)))


def novelty(analysis: Analysis) -> Figure | None:
    examples = [example for example in analysis.run.examples[:_SAMPLED] if example.documents]
    pairs = [(row.references[0], "\n".join(row.documents)) for row in examples if row.references]
    if not pairs:
        return None
    of_references = mean_curve(one.novel for one in copying(*zip(*pairs, strict=True)))

    def paint(figure: matplotlib.figure.Figure) -> None:
        axes = figure.add_subplot(xlabel="n", xlim=(1, 25), ylim=(-0.03, 1.03))
        axes.plot(*_points(of_references), ":", color=_NEUTRAL, linewidth=2)
        for number, standing in enumerate(analysis.standings):
            dashes = _DASHES[number // len(_COLOURS) % len(_DASHES)]
            axes.plot(*_points(standing.novel), dashes, color=_colour(number))
        names = ["references", *(_label(standing.name) for standing in analysis.standings)]
        axes.legend(axes.lines, names, loc="upper left", bbox_to_anchor=(1.01, 1))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.set_xticks([1, 5, 10, 15, 20, 25])
        axes.grid()

    height = max(3, 0.22 * len(analysis.standings))
    return Figure.draw("Share of n-grams that are not in the source", paint, height, wide=True)


def _points(curve: Sequence[float | None]) -> tuple[range, np.ndarray]:
    return range(1, len(curve) + 1), np.array(curve, float)


def _name_rows(axes: Any, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), map(_label, names))
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")


def _label(name: str) -> str:
    """A long name is most often a path, so its end is kept."""
    return printable(name if len(name) <= _LONGEST_LABEL else f"…{name[1 - _LONGEST_LABEL :]}")


def _colour(number: int) -> str:
    return _COLOURS[number % len(_COLOURS)]


def _height(rows: int) -> float:
    return 0.8 + 0.32 * rows
