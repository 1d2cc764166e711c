"""How a gradient becomes the direction of a step. Each optimizer is a pair of pure functions."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from logreg.numerics.loss import Array

MOMENTUM = 0.9
RMSPROP_DECAY = 0.9
ADAM_DECAY = 0.999
_TINY = 1e-8


class Optimizer(NamedTuple):
    init: Callable[[Array], Any]  # weights -> state
    update: Callable[[Array, Any], tuple[Array, Any]]  # gradient, state -> direction, state


def _plain(gradient: Array, state: None) -> tuple[Array, None]:
    return gradient, state


def _momentum(gradient: Array, velocity: Array) -> tuple[Array, Array]:
    velocity = MOMENTUM * velocity + gradient
    return velocity, velocity


def _rmsprop(gradient: Array, mean_square: Array) -> tuple[Array, Array]:
    mean_square = RMSPROP_DECAY * mean_square + (1 - RMSPROP_DECAY) * gradient**2
    return gradient / (np.sqrt(mean_square) + _TINY), mean_square


def _adam(gradient: Array, state: tuple[Array, Array, int]) -> tuple[Array, tuple[Array, Array, int]]:
    mean, mean_square, count = state
    count += 1
    mean = MOMENTUM * mean + (1 - MOMENTUM) * gradient
    mean_square = ADAM_DECAY * mean_square + (1 - ADAM_DECAY) * gradient**2
    # Both averages start at zero; dividing by the share filled so far removes that bias.
    direction = mean / (1 - MOMENTUM**count) / (np.sqrt(mean_square / (1 - ADAM_DECAY**count)) + _TINY)
    return direction, (mean, mean_square, count)


OPTIMIZERS = {
    "plain": Optimizer(lambda weights: None, _plain),
    "momentum": Optimizer(np.zeros_like, _momentum),
    "rmsprop": Optimizer(np.zeros_like, _rmsprop),
    "adam": Optimizer(lambda weights: (np.zeros_like(weights), np.zeros_like(weights), 0), _adam),
}
