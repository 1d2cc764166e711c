"""Log loss against squared error through a sigmoid: for one case, and as ground for descent to walk on."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from logreg.numerics.loss import Array, case_losses, logit, loss_gradient, sigmoid

STEPS = 100
WEIGHTS: Array = np.linspace(-6.5, 6.5, 261)

# Four cases that a positive weight suits, and a far one that it does not.
_VALUES = np.array([1.0, 1.0, -1.0, -1.0, 5.0])
_LABELS = np.array([1.0, 1.0, 0.0, 0.0, 0.0])
_NEAR_LOWEST = 0.03
_AT_REST = 1e-3


@dataclass(frozen=True)
class Loss:
    """A price for each case, and its slope along the score."""

    of_cases: Callable[[Array, Array], Array]
    slope: Callable[[Array, Array], Array]

    def price(self, chances: Array | float) -> Array:
        """For giving these probabilities to what really happened."""
        return self.of_cases(logit(np.atleast_1d(chances)), np.ones(1))

    def heights(self, weights: Array) -> Array:
        return self.of_cases(np.outer(weights, _VALUES), _LABELS).mean(axis=1)

    def walk(self, start: float) -> Array:
        """The weight at each step of descent, with a learning rate of 1."""
        weights = [start]
        for _ in range(STEPS):
            weights.append(weights[-1] - float(loss_gradient(_VALUES, self.slope(weights[-1] * _VALUES, _LABELS))))
        return np.array(weights)

    def ending(self, walk: Array) -> Literal["lowest", "dip", "flat"]:
        """Where a walk got to: as low as any, at rest higher up, or still on its way."""
        if self.heights(walk[-1:])[0] < self.heights(WEIGHTS).min() + _NEAR_LOWEST:
            return "lowest"
        return "dip" if abs(walk[-1] - walk[-2]) < _AT_REST else "flat"


LOG_LOSS = Loss(case_losses, lambda scores, labels: sigmoid(scores) - labels)
SQUARED_ERROR = Loss(
    lambda scores, labels: (sigmoid(scores) - labels) ** 2,
    lambda scores, labels: 2 * (sigmoid(scores) - labels) * sigmoid(scores) * sigmoid(-scores),
)
