"""The exact optimum under an L1 penalty, by proximal Newton steps on a working set. Columns should be centred."""

from math import log

import numpy as np

from logreg.numerics.lasso import Lasso, pulled_from_zero
from logreg.numerics.loss import Array
from logreg.numerics.newton import Optimum, sample_of
from logreg.numerics.objective import Objective, Point
from logreg.numerics.resumable import Resumable
from logreg.numerics.search import CLOSE_ENOUGH, NOTHING_TO_GAIN, ROUNDING
from logreg.numerics.warm_start import STALE, WarmStart, drift
from logreg.numerics.working_hessian import WorkingHessian

_MOST_STEPS = 200
_FEWEST_ENTERING = 50  # terms that may join the working set in one step; otherwise it may double
_MOST_OF = 0.7
_LIKELY = 0.5  # of its threshold: a pull that may soon move a weight from zero
_MOST_SERVED = 25  # steps of one solve with one Hessian
_STILL_STEEP = 0.57  # of the decrement, of which a quadratic gains half: a step that gains more was too short
_FAR = 1e-6  # a decrement that rounding cannot blur
_SUFFICIENT = 1e-4  # of the drop that a step promises


def find_sparse_optimum(objective: Objective, warm: WarmStart | None = None) -> Resumable[Optimum]:
    """A `warm` start must come from the same L2 penalty, if it holds a Hessian."""
    warm = warm or WarmStart()
    on_path = warm.weights is not None
    terms, thresholds = objective.terms, objective.penalty.thresholds(objective.terms)
    point = yield from _start(objective, warm.weights)
    hessian, reached, served = warm.under_l1, False, 0
    for _ in range(_MOST_STEPS):
        wanted, complete = _working_set(point, thresholds)
        served += 1
        if (
            not hessian
            or served > _MOST_SERVED
            or (wanted & ~hessian.working).any()
            or drift(point.scores, hessian.scores) > STALE
        ):
            hessian = warm.under_l1 = None  # its memory is free for the next
            working = _with_likely(wanted, point, thresholds) if on_path else wanted
            working = working | (working.mean() > _MOST_OF)  # picking out most columns would cost more than it saves
            matrix = (yield from objective.hessian(point.scores, chosen=working)).total
            hessian, served = WorkingHessian(matrix, working, point.scores, lasting=on_path), 0
        working = hessian.working
        target = np.zeros(terms)
        model = Lasso(point.weights[working], point.gradient[working], hessian, thresholds[working])
        target[working] = yield from model.minimizing()
        decrement = point.gradient @ (point.weights - target) + thresholds @ (np.abs(point.weights) - np.abs(target))
        earlier, point = point, (yield from _towards(objective, point, target, decrement))
        if point is earlier or (complete and abs(decrement) < NOTHING_TO_GAIN):
            reached = bool(abs(decrement) < CLOSE_ENOUGH)
            break
        hessian.correct((point.weights - earlier.weights)[working], (point.gradient - earlier.gradient)[working])
    warm.weights, warm.under_l1 = point.weights, hessian
    # A penalty settles every weight.
    return Optimum(point.weights, point.loss, np.ones(terms, dtype=bool), np.empty((terms, 0)), False, reached)


def _start(objective: Objective, near: Array | None) -> Resumable[Point]:
    """The weights given, or a sample's optimum, unless the intercept alone does better."""
    if near is None and (sample := sample_of(objective)):
        near = (yield from find_sparse_optimum(sample)).weights
    yes = float(objective.labels.mean())
    if near is not None:
        point = yield from objective.at(near)
        if point.value < -sum(share * log(share) for share in (yes, 1 - yes) if share):
            return point
    weights = np.zeros(objective.terms)
    weights[0] = log(yes / (1 - yes)) if 0 < yes < 1 else 0
    return (yield from objective.at(weights))


def _working_set(point: Point, thresholds: Array) -> tuple[Array, bool]:
    """The active terms with those that are pulled hardest from zero, and whether that is all which are pulled."""
    working = (point.weights != 0) | (thresholds == 0)
    pulled = np.flatnonzero(~working & pulled_from_zero(point.gradient, thresholds))
    most = max(_FEWEST_ENTERING, int(working.sum()))
    working[pulled[np.argsort(-np.abs(point.gradient[pulled]), kind="stable")[:most]]] = True
    return working, len(pulled) <= most


def _with_likely(wanted: Array, point: Point, thresholds: Array) -> Array:
    """With the terms that are closest to leaving zero, so that the Hessian also serves at the next penalties."""
    likely = np.flatnonzero(~wanted & (np.abs(point.gradient) > _LIKELY * thresholds))
    working = wanted.copy()
    working[likely[np.argsort(-np.abs(point.gradient[likely]), kind="stable")[: wanted.sum()]]] = True
    return working


def _towards(objective: Objective, point: Point, target: Array, decrement: float) -> Resumable[Point]:
    """A lower point on the way to the target, or the same point if there is none."""
    whole = yield from objective.at(target)
    if decrement > _FAR and point.value - whole.value > _STILL_STEEP * decrement:
        further = 2 * target - point.weights
        further[1:] *= further[1:] * target[1:] > 0  # no weight passes zero
        return min(whole, (yield from objective.at(further + 0.0)), key=lambda each: each.value)
    if whole.value <= point.value - _SUFFICIENT * max(decrement, 0) + ROUNDING:
        return whole
    length = 1.0
    while (length := length / 2) * decrement > NOTHING_TO_GAIN:
        weights = point.weights + length * (target - point.weights)
        value = objective.value(weights, point.scores + length * (whole.scores - point.scores))
        if value <= point.value - _SUFFICIENT * length * decrement:
            return (yield from objective.at(weights))
        yield None
    return point
