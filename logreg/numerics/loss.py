"""The sigmoid and the log loss.

Shapes, here and in the rest of `numerics`:
    rows     (cases, terms)   column 0 is all ones, for the intercept
    labels   (cases,)         1 for yes, 0 for no
    weights  (terms,), or (models, terms) to handle several models at once
    scores   (cases,), or (models, cases)
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


@np.errstate(over="ignore")  # exp may overflow to infinity, which gives the right answer: 0
def sigmoid(scores: Array) -> Array:
    """Turn scores into probabilities."""
    return 1.0 / (1.0 + np.exp(-scores))


@np.errstate(divide="ignore")
def logit(probabilities: Array) -> Array:
    """The scores at which the sigmoid gives these probabilities."""
    return np.log(probabilities) - np.log1p(-probabilities)


def case_losses(scores: Array, labels: Array) -> Array:
    """Each case's log loss. It comes from the score, because a probability rounds to 0 or 1, whose log is lost."""
    wrongness = scores * (1.0 - 2.0 * labels)
    # The loss is log(1 + exp(wrongness)). Beyond the clip that equals the wrongness itself, or is below 1e-34.
    losses = wrongness.clip(-80.0, 80.0)
    np.log1p(np.exp(losses, out=losses), out=losses)
    return np.maximum(losses, wrongness, out=losses)


def log_loss(scores: Array, labels: Array) -> Array:
    return case_losses(scores, labels).sum(axis=-1) / labels.shape[-1]


def loss_gradient(rows: Array, errors: Array) -> Array:
    """The slope of the mean log loss along each weight, where an error is probability minus label."""
    return errors.dot(rows) / len(rows)
