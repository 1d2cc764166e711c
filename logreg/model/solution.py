"""The exact optimum of a dataset."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from logreg.cache import cached_property
from logreg.data.dataset import Dataset
from logreg.model.model import Model
from logreg.numerics.loss import Array, penalty_cost, penalty_per_term
from logreg.numerics.newton import Optimum, find_optimum
from logreg.numerics.objective import Objective
from logreg.settings import DEFAULTS, RULES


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
    def reached(self) -> bool:
        """False if the solver ran out of work, as with high powers of very skewed columns. A lower loss then exists."""
        return self.optimum.reached

    @property
    def redundant_terms(self) -> list[str]:
        """Terms that earlier ones determine exactly. They get no weight."""
        return self._names(~self.optimum.kept)

    @property
    def separating_terms(self) -> list[str]:
        """Terms whose weight could grow for ever."""
        if not self.separable:
            return []
        units = self.model.encoder.to_file_units
        return self._names(np.linalg.norm(units @ self.optimum.runaway, axis=1) > 1e-5 * np.linalg.norm(units, axis=1))

    @cached_property
    def standard_errors(self) -> pd.Series:
        """By term, in the file's units. NaN for a redundant or separating term."""
        (rows, labels, penalty), basis = _objective(self.data, self.l2)
        scores, runaway = self.data.scaled.train.rows @ self.optimum.weights, self.optimum.runaway
        # No finite estimate depends on the runaway directions, so any curvature there keeps the inverse accurate.
        root = Objective(rows, labels, penalty + runaway @ runaway.T).inverse_root(scores, self.optimum.kept)
        spread = self.model.encoder.to_file_units @ (root if basis is None else basis @ root)
        errors = pd.Series(np.linalg.norm(spread, axis=1) / np.sqrt(len(rows)), index=self.model.encoder.term_names)
        return errors.mask(errors.index.isin(self.redundant_terms + self.separating_terms))

    def _names(self, mask: Array) -> list[str]:
        return [name for name, chosen in zip(self.model.encoder.term_names, mask, strict=True) if chosen]


def solve(data: Dataset, l2: float = DEFAULTS.l2) -> Solution:
    """The weights with the lowest penalised loss on the training rows. The model is always finite."""
    l2 = RULES["l2"].check(l2)
    objective, basis = _objective(data, l2)
    optimum = find_optimum(*objective)
    return Solution(data, l2, optimum if basis is None else replace(optimum, weights=basis @ optimum.weights))


def solve_once(data: Dataset, l2: float = DEFAULTS.l2) -> Solution:
    """`solve`, remembered for this data's latest penalties."""
    return Solution(data, l2, data.cache.get((solve_once, l2), lambda: solve(data, l2).optimum))


def _objective(data: Dataset, l2: float) -> tuple[Objective, Array | None]:
    """What to minimise, and the basis that turns its weights into those on scaled columns, if they differ."""
    rows, labels = data.scaled.train
    per_term = penalty_per_term(l2, rows.shape[1])
    if data.settings.standardize or not l2:
        return Objective(rows, labels, np.diag(per_term)), None
    # The penalty is on weights in the file's units, whose sizes can differ by more digits than a float holds.
    # In this basis neither the penalty nor the rows can swamp the other.
    penalty_root = np.sqrt(per_term)[:, None] * data.scaled.encoder.to_file_units
    basis = np.linalg.inv(np.linalg.qr(np.vstack([penalty_root, np.eye(len(per_term))]), mode="r"))
    penalty_root = penalty_root @ basis
    return Objective(rows @ basis, labels, penalty_root.T @ penalty_root), basis
