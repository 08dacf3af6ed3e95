"""Measures of a summary: ROUGE against references, and how much of its source it copies."""

from gistful.metrics.scores import Score, Scores
from gistful.metrics.scoring import rouge

__all__ = ["Score", "Scores", "rouge"]
