"""The objective, mean log loss plus a penalty: its value, gradient and Hessian."""

from typing import NamedTuple

import numpy as np

from logreg.numerics.design import Design
from logreg.numerics.loss import Array, case_losses, log_loss, sigmoid
from logreg.numerics.penalty import NO_PENALTY, Penalty
from logreg.numerics.rank import inverse_root
from logreg.numerics.resumable import Resumable

_NO_CURVATURE = 1e-22
_LOSS_CELLS = 64  # the work of turning a score into a loss, in multiplications
_PAUSE_CELLS = 32_000_000


class Point(NamedTuple):
    weights: Array
    scores: Array
    loss: float
    value: float  # the loss plus the penalty
    gradient: Array  # without any L1 part


class Hessian(NamedTuple):
    of_loss: Array
    total: Array  # with the penalty's


class Objective:
    def __init__(self, rows: Array | Design, labels: Array, penalty: Penalty = NO_PENALTY) -> None:
        """Pass a Design that is kept, where the same rows are used again."""
        self.design = rows if isinstance(rows, Design) else Design(rows)
        self.rows, self.labels, self.penalty = self.design.rows, labels, penalty

    @property
    def terms(self) -> int:
        return self.rows.shape[1]

    def at(self, weights: Array) -> Resumable[Point]:
        count = len(self.rows)
        scores, loss, gradient = np.empty(count), 0.0, np.zeros(len(weights))
        for part, block in self.design.blocks():
            scores[part], labels = block.scores(weights), self.labels[part]
            loss += case_losses(scores[part], labels).sum() / count
            gradient += block.sums(sigmoid(scores[part]) - labels)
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
        models = models.astype(self.design.dtype, copy=False)
        total, unpaused = np.zeros(len(models)), 0
        for part, group, scores in self.design.tiles(models):
            total[group] += case_losses(scores, self.labels[part]).sum(axis=1)
            if (unpaused := unpaused + scores.size * (self.terms + _LOSS_CELLS)) >= _PAUSE_CELLS:
                unpaused = 0
                yield None
        return total / len(self.rows)

    def hessian(self, scores: Array, basis: Array | None = None, chosen: Array | None = None) -> Resumable[Hessian]:
        """At these scores: along the columns of `basis`, or for the terms in the mask `chosen`, if one is given."""
        if chosen is not None and chosen.all():
            chosen = None
        root_odds = np.exp(-0.5 * np.abs(scores))
        sizes = root_odds / (1.0 + root_odds**2)  # the root of p * (1 - p)
        of_loss = (yield from self.design.gram(sizes, chosen, basis)) / len(scores)
        if not self.penalty:
            return Hessian(of_loss, of_loss)
        of_penalty = self.penalty.hessian(self.terms)
        if chosen is not None:
            of_penalty = of_penalty[np.ix_(chosen, chosen)]
        return Hessian(of_loss, of_loss + (of_penalty if basis is None else basis.T @ of_penalty @ basis))

    def inverse_root(
        self, scores: Array, wanted: Array, floor: float = _NO_CURVATURE, of_loss: Array | None = None
    ) -> Resumable[Array]:
        """`root @ root.T` is the inverse of the Hessian at these scores, for the wanted terms.

        `of_loss` is the Hessian of the loss there, if it is known.
        """

        def hessian_in(basis: Array | None) -> Resumable[Array]:
            if of_loss is not None and basis is None:
                return of_loss + self.penalty.hessian(self.terms)
            return (yield from self.hessian(scores, basis)).total

        return inverse_root(hessian_in, wanted, floor)
