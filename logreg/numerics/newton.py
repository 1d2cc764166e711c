"""The exact optimum, by Newton's method, without an L1 penalty. Columns should be scaled."""

from dataclasses import dataclass
from math import exp, log

import numpy as np

from logreg.numerics.blocks import of_chosen
from logreg.numerics.loss import Array, log_loss
from logreg.numerics.objective import Objective, Point
from logreg.numerics.rank import null_space
from logreg.numerics.resumable import Resumable
from logreg.numerics.search import NOTHING_TO_GAIN, minimize
from logreg.numerics.warm_start import STALE, WarmStart, drift

_NOTHING_NEW = 1e-14  # of a column's sum of squares, as in R's lm
_CERTAIN = 8.0  # a margin at which a row may no longer hold the weights in place
_SEPARATED = 20.0  # the least margin of the finite model that stands in for a perfect separation
_STRIDE = 11  # a long table is first solved on every 11th row
_SAMPLE_ROWS, _SAMPLE_ROWS_PER_TERM = 500, 30  # a smaller sample would save nothing


@dataclass(frozen=True, eq=False)
class Optimum:
    weights: Array
    loss: float  # without the penalty
    kept: Array  # False for a redundant term, whose weight is 0
    runaway: Array  # (terms, directions): the ways in which the loss falls for ever
    perfect: bool  # some weights put every row on its own side
    reached: bool = True  # False if the search ran out of work or of digits while the loss was still falling
    unscaled: Array | None = None  # the weights in the file's units, where converting would blur their exact zeros


def find_optimum(objective: Objective, warm: WarmStart | None = None) -> Resumable[Optimum]:
    """A `warm` start is used only under a penalty."""
    warm = warm or WarmStart()
    near = warm.weights if objective.penalty else None
    if near is not None and (start := (yield from objective.at(near))).value < log(2):
        optimum = yield from _penalised(objective, start, warm)
    else:
        optimum = (yield from _from_sample(objective)) or (yield from _from_zero(objective))
    warm.weights = optimum.weights
    return optimum


def sample_of(objective: Objective) -> Objective | None:
    """The same objective on a part of a long table. None for a short one."""
    rows, labels = objective.rows, objective.labels
    if len(rows) < _STRIDE * max(_SAMPLE_ROWS, _SAMPLE_ROWS_PER_TERM * objective.terms):
        return None
    return Objective(rows[::_STRIDE].copy(), labels[::_STRIDE].copy(), objective.penalty)


def _from_sample(objective: Objective) -> Resumable[Optimum | None]:
    """If a sample has one finite optimum then so has the table, and the sample's Hessian leads there."""
    if not (sample := sample_of(objective)):
        return None
    rough = yield from find_optimum(sample)
    if rough.runaway.size or not rough.kept.all() or not rough.reached:
        return None
    start = yield from objective.at(rough.weights)
    root = yield from sample.inverse_root(start.scores[::_STRIDE], rough.kept)
    if start.value > log(2) or not root.diagonal().all():  # the sample was not typical
        return None
    minimum, reached = yield from minimize(objective, start, root, 1 / _STRIDE)
    return Optimum(minimum.weights, minimum.loss, rough.kept, rough.runaway, perfect=False, reached=reached)


def _from_zero(objective: Objective) -> Resumable[Optimum]:
    terms = objective.terms
    start, kept = (yield from objective.at(np.zeros(terms))), np.ones(terms, dtype=bool)
    if objective.penalty:
        return (yield from _penalised(objective, start, WarmStart()))

    root = yield from objective.inverse_root(start.scores, kept, _NOTHING_NEW)
    kept = root.diagonal() != 0
    if not kept.all():
        root = yield from objective.inverse_root(start.scores, kept)
    minimum, reached = yield from minimize(objective, start, root)
    margins = minimum.scores * (2 * objective.labels - 1)
    if margins.min() > 1:  # not 0, which rounding could pass
        stretch = _SEPARATED / margins.min()
        loss = float(log_loss(stretch * minimum.scores, objective.labels))
        return Optimum(stretch * minimum.weights, loss, kept, np.eye(terms)[:, kept], perfect=True)
    runaway = yield from _runaway(objective, margins, kept)
    return Optimum(minimum.weights, minimum.loss, kept, runaway, perfect=False, reached=reached)


def _penalised(objective: Objective, start: Point, warm: WarmStart) -> Resumable[Optimum]:
    """A penalty settles every weight."""
    kept = np.ones(objective.terms, dtype=bool)
    if not warm.of_loss or drift(start.scores, warm.of_loss[0]) > STALE:
        warm.of_loss = start.scores, (yield from objective.hessian(start.scores)).of_loss
    scores, of_loss = warm.of_loss
    root = yield from objective.inverse_root(scores, kept, of_loss=of_loss)
    minimum, reached = yield from minimize(objective, start, root, exp(-drift(start.scores, scores)))
    return Optimum(minimum.weights, minimum.loss, kept, np.empty((len(kept), 0)), perfect=False, reached=reached)


def _runaway(objective: Objective, margins: Array, kept: Array) -> Resumable[Array]:
    """Weights can only run away in directions that the doubtful rows cannot see, and that the others separate in."""
    rows, labels = objective.rows, objective.labels
    nowhere = np.empty((len(kept), 0))
    # With a separation, the search cannot end until some row's error is below rows * NOTHING_TO_GAIN.
    if margins.max() < -log(10 * len(rows) * NOTHING_TO_GAIN):
        return nowhere
    certain = margins > _CERTAIN
    doubtful = yield from of_chosen(rows, ~certain, lambda block: block[:, kept])
    unseen = yield from null_space(doubtful)
    free = np.zeros((len(kept), unseen.shape[1]))
    free[kept] = unseen
    pulls = yield from of_chosen(rows, certain, lambda block: block @ free)
    sizes = yield from of_chosen(rows, certain, lambda block: np.linalg.norm(block, axis=1))
    lengths = np.linalg.norm(pulls, axis=1)
    moved = lengths > 1e-7 * sizes
    if not moved.any():
        return nowhere
    rest = yield from find_optimum(Objective(pulls[moved] / lengths[moved, None], labels[certain][moved]))
    return free @ rest.runaway
