"""What the solver asks of a table: the objective's value, slope and curvature at given weights."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from logreg.numerics.loss import Array, case_losses, log_loss, sigmoid
from logreg.numerics.rank import inverse_root

_BLOCK_CELLS = 262_144  # a block is used twice while it is still in the processor's cache
_FEWEST_BLOCK_ROWS = 2048
_NO_CURVATURE = 1e-22


class Point(NamedTuple):
    weights: Array
    scores: Array
    loss: float
    value: float  # the loss plus the penalty
    gradient: Array


class Objective(NamedTuple):
    """Mean log loss plus `w @ penalty @ w / 2`."""

    rows: Array
    labels: Array
    penalty: Array

    def at(self, weights: Array) -> Point:
        count = len(self.rows)
        scores, loss, gradient = np.empty(count), 0.0, np.zeros(len(weights))
        for part in _blocks(self.rows):
            rows, labels = self.rows[part], self.labels[part]
            np.matmul(rows, weights, out=scores[part])
            loss += case_losses(scores[part], labels).sum() / count
            gradient += (sigmoid(scores[part]) - labels) @ rows
        pull = self.penalty @ weights
        return Point(weights, scores, float(loss), float(loss + weights @ pull / 2), gradient / count + pull)

    def value(self, weights: Array, scores: Array) -> float:
        """For weights whose scores are already known."""
        return float(log_loss(scores, self.labels) + weights @ self.penalty @ weights / 2)

    def inverse_root(self, scores: Array, wanted: Array, floor: float = _NO_CURVATURE) -> Array:
        """`root @ root.T` is the inverse of the Hessian at these scores, for the wanted terms."""

        def hessian_in(basis: Array | None) -> Array:
            penalty = self.penalty if basis is None or not self.penalty.any() else basis.T @ self.penalty @ basis
            return loss_hessian(self.rows, scores, basis) + penalty

        return inverse_root(hessian_in, wanted, floor)


def loss_hessian(rows: Array, scores: Array, basis: Array | None = None) -> Array:
    """The Hessian of the mean log loss, along the columns of `basis` if one is given."""
    total = np.zeros((rows.shape[1],) * 2)
    for part in _blocks(rows):
        root_odds = np.exp(-0.5 * np.abs(scores[part]))
        weighted = rows[part] * (root_odds / (1.0 + root_odds**2))[:, None]  # the root of p * (1 - p)
        if basis is not None:
            weighted = weighted @ basis
        total += weighted.T @ weighted
    return total / len(rows)


def _blocks(rows: Array) -> Iterator[slice]:
    size = max(_FEWEST_BLOCK_ROWS, _BLOCK_CELLS // rows.shape[1])
    return (slice(first, first + size) for first in range(0, len(rows), size))
