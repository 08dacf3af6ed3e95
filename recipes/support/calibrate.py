"""Fits the grade of gistful.verify.model to people's ratings, which the network has not seen."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from gistful.verify.model import grade_inputs, log_odds
from recipes.support.examples import Example
from recipes.support.train import Network, hazards

SHIFT = 0.6  # of the log-odds: a summarizer's sentences are true more often than those trained on
MADE_WEIGHT = 0.1  # of all the made examples together, against the rated summaries


def calibration(network: Network, examples: list[Example]) -> dict[str, np.ndarray]:
    """A summary is described by the mean of its sentences."""
    sentences = [
        Example([facts], [measures], example.label, example.origin, example.kind)
        for example in examples
        for facts, measures in zip(example.facts, example.overlaps, strict=True)
    ]
    odds = log_odds(hazards(network, sentences)) + SHIFT
    inputs = np.array(
        [
            grade_inputs(one, sentence.overlaps[0])
            for one, sentence in zip(odds, sentences, strict=True)
        ]
    )
    sizes = np.array([len(example.facts) for example in examples])
    means = np.add.reduceat(inputs, sizes.cumsum() - sizes) / sizes[:, None]
    rated = np.array([example.kind == "rated" for example in examples])
    weights = np.where(rated, 1, MADE_WEIGHT * rated.sum() / (~rated).sum())
    labels = [example.label for example in examples]
    grade = LogisticRegression(C=0.5, max_iter=1000).fit(means, labels, weights)
    return {"shift": np.array([SHIFT]), "grade.weight": grade.coef_, "grade.bias": grade.intercept_}
