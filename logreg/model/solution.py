"""The exact optimum of a dataset."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from logreg.cache import cached_property
from logreg.data.dataset import Dataset
from logreg.model.model import Model
from logreg.numerics.blocks import column_means, of_chosen
from logreg.numerics.design import Design
from logreg.numerics.loss import Array, sigmoid
from logreg.numerics.newton import Optimum, find_optimum
from logreg.numerics.objective import Objective
from logreg.numerics.penalty import NO_PENALTY, ElasticNet, QuadraticPenalty
from logreg.numerics.proximal_newton import find_sparse_optimum
from logreg.numerics.resumable import Resumable, completed, estimated
from logreg.numerics.sandwich import cluster_errors
from logreg.numerics.warm_start import WarmStart
from logreg.settings import DEFAULTS

_USUAL_PASSES = 20  # through the table, for one solve
_MODERATE = 1e6


@dataclass(frozen=True, eq=False)
class Solution:
    """The solver always works on scaled columns, where rounding does least harm."""

    data: Dataset
    penalty: ElasticNet
    optimum: Optimum

    @cached_property
    def model(self) -> Model:
        data, settings = self.data, self.data.settings.but(l2=self.penalty.l2, l1=self.penalty.l1)
        encoder, weights = data.scaled.encoder, self.optimum.weights
        if self.optimum.unscaled is not None:
            encoder, weights = data.encoder, self.optimum.unscaled
        return Model(encoder, weights, data.classes, settings, True, bool(self.reached))

    @property
    def loss(self) -> float:
        """The log loss on the training rows, without the penalty."""
        return self.optimum.loss

    @property
    def weights(self) -> Array:
        """The weights that descent on this data aims for: on unscaled columns if scaling is off."""
        return self.optimum.weights if self.data.settings.standardize else self.model.coefficients.to_numpy()

    @property
    def objective(self) -> float:
        return float(self.penalty.added_to(self.loss, self.weights)) if self.penalty else self.loss

    @property
    def separable(self) -> bool:
        """Whether some weight has no finite optimum."""
        return bool(self.optimum.runaway.size)

    @property
    def perfect(self) -> bool:
        """Whether the classes separate completely, so that there is no best line at all."""
        return self.optimum.perfect

    @property
    def reached(self) -> bool:
        """False if the solver ran out of work, as with high powers of very skewed columns. A lower loss then exists."""
        return self.optimum.reached

    @property
    def redundant_terms(self) -> list[str]:
        """Terms that earlier ones determine exactly. They get no weight."""
        return self._names(~self.optimum.kept)

    @cached_property
    def separating_terms(self) -> list[str]:
        """Terms whose weight could grow for ever."""
        if not self.separable:
            return []
        units = self.model.encoder.to_file_units
        return self._names(np.linalg.norm(units @ self.optimum.runaway, axis=1) > 1e-5 * np.linalg.norm(units, axis=1))

    @cached_property
    def standard_errors(self) -> pd.Series:
        """By term, in the file's units. Cluster-robust if subjects repeat.

        NaN for a redundant or separating term, and for all terms under an L1 penalty, for which there are none.
        """
        return completed(estimating_errors(self))

    def _names(self, mask: Array) -> list[str]:
        return [name for name, chosen in zip(self.model.encoder.term_names, mask, strict=True) if chosen]


def solve(data: Dataset, l2: float = DEFAULTS.l2, l1: float = DEFAULTS.l1) -> Solution:
    """The weights with the lowest penalised loss on the training rows. The model is always finite."""
    return completed(solving_afresh(data, DEFAULTS.but(l2=l2, l1=l1).penalty))


def solving(data: Dataset, penalty: ElasticNet = NO_PENALTY) -> Resumable[Solution]:
    """`solve`, remembered for this data's latest penalties."""

    def optimum() -> Resumable[Optimum]:  # a Solution in the cache would refer back to its data
        return (yield from solving_afresh(data, penalty)).optimum

    return Solution(data, penalty, (yield from data.cache.awaited((solving, penalty), optimum)))


def solving_afresh(data: Dataset, penalty: ElasticNet) -> Resumable[Solution]:
    """For solutions that are wanted once, and should not push others out of the cache."""
    return PathSolver(data).solving(penalty)


