"""The objective: mean log loss plus `l2 / 2 * |w|^2`, with the intercept left out of the penalty.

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

_CACHE_CELLS = 32_768  # scores per block: few enough to stay in the processor's cache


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


def log_losses(rows: Array, labels: Array, models: Array) -> Array:
    """The exact log loss of each row of `models`, over all cases, in one pass through the table."""
    models = models.astype(rows.dtype, copy=False)
    block = max(64, _CACHE_CELLS // len(models))
    total = np.zeros(len(models))
    for first in range(0, len(rows), block):
        part = slice(first, first + block)
        total += case_losses(models @ rows[part].T, labels[part]).sum(axis=1)
    return total / len(rows)


def penalty_per_term(l2: float, terms: int) -> Array:
    return np.where(np.arange(terms) == 0, 0.0, l2)


def penalty_cost(weights: Array, l2: float) -> Array:
    return l2 / 2 * np.square(weights[..., 1:]).sum(axis=-1)


def loss_gradient(rows: Array, errors: Array) -> Array:
    """The slope of the mean log loss along each weight, where an error is probability minus label."""
    return errors.dot(rows) / len(rows)
