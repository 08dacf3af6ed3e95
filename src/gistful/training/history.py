"""How a run has gone so far: all that its further course depends on, beside the weights."""

from dataclasses import dataclass, field

_GAIN = 0.002  # a validation counts as better only by this much


@dataclass(frozen=True)
class Point:
    """One validation. Losses are in nats a token or sentence, and ROUGE is F from 0 to 100."""

    step: int
    epoch: float
    seconds: float  # since the run began, over all its commands
    train_loss: float | None  # since the validation before
    loss: float
    rouge_1: float
    rouge_2: float
    rouge_l: float

    def __str__(self) -> str:
        minutes, seconds = divmod(round(self.seconds), 60)
        training = "" if self.train_loss is None else f"training loss {self.train_loss:.3f}, "
        return (
            f"Step {self.step:,}, epoch {self.epoch:.1f}, {minutes}:{seconds:02}: {training}"
            f"validation loss {self.loss:.3f}, "
            f"ROUGE {self.rouge_1:.1f} / {self.rouge_2:.1f} / {self.rouge_l:.1f}"
        )


@dataclass
class History:
    step: int = 0
    seconds: float = 0.0
    curve: list[Point] = field(default_factory=list)
    best: Point | None = None  # that of the weights that are saved
    misses: int = 0  # validations since the last gain
    halvings: int = 0  # of the learning rate: one for each validation without a gain
    surprise: float = 0.0  # training loss summed since the last validation
    predictions: float = 0.0  # and what it is summed over
    recent: float = 0.0  # a moving average of the training loss
    ceiling: float = 0.0  # which has diverged if it passes this
    stopped: str = ""  # why the last command ended: "converged", "steps" or "minutes"

    def record(self, point: Point, by_rouge: bool) -> bool:
        """Add a validation, and say whether it is the best so far."""

        def merit(each: Point) -> float:
            return (each.rouge_1 + each.rouge_2 + each.rouge_l) / 100 if by_rouge else -each.loss

        self.curve.append(point)
        self.surprise = self.predictions = 0.0
        if not point.step:
            return False
        gain = merit(point) - merit(self.best) if self.best else _GAIN
        self.misses = 0 if gain >= _GAIN else self.misses + 1
        self.halvings += gain < _GAIN
        if gain > 0:
            self.best = point
        return gain > 0
