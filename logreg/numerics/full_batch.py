"""The gradient over all rows for many models at once: exact, or estimated from a sample between exact passes."""

from collections.abc import Iterator
from math import ceil

import numpy as np

from logreg.numerics.blocks import row_blocks
from logreg.numerics.design import Block, Design
from logreg.numerics.loss import Array, sigmoid
from logreg.numerics.objective import Objective
from logreg.numerics.resumable import Resumable, completed

_TILE_BYTES = 524_288  # of scores, which then stay in the processor's cache from one product to the next
_HUGE = 1e20  # a weight that float32 can still score with. Only a penalty drives one further, and then swamps the loss
_PAUSE_SCORES = 300_000
_FEWEST_SAMPLE_ROWS, _SAMPLE_ROWS_PER_TERM = 4096, 20
_NO_SPREAD = 1e-10
_RIDGE = 1e-3  # of the mean curvature: flatter directions are left as the sample has them
_GROWTH = 0.2  # of the steps so far, until the next exact pass
_SECANT_REACH = -1, 2


class Gradients:
    """Of the mean loss, or of the sum of each row's loss times its share. It works in the labels' precision."""

    def __init__(self, design: Design, labels: Array, shares: Array | None = None) -> None:
        self._design, self._labels, self._shares = design, labels, shares

    def __call__(self, models: Array) -> Array:
        return completed(self.summing(models))

    def summing(self, models: Array) -> Resumable[Array]:
        opposites = (-models).clip(-_HUGE, _HUGE).astype(self._labels.dtype, copy=False)
        total, unpaused = np.zeros(models.shape), 0
        for part, block in self._tiles(len(models)):
            errors = block.scores(opposites)
            with np.errstate(over="ignore"):  # the sigmoid, in place
                np.exp(errors, out=errors)
            errors += 1
            np.divide(1, errors, out=errors)
            errors -= self._labels[part]
            if self._shares is not None:
                errors *= self._shares[part]
            total += block.sums(errors)
            if (unpaused := unpaused + errors.size) >= _PAUSE_SCORES:
                unpaused = 0
                yield None
        return (total / len(self._labels) if self._shares is None else total).astype(models.dtype)

    def _tiles(self, models: int) -> Iterator[tuple[slice, Block]]:
        if self._design.is_sparse:
            yield from self._design.blocks()
            return
        rows = self._design.rows
        size = ceil(len(rows) / ceil(len(rows) * models * rows.itemsize / _TILE_BYTES))
        for first in range(0, len(rows), size):
            yield slice(first, first + size), Block(rows[first : first + size])


class EstimatedGradients:
    """A sample's gradients, plus what they lacked at the latest exact pass, as in SVRG.

    What they lack is extrapolated along each model's path by a secant through the last two passes.
    """

    def __init__(self, exact: Gradients, sample: Gradients, calibration: Array) -> None:
        self._exact, self._sample, self._calibration = exact, sample, calibration
        self._anchors: Array | None = None
        self._offsets = self._changes = self._secants = np.zeros(1, calibration.dtype)

    def __call__(self, models: Array) -> Array:
        return self._sample(models) @ self._calibration + self._offsets_at(models)

    def correcting(self, models: Array) -> Resumable[Array]:
        """An exact pass. It returns, for each model, about how far its loss has strayed since the one before."""
        offsets = (yield from self._exact.summing(models)) - self._sample(models) @ self._calibration
        strayed = np.zeros(len(models))
        if self._anchors is not None:
            moves = models - self._anchors
            strayed = np.abs(((offsets - self._offsets_at(models)) * moves).sum(axis=1))
            lengths = np.square(moves).sum(axis=1, keepdims=True)
            self._secants = np.divide(moves, lengths, out=np.zeros_like(moves), where=lengths > 0)
            self._changes = offsets - self._offsets
        self._anchors, self._offsets = models, offsets
        return strayed

    def _offsets_at(self, models: Array) -> Array:
        if self._anchors is None:
            return self._offsets
        along = ((models - self._anchors) * self._secants).sum(axis=1, keepdims=True)
        return self._offsets + along.clip(*_SECANT_REACH) * self._changes


def steps_to_correct(iterations: int) -> frozenset[int]:
    """Ever further apart, as descent slows. The gaps are odd, so that they see both sides of a zigzag."""
    steps = [0]
    while steps[-1] < iterations:
        steps.append(min(steps[-1] + (int(_GROWTH * steps[-1]) | 1), iterations))
    return frozenset(steps)


def sample_size(terms: int) -> int:
    return max(_FEWEST_SAMPLE_ROWS, _SAMPLE_ROWS_PER_TERM * terms)


def estimating_gradients(
    train: Objective, exact: Gradients, scores: Array, dtype: np.dtype
) -> Resumable[EstimatedGradients]:
    """Calibrated to have the exact Hessian at these scores, so that the same rates are stable there."""
    root, inverse = _roots((yield from train.design.gram()) / len(scores))
    yield None
    chosen, shares = yield from _leverage_sample(train.rows, inverse, scores)
    hessian = inverse.T @ (yield from train.hessian(scores)).of_loss @ inverse
    rows, labels = train.rows[chosen], train.labels[chosen]
    sizes = np.sqrt(shares * _curvatures(scores[chosen]))
    sampled = inverse.T @ (yield from Design(rows).gram(sizes)) @ inverse
    ridge = _RIDGE * hessian.diagonal().mean() * np.eye(len(hessian))
    calibration = np.eye(train.terms) + inverse @ np.linalg.solve(sampled + ridge, hessian - sampled) @ root.T
    sample = Gradients(Design(rows.astype(dtype, order="F")), labels.astype(dtype), shares.astype(dtype))
    return EstimatedGradients(exact, sample, calibration.astype(dtype))


def _roots(gram: Array) -> tuple[Array, Array]:
    """`root @ root.T` is the Gram matrix, and `rows @ inverse` has orthonormal columns."""
    sizes = np.sqrt(gram.diagonal())
    sizes[sizes == 0] = 1
    spreads, directions = np.linalg.eigh(gram / sizes / sizes[:, None])
    spreads, directions = np.sqrt(spreads[spreads > _NO_SPREAD]), directions[:, spreads > _NO_SPREAD]
    return sizes[:, None] * directions * spreads, directions / spreads / sizes[:, None]


def _curvatures(scores: Array) -> Array:
    return sigmoid(scores) * sigmoid(-scores)


def _leverage_sample(rows: Array, inverse: Array, scores: Array) -> Resumable[tuple[Array, Array]]:
    """Some rows, and the share of all that each stands for. Rare categories and doubtful cases are favoured."""
    leverages, curvatures = np.empty((2, len(rows)))
    for part in row_blocks(rows):
        whitened = rows[part] @ inverse
        leverages[part], curvatures[part] = np.einsum("ij,ij->i", whitened, whitened), _curvatures(scores[part])
        yield None
    at_scores = leverages * curvatures
    chances = 1 / len(rows) + leverages / leverages.sum() + at_scores / at_scores.sum()
    chances = np.minimum(chances * (sample_size(rows.shape[1]) / chances.sum()), 1)
    yield None
    chosen = np.flatnonzero(np.random.default_rng(0).random(len(rows)) < chances)
    return chosen, 1 / (len(rows) * chances[chosen])
