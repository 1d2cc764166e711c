"""What the objective charges for large weights. A penalty that charges nothing is false."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from logreg.numerics.loss import Array


class Penalty(ABC):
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


@dataclass(frozen=True)
class L2Penalty(Penalty):
    """`strength / 2 * |w|^2`, never on the intercept."""

    strength: float

    def __bool__(self) -> bool:
        return self.strength != 0

    def value(self, weights: Array) -> Array:
        return self.strength / 2 * np.square(weights[..., 1:]).sum(axis=-1)

    def gradient(self, weights: Array) -> Array:
        gradient = self.strength * weights
        gradient[..., 0] = 0
        return gradient

    def hessian(self, terms: int) -> Array:
        return np.diag(self._per_term(terms))

    @property
    def sharpness(self) -> float:
        """Its largest curvature in any direction."""
        return self.strength

    def root(self, transform: Array) -> Array:
        """The matrix for which `|root @ v|^2 / 2` is the penalty on the weights `transform @ v`."""
        return np.sqrt(self._per_term(len(transform)))[:, None] * transform

    def _per_term(self, terms: int) -> Array:
        return np.where(np.arange(terms) == 0, 0.0, self.strength)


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


NO_PENALTY = L2Penalty(0.0)
