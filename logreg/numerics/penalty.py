"""What the objective charges for large weights. A penalty that charges nothing is false."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from logreg.numerics.loss import Array


class Penalty(ABC):
    """An L1 part has a corner at zero, so it is in the value, but not in the gradient or the Hessian."""

    l1: float = 0.0

    @abstractmethod
    def __bool__(self) -> bool: ...

    @abstractmethod
    def value(self, weights: Array) -> Array: ...

    @abstractmethod
    def gradient(self, weights: Array) -> Array: ...

    @abstractmethod
    def hessian(self, terms: int) -> Array: ...

    def added_to(self, loss: float | Array, weights: Array) -> Array:
        """The objective's value, for weights whose loss is known."""
        return loss + self.value(weights)

    def thresholds(self, terms: int) -> Array:
        """For each term, the slope of the loss that its weight must feel to leave zero."""
        return _sparing_intercept(self.l1, terms)

    def shrunk(self, weights: Array, step_size: float | Array) -> Array:
        """The proximal step of the L1 part: each weight moves towards zero, and stops there."""
        reach = step_size * self.l1
        shrunk = weights - np.minimum(np.maximum(weights, -reach), reach)
        shrunk[..., 0] = weights[..., 0]
        return shrunk


@dataclass(frozen=True)
class ElasticNet(Penalty):
    """`l1 * |w|_1 + l2 / 2 * |w|^2`, never on the intercept."""

    l2: float = 0.0
    l1: float = 0.0

    def __bool__(self) -> bool:
        return self.l2 != 0 or self.l1 != 0

    def value(self, weights: Array) -> Array:
        value = self.l2 / 2 * np.square(weights[..., 1:]).sum(axis=-1)
        return value + self.l1 * np.abs(weights[..., 1:]).sum(axis=-1) if self.l1 else value

    def gradient(self, weights: Array) -> Array:
        gradient = self.l2 * weights
        gradient[..., 0] = 0
        return gradient

    def hessian(self, terms: int) -> Array:
        return np.diag(_sparing_intercept(self.l2, terms))

    @property
    def sharpness(self) -> float:
        """Its largest curvature in any direction."""
        return self.l2

    def root(self, transform: Array) -> Array:
        """The matrix for which `|root @ v|^2 / 2` is its L2 part on the weights `transform @ v`."""
        return np.sqrt(_sparing_intercept(self.l2, len(transform)))[:, None] * transform


@dataclass(frozen=True, eq=False)
class QuadraticPenalty(Penalty):
    """`w @ matrix @ w / 2`, such as an L2 penalty in other coordinates."""

    matrix: Array

    @classmethod
    def from_root(cls, root: Array) -> "QuadraticPenalty":
        return cls(root.T @ root)

    def __bool__(self) -> bool:
        return bool(self.matrix.any())

    def value(self, weights: Array) -> Array:
        return (weights * self.gradient(weights)).sum(axis=-1) / 2

    def gradient(self, weights: Array) -> Array:
        return weights @ self.matrix

    def hessian(self, terms: int) -> Array:
        return self.matrix


def _sparing_intercept(strength: float, terms: int) -> Array:
    return np.where(np.arange(terms) == 0, 0.0, strength)


NO_PENALTY = ElasticNet()
