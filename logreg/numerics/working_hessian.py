"""The Hessian on a working set of terms, kept from step to step and from one penalty to the next."""

import numpy as np

from logreg.numerics.loss import Array
from logreg.numerics.rank import inverse_cholesky
from logreg.numerics.resumable import Resumable
from logreg.numerics.search import NOTHING_TO_GAIN

_DAMPING = 1e-13  # of each term's curvature, so that collinear terms can be active together
_MANY_TERMS = 100  # from here on, updating an inverse costs less than solving afresh
_DISTINCT = 1e-7  # of its curvature, that other terms must leave unexplained for a term to be in the inverse
_RESIDUAL = 1e-7


class _Updated:
    """A symmetric matrix, `base + left.T @ right`. Adding each small update to a large base would cost the most."""

    def __init__(self, base: Array) -> None:
        self._base = base
        self._left = self._right = base[:0].copy()

    def times(self, vectors: Array) -> Array:
        product = vectors @ self._base
        return product + vectors @ self._left.T @ self._right if len(self._left) else product

    def rows(self, terms: Array) -> Array:
        return self._base[terms] + self._left[:, terms].T @ self._right

    def add(self, left: Array, right: Array) -> None:
        if len(self._base) < _MANY_TERMS or len(left) > len(self._base) / 8:
            self._base += left.T @ right
            return
        self._left, self._right = np.vstack([self._left, left]), np.vstack([self._right, right])
        if len(self._left) > len(self._base) / 8:
            self.whole()

    def whole(self) -> Array:
        if len(self._left):
            self._base += self._left.T @ self._right
            self._left = self._right = self._base[:0].copy()
        return self._base


class WorkingHessian:
    """Its vectors have an entry for each term in the mask `working`. It was measured at `scores`."""

    def __init__(self, matrix: Array, working: Array, scores: Array, lasting: bool) -> None:
        """Only a `lasting` one, which will serve several penalties, repays keeping an inverse."""
        self.working, self.scores = working, scores
        self.sizes = np.sqrt(np.maximum(matrix.diagonal(), 0))
        self._matrix = _Updated(matrix)
        self._inverse: _Updated | None = None  # on the terms that are `_inverted`, and 0 on the others
        self._inverted = np.zeros(len(matrix), dtype=bool)
        self._invertible = lasting

    def times(self, vectors: Array) -> Array:
        return self._matrix.times(vectors)

    def correct(self, move: Array, change: Array) -> None:
        """By how the gradient changed over the last move (BFGS), so that one Hessian serves for many steps."""
        expected = self.times(move)
        found, foreseen = move @ change, move @ expected
        if not min(found, foreseen) > NOTHING_TO_GAIN:
            return
        vectors, divisors = np.array([change, expected]), np.array([found, -foreseen])
        self._matrix.add(vectors, vectors / divisors[:, None])
        if self._inverse:  # by the Woodbury identity
            solved = self._inverse.times(vectors * self._inverted)
            self._inverse.add(solved, -np.linalg.pinv(np.diag(divisors) + solved @ vectors.T) @ solved)

    def solving(self, free: Array, slopes: Array) -> Resumable[Array]:
        """The step on the terms in the mask `free` that changes their gradient by `slopes`."""
        if np.count_nonzero(free) < _MANY_TERMS:
            return self._solved_afresh(free, slopes)
        if self._invertible and (inverse := (yield from self._inverse_on(free))):
            step = inverse.times(slopes * free) * free
            residual = (self.times(step) - slopes)[free] / self.sizes[free]
            if np.linalg.norm(residual) <= _RESIDUAL * np.linalg.norm(slopes[free] / self.sizes[free]):
                return step
            self._invertible, self._inverse = False, None  # rounding has spoilt it
        yield None
        return self._solved_afresh(free, slopes)

    def _solved_afresh(self, free: Array, slopes: Array) -> Array:
        terms, step = free.nonzero()[0], np.zeros(len(free))
        scale = 1 / self.sizes[terms]
        matrix = self._matrix.whole().take(terms, axis=0).take(terms, axis=1) * (scale * scale[:, None])
        matrix.flat[:: len(terms) + 1] *= 1 + _DAMPING
        step[terms] = np.linalg.solve(matrix, slopes[terms] * scale) * scale
        return step

    def _inverse_on(self, free: Array) -> Resumable[_Updated | None]:
        """Terms leave and join by their Schur complements. None if some of them are nearly collinear."""
        if self._inverse and len(leaving := np.flatnonzero(self._inverted & ~free)):
            rows = self._inverse.rows(leaving)
            rows = inverse_cholesky(rows[:, leaving], np.zeros(len(leaving))).T @ rows
            self._inverse.add(rows, -rows)
            self._inverted[leaving] = False
        if len(joining := np.flatnonzero(free & ~self._inverted)):
            rows = self._matrix.rows(joining)
            schur, explained = rows[:, joining], None
            if self._inverse:
                explained = self._inverse.times(rows * self._inverted) * self._inverted
                schur -= explained @ rows.T
            yield None
            root = inverse_cholesky(schur, _DISTINCT * self.sizes[joining] ** 2)
            yield None
            rows = np.zeros_like(rows) if explained is None else -root.T @ explained
            rows[:, joining] = root.T
            if self._inverse:
                self._inverse.add(rows, rows)
            else:
                self._inverse = _Updated(rows.T @ rows)
            self._inverted[joining] = root.diagonal() != 0
        return self._inverse if self._inverted[free].all() else None
