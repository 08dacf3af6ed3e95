"""The learning curve, as a table and as a picture."""

import csv
import io
from collections.abc import Sequence
from dataclasses import astuple, fields

from matplotlib.figure import Figure

from gistful.training.history import Point


def as_csv(curve: Sequence[Point]) -> bytes:
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(field.name for field in fields(Point))
    table.writerows([value and round(value, 4) for value in astuple(point)] for point in curve)
    return text.getvalue().encode()


def as_svg(curve: Sequence[Point]) -> bytes:
    figure = Figure(figsize=(9, 3.5))
    figure.subplots_adjust(0.07, 0.15, 0.98, 0.95)
    panels = {
        "Loss": {"train_loss": "training", "loss": "validation"},
        "Validation ROUGE, F": {"rouge_1": "ROUGE-1", "rouge_2": "ROUGE-2", "rouge_l": "ROUGE-L"},
    }
    steps = [point.step for point in curve]
    for axes, (title, lines) in zip(figure.subplots(1, 2), panels.items(), strict=True):
        for name, label in lines.items():
            axes.plot(steps, [getattr(point, name) for point in curve], marker=".", label=label)
        axes.set(xlabel="Step", ylabel=title)
        axes.legend(frameon=False)
    picture = io.BytesIO()
    figure.savefig(picture, format="svg")
    return picture.getvalue()
