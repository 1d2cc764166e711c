"""The one rule for how a descent ended, shared by the verdict on a run and the map of settings."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from logreg.data.dataset import Dataset
from logreg.model.curvature import LOSS_AT_ZERO, Curvature, measuring_curvature, root_mean_square
from logreg.model.solution import solving
from logreg.numerics.loss import Array
from logreg.numerics.optimizers import OPTIMIZERS, Optimizer
from logreg.numerics.resumable import Resumable, completed
from logreg.settings import Settings

Zone = Literal["too_slow", "good", "noisy", "overshooting"]

_OF_DROP = 0.02
_OF_SIGNAL = 0.1  # with a rare class the intercept alone makes nearly all of the drop
_OF_FLOOR = 0.005  # a difference too small to see, for data with next to no drop
_OF_SIGNAL_IF_SEPARABLE = 0.25  # a floor of zero is never reached

_ENDING = 0.3  # of the run
_RISE = 0.25  # of the gap
_SWING = 0.5  # of the gap; weights that only approach the optimum stay below one half
_INFLATED = 1.2
_RINGING_STEPS = 100  # by then, a stable descent has stopped swinging from its first rush downhill
_MUCH_NOISE = 0.25  # of the gap


@dataclass(frozen=True)
class Convergence:
    zone: Zone
    value: float  # the objective at the end, averaged over any wobble
    gap: float  # from there to the optimum, as a share of the drop from zero weights


def probes(steps: Array) -> Array:
    """The positions among recorded steps that the rule reads: the start, then the ending, then its last steps."""
    spread = np.searchsorted(steps, np.linspace((1 - _ENDING) * steps[-1], steps[-1], 8))
    closing = np.arange(len(steps))[-4 if len(steps) > 10 else -2 :]
    return np.r_[0, np.union1d(spread, closing)]


def tolerance(curvature: Curvature) -> float:
    """How far above the floor still counts as having arrived."""
    if curvature.perfect:
        return _OF_SIGNAL_IF_SEPARABLE * curvature.signal
    return max(
        min(_OF_DROP * (LOSS_AT_ZERO - curvature.floor), _OF_SIGNAL * curvature.signal), _OF_FLOOR * curvature.floor
    )


def judging_convergence(
    data: Dataset, settings: Settings, curvature: Curvature, weights: Array, values: Array, overflowed: bool
) -> Resumable[Convergence]:
    """Place a descent in a zone, from its weights and its objective at the `probes`."""
    start, ending = values[0], values[1:]
    value = float(ending[-1]) if overflowed else _resting_value(ending, curvature.floor)
    excess = max(value - curvature.floor, 0)
    gap = excess / max(LOSS_AT_ZERO - curvature.floor, _OF_FLOOR / _OF_DROP * curvature.floor)
    if overflowed:
        return Convergence("overshooting", value, gap)
    if excess <= tolerance(curvature):
        return Convergence("good", value, gap)

    # Weights that circle the optimum can hold the loss level; their average then does far better than they do.
    train = data.for_descent[0]
    centre = weights[1:].mean(axis=0)
    scores = yield from train.design.scoring(centre.astype(train.labels.dtype))
    swing = ending.mean() - train.objective(settings.penalty).value(centre, scores)
    rise = (ending - np.minimum.accumulate(ending)).max()
    swinging = rise > _RISE * excess or swing > _SWING * (ending.mean() - curvature.floor)
    climbed = value - start > _RISE * excess
    first = weights[0].astype(train.labels.dtype)
    start_size = root_mean_square((yield from train.design.scoring(first))) if first.any() else 0
    flung = root_mean_square(scores) > _INFLATED * max(curvature.score_size, start_size)
    if not swinging and (has_died_away(settings) or not (climbed or flung)):
        return Convergence("too_slow", value, gap)
    # A swing is the work of the last steps. Being thrown far is that of the first, before any decay.
    rate = settings.rate_at((1 - _ENDING) * settings.iterations) if swinging else settings.learning_rate
    noisy = _batches_are_to_blame(settings, rate, len(train.rows), curvature, excess)
    return Convergence("noisy" if noisy else "overshooting", value, gap)


def has_converged(
    data: Dataset, settings: Settings, steps: Array, weights: Array, train_loss: Array, overflowed: bool
) -> bool:
    """By the verdict's own rule. It needs the exact solution, which the data remembers if a verdict was given."""
    read = probes(steps)
    curvature = completed(measuring_curvature(completed(solving(data, settings.penalty))))
    objective = settings.penalty.added_to(train_loss[read], weights[read])
    return (
        completed(judging_convergence(data, settings, curvature, weights[read], objective, overflowed)).zone == "good"
    )


def has_died_away(settings: Settings) -> bool:
    """Whether decay has cut the rate to one that takes small steps."""
    return settings.last_rate <= min(settings.learning_rate / 2, OPTIMIZERS[settings.optimizer].usual_rate / 4)


def stable_rate(optimizer: Optimizer, curvature: Curvature) -> float:
    """Above this rate, an optimizer that is not adaptive cannot rest at the optimum, even with all rows."""
    return optimizer.stability_edge / curvature.sharpness


def _resting_value(ending: Array, floor: float) -> float:
    """The last value of a steady fall. Otherwise the average from the first rise on, so that luck plays less part."""
    rises = np.flatnonzero(np.diff(ending) > 0)
    if not len(rises):
        return float(ending[-1])
    return float(max(ending[rises[0] :].mean(), (ending[-1] + floor) / 2))  # a closing spike still counts by half


def _batches_are_to_blame(settings: Settings, rate: float, rows: int, curvature: Curvature, excess: float) -> bool:
    """Whether an unsteady descent would be steady with all rows in each step."""
    optimizer, size = OPTIMIZERS[settings.optimizer], settings.batch_size or rows
    if size >= rows:
        return False
    variances = curvature.row_noise * (1 / size - 1 / rows)
    if optimizer.adaptive:
        reach = rate / optimizer.stability_edge  # every weight keeps swinging this far, however small the gradient
        stable = curvature.even_sharpness * reach**2 / 2 < tolerance(curvature)
        noise = rate * np.sqrt(variances).sum() / 4
    else:
        stable = rate < stable_rate(optimizer, curvature)
        noise = rate / (1 - optimizer.momentum) * variances.sum() / 4
    gentle = optimizer.plain and rate * curvature.sharpness < 1  # such a step never crosses the optimum
    may_ring = settings.iterations <= _RINGING_STEPS and not gentle
    return bool(stable and (not may_ring or noise > _MUCH_NOISE * excess))
