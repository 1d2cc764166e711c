"""How a gradient becomes the direction of a step. An entry in `OPTIMIZERS` is all that an optimizer needs."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from logreg.numerics.loss import Array

_MOMENTUM = 0.9
_RMSPROP_DECAY = 0.9
_ADAM_DECAY = 0.999
_TINY = 1e-8


class Optimizer(NamedTuple):
    """Its pure functions, and what the verdicts and the controls must know about them."""

    title: str  # as written inside a sentence
    init: Callable[[Array], Any]  # weights -> state
    update: Callable[[Array, Any], tuple[Array, Any]]  # gradient, state -> direction, state
    usual_rate: float  # on scaled columns
    # Steps grow instead of shrinking once the learning rate times the curvature passes this.
    # If it is adaptive, the rate is first divided by the size of the gradient.
    stability_edge: float = 2
    momentum: float = 0  # the share of one direction that is carried into the next
    adaptive: bool = False  # it divides by the size of the gradient
    alternative: str = "adam"  # the optimizer to try when this one is too slow
    # state after an update -> by how much a lasting gradient is multiplied. An L1 penalty shrinks by as much more.
    gain: Callable[[Any], float | Array] = lambda state: 1.0

    @property
    def plain(self) -> bool:
        """Whether the direction is the gradient itself."""
        return self.update is _plain

    def suited_rate(self, safe_rate: float) -> float:
        """A learning rate that is likely to suit data on which plain descent is safe up to `safe_rate`."""
        if self.adaptive:  # its steps do not grow with the gradient, so the curvature counts for less
            return self.usual_rate * min(1, safe_rate**0.5)
        return min(self.usual_rate, 0.9 * safe_rate)


def _plain(gradient: Array, state: None) -> tuple[Array, None]:
    return gradient, state


def _momentum(gradient: Array, velocity: Array) -> tuple[Array, Array]:
    velocity = _MOMENTUM * velocity + gradient
    return velocity, velocity


def _rmsprop(gradient: Array, mean_square: Array) -> tuple[Array, Array]:
    mean_square = _RMSPROP_DECAY * mean_square + (1 - _RMSPROP_DECAY) * gradient**2
    return gradient / (np.sqrt(mean_square) + _TINY), mean_square


def _adam(gradient: Array, state: tuple[Array, Array, int]) -> tuple[Array, tuple[Array, Array, int]]:
    mean, mean_square, count = state
    count += 1
    mean = _MOMENTUM * mean + (1 - _MOMENTUM) * gradient
    mean_square = _ADAM_DECAY * mean_square + (1 - _ADAM_DECAY) * gradient**2
    # Both averages start at zero; dividing by the share filled so far removes that bias.
    direction = mean / (1 - _MOMENTUM**count) / (np.sqrt(mean_square / (1 - _ADAM_DECAY**count)) + _TINY)
    return direction, (mean, mean_square, count)


def _rmsprop_gain(mean_square: Array) -> Array:
    return 1 / (np.sqrt(mean_square) + _TINY)


def _adam_gain(state: tuple[Array, Array, int]) -> Array:
    _, mean_square, count = state
    return _rmsprop_gain(mean_square / (1 - _ADAM_DECAY**count))


OPTIMIZERS = {
    "plain": Optimizer("plain descent", lambda weights: None, _plain, usual_rate=0.5),
    "momentum": Optimizer(
        "momentum",
        np.zeros_like,
        _momentum,
        usual_rate=0.05,
        stability_edge=2 * (1 + _MOMENTUM),
        momentum=_MOMENTUM,
        gain=lambda velocity: 1 / (1 - _MOMENTUM),
    ),
    "rmsprop": Optimizer("RMSprop", np.zeros_like, _rmsprop, usual_rate=0.01, adaptive=True, gain=_rmsprop_gain),
    "adam": Optimizer(
        "Adam",
        lambda weights: (np.zeros_like(weights), np.zeros_like(weights), 0),
        _adam,
        usual_rate=0.02,
        stability_edge=2 * (1 + _MOMENTUM) / (1 - _MOMENTUM),
        momentum=_MOMENTUM,
        adaptive=True,
        alternative="momentum",
        gain=_adam_gain,
    ),
}
