"""Fits the grade of gistful.verify.model to people's ratings, which the network has not seen."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from gistful.verify.model import grade_inputs, log_odds
from recipes.support.examples import Example
from recipes.support.train import Network, hazards

SHIFT = 1.2  # of the log-odds: a summarizer's sentences are true more often than those trained on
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
    labels = np.array([example.label for example in examples])
    *grade, bias = _regress(means, labels, weights)
    return {
        "shift": np.array([SHIFT]),
        "grade.weight": np.array([grade]),
        "grade.bias": np.array([bias]),
    }


def _regress(inputs: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Logistic regression in which straying further from the source cannot raise the grade."""

    def loss(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        slopes = parameters[:-1]
        odds = inputs @ slopes + parameters[-1]
        errors = weights * (expit(odds) - labels)
        total = weights @ (np.logaddexp(0, odds) - labels * odds) + slopes @ slopes
        return total, np.append(inputs.T @ errors + 2 * slopes, errors.sum())

    # The network's opinion, the measures, the length (which only tells datasets apart), the bias.
    bounds = [(None, None)] * 2 + [(None, 0)] * (inputs.shape[1] - 3) + [(0, 0), (None, None)]
    return minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds).x
