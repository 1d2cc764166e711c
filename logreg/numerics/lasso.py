"""The lowest point of a quadratic plus an L1 penalty, by an active-set method that moves many weights at a time."""

from dataclasses import dataclass

import numpy as np

from logreg.numerics.loss import Array
from logreg.numerics.resumable import Resumable

_DAMPING = 1e-13  # of each term's curvature, so that collinear terms can be active together
_ROUNDING = 1e-9  # of a threshold: the copy of an active term has a slope that equals it
_ROUNDS_PER_TERM = 4
_PAUSE_TERMS = 50  # a solve on this many terms is worth a pause
_HALVINGS = 6


@dataclass(frozen=True, eq=False)
class Lasso:
    """`gradient @ move + move @ hessian @ move / 2 + thresholds @ |weights|`, where `move` is `weights - start`."""

    start: Array
    gradient: Array
    hessian: Array
    thresholds: Array  # 0 for a weight that is not penalised

    def minimizing(self) -> Resumable[Array]:
        """Every round goes downhill, so the result is of use even if the rounds run out."""
        weights, settled = self.start, False
        for number in range(1, _ROUNDS_PER_TERM * len(weights) + 10):
            slope = self.gradient + self.hessian @ (weights - self.start)
            entering = (weights == 0) & pulled_from_zero(slope, self.thresholds)
            if settled and not entering.any():
                break
            # Weights enter once the others are at their best. Sooner, they would only be pushed out again.
            signs = np.sign(weights) - np.sign(slope) * (entering & (settled or number == 1))
            step = yield from self._newton_step(weights, slope, signs)
            lower, arrived = self._along(weights, slope, step)
            if settled and (lower == weights).all():
                break
            weights, settled = lower, arrived
        return weights

    def _newton_step(self, weights: Array, slope: Array, signs: Array) -> Resumable[Array]:
        """To the lowest point for these signs, without the entering weights that would go the wrong way."""
        free = ((signs != 0) | (self.thresholds == 0)) & (self.hessian.diagonal() > 0)
        while True:
            hessian = self.hessian[np.ix_(free, free)]
            sizes = np.sqrt(hessian.diagonal())
            hessian /= np.outer(sizes, sizes)
            np.fill_diagonal(hessian, 1 + _DAMPING)
            step = np.zeros(len(weights))
            step[free] = np.linalg.solve(hessian, -(slope + self.thresholds * signs)[free] / sizes) / sizes
            if len(hessian) >= _PAUSE_TERMS:
                yield None
            wrong_way = (weights == 0) & (self.thresholds > 0) & (step * signs < 0)
            if not wrong_way.any():
                return step
            free &= ~wrong_way

    def _along(self, weights: Array, slope: Array, step: Array) -> tuple[Array, bool]:
        """The best of a few points along the step, where a weight stops at zero, and whether none had to."""
        crossing = (self.thresholds > 0) & (weights * (weights + step) < 0)
        if not crossing.any():
            return weights + step, True
        reaches = np.full(len(weights), np.inf)
        reaches[crossing] = -weights[crossing] / step[crossing]
        lengths = np.r_[reaches.min(), np.maximum(0.5 ** np.arange(_HALVINGS), reaches.min())][:, None]
        points = np.where(lengths >= reaches, 0.0, weights + lengths * step)
        moves = points - weights
        changes = ((slope + moves @ self.hessian / 2) * moves).sum(axis=1) + np.abs(points) @ self.thresholds
        return points[changes.argmin()], False


def pulled_from_zero(slope: Array, thresholds: Array) -> Array:
    """Which weights would not stay at zero: the loss pulls at them harder than the penalty holds them."""
    return np.abs(slope) > thresholds * (1 + _ROUNDING)
