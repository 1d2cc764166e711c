"""A least-squares line through yes/no answers, beside the S-curve on the same cases."""

from dataclasses import dataclass

import numpy as np

from logreg.data.dataset import Cases
from logreg.numerics.loss import Array, sigmoid
from logreg.numerics.newton import minimise

_BENIGN = (3, 5, 7, 9, 11, 13, 15, 24)  # made-up sizes in mm
_MALIGNANT = (21, 22.5, 24, 26, 28, 30, 32)


@dataclass(frozen=True, eq=False)
class Fit:
    """A model of one column, which says yes from a prediction of one half upwards."""

    cases: Cases
    weights: Array
    curved: bool

    def predict(self, values: Array) -> Array:
        scores = self.weights[0] + self.weights[1] * values
        return sigmoid(scores) if self.curved else scores

    @property
    def predictions(self) -> Array:
        return self.predict(self.cases.rows[:, 1])

    @property
    def cutoff(self) -> float:
        return float(((0 if self.curved else 0.5) - self.weights[0]) / self.weights[1])

    @property
    def missed(self) -> int:
        return int(((self.predictions < 0.5) & (self.cases.labels == 1)).sum())


def least_squares(cases: Cases) -> Array:
    rows, labels = cases
    return np.linalg.lstsq(rows.T @ rows, rows.T @ labels)[0]


def impossible_predictions(cases: Cases) -> int:
    """How many cases the least-squares line puts below 0 or above 1, by more than rounding."""
    return int((np.abs(cases.rows @ least_squares(cases) - 0.5) > 0.5 + 1e-6).sum())


def tumour_fits(largest: float) -> tuple[Fit, Fit]:
    """The line and the S-curve, when the last malignant tumour has this size."""
    sizes = np.array([*_BENIGN, *_MALIGNANT, largest])
    cases = Cases(np.c_[np.ones(len(sizes)), sizes], (np.arange(len(sizes)) >= len(_BENIGN)).astype(float))
    return Fit(cases, least_squares(cases), False), Fit(cases, minimise(*cases, np.zeros((2, 2))).weights, True)
