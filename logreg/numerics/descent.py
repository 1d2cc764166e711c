"""Gradient descent: one loop for every batch size and every optimizer."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from logreg.numerics.batches import Batch
from logreg.numerics.loss import Array, loss_gradient, sigmoid
from logreg.numerics.optimizers import Optimizer
from logreg.numerics.penalty import Penalty


class Step(NamedTuple):
    """The weights before an update, and the working that leads to it."""

    weights: Array
    batch: Batch
    scores: Array
    errors: Array
    gradient: Array
    direction: Array


def descend(
    weights: Array, batches: Iterable[Batch], learning_rate: float | Array, penalty: Penalty, optimizer: Optimizer
) -> Iterator[Step]:
    """Yield step 0, 1, 2, ... for as long as the caller asks.

    With a row of weights per model and a column of learning rates, it trains all of them together.
    """
    state = optimizer.init(weights)

    for batch in batches:
        _, rows, labels = batch
        scores = weights.dot(rows.T)  # how strongly each row points to "yes"
        errors = sigmoid(scores) - labels  # probability minus truth
        gradient = loss_gradient(rows, errors)  # which way is uphill
        if penalty:
            gradient += penalty.gradient(weights)  # large weights cost extra
        direction, state = optimizer.update(gradient, state)  # plain descent: the gradient itself
        yield Step(weights, batch, scores, errors, gradient, direction)
        weights = weights - learning_rate * direction  # one step downhill
