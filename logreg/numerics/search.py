"""Newton's method with a line search. A Hessian is dear, so each is used for as long as it serves."""

from math import inf, log

import numpy as np

from logreg.numerics.loss import Array
from logreg.numerics.objective import Objective, Point
from logreg.numerics.resumable import Resumable

NOTHING_TO_GAIN = 1e-12  # the squared Newton decrement: twice the drop that an exact step would still give

_WORK = 1e10  # multiplications to spend on Hessians, within the bounds below
_FEWEST_HESSIANS, _MOST_HESSIANS = 15, 100
_TERMS_PER_PASS = 10  # a Hessian costs about one pass through the table for every so many terms
_BRISK = 0.1  # while each step cuts the decrement to this share, a new Hessian would not pay
_STILL_STEEP = 0.3  # a step that leaves this share of the slope was too short
_LONGEST = 4.0
ROUNDING = 1e-15  # of the objective
CLOSE_ENOUGH = 1e-8
_NO_SLOPE = 1e-18  # a decrement that is too small to be worth a pass through the table
_ALL_RIGHT = 0.3  # a total loss this low leaves no row with a margin below 1


def minimize(objective: Objective, start: Point, root: Array, share_seen: float = 1.0) -> Resumable[tuple[Point, bool]]:
    """The lowest point or one that separates the classes, and whether it was reached within the work allowed.

    `root` is the inverse root of a Hessian, and the one at the start is at least `share_seen` times that, as when
    it comes from that share of the rows. Its empty terms stay put.
    """
    wanted = root.diagonal() != 0
    affordable = int(_WORK / (objective.rows.size * len(root)))
    point, finished = yield from _steps_with(objective, start, root, share_seen)
    for _ in range(min(max(affordable, _FEWEST_HESSIANS), _MOST_HESSIANS)):
        if finished:
            break
        start, root = point, (yield from objective.inverse_root(point.scores, wanted))
        point, finished = yield from _steps_with(objective, start, root, 1.0)
        if point is start and not finished:  # even a new Hessian finds no way down: rounding hides the rest
            return point, bool(np.square(point.gradient @ root).sum() < CLOSE_ENOUGH)
    return point, finished


def _steps_with(objective: Objective, start: Point, root: Array, share_seen: float) -> Resumable[tuple[Point, bool]]:
    """Step until finished or until a new Hessian is due, in the coordinates where this one is the identity."""
    point, slope, decrement = start, start.gradient @ root, inf
    secants: list[tuple[Array, Array]] = []
    patience = len(root) // _TERMS_PER_PASS
    while True:
        earlier_decrement, decrement = decrement, float(slope @ slope)
        finished = _nothing_to_gain(decrement / share_seen, start, point)
        if not finished and patience < 0 and decrement > _BRISK * earlier_decrement:
            return point, False
        step = _corrected_step(slope, secants)
        lower, length = yield from _lower_along(objective, point, root @ step)
        if not length:
            return point, finished
        if finished or (lower.value * len(lower.scores) < _ALL_RIGHT and not objective.penalty):
            return lower, True
        point, earlier_slope, slope = lower, slope, lower.gradient @ root
        if step @ (earlier_slope - slope) > 0:
            secants.append((length * step, earlier_slope - slope))
        patience -= 1 if length >= 1 else 4  # an overshoot is a sign that the Hessian is out of date


def _nothing_to_gain(decrement: float, start: Point, point: Point) -> bool:
    """A row's curvature shrinks by at most exp(change of its score), so an old Hessian bounds the true decrement."""
    if not 0 < decrement < NOTHING_TO_GAIN:
        return decrement == 0
    return bool(np.abs(point.scores - start.scores).max() < log(NOTHING_TO_GAIN) - log(decrement))


def _corrected_step(slope: Array, secants: list[tuple[Array, Array]]) -> Array:
    """Newton's step, corrected by how the slope changed over each earlier move (the two loops of L-BFGS)."""
    step, amounts = slope, []
    for move, change in reversed(secants):
        amounts.append(move @ step / (move @ change))
        step = step - amounts[-1] * change
    if secants:
        move, change = secants[-1]
        step = step * (move @ change / (change @ change))
    for move, change in secants:
        step = step + (amounts.pop() - change @ step / (move @ change)) * move
    return step


def _lower_along(objective: Objective, point: Point, step: Array) -> Resumable[tuple[Point, float]]:
    """A lower point, and the multiple of the step that leads there: 0 if there is none."""
    decrement = point.gradient @ step
    if not decrement > _NO_SLOPE:
        return point, 0.0
    whole = yield from objective.at(point.weights - step)

    def value(length: float) -> float:  # needs no pass through the table
        return objective.value(point.weights - length * step, point.scores + length * (whole.scores - point.scores))

    length = 1.0
    if whole.value > point.value + ROUNDING:
        while value(length := length / 2) > point.value:
            if length * decrement < NOTHING_TO_GAIN:
                return point, 0.0
            yield None
    elif whole.gradient @ step > _STILL_STEEP * decrement:
        lowest = whole.value - ROUNDING
        while length < _LONGEST and (further := value(2 * length)) < lowest:
            length, lowest = 2 * length, further
            yield None
    return whole if length == 1 else (yield from objective.at(point.weights - length * step)), length