class PathSolver:
    """Solves at one penalty after another. Each search starts from the last one's weights and Hessian."""

    def __init__(self, data: Dataset) -> None:
        self._data, self._warm, self._last = data, WarmStart(), NO_PENALTY
        self._centred: tuple[Array, Design] | None = None

    def solving(self, penalty: ElasticNet) -> Resumable[Solution]:
        if bool(penalty.l1) != bool(self._last.l1):  # the two solvers may differ in their coordinates
            self._warm = WarmStart()
        elif penalty.l2 != self._last.l2:
            self._warm.under_l1 = None
        self._last = penalty
        search = self._minimizing_with_l1(penalty) if penalty.l1 else self._minimizing(penalty)
        usual_pauses = _USUAL_PASSES * len(self._data.train.design.parts)
        return Solution(self._data, penalty, (yield from estimated(search, usual_pauses)))

    def _minimizing(self, penalty: ElasticNet) -> Resumable[Optimum]:
        objective, basis = yield from _objective(self._data, penalty)
        optimum = yield from find_optimum(objective, self._warm if basis is None else None)
        return optimum if basis is None else replace(optimum, weights=basis @ optimum.weights)

    def _minimizing_with_l1(self, penalty: ElasticNet) -> Resumable[Optimum]:
        data = self._data
        if data.settings.standardize:
            return (yield from find_sparse_optimum(data.train.objective(penalty), self._warm))
        # The corners of the penalty lie along the file's own terms, so these can be centred, but not mixed.
        centres, design = self._centred = self._centred or (yield from _centring(data.train.rows))
        optimum = yield from find_sparse_optimum(Objective(design, data.train.labels, penalty), self._warm)
        unscaled = np.r_[optimum.weights[0] - centres @ optimum.weights, optimum.weights[1:]]
        return replace(optimum, weights=data.scaled.encoder.from_file_units(unscaled), unscaled=unscaled)


def estimating_errors(best: Solution) -> Resumable[pd.Series]:
    """`Solution.standard_errors`, remembered with the data."""
    key, version = (estimating_errors, best.penalty), best.optimum.weights.tobytes()
    return (yield from best.data.cache.awaited(key, lambda: _standard_errors(best), version)).copy()


def scoring_test_rows(best: Solution) -> Resumable[float]:
    """The optimum's log loss on the test rows. NaN if there are none."""
    losses = yield from best.data.scaled.test.objective().losses(best.optimum.weights[None])
    return float(losses[0])


def _centring(rows: Array) -> Resumable[tuple[Array, Design]]:
    centres = yield from column_means(rows)
    centres[0] = 0
    return centres, Design((yield from of_chosen(rows, np.ones(len(rows), dtype=bool), lambda block: block - centres)))


def _standard_errors(best: Solution) -> Resumable[pd.Series]:
    if best.penalty.l1:  # it chooses the terms and shrinks them, so the curvature says nothing of their spread
        return pd.Series(np.nan, index=best.model.encoder.term_names)
    objective, basis = yield from _objective(best.data, best.penalty)
    optimum, encoder = best.optimum, best.model.encoder
    scores = yield from best.data.scaled.train.design.scoring(optimum.weights)
    if best.separable:  # and so there is no penalty
        # No finite estimate depends on the runaway directions, so any curvature there keeps the inverse accurate.
        objective = best.data.scaled.train.objective(QuadraticPenalty.from_root(optimum.runaway.T))
    root = yield from objective.inverse_root(scores, optimum.kept)
    yield None
    root = root if basis is None else basis @ root
    spread = encoder.to_file_units @ root
    if (subjects := best.data.subjects_of(best.data.train_rows)) is None:
        sizes = np.linalg.norm(spread, axis=1) / np.sqrt(len(scores))
    else:
        rows, labels = best.data.scaled.train
        sizes = yield from cluster_errors(rows, sigmoid(scores) - labels, subjects, root @ spread.T, optimum.kept.sum())
    errors = pd.Series(sizes, index=encoder.term_names)
    return errors.mask(errors.index.isin(best.redundant_terms + best.separating_terms))


def _objective(data: Dataset, penalty: ElasticNet) -> Resumable[tuple[Objective, Array | None]]:
    """What to minimise, and the basis that turns its weights into those on scaled columns, if they differ."""
    train = data.scaled.train
    if data.settings.standardize or not penalty:
        return train.objective(penalty), None
    yield None
    root = penalty.root(data.scaled.encoder.to_file_units)  # the penalty is on weights in the file's units
    if data.settings.degree == 1 and np.abs(root).max() < _MODERATE:  # each weight is charged for alone
        return train.objective(QuadraticPenalty(np.diag(root.diagonal() ** 2))), None
    # The sizes of those weights can differ by more digits than a float holds.
    # In this basis neither the penalty nor the rows can swamp the other.
    yield None
    triangle = np.linalg.qr(np.vstack([root, np.eye(len(root))]), mode="r")
    yield None
    basis = np.linalg.inv(triangle)
    rows = (yield from train.design.scoring(basis.T)).T
    return Objective(rows, train.labels, QuadraticPenalty.from_root(root @ basis)), basis
