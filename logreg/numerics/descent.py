"""Gradient descent: one loop for every batch size and every optimizer."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import repeat
from typing import NamedTuple

import numpy as np

from logreg.numerics.batches import Batch
from logreg.numerics.loss import Array, loss_gradient, sigmoid
from logreg.numerics.optimizers import Optimizer
from logreg.numerics.penalty import ElasticNet, Penalty


class Step(NamedTuple):
    """The weights before an update, and the working that leads to it."""

    weights: Array
    batch: Batch
    scores: Array
    errors: Array
    gradient: Array
    direction: Array
    rate: float | Array  # the learning rate after any decay


def descend(
    weights: Array,
    batches: Iterable[Batch],
    learning_rate: float | Array,
    penalty: Penalty,
    optimizer: Optimizer,
    decay: float = 0.0,
) -> Iterator[Step]:
    """Yield step 0, 1, 2, ... for as long as the caller asks.

    With a row of weights per model and a column of learning rates, it trains all of them together.
    """
    state, penalised = optimizer.init(weights), bool(penalty)

    for number, batch in enumerate(batches):
        _, rows, labels = batch
        scores = weights.dot(rows.T)  # how strongly each row points to "yes"
        errors = sigmoid(scores) - labels  # probability minus truth
        gradient = loss_gradient(rows, errors)  # which way is uphill
        if penalised:
            gradient += penalty.gradient(weights)  # large weights cost extra
        direction, state = optimizer.update(gradient, state)  # plain descent: the gradient itself
        rate = decayed(learning_rate, decay, number) if decay else learning_rate
        yield Step(weights, batch, scores, errors, gradient, direction, rate)
        weights = weights - rate * direction  # one step downhill
        if penalty.l1:
            weights = penalty.shrunk(weights, rate * optimizer.gain(state))  # towards zero, and never past it


def descend_along(
    weights: Array,
    loss_gradient_at: Callable[[Array], Array],
    learning_rate: float | Array,
    penalty: ElasticNet,
    optimizer: Optimizer,
    decay: float = 0.0,
) -> Iterator[Step]:
    """The same loop, for a caller that works out the loss's gradient itself. That joins the penalty's."""
    nothing = None, np.zeros((1, weights.shape[-1]), weights.dtype), np.zeros(1, weights.dtype)
    whole = _WithLoss(penalty.l2, penalty.l1, loss_gradient_at=loss_gradient_at)
    return descend(weights, repeat(nothing), learning_rate, whole, optimizer, decay)


@dataclass(frozen=True)
class _WithLoss(ElasticNet):
    loss_gradient_at: Callable[[Array], Array] = field(kw_only=True)

    def __bool__(self) -> bool:
        return True

    def gradient(self, weights: Array) -> Array:
        return self.loss_gradient_at(weights) + super().gradient(weights)


def decayed(learning_rate: float | Array, decay: float, step: float) -> float | Array:
    """The rate of the update that leaves this step, counted from 0."""
    return learning_rate / (1 + decay * step)
