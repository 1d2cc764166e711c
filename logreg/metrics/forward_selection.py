"""Forward selection of groups of terms: a score test names the next group, and a warm-started fit confirms it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from logreg.numerics.design import Design
from logreg.numerics.loss import Array, logit
from logreg.numerics.objective import Objective, Point
from logreg.numerics.penalty import ElasticNet
from logreg.numerics.rank import inverse_cholesky
from logreg.numerics.resumable import Resumable
from logreg.numerics.search import minimize

_RIDGE = 1e-10  # too small to move a loss, but every fit then has one finite optimum, despite copies or separation
_MOST_FITS = 4  # in one round
_UNDERESTIMATE = 3.0  # the score test may miss this many times the square of a drop, so large drops get a second look
_CHEAP_HESSIAN_TERMS = 64  # up to here a new Hessian costs no more than the passes that it saves
_STALE = 0.3  # the root mean square change of the scores at which a dearer one is made again


class Addition(NamedTuple):
    group: int
    terms: int  # how many came in with it
    drop: float  # in the mean log loss
    weights: Array  # of the model so far, with 0 for terms that are still out


class _ScoreTest:
    """A Hessian, split into the part that the terms in the model explain and its Schur complement."""

    def __init__(self, hessian: Array, included: Array, scores: Array) -> None:
        self.scores = scores
        self._root = inverse_cholesky(hessian * np.outer(included, included), np.zeros(len(hessian)))
        self._explained = hessian @ self._root
        self._schur = hessian - self._explained @ self._explained.T

    def drops(self, gradient: Array, groups: Array) -> Array:
        """The drop in loss that one Newton step would give, for each row of term positions."""
        efficient = (gradient - self._explained @ (gradient @ self._root))[groups]
        blocks = self._schur[groups[:, :, None], groups[:, None, :]] + _RIDGE * np.eye(groups.shape[1])
        return (efficient * np.linalg.solve(blocks, efficient[..., None])[..., 0]).sum(axis=1) / 2

    def root_with(self, terms: Array) -> Array:
        """The inverse root of the Hessian, once these terms are in."""
        residual = -self._root @ self._explained[terms].T
        residual[terms] += np.eye(len(terms))
        root = self._root.copy()
        root[:, terms] = residual @ self._block_root(terms)
        return root

    def include(self, terms: Array) -> None:
        self._root = self.root_with(terms)
        self._explained[:, terms] = explained = self._schur[:, terms] @ self._block_root(terms)
        self._schur -= explained @ explained.T

    def _block_root(self, terms: Array) -> Array:
        return inverse_cholesky(self._schur[np.ix_(terms, terms)], np.zeros(len(terms)))


class ForwardSelection:
    """`needs` lists, for each term, the groups that must all be in before it is. Columns should be scaled."""

    def __init__(self, design: Design, labels: Array, needs: Sequence[Sequence[int]], groups: int) -> None:
        self._objective = Objective(design, labels, ElasticNet(_RIDGE))
        self._needs = np.zeros((groups, len(needs)), dtype=bool)
        for term, needed in enumerate(needs):
            self._needs[list(needed), term] = True
        self._unmet = self._needs.sum(axis=0)
        self._waiting = np.ones(groups, dtype=bool)
        self._point: Point | None = None
        self._test: _ScoreTest | None = None

    def adding(self) -> Resumable[Addition]:
        """Bring in the group whose drop in loss most exceeds its terms / rows, which is the one with the best AIC."""
        point = self._point = self._point or (yield from self._intercept_only())
        rows = len(point.scores)
        separated = point.loss < 1 / rows  # no term can pay for itself now
        if not self._test or (not separated and self._is_stale(self._test, point)):
            hessian = yield from self._objective.hessian(point.scores)
            self._test = _ScoreTest(hessian.total, self._unmet == 0, point.scores)
        yield None
        entering = self._needs & (self._unmet == 1)
        charges = entering.sum(axis=1) / rows
        estimates = np.zeros(len(charges)) if separated else self._estimates(self._test, point, entering)
        hopes = np.where(self._waiting, estimates * (1 + _UNDERESTIMATE * estimates) - charges, -np.inf)
        order = np.argsort(-hopes.round(12), kind="stable")  # of two copies, the first
        best, best_gain, group = point, -np.inf, int(order[0])
        for candidate in () if separated else order[:_MOST_FITS]:
            if hopes[candidate] <= max(best_gain, -np.inf if candidate == order[0] else 0):
                break
            root = self._test.root_with(np.flatnonzero(entering[candidate]))
            fitted, _ = yield from minimize(self._objective, point, root)
            if (gain := point.loss - fitted.loss - charges[candidate]) > best_gain + 1e-9:
                best, best_gain, group = fitted, gain, int(candidate)
        terms = np.flatnonzero(entering[group])
        if len(terms) and not separated:
            self._test.include(terms)
        self._point, self._waiting[group] = best, False
        self._unmet -= self._needs[group]
        return Addition(group, len(terms), point.loss - best.loss, best.weights)

    def loss_with(self, groups: Sequence[int]) -> Resumable[float]:
        """The lowest loss of a model of these groups alone."""
        start = yield from self._intercept_only()
        wanted = np.delete(self._needs, list(groups), axis=0).sum(axis=0) == 0
        root = yield from self._objective.inverse_root(start.scores, wanted)
        return (yield from minimize(self._objective, start, root))[0].loss

    def _intercept_only(self) -> Resumable[Point]:
        weights = np.zeros(self._objective.terms)
        weights[0] = logit(self._objective.labels.mean().clip(1e-12, 1 - 1e-12))
        return self._objective.at(weights)

    def _is_stale(self, test: _ScoreTest, point: Point) -> bool:
        change = np.sqrt(np.square(point.scores - test.scores).mean())
        return bool(change > (0 if self._objective.terms <= _CHEAP_HESSIAN_TERMS else _STALE))

    def _estimates(self, test: _ScoreTest, point: Point, entering: Array) -> Array:
        estimates = np.zeros(len(entering))
        for groups, terms in _by_size(entering):
            estimates[groups] = test.drops(point.gradient, terms)
        return estimates.clip(0, point.loss)


def _by_size(entering: Array) -> Iterator[tuple[Array, Array]]:
    """Groups with equally many terms, and a row of term positions for each, so that they are tested together."""
    sizes = entering.sum(axis=1)
    for size in np.unique(sizes[sizes > 0]):
        groups = np.flatnonzero(sizes == size)
        yield groups, np.nonzero(entering[groups])[1].reshape(-1, size)
