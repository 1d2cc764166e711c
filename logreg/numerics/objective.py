"""The objective, mean log loss plus a penalty: its value, gradient and Hessian."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from logreg.numerics.blocks import row_blocks, summed
from logreg.numerics.loss import Array, case_losses, log_loss, sigmoid
from logreg.numerics.penalty import NO_PENALTY, Penalty
from logreg.numerics.rank import inverse_root
from logreg.numerics.resumable import Resumable

_NO_CURVATURE = 1e-22
_CACHE_CELLS = 32_768  # scores per block: few enough to stay in the processor's cache
_PAUSE_TERMS = 1024  # narrow rows are scored for many blocks between two pauses


class Point(NamedTuple):
    weights: Array
    scores: Array
    loss: float
    value: float  # the loss plus the penalty
    gradient: Array  # without any L1 part


class Hessian(NamedTuple):
    of_loss: Array
    total: Array  # with the penalty's


@dataclass(frozen=True, eq=False)
class Objective:
    rows: Array
    labels: Array
    penalty: Penalty = NO_PENALTY

    @property
    def terms(self) -> int:
        return self.rows.shape[1]

    def at(self, weights: Array) -> Resumable[Point]:
        count = len(self.rows)
        scores, loss, gradient = np.empty(count), 0.0, np.zeros(len(weights))
        for part in row_blocks(self.rows):
            rows, labels = self.rows[part], self.labels[part]
            np.matmul(rows, weights, out=scores[part])
            loss += case_losses(scores[part], labels).sum() / count
            gradient += (sigmoid(scores[part]) - labels) @ rows
            yield None
        value = float(self.penalty.added_to(loss, weights))
        return Point(weights, scores, float(loss), value, gradient / count + self.penalty.gradient(weights))

    def value(self, weights: Array, scores: Array) -> float:
        """For weights whose scores are already known."""
        return float(self.penalty.added_to(log_loss(scores, self.labels), weights))

    def losses(self, models: Array) -> Resumable[Array]:
        """The log loss of each row of `models`, without the penalty, in one pass. NaN if there are no cases."""
        if not len(self.rows):
            return np.full(len(models), np.nan)
        models = models.astype(self.rows.dtype, copy=False)
        block, between_pauses = max(64, _CACHE_CELLS // len(models)), max(1, _PAUSE_TERMS // (self.terms + 64))
        total = np.zeros(len(models))
        for number, first in enumerate(range(0, len(self.rows), block), 1):
            part = slice(first, first + block)
            total += case_losses(models @ self.rows[part].T, self.labels[part]).sum(axis=1)
            if number % between_pauses == 0:
                yield None
        return total / len(self.rows)

    def hessian(self, scores: Array, basis: Array | None = None, chosen: Array | None = None) -> Resumable[Hessian]:
        """At these scores: along the columns of `basis`, or for the terms in the mask `chosen`, if one is given."""
        if chosen is not None and chosen.all():
            chosen = None

        def of_block(part: slice) -> Array:
            root_odds = np.exp(-0.5 * np.abs(scores[part]))
            rows = self.rows[part] if chosen is None else self.rows[part].compress(chosen, axis=1)
            weighted = rows * (root_odds / (1.0 + root_odds**2))[:, None]  # the root of p * (1 - p)
            if basis is not None:
                weighted = weighted @ basis
            return weighted.T @ weighted

        of_loss = (yield from summed(self.rows, of_block)) / len(self.rows)
        if not self.penalty:
            return Hessian(of_loss, of_loss)
        of_penalty = self.penalty.hessian(self.terms)
        if chosen is not None:
            of_penalty = of_penalty[np.ix_(chosen, chosen)]
        return Hessian(of_loss, of_loss + (of_penalty if basis is None else basis.T @ of_penalty @ basis))

    def inverse_root(self, scores: Array, wanted: Array, floor: float = _NO_CURVATURE) -> Resumable[Array]:
        """`root @ root.T` is the inverse of the Hessian at these scores, for the wanted terms."""

        def hessian_in(basis: Array | None) -> Resumable[Array]:
            return (yield from self.hessian(scores, basis)).total

        return inverse_root(hessian_in, wanted, floor)
