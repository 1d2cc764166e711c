"""The exact optimum of a dataset."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from logreg.data.dataset import Dataset
from logreg.model.model import Model
from logreg.numerics.loss import Array, penalty_cost, penalty_per_term
from logreg.numerics.newton import Optimum, curvature, minimise, solve_curved
from logreg.settings import DEFAULTS

_REMEMBERED = 16


@dataclass(frozen=True, eq=False)
class Solution:
    """The solver always works on scaled columns, where rounding does least harm."""

    data: Dataset
    l2: float
    optimum: Optimum

    @cached_property
    def model(self) -> Model:
        data = self.data
        return Model(data.scaled.encoder, self.optimum.weights, data.classes, data.settings.but(l2=self.l2), exact=True)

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
        return self.loss + (float(penalty_cost(self.weights, self.l2)) if self.l2 else 0)

    @property
    def separable(self) -> bool:
        """Whether some weight has no finite optimum."""
        return bool(self.optimum.runaway.size)

    @property
    def perfect(self) -> bool:
        """Whether the classes separate completely, so that there is no best line at all."""
        return self.optimum.perfect

    @property
    def redundant_terms(self) -> list[str]:
        """Terms that earlier ones determine exactly. They get no weight."""
        return self._names(~self.optimum.kept)

    @property
    def separating_terms(self) -> list[str]:
        """Terms whose weight could grow for ever."""
        units = self.model.encoder.to_file_units
        return self._names(np.linalg.norm(units @ self.optimum.runaway, axis=1) > 1e-5 * np.linalg.norm(units, axis=1))

    @cached_property
    def standard_errors(self) -> pd.Series:
        """By term, in the file's units. NaN for a redundant or separating term."""
        rows, kept = self.data.scaled.train.rows, self.optimum.kept
        hessian = curvature(rows, rows @ self.optimum.weights) + _penalty_matrix(self.data, self.l2)
        # No finite estimate depends on the runaway directions, so any curvature there keeps the inverse accurate.
        hessian += self.optimum.runaway @ self.optimum.runaway.T
        units = self.model.encoder.to_file_units[:, kept]
        variances = np.einsum("ij,ji->i", units, solve_curved(hessian[np.ix_(kept, kept)] * len(rows), units.T))
        errors = pd.Series(np.sqrt(np.abs(variances)), index=self.model.encoder.term_names)
        return errors.mask(errors.index.isin(self.redundant_terms + self.separating_terms))

    def _names(self, mask: Array) -> list[str]:
        return [name for name, chosen in zip(self.model.encoder.term_names, mask, strict=True) if chosen]


def solve(data: Dataset, l2: float = DEFAULTS.l2) -> Solution:
    """The weights with the lowest penalised loss on the training rows. The model is always finite."""
    l2 = DEFAULTS.but(l2=l2).l2
    return Solution(data, l2, minimise(*data.scaled.train, _penalty_matrix(data, l2)))


def solve_once(data: Dataset, l2: float = DEFAULTS.l2) -> Solution:
    """`solve`, remembered for this data's latest penalties."""
    known: dict[float, Optimum] = data.memo.setdefault(solve_once, {})
    if l2 not in known:
        if len(known) >= _REMEMBERED:
            del known[next(iter(known))]
        known[l2] = solve(data, l2).optimum
    return Solution(data, l2, known[l2])


def _penalty_matrix(data: Dataset, l2: float) -> Array:
    """The penalty on the weights as trained, restated for the weights on scaled columns."""
    per_term = penalty_per_term(l2, len(data.encoder.terms))
    if data.settings.standardize or not l2:
        return np.diag(per_term)
    units = data.scaled.encoder.to_file_units
    return units.T * per_term @ units
