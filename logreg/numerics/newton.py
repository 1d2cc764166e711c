"""The exact optimum, by Newton's method. Columns should be scaled; the penalty is `w @ penalty @ w / 2`."""

from dataclasses import dataclass

import numpy as np

from logreg.numerics.loss import Array, log_loss, loss_gradient, sigmoid
from logreg.numerics.rank import independent_columns, unseen_directions

_MOST_STEPS = 100
_NOTHING_TO_GAIN = 1e-11  # twice the drop in the objective that a further step promises
_STILL_MOVING = 0.05  # a change of score that no converged step makes
_CERTAIN = 8.0  # a margin at which a row no longer holds the weights in place
_BLOCK_CELLS = 131_072


@dataclass(frozen=True, eq=False)
class Optimum:
    weights: Array
    loss: float  # without the penalty
    kept: Array  # False for a redundant term, whose weight is 0
    runaway: Array  # (terms, directions): the ways in which the loss falls for ever
    perfect: bool  # some weights put every row on its own side


def minimise(rows: Array, labels: Array, penalty: Array) -> Optimum:
    terms = rows.shape[1]
    penalised = bool(penalty.any())
    kept = np.ones(terms, dtype=bool) if penalised else independent_columns(rows.T @ rows)
    used = rows if kept.all() else rows[:, kept]
    found, scores, last_move = _newton(used, labels, penalty[np.ix_(kept, kept)])

    margins = scores * (2 * labels - 1)
    perfect = not penalised and bool(margins.min() > 0)
    directions = np.empty((len(found), 0))
    if perfect:
        directions = np.eye(len(found))
    elif not penalised and last_move > _STILL_MOVING:
        undecided = used[margins < _CERTAIN]
        directions = unseen_directions(undecided.T @ undecided)

    weights, runaway = np.zeros(terms), np.zeros((terms, directions.shape[1]))
    weights[kept], runaway[kept] = found, directions
    return Optimum(weights, float(log_loss(scores, labels)), kept, runaway, perfect)


def curvature(rows: Array, scores: Array) -> Array:
    """The Hessian of the mean log loss."""
    root_variance = np.sqrt(sigmoid(scores) * sigmoid(-scores))
    total = np.zeros((rows.shape[1],) * 2)
    block = max(1024, _BLOCK_CELLS // rows.shape[1])
    for first in range(0, len(rows), block):
        weighted = rows[first : first + block] * root_variance[first : first + block, None]
        total += weighted.T @ weighted
    return total / len(rows)


def solve_curved(hessian: Array, right: Array) -> Array:
    """`inverse(hessian) @ right`, which stays finite where separated rows have left no curvature."""
    scale = 1 / np.sqrt(np.maximum(np.diag(hessian), 1e-200))
    balanced = hessian * scale * scale[:, None] + 1e-14 * np.eye(len(hessian))
    return (np.linalg.solve(balanced, (right.T * scale).T).T * scale).T


def _newton(rows: Array, labels: Array, penalty: Array) -> tuple[Array, Array, float]:
    """The weights, their scores, and the largest change of a score in the last step."""

    def objective(weights: Array, scores: Array) -> float:
        return float(log_loss(scores, labels) + weights @ penalty @ weights / 2)

    weights, scores = np.zeros(rows.shape[1]), np.zeros(len(rows))
    height = objective(weights, scores)
    for _ in range(_MOST_STEPS):
        gradient = loss_gradient(rows, sigmoid(scores) - labels) + penalty @ weights
        step = solve_curved(curvature(rows, scores) + penalty, gradient)
        move = rows @ step
        for share in 0.5 ** np.arange(30):
            lower = objective(weights - share * step, scores - share * move)
            if lower <= height + 1e-15:
                weights, scores, height = weights - share * step, scores - share * move, lower
                break
        else:
            break  # rounding hides any further gain
        if gradient @ step < _NOTHING_TO_GAIN:
            break
    return weights, scores, float(np.abs(move).max())
