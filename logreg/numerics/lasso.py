"""The lowest point of a quadratic plus an L1 penalty, by an active-set method that moves many weights at a time."""

from dataclasses import dataclass

import numpy as np

from logreg.numerics.loss import Array
from logreg.numerics.resumable import Resumable
from logreg.numerics.working_hessian import WorkingHessian

_ROUNDING = 1e-9  # of a threshold: the copy of an active term has a slope that equals it
_ROUNDS_PER_TERM = 4
_PAUSE_TERMS = 50  # a round on this many terms is worth a pause
_LENGTHS = np.r_[0, 0.5 ** np.arange(6)][:, None]  # of a step; none is taken shorter than to the first zero


@dataclass(frozen=True, eq=False)
class Lasso:
    """`gradient @ move + move @ hessian @ move / 2 + thresholds @ |weights|`, where `move` is `weights - start`."""

    start: Array
    gradient: Array
    hessian: WorkingHessian
    thresholds: Array  # 0 for a weight that is not penalised

    def minimizing(self) -> Resumable[Array]:
        """Every round goes downhill, so the result is of use even if the rounds run out."""
        weights, slope, settled = self.start, self.gradient, False
        for number in range(1, _ROUNDS_PER_TERM * len(weights) + 10):
            entering = (weights == 0) & pulled_from_zero(slope, self.thresholds)
            if settled and not entering.any():
                break
            # Weights enter once the others are at their best. Sooner, they would only be pushed out again.
            signs = np.sign(weights) - np.sign(slope) * (entering & (settled or number == 1))
            step = yield from self._newton_step(weights, slope, signs)
            lower, arrived = self._along(weights, slope, step)
            if settled and (lower == weights).all():
                break
            weights, slope, settled = lower, self.gradient + self.hessian.times(lower - self.start), arrived
            if len(weights) >= _PAUSE_TERMS:
                yield None
        return weights

    def _newton_step(self, weights: Array, slope: Array, signs: Array) -> Resumable[Array]:
        """To the lowest point for these signs, without the entering weights that would go the wrong way."""
        free = ((signs != 0) | (self.thresholds == 0)) & (self.hessian.sizes > 0)
        downhill, entering_signs = -slope - self.thresholds * signs, signs * (weights == 0)
        while True:
            step = yield from self.hessian.solving(free, downhill)
            if not (wrong_way := step * entering_signs < 0).any():
                return step
            free &= ~wrong_way

    def _along(self, weights: Array, slope: Array, step: Array) -> tuple[Array, bool]:
        """The best of a few points along the step, where a weight stops at zero, and whether none had to."""
        crossing = (self.thresholds > 0) & (weights * (weights + step) < 0)
        if not crossing.any():
            return weights + step, True
        reaches = np.full(len(weights), np.inf)
        reaches[crossing] = -weights[crossing] / step[crossing]
        lengths = np.maximum(_LENGTHS, reaches.min())
        points = np.where(lengths >= reaches, 0.0, weights + lengths * step)
        moves = points - weights
        changes = ((slope + self.hessian.times(moves) / 2) * moves).sum(axis=1) + np.abs(points) @ self.thresholds
        return points[changes.argmin()], False


def pulled_from_zero(slope: Array, thresholds: Array) -> Array:
    """Which weights would not stay at zero: the loss pulls at them harder than the penalty holds them."""
    return np.abs(slope) > thresholds * (1 + _ROUNDING)
